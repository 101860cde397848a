"""Find a worked example of each kind of move, in games that are really played."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from printkit.core.findings import InputError, capital
from printkit.core.grouping import grouped
from printkit.core.model import Game, Manifest, PlayedMove, Position, ShownPile
from printkit.engine.faults import Fault, guarded
from printkit.engine.interface import engine_of
from printkit.engine.players.seating import BOTS
from printkit.engine.playout import Playout
from printkit.engine.replay import Replay
from printkit.engine.rules import Rules, spell
from printkit.engine.seats import player_counts
from printkit.engine.story.names import StoryNames
from printkit.engine.story.paragraphs import in_words
from printkit.engine.story.verbs import IDLE, does
from printkit.engine.story.witness import Chapter, Choice, Happening, Moved, Witness
from printkit.engine.table import Box
from printkit.rules.loading import load_rules
from printkit.rules.prose.text import Book, live, plain

_LEAST_GAMES, _MOST_GAMES, _MOST_MOVES = 2, 12, 150
_MOST_LENGTH = 230
_MOST_CARDS, _MOST_PILES = 5, 2


class _Moment(NamedTuple):
    """The table before a move. It `is_plain` if no card has a bonus or a counter, which no picture shows."""

    position: Position
    is_a_decision: bool
    is_plain: bool


class _Episode(NamedTuple):
    """A move, with the answers to it and all that follows before the next."""

    chapter: Chapter
    before: Position
    is_plain: bool

    @property
    def choices(self) -> list[Choice]:
        return [each for each in self.chapter.happenings if isinstance(each, Choice)]


class _Names(StoryNames):
    """Marks each card's name, so that it can be printed in any language."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.kinds = {card.kind: card.name for card in reversed(rules.box.manifest.cards)}

    def card(self, kind: str) -> str:
        words, name = super().card(kind), self.kinds.get(kind)
        return words.replace(name, live(name, kind)) if name else words


def played_moves(game: Game, manifest: Manifest, book: Book) -> dict[str, PlayedMove]:
    """Return an example by each verb that was played. One that shows several verbs stands for them all."""
    found: dict[str, list[tuple[int, list[str], PlayedMove]]] = {e: [] for e in book.moves if e not in IDLE}
    # What goes wrong here is told by the check of the rules.
    with suppress(Fault, InputError), guarded():
        rules = load_rules(game)
        for number in range(_MOST_GAMES):
            if number >= _LEAST_GAMES and all(found.values()):
                break
            episodes, names = _episodes(rules, Box(manifest), player_counts(game)[0], number, book.decisions)
            for episode in episodes:
                shown = [str(each.move[0]) for each in episode.choices]
                if found.keys() & shown and (move := _example(episode, names, book.working_piles)):
                    for verb in found.keys() & shown:
                        found[verb].append((_merit(episode, move) + 40 * (verb == shown[0]), shown, move))
    best: dict[str, PlayedMove] = {}
    for verb, candidates in found.items():
        if candidates and verb not in best:
            _, shown, move = max(candidates, key=lambda each: each[0])
            best = dict.fromkeys((each for each in found if each in shown[:2] or each == verb), move) | best
    return best


def _episodes(
    rules: type[Rules], box: Box, players: int, number: int, decisions: Collection[str]
) -> tuple[list[_Episode], StoryNames]:
    playout = Playout(box, players, f"rulebook {number}")
    playout.deal(rules)
    while not playout.rules.ending and len(playout.moves) < _MOST_MOVES:
        playout.play_one(BOTS["random"])
    replay, engine = Replay(box, players, playout.table.shuffles, playout.table.rolls), engine_of(rules)
    witness = replay.table.events = Witness(replay)
    replay.deal(rules)
    witness.names = _Names(replay.rules)
    witness.pause()
    moments = []
    for move in playout.moves:
        position = replay.rules.position()
        own = (pile for pile in position.piles.keys() - position.tallies if pile[-1].isdigit())
        seen = (engine.showing(replay.rules, e, at) for e in own for at in range(len(position.piles[e])))
        is_plain = not any(each.bonuses or each.counters for each in seen)
        moments.append(_Moment(position, engine.asking_line(replay.rules) in decisions, is_plain))
        witness.choose(move, is_forced=len(replay.legal_moves()) == 1)
        replay.play(spell(move))
        witness.pause()
    before = iter(moments)
    return [each for chapter in witness.chapters for each in _split(chapter, before)], witness.names


def _split(chapter: Chapter, moments: Iterator[_Moment]) -> list[_Episode]:
    episodes: list[_Episode] = []
    for each in chapter.happenings:
        if isinstance(each, Choice):
            moment = next(moments)
            if not episodes or (moment.is_a_decision and not _goes_on(episodes[-1], each)):
                episodes.append(_Episode(replace(chapter, happenings=[]), moment.position, moment.is_plain))
        if episodes:
            episodes[-1].chapter.happenings.append(each)
    return episodes


def _goes_on(episode: _Episode, choice: Choice) -> bool:
    """Return whether a choice is a further card of one deed, or is made at the same time as the others."""
    first, happenings = episode.choices[0], episode.chapter.happenings
    if episode.chapter.start.what == "turn" or choice.move[0] != first.move[0]:
        return False
    is_sealed = all(isinstance(e, Choice) or getattr(e, "what", "") == "decide" for e in happenings)
    return choice.seat == first.seat or (is_sealed and bool(choice.move[1:]))


