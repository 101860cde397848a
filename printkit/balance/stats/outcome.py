"""What is counted in one game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from printkit.balance.stats.measures import Measure, wins_of


class Gain(NamedTuple):
    """What a card did for a seat in one game: for its share of the win, and for its lead in points."""

    kind: str
    wins: float
    lead: float


@dataclass(slots=True)
class Outcome:
    """A measure that is left out is 0. An unfinished game has none, and says why it was `given_up`."""

    decisions: int
    given_up: str = ""
    values: dict[Measure, float] = field(default_factory=dict)
    # Each card that was used, with the name of the move.
    card_uses: Sequence[tuple[str, str]] = ()
    # Best first.
    ranked_scores: tuple[int, ...] = (0,)
    # By seat: how much better its score is than the other sides' mean.
    leads: tuple[float, ...] = ()
    # The share of the win that went to the one leader at half time, if there was one.
    leader_won: float | None = None
    teams: tuple[tuple[int, ...], ...] = ()
    # Moves such as "discard" and "discard wild", where a bot weighed them against others.
    offered: frozenset[str] = frozenset()
    chosen: frozenset[str] = frozenset()

    def gain_over(self, others: Sequence["Outcome"], seat: int, kind: str) -> Gain:
        def figures(outcome: Outcome) -> tuple[float, float]:
            return outcome.values.get(wins_of(seat), 0), outcome.leads[seat - 1]

        usual = map(fmean, zip(*map(figures, others), strict=True))
        return Gain(kind, *(round(own - mean, 12) for own, mean in zip(figures(self), usual, strict=True)))
