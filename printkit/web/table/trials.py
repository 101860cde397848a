"""Try moves on a deal that a seat has imagined. What is learnt so cannot depend on the real hidden cards."""

from contextlib import suppress
from random import Random

from printkit.engine.events import Event
from printkit.engine.history import History
from printkit.engine.interface import clone, engine_of, offered_moves
from printkit.engine.rules import Move, Rules
from printkit.engine.table import random_shuffler
from printkit.runtime.time_limit import still_working

_MOST_STEPS = 80


class Trial:
    """A copy of a game, to play on in."""

    def __init__(self, world: Rules, seed: int = 0) -> None:
        self.random = Random(seed)
        self.rules = clone(world, random_shuffler(self.random))
        self._history = History(self.rules.table)
        self.events, self._steps = self._history.events, 0
        self._began = self._question

    @property
    def _question(self) -> object:
        rules = self.rules
        return not rules.ending and (engine_of(rules).asking_line(rules), rules.turn)

    @property
    def is_same_question(self) -> bool:
        """Whether the line that was asking still is, in the same turn."""
        return self._steps < _MOST_STEPS and self._question == self._began

    def make(self, move: Move | None = None) -> list[Event]:
        """Make a move, or else any, and return its events. There are none if it breaks the rules."""
        still_working()
        start, self._steps = len(self.events), self._steps + 1
        # An imagined deal may be one that the rules never meet.
        with suppress(Exception):
            self._history.apply(
                self.rules, move or self.random.choice(offered_moves(self.rules)), is_remembered=False
            )
            return self.events[start:]
        self._steps = _MOST_STEPS
        return []
