"""What is counted in one game."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from printkit.balance.stats.measures import Measure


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
    # The share of the win that went to the one leader at half time, if there was one.
    leader_won: float | None = None
    teams: tuple[tuple[int, ...], ...] = ()
    # Moves such as "discard" and "discard wild", where a bot weighed them against others.
    offered: frozenset[str] = frozenset()
    chosen: frozenset[str] = frozenset()
