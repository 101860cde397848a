"""All that one seat knows, and no more."""

from collections.abc import Sequence
from random import Random

from printkit.engine.events import Event, as_seen_by
from printkit.engine.history import History
from printkit.engine.interface import clone, engine_of, offered_moves
from printkit.engine.memory import Memory
from printkit.engine.rules import Move, Rules
from printkit.engine.table import random_shuffler
from printkit.engine.view import View


class Observation:
    """It follows the game. Without a history, the seat remembers nothing that it no longer sees."""

    def __init__(self, rules: Rules, seat: int, history: History | None) -> None:
        self.seat, self.view, self.rules_class = seat, View(rules.table, seat), type(rules)
        self.__rules, self.__history = rules, history
        self.__memory: Memory | None = None
        self.__heard = 0

    @property
    def turn(self) -> int:
        return self.__rules.turn

    @property
    def dice(self) -> Sequence[int]:
        return engine_of(self.__rules).dice(self.__rules)

    @property
    def scores(self) -> list[int]:
        """As they stand for all to see: a score that is made of hidden cards counts those of one guess."""
        return list(self.imagine(Random(0)).scores())

    @property
    def moves(self) -> tuple[Move, ...]:
        """What the seat may do now, if it is to decide."""
        rules = self.__rules
        return tuple(offered_moves(rules)) if rules.seat == self.seat and not rules.ending else ()

    def events(self, start: int = 0) -> list[Event]:
        return as_seen_by(self.seat, self.__history.events[start:]) if self.__history else []

    @property
    def memory(self) -> Memory:
        table, history = self.__rules.table, self.__history
        if self.__memory is None or history is None:
            sources = {pile.name: table.box.listed.get(source, ()) for source, pile in table.sources.items()}
            self.__memory = Memory(self.view, sources or {"": table.box.deck})
            if history is None or not engine_of(self.__rules).tells_events:
                # It has not seen the deal, and so knows nothing of the order of any pile.
                self.__memory.piles.clear()
                self.__heard = len(history.events) if history else 0
        for at, event in enumerate(self.events(self.__heard), self.__heard):
            if history and at in history.lacking:
                self.__memory.rule_out(*history.lacking[at])
            self.__memory.hear(event)
        self.__heard = len(history.events) if history else 0
        self.__memory.look()
        return self.__memory

    def imagine(self, random: Random) -> Rules:
        """A copy of the game as it might be, for all that the seat knows."""
        hidden = self.memory.deal(random)
        twin = clone(self.__rules, random_shuffler(random))
        engine_of(twin).rearrange(twin, hidden)
        engine_of(twin).forget_secrets(twin, self.seat, random)
        return twin
