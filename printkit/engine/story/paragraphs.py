"""Join a game's clauses into sentences, a paragraph to a turn, and keep the reader up with the scores."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from printkit.core.findings import capital, listing
from printkit.engine.events import Event
from printkit.engine.story.bookkeeping import worth_telling
from printkit.engine.story.card_moves import Clause
from printkit.engine.story.clauses import NEW_LINE, NEW_SENTENCE, Teller
from printkit.engine.story.names import Names
from printkit.engine.story.witness import Chapter, Choice, Dealt, Happening

MOST_CLAUSES = 3
SHORT = 24


class Paragraph(NamedTuple):
    """`is_repeat` says that it starts from the same position as an earlier one."""

    lines: list[str]
    is_repeat: bool = False


def paragraphs(chapters: Sequence[Chapter], names: Names, is_over: bool) -> Iterator[Paragraph]:
    """The scores at the close of a game that is over are left to its last line."""
    has_rounds = any(chapter.start.what == "round" for chapter in chapters[1:])
    has_turns = any(chapter.start.what == "turn" for chapter in chapters)
    for chapter in chapters:
        is_final = is_over and chapter.start.what == "close" and chapter.scores == chapters[-1].scores
        is_final &= any(chapter is each for each in chapters[-2:])
        lines, start = _lines(chapter, names, is_final), chapter.start
        if start.what == "turn":
            heading = f"Turn {start.number}."
            lines = lines or [_without_deeds(chapter, names, chapter is chapters[-1])]
        elif start.what == "round":
            heading = (
                f"Round {start.number}." if has_rounds else "Before the first turn:" if has_turns else ""
            )
        else:
            heading = f"End of round {start.number}." if has_rounds and start.number else "At the end:"
        if lines or (start.what == "round" and has_rounds):
            first, *rest = lines or [""]
            yield Paragraph([f"{heading} {first}".strip(), *rest], chapter.is_repeat)


def in_words(chapter: Chapter, names: Names) -> str:
    """Return some happenings as running text, with no scores."""
    teller = Teller(worth_telling(chapter, names), names, chapter.start.what == "turn", {})
    return " ".join(_joined(teller.clauses(), names))


def standings(scores: Sequence[int], teams: Sequence[Sequence[int]]) -> str:
    if teams and not teams[1:] and len(set(scores)) == 1:
        return f"The score is {scores[0]}."
    if teams[1:] and teams[0][1:]:
        told = (f"seats {listing(team, most=len(team))} have {scores[team[0] - 1]}" for team in teams)
        return f"Scores: {'; '.join(told)}."
    return f"Scores: {', '.join(f'seat {seat} has {score}' for seat, score in enumerate(scores, 1))}."


def _without_deeds(chapter: Chapter, names: Names, is_last: bool) -> str:
    """The turn at which a record stops has not been played."""
    has_chosen = any(isinstance(each, Choice) for each in chapter.happenings)
    seat = names.seat(chapter.start.seat)
    return f"{capital(seat)} does nothing." if has_chosen or not is_last else f"It is {seat}’s turn."


def _lines(chapter: Chapter, names: Names, is_final: bool) -> list[str]:
    happenings, is_a_turn = worth_telling(chapter, names), chapter.start.what == "turn"
    scores = dict(enumerate(chapter.scores, 1)) if names.layout and names.layout.is_scored else {}
    changes = {seat: scores[seat] - old for seat, old in enumerate(chapter.old_scores, 1) if scores}
    told: Counter[int] = Counter()
    for each in happenings:
        if isinstance(each, Event) and each.what == "score":
            told.update(dict.fromkeys(names.scoring_with(each.seat), each.number))
    by_formula = [seat for seat, change in changes.items() if change != told[seat]]
    is_close = chapter.start.what == "close"
    if is_close:
        # Points may only bank what a formula had counted already, so the net change is told.
        happenings = [each for each in happenings if not _scores_for(each, by_formula)]
        happenings += [
            Event("score", seat=seat, number=changes[seat])
            for seat in by_formula
            if seat == names.scoring_with(seat)[0]
        ]
    totals = {} if is_close else {seat: score for seat, score in scores.items() if seat not in by_formula}
    lines = list(_joined(Teller(happenings, names, is_a_turn, totals).clauses(), names))
    if is_final:
        return lines
    if by_formula[1:] or (is_close and any(changes.values())):
        ending = standings(chapter.scores, names.teams)
    elif by_formula and not is_close:
        ending = f"{capital(names.whose(by_formula[0]))} score is now {scores[by_formula[0]]}."
    else:
        return lines
    if not lines or lines[-1].startswith(" "):
        return [*lines, ending]
    return [*lines[:-1], f"{lines[-1]} {ending}"]


def _scores_for(happening: Happening, seats: Sequence[int]) -> bool:
    return isinstance(happening, Event) and happening.what == "score" and happening.seat in seats


def _joined(clauses: Iterable[Clause | Dealt], names: Names) -> Iterator[str]:
    """Yield lines. What one seat does in a row shares a sentence."""
    sentences: list[list[Clause]] = []
    has_choices = False
    for each in clauses:
        if isinstance(each, Dealt):
            sentences.append([Clause(0, "the cards are gathered and dealt again:")])
            yield _line(sentences, names)
            yield from each.lines
            sentences, has_choices = [], False
        elif each is NEW_LINE:
            if has_choices:
                yield _line(sentences, names)
                sentences, has_choices = [], False
        elif each is NEW_SENTENCE:
            sentences += [[]] if sentences else []
        else:
            last = sentences[-1] if sentences else []
            has_choices |= each.begins_sentence
            if _can_join(last, [each]) and not each.begins_sentence:
                last.append(each)
            else:
                sentences.append([each])
    if sentences:
        yield _line(sentences, names)


def _can_join(first: Sequence[Clause], second: Sequence[Clause]) -> bool:
    is_one_seat = bool(first) and first[0].seat == second[0].seat != 0
    return is_one_seat and len(first) + len(second) <= MOST_CLAUSES and not first[-1].text.endswith("”")


def _line(sentences: Iterable[list[Clause]], names: Names) -> str:
    """A short sentence runs on into the next."""
    joined: list[list[Clause]] = []
    for each in filter(None, sentences):
        last = joined[-1] if joined else []
        is_set_off = bool(joined[1:]) and joined[-2][-1].text.endswith("acts:")
        if len(last) == 1 and len(last[0].text) <= SHORT and not is_set_off and _can_join(last, each):
            joined[-1] = last + each
        else:
            joined.append(each)
    sentences_told = " ".join(_sentence(each, names) for each in joined)
    return re.sub(r"(?<=acts: )Seat\b", "seat", sentences_told)


def _sentence(clauses: Sequence[Clause], names: Names) -> str:
    *others, last = (each.text for each in clauses)
    joint = ", and " if others[1:] or any(" and " in text for text in others) else " and "
    text = f"{', '.join(others)}{joint}{last}" if others else last
    text = f"{names.seat(clauses[0].seat)} {text}" if clauses[0].seat else text
    return capital(text) + ("" if text.endswith((":", "!", "!”", "?”", ".”")) else ".")
