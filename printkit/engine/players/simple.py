"""The one interface of all who play, and the two simple bots."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from printkit.engine.faults import Fault
from printkit.engine.observation import Observation
from printkit.engine.players.learnt import FULL, learnt
from printkit.engine.rules import Move, Rules, spell


class Player(Protocol):
    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        """One of two or more legal moves."""


class RandomBot:
    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        return moves[int(random.random() * len(moves))]


def has_keen_bot(rules: type[Rules]) -> bool:
    return rules.keen is not Rules.keen


class KeenBot:
    """The game's own bot, or else one that learns it with so much `work`."""

    def __init__(self, work: int = FULL) -> None:
        self.work = work

    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        if not has_keen_bot(rules := seen.rules_class):
            return learnt(rules, seen.view.box, seen.view.players, self.work).choose(seen, moves, random)
        move = seen.rules_class.keen(seen.view, tuple(moves), random)
        if move not in moves:
            legal = ", ".join(sorted(map(spell, moves)))
            raise Fault(
                "bot-move", f"The keen bot chose {move!r}, which is not one of the legal moves: {legal}."
            )
        return move
