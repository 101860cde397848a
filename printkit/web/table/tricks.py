"""Follow the tricks of a game, as everyone sees them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from printkit.engine.events import Event
from printkit.engine.story.names import Names


class Trick(NamedTuple):
    """`cards` are by seat. It was taken by the event `at`."""

    cards: dict[int, str]
    winner: int
    at: int


class Tricks:
    def __init__(self, names: Names, piles: Collection[str], players: int) -> None:
        self._names, self._piles, self._players = names, {*piles, "trick"}, players
        self.taken: list[Trick] = []
        self._played: dict[int, str] = {}

    @property
    def lying(self) -> Trick:
        """The trick being played; or the last one, until a card is led to the next."""
        return self.taken[-1] if self.taken and not self._played else Trick(self._played, 0, 0)

    def follow(self, events: Sequence[Event], start: int) -> None:
        for at, event in enumerate(events, start):
            if event.what != "move":
                continue
            source, target = map(self._names.place, (event.pile, event.target))
            if target.name in self._piles and source.owner and len(event.audience) == self._players:
                self._played[source.owner] = event.card
            elif source.name in self._piles and self._played:
                is_theirs = target.owner and event.seat in self._names.scoring_with(target.owner)
                winner = event.seat if is_theirs else target.owner
                if winner in self._played and len(self._played) > 1:
                    self.taken.append(Trick(self._played, winner, at))
                self._played = {}
