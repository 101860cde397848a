"""What has happened, a line to a deed. It is given only the events as one seat saw them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from printkit.engine.events import Event
from printkit.engine.interface import engine_of
from printkit.engine.rules import Move
from printkit.engine.story.bookkeeping import worth_telling
from printkit.engine.story.card_moves import Clause
from printkit.engine.story.clauses import Teller
from printkit.engine.story.paragraphs import MOST_CLAUSES
from printkit.engine.story.verbs import CHOOSING, IDLE, VERBS, does
from printkit.engine.story.witness import Chapter, Choice, Happening, Moved
from printkit.rules.prose.text import series
from printkit.web.table.match import Lying, MadeMove, Match
from printkit.web.table.names import SOMEONE, Names
from printkit.web.table.translated_log import translated

_OF_YOU = {does(verb): verb for verb in VERBS} | {"is": "are", "has": "have", "will": "will"}
_PART_OF_A_DEAL = ("move", "shuffle", "show", "hide", "count")
TAKES_THE_TRICK = "takes the trick"
_GOES_WITH_A_TRICK = re.compile(r"^goes next$|gains 1 trick\b")


class Line(NamedTuple):
    """The seats in `text` have yet to be named. `seat` did it, if any one did."""

    seat: int
    text: str


class Log:
    """It follows one match, for one seat."""

    def __init__(self, match: Match, seat: int) -> None:
        self._match, self._names, self._seat = match, match.names, seat
        self._closed: list[Line] = []
        self._chapter, self._winning = Chapter(Event("round", number=1)), list[str]()
        self._steps, self._is_dealing = 0, True
        # By seat: its last choice, which the others may be told only when all are shown.
        self._sealed: dict[int, tuple[Choice, MadeMove]] = {}
        # By the step of each person's choice: how many lines came before it.
        self._before: dict[int, int] = {}
        first = match.steps[0].first_event if match.steps else None
        self._hear(match.playout.observe(seat).events()[:first], 0, {})

    def read(self) -> tuple[list[Line], int]:
        """Return every line, and how many of them are since the seat's last choice."""
        match = self._match
        for number, step in enumerate(match.steps[self._steps :], self._steps):
            end = match.steps[number + 1].first_event if match.steps[number + 1 :] else len(match.events)
            events = match.playout.observe(self._seat).events(step.first_event)[: end - step.first_event]
            if remarks := match.remarks.get(number):
                self._closed += (*self._told(is_over=False), *(Line(0, each) for each in remarks))
                self._chapter, self._winning = Chapter(self._chapter.start), []
            # A move that met a fault has no account of itself.
            if events and events[0].what == "decide":
                self._follow(number, step, events)
        self._steps = len(match.steps)
        lines = [*self._closed, *self._told(is_over=False)]
        lines += (Line(0, each) for each in (*self._scoring_rules(), *match.remarks.get(self._steps, ())))
        return lines, len(lines[self._before.get(match.last_choice([self._seat]) or 0, 0) :])

    def since(self, step: int) -> list[Line]:
        """Return the lines from a person's choice on."""
        return self.read()[0][self._before.get(step, 0) :]

    def _scoring_rules(self) -> Iterator[str]:
        """Before the game is over, the rule that applied might tell of hidden cards."""
        match = self._match
        if match.rules.ending and match.steps and self._names.language.is_english:
            events = match.events[match.steps[-1].first_event :]
            places = (e.text for e, then in pairwise(events) if (e.what, then.what) == ("rule", "score"))
            rules = dict.fromkeys(map(engine_of(match.rules).quoted_rule, places))
            yield from (f"By the rule “{each}”" for each in rules if each)

    def _follow(self, number: int, step: MadeMove, events: list[Event]) -> None:
        self._is_dealing = False
        if not self._names.layout and step.seat != self._chapter.start.seat:
            self._begin(Event("turn", seat=step.seat))
        if step.timing.thought is not None:
            self._before[number] = len(self._closed) + len(self._told(is_over=False))
        if step.is_anonymous and step.seat != self._seat:
            choice = Choice(SOMEONE, ("make", ""), "make a secret choice", False, [])
            # Whose card was looked at would narrow down who looked.
            everyone = self._match.setup.players
            seen = (
                e for e in events if e.what != "pick" and (e.what != "show" or len(e.audience) == everyone)
            )
            events = [e._replace(seat=0) if e.what in ("move", "turn") else e for e in seen]
        else:
            # The last card to be passed is seen to arrive, which is told when it does.
            deed = "move", "", step.seat, step.move[0]
            is_heard = events[0].words and not (
                step.move[0] == "pass" and any((e.what, e.card, e.seat, e.text) == deed for e in events)
            )
            choice = self._choice(step, events) if is_heard else self._unheard(events)
            self._sealed[step.seat] = choice, step
        self._chapter.happenings.append(choice)
        self._hear(events[1:], step.first_event + 1, step.before, step.seat * (choice.seat == step.seat))

    def _choice(self, step: MadeMove, events: Sequence[Event]) -> Choice:
        names = self._names
        picked = [each.pile for each in events if each.what == "pick" and each.pile]
        touched = (pile for each in events if each.what == "move" for pile in (each.pile, each.target))
        shown = {e.pile: e.card for e in reversed(events) if e.card and e.what in ("show", "move")}
        held = {pile: shown.get(pile) or step.before[pile].top for pile in picked}
        label = names.move(
            step.label, step.seat, dict.fromkeys([*picked, *touched]), lambda e: held.get(e, "")
        )
        cards = [kind for word in step.move if (kind := str(word).partition("#")[0]) in names.kinds]
        if not cards or any(names.place(pile).slot for pile in picked):
            cards += (
                card for card in held.values() if card and names.card(card) in label and card not in cards
            )
        # Cards that are alike are numbered only while they are on offer.
        if numbered := re.search(r" #\d+", label):
            label = label.replace(numbered[0], "")
        if cards and names.language.is_english and self._is_another(step, cards):
            label = label.replace(names.card(cards[0]), f"another {names.card(cards[0])}", 1)
        # That a rival had no choice would tell of their cards.
        return Choice(step.seat, step.move, label, step.is_forced and step.seat == self._seat, cards, picked)

    def _is_another(self, step: MadeMove, cards: Sequence[str]) -> bool:
        """Return whether the same has just been done with a like card, which still lies there."""

        def copies(move: Move) -> list[object]:
            return [getattr(word, "number", None) for word in move[1:]]

        choices = (each for each in self._chapter.happenings if isinstance(each, Choice))
        alike = [e.move for e in choices if (e.seat, e.move[0], e.cards) == (step.seat, step.move[0], cards)]
        is_numbered = any("#" in str(word) for move in (step.move, *alike) for word in move[1:])
        return bool(alike) and is_numbered and copies(step.move) not in map(copies, alike)

    def _unheard(self, events: Sequence[Event]) -> Choice:
        seat, verb, say = events[0].seat, events[0].text.replace("_", " "), self._names.say
        if not verb:
            return Choice(seat, ("choose", ""), say("choose in secret"), False, [])
        picked = [each.pile for each in events if each.what == "pick" and each.pile]
        return Choice(
            seat, (verb, ""), say(f"{verb} {{1}}", **{"1": self._names.card("")}), False, [""], picked
        )

    def _hear(self, events: Sequence[Event], start: int, before: Mapping[str, Lying], mover: int = 0) -> None:
        tricks = [each for each in self._match.tricks.taken if start <= each.at < start + len(events)]
        self._winning += (each.cards[each.winner] for each in tricks)
        for each in happenings(events, before, self._names, mover):
            what = each.what if isinstance(each, Event) else "move"
            if isinstance(each, Event) and what in ("turn", "round", "close"):
                self._begin(each)
            elif isinstance(each, Event) and what == "reveal" and each.seat in self._sealed:
                unheard, step = self._sealed.pop(each.seat)
                vars(unheard).update(vars(self._choice(step, ())))
                self._chapter.happenings.append(each)
            elif what == "gather":
                self._is_dealing = True
            elif not (self._is_dealing and what in _PART_OF_A_DEAL):
                self._chapter.happenings.append(each)

    def _begin(self, event: Event) -> None:
        self._closed += self._told(is_over=True)
        self._chapter, self._winning = Chapter(event), []
        self._is_dealing &= event.what != "turn"
        over = Line(0, self._names.say("The round is over."))
        if event.what == "round" and event.number > 1:
            if self._closed[-1:] == [over]:
                self._closed.pop()
            self._closed.append(Line(0, self._names.say("Round {n} begins.", n=event.number)))
        elif event.what == "close" and event.number and event.text == "round" and not self._is_one_round:
            self._closed.append(over)

    @property
    def _is_one_round(self) -> bool:
        return bool(self._match.rules.ending) and all(
            e.number < 2 for e in self._match.events if e.what == "round"
        )

    def _told(self, is_over: bool) -> list[Line]:
        chapter, names = self._chapter, self._names
        lines = told(chapter, names, self._seat, self._winning)
        choices = [each for each in chapter.happenings if isinstance(each, Choice)]
        is_idle = is_over and choices and (not lines or all(each.move[0] in IDLE for each in choices))
        if is_idle and chapter.start.what == "turn" and (seat := chapter.start.seat):
            lines.append(Line(seat, names.say("{who}’s turn ends.", who=names.seat(seat))))
        return lines


