"""What happens at the table, and who sees it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

What = Literal[
    "decide", "move", "shuffle", "gather", "show", "hide", "mark", "pick", "reveal", "effect",
    "score", "count", "note", "list", "say", "order", "turn", "round", "close", "roll", "counter",
    "spend", "hint", "bonus", "trigger", "secret", "rule",
]  # fmt: skip
# The position of a card in a pile that only one seat sees: the others cannot tell which card it is.
SOMEWHERE = -1
PAID = "paid"


class Event(NamedTuple):
    """All players know that it happened. Only its `audience` sees its `card` and its `words`.

    decide: `seat` made the move `words`, of which the others hear only `text`.
    move: `card` went from `position` in `pile` to `target_position` in `target`.
        Where it is known, `seat` did this by the verb `text`.
    shuffle: `pile` was shuffled, or only its top `number` cards were.
    gather: every card went back to where it began.
    show: `card`, at `position` in `pile`, was looked at or turned up. `seat` showed it, by the verb
        `text`, to seat `number`, or with 0 to all.
    hide: `pile` was turned face down.
    mark: `card` in `pile` got the mark `text` or, if `number` is 0, lost it.
    counter: `card` in `pile` gained `number` counters of the name `text`, and has `position` of them.
    roll: `seat` rolled the dice `value`. With `words`, dice that showed those were rolled again.
    spend: `seat` put aside the dice `words`.
    hint: `seat` pointed out the cards at the positions `words` of `pile` as all that have a value in the
        column `text`. `value` is that value, and the kinds that have it.
    bonus: `card` in `pile`, or with none a sort of card, got `number` more of `text` for the time `value`.
    trigger: the effect of `card` acts for `seat`.
    secret: something happened that only another seat knows of.
    pick: the move just made names cards of `pile`; with no pile, the whole move is secret.
    reveal: `seat` had chosen the move `text`, at the same time as the others.
    effect: `seat` does the effect of `card`.
    score: `seat` gained `number` points.
    rule: the points that follow are given by the line at the place `text`. Only the table is told this.
    count: the counter `text` of `seat`, or with 0 of the table, gained `number`, and stands at `position`.
        `value` is PAID if that was a price.
    note: such a counter, note, role or flag was set to `value`.
    list: such a list got `value`, and has `position` entries. With none, it was cleared.
    order: by `text`, `seat` goes "next", gets an "extra" turn, is to "miss" one, is "out" or has "lost";
        play is in "reverse"; or `number` "last" turns are left, for the reason `value`.
    turn: turn `number` begins, and is that of `seat`.
    close: the end of the "round" or the "game" is played.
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
    value: object = ""
    # If it is a secret: the one seat that knows of it, or NOBODY.
    known_to: int = 0


def as_seen_by(seat: int, events: Iterable[Event]) -> list[Event]:
    return [_as_seen_by(seat, each) for each in events]


def _as_seen_by(seat: int, event: Event) -> Event:
    if event.known_to not in (0, seat):
        # Cards are seen to move, but not by whose hand.
        is_seen = event.what in ("decide", "move", "shuffle", "gather") or (
            event.what == "show" and seat in event.audience
        )
        event = event._replace(seat=0, known_to=0) if is_seen else Event("secret")
    return event if seat in event.audience else event._replace(card="", words=())
