"""Tell a recorded game in plain sentences, a paragraph to a turn."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import groupby

from printkit.core.findings import counted, listing
from printkit.core.model import Position
from printkit.engine.dead_ends import find_dead_end
from printkit.engine.interface import engine_of
from printkit.engine.replay import Replay
from printkit.engine.rules import Rules, Step
from printkit.engine.table import card_list
from printkit.runtime.time_limit import TimeLimit

# A longer story keeps only its beginning and its end.
MOST_TURNS = 300
LAST_TURNS = 30
# Fewer repeated turns than this are quicker to read than a note that they were left out.
FEWEST_LEFT_OUT = 7
MOST_CARDS_SHOWN = 14
_SLOT = re.compile(r"(?P<row>.+ \d+) (?P<number>\d+)")


@dataclass
class _Turn:
    number: int
    is_repeat: bool
    sentences: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"Turn {self.number}. {' '.join(self.sentences)}"


class Story:
    """Plays the moves of a Replay that has been dealt. What it has so far can be read after an error."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.position = replay.rules.position()
        self.opening = ["After the deal (top card first):", *_piles(self.position)]
        self.turns: list[_Turn] = []
        self.closing: list[str] = []
        self._seen: set[Hashable] = set()

    def play(self, written: str) -> None:
        rules, shuffles = self.replay.rules, self.replay.table.shuffles
        turn, seat, shuffled, before = rules.turn, rules.seat, len(shuffles), self.position
        legal = self.replay.legal_moves().get(written) if engine_of(rules).tells_events else None
        label = engine_of(rules).label(rules, legal, str, "seat {}".format) if legal else ""
        events = self.replay.table.events = []
        move = self.replay.play(written)
        self.position = rules.position()
        if not self.turns or self.turns[-1].number != turn:
            start = seat, before.scores, *(tuple(sorted(cards)) for cards in before.piles.values())
            self.turns.append(_Turn(turn, start in self._seen))
            self._seen.add(start)
        step = Step(turn, seat, move, before, self.position, len(shuffles) > shuffled)
        sentences = self.turns[-1].sentences
        if rules.narrate is not Rules.narrate:
            sentences += filter(None, [rules.narrate(step)])
            return
        sentences.append(f"Seat {seat} chooses ‘{label}’." if label else rules.narrate(step))
        sentences += [f"Seat {event.seat} says ‘{event.text}’." for event in events if event.what == "say"]
        sentences += _changes(step)

    def finish(self, limit: TimeLimit) -> None:
        rules = self.replay.rules
        scores = ", ".join(f"seat {seat} has {score}" for seat, score in enumerate(self.position.scores, 1))
        if rules.ending:
            self.closing = [f"The game is over: {rules.ending}. Scores: {scores}. {_verdict(rules)}"]
            return
        self.closing = [
            "The record stops here, with the game not over:",
            *_piles(self.position),
            f"Scores: {scores}.",
        ]
        if dead_end := find_dead_end(rules, limit):
            self.closing.append(f"This game can never end. {dead_end.reason}")
        else:
            moves = listing([f"'{move}'" for move in sorted(self.replay.legal_moves())], most=12, last="or")
            self.closing.append(f"Seat {rules.seat} is next, and could play {moves}.")

    def lines(self) -> list[str]:
        told = _without_repeats(self.turns)
        if len(told) > MOST_TURNS:
            told[MOST_TURNS - LAST_TURNS : -LAST_TURNS] = ["(The middle of this long game is left out.)"]
        return [*self.opening, "", *told, *[""] * bool(told), *self.closing]


def _piles(position: Position) -> list[str]:
    """A line to a pile, but one for a seat's whole row of slots, such as "row 2 1" to "row 2 5"."""
    lines: dict[str, list[str]] = {}
    for name, cards in position.piles.items():
        if not cards:
            continue
        side = " (face down)" * (name in position.face_down)
        if slot := _SLOT.fullmatch(name):
            lines.setdefault(slot["row"] + side, []).append(f"{listing(cards)} in slot {slot['number']}")
        else:
            lines[name + side] = [listing(cards, most=MOST_CARDS_SHOWN)]
    return [f"  {name}: {', '.join(parts)}" for name, parts in lines.items()]


def _changes(step: Step) -> list[str]:
    """What a move did, for rules that do not tell it themselves."""
    gains = [
        f"'{name}' gains {card_list(cards)}" for name in step.after.piles if (cards := step.gained(name))
    ]
    told = ["Cards are shuffled."] * step.shuffled
    if gains:
        told.append(f"Then {listing(gains)}.")
    if step.points:
        told.append(f"That scores {step.points}.")
    return told


def _verdict(rules: Rules) -> str:
    winners = sorted(rules.winners())
    if len(winners) > 1:
        return f"Seats {listing(winners, most=len(winners))} share the win."
    return f"Seat {winners[0]} wins." if winners else "Nobody wins."


def _without_repeats(turns: list[_Turn]) -> list[str]:
    lines: list[str] = []
    for is_repeat, alike in groupby(turns, lambda turn: turn.is_repeat):
        told = list(map(str, alike))
        if is_repeat and len(told) >= FEWEST_LEFT_OUT:
            told = [f"(The next {counted(len(told), 'turn')} only repeat earlier positions.)"]
        lines += told
    return lines