def happenings(
    events: Sequence[Event], before: Mapping[str, Lying], names: Names, mover: int
) -> Iterator[Happening]:
    sizes = {name: pile.size for name, pile in before.items()}
    for event in events:
        if event.what == "move":
            sizes[event.pile] = sizes.get(event.pile, 0) - 1
            sizes[event.target] = sizes.get(event.target, 0) + 1
            is_face_down = event.pile in before and before[event.pile].is_face_down
            goes_under = event.target_position > 0 and not (
                names.layout and event.target in names.layout.rows
            )
            seat, verb = event.seat, event.text
            # Python rules do not say who moves a card.
            if not names.layout and mover and names.place(event.target)[:2] == ("hand", mover):
                seat, verb = mover, "draw" if is_face_down else "take"
            yield Moved(
                str(event.card),
                event.pile,
                event.target,
                seat,
                verb,
                not sizes[event.pile],
                is_face_down,
                goes_under,
            )
        # Python rules' points are worked out from their scores, which may count hidden cards.
        elif event.what not in ("pick", "rule") and (event.what != "score" or names.layout):
            yield event


def told(chapter: Chapter, names: Names, viewer: int, winning: Sequence[str] = ()) -> list[Line]:
    """`winning` are the cards that took the chapter's tricks."""
    worth = _without_spent_cards(worth_telling(_without_others_gifts(chapter, names), names))
    if not names.language.is_english:
        return [Line(*each) for each in translated(worth, names, winning)]
    deeds, cards = list[list[Clause]](), list(winning)
    clauses = Teller(worth, names, chapter.start.what == "turn", {}).clauses()
    for clause in (each for each in clauses if isinstance(each, Clause) and each.text):
        last = deeds[-1] if deeds else []
        if clause.text == TAKES_THE_TRICK and cards:
            deeds.append([clause._replace(text=f"{clause.text} with {names.card(cards.pop(0))}")])
        elif last and last[0].text.startswith(TAKES_THE_TRICK) and _GOES_WITH_A_TRICK.search(clause.text):
            continue
        elif (
            last
            and last[0].seat == clause.seat != 0
            and not (clause.begins_sentence or last[MOST_CLAUSES - 1 :])
        ):
            last.append(clause)
        else:
            deeds.append([clause])
    lines: list[Line] = []
    own_verbs = (each.label.partition(" ")[0] for each in worth if isinstance(each, Choice))
    verbs = {does(verb): verb for verb in own_verbs if verb} | _OF_YOU
    for deed in deeds:
        seat = deed[0].seat
        words = [_of_you(each.text, verbs) if each.seat == viewer else each.text for each in deed]
        text = f"{names.seat(seat)} " * bool(seat) + series(words)
        text += "" if text.endswith((":", "”")) else "."
        if lines and lines[-1].text.endswith(":"):
            text = f"{lines.pop().text} {text}"
        lines.append(Line(seat * (seat != SOMEONE), text))
    return lines


