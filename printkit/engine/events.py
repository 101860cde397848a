"""What happens at the table, and who sees it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

What = Literal["decide", "move", "shuffle", "gather", "show", "pick", "reveal", "score", "say", "round"]
# The position of a card in a pile that only one seat sees: the others cannot tell which card it is.
SOMEWHERE = -1


class Event(NamedTuple):
    """All players know that it happened. Only its `audience` sees its `card` and its `words`.

    decide: `seat` made the move `words`, of which the others hear only `text`.
    move: `card` went from `position` in `pile` to `target_position` in `target`.
    shuffle: `pile` was shuffled, or only its top `number` cards were.
    gather: every card went back to where it began.
    show: `card`, at `position` in `pile`, was looked at or turned up.
    pick: the move just made names cards of `pile`; with no pile, the whole move is secret.
    reveal: `seat` had chosen the move `text`, at the same time as the others.
    score: `seat` gained `number` points.
    say: `seat` said `text`.
    round: round `number` begins.
    """

    what: What
    card: str = ""
    pile: str = ""
    position: int = 0
    target: str = ""
    target_position: int = 0
    audience: frozenset[int] = frozenset()
    seat: int = 0
    number: int = 0
    text: str = ""
    words: tuple[str | int, ...] = ()


def as_seen_by(seat: int, events: Iterable[Event]) -> list[Event]:
    return [each if seat in each.audience else each._replace(card="", words=()) for each in events]