def _example(episode: _Episode, names: StoryNames, hidden: Collection[str]) -> PlayedMove | None:
    """What follows a move is left off the end until its story is short."""
    happenings, first = episode.chapter.happenings, episode.choices[0]
    ends = [
        n
        for n in range(len(happenings), 1, -1)
        if n == len(happenings) or _differ(*happenings[n - 1 : n + 1])
    ]
    for end in ends[:1] + [each for each in ends[1:] if each < 12]:
        chapter = replace(episode.chapter, happenings=happenings[:end])
        moved = [each for each in chapter.happenings if isinstance(each, Moved)]
        words = in_words(chapter, names)
        if any(names.place(each.target).name in hidden for each in moved) and any(e in words for e in hidden):
            alone: list[Happening] = [each for each in episode.choices if each.seat == first.seat]
            own = [card for each in episode.choices if each.seat == first.seat for card in each.cards]
            words = f"{names.seat(first.seat)} {does(str(first.move[0]))} {names.cards(own)}."
            return PlayedMove(
                _of_players(words),
                _before(episode._replace(chapter=replace(chapter, happenings=alone)), [], names),
            )
        if words and len(plain(words)) <= _MOST_LENGTH:
            after = _after(episode, [e for e in moved if names.place(e.target).name not in hidden], names)
            return PlayedMove(_of_players(words), _before(episode, moved, names), after)
    return None


def _differ(one: Happening, other: Happening) -> bool:
    """A story that stopped between two like things would miscount them."""
    if isinstance(one, Moved) and isinstance(other, Moved):
        return (one.seat, one.verb) != (other.seat, other.verb)
    return not isinstance(one, Choice) and getattr(one, "what", 0) != getattr(other, "what", 1)


def _of_players(words: str) -> str:
    return capital(
        re.sub(r"\b([Ss])eat(s? \d)", lambda found: f"{'pP'[found[1] == 'S']}layer{found[2]}", words)
    )


def _merit(episode: _Episode, move: PlayedMove) -> int:
    """A good example is a real choice, can be pictured, and has little else in it."""
    cards = sum(len(pile.cards) for pile in (*move.before, *move.after))
    named = [card for each in episode.choices for card in each.cards]
    is_clear = episode.is_plain and len(set(named)) == len(named)
    is_clear &= not any(getattr(each, "text", "") in ("last", "lost") for each in episode.chapter.happenings)
    merit = (
        100 * is_clear + 25 * (not episode.choices[0].is_forced) + 8 * min(cards, 10) + 30 * bool(move.after)
    )
    return merit - len(plain(move.caption)) // 3


def _shown(pile: str, cards: Sequence[str], ringed: Sequence[str], names: StoryNames) -> ShownPile:
    """Return the ringed cards, after a few of the others."""
    others = list(cards)
    for card in ringed:
        others.remove(card) if card in others else None
    shown = [(card, False) for card in others[: max(0, _MOST_CARDS - len(ringed))]]
    shown += [(card, True) for card in ringed[: 2 * _MOST_CARDS]]
    return ShownPile(_of_players(names.pile(pile)), tuple(shown))


def _open(pile: str, position: Position) -> Sequence[str]:
    """Return the cards of a pile that somebody can see."""
    cards = () if pile in position.face_down else position.piles.get(pile, ())
    return cards[:1] if pile in position.top_only else cards


def _before(episode: _Episode, moved: Sequence[Moved], names: StoryNames) -> tuple[ShownPile, ...]:
    position, picked = episode.before, list[tuple[str, str]]()
    for choice in episode.choices:
        for card in choice.cards:
            sources = [
                *choice.piles,
                *(each.source for each in moved if each.card == card),
                f"hand {choice.seat}",
            ]
            sources += [name for name in position.piles if names.place(name).owner == choice.seat]
            picked += [(pile, card) for pile in sources if card in position.piles.get(pile, ())][:1]
    piles = {pile: [card for _, card in own] for pile, own in grouped(picked, lambda each: each[0]).items()}
    # The pile that a card joins, if it goes on from there with the others.
    for each in moved[:1]:
        if any(later.source == each.target and later.card != each.card for later in moved):
            piles.setdefault(each.target, [])
    return tuple(_shown(pile, _open(pile, position), cards, names) for pile, cards in piles.items())[
        : _MOST_PILES + 1
    ]


def _after(episode: _Episode, moved: Sequence[Moved], names: StoryNames) -> tuple[ShownPile, ...]:
    position = episode.before
    piles = {name: list(_open(name, position)) for name in position.piles}
    new: dict[str, list[str]] = {}
    for each in moved:
        for cards in (piles[each.source], new.get(each.source, [])):
            cards.remove(each.card) if each.card in cards else None
        piles[each.target].append(each.card)
        new.setdefault(each.target, []).append(each.card)
    shown = [pile for pile, cards in new.items() if cards and pile not in position.face_down]
    return tuple(_shown(pile, piles[pile], new[pile], names) for pile in shown[:_MOST_PILES])
