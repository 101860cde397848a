"""What happens at the table, and who sees it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

What = Literal["move", "shuffle", "gather", "show", "pick", "reveal", "score", "say", "round"]


class Event(NamedTuple):
    """All players know that it happened. Only its `audience` sees which card it is about.

    move: `card` went from position `index` of `pile` to position `target_index` of `target`.
    shuffle: `pile` was shuffled, or only its top `number` cards were.
    gather: every card went back to where it began, in the card list's order.
    show: `card`, at position `index` of `pile`, was looked at or turned up.
    pick: the move just made names cards of `pile`, or with no pile, cards that only its maker sees.
    reveal: `seat` had chosen the move `text`, at the same time as the others.
    score: `seat` gained `number` points.  say: `seat` said `text`.  round: round `number` begins.
    """

    what: What
    card: str = ""
    pile: str = ""
    index: int = 0  # type: ignore[assignment]
    target: str = ""
    target_index: int = 0
    audience: frozenset[int] = frozenset()
    seat: int = 0
    number: int = 0
    text: str = ""


def as_seen_by(seat: int, events: Iterable[Event]) -> list[Event]:
    """The events, with a blank for each card that the seat does not see."""
    return [event if seat in event.audience else event._replace(card="") for event in events]