def _without_others_gifts(chapter: Chapter, names: Names) -> Chapter:
    """That each player picks up what was passed to them goes without saying."""
    passed = {
        e.target for e in chapter.happenings if isinstance(e, Moved) and (e.seat, e.verb) == (0, "pass")
    }

    def is_picked_up(each: Happening) -> bool:
        if not isinstance(each, Moved) or each.card or each.source not in passed or each.verb == "pass":
            return False
        return names.place(each.target)[:2] == ("hand", names.place(each.source).owner)

    return replace(chapter, happenings=[each for each in chapter.happenings if not is_picked_up(each)])


def _without_spent_cards(happenings: Sequence[Happening]) -> list[Happening]:
    """A card that is played and then discarded at once has only done its work."""
    kept, played = list[Happening](), set[tuple[str, str]]()
    for each in happenings:
        if isinstance(each, Choice) and each.move[0] not in CHOOSING:
            played = {(e.card, e.target) for e in each.moved if each.move[0] == "play"}
        is_spent = isinstance(each, Moved) and each.verb == "discard" and (each.card, each.source) in played
        kept += [] if is_spent else [each]
    return kept


def _of_you(text: str, verbs: Mapping[str, str]) -> str:
    """ "Draws a card from their deck" becomes "draw a card from your deck"."""
    text = re.sub(
        r"^(secretly )?(\w+)", lambda e: (e[1] or "") + verbs.get(e[2], e[2].removesuffix("s")), text
    )
    return re.sub(r"(?<= and )[a-z]+", lambda e: _OF_YOU.get(e[0], e[0]), text).replace(" their ", " your ")
