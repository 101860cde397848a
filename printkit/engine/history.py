"""Make moves, and keep the events that they bring about."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from printkit.engine.events import SOMEWHERE, Event
from printkit.engine.interface import engine_of
from printkit.engine.rules import Move, Rules
from printkit.engine.table import Table

# For each pile: its cards, and who sees it.
_Snapshot = Mapping[str, tuple[list[str], int]]


class History:
    """Make it before the deal. Plain rules tell their own events; for others the piles are compared."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.events: list[Event] = []
        # By a "decide" event's place in `events`: a pile, and kinds that the move shows it to lack.
        self.lacking: dict[int, tuple[str, frozenset[str]]] = {}
        table.events = self.events

    def apply(self, rules: Rules, move: Move, is_remembered: bool = True) -> None:
        """Unless a seat is to remember the move, what it shows a hand to lack is not worked out."""
        table, start, seat = self.table, len(self.events), rules.seat
        is_secret = (engine := engine_of(rules)).is_secret(rules)
        if engine.tells_events:
            lacking = engine.ruled_out(rules, move) if is_remembered else None
            rules.apply(move)
        else:
            before = {name: (list(pile), pile.seen_by) for name, pile in table.piles.items()}
            scores, lacking = list(rules.scores()), None
            rules.apply(move)
            self.events[start:] = _differences(before, table, was_shuffled=len(self.events) > start)
            changes = enumerate(zip(scores, rules.scores(), strict=False), 1)
            self.events += [
                Event("score", seat=at, number=new - old) for at, (old, new) in changes if new != old
            ]
        decision = _decision(table, seat, move, self.events[start:])
        if is_secret:
            decision = decision._replace(audience=frozenset([seat]), text="", known_to=seat)
        self.events.insert(start, decision)
        if lacking and len(decision.audience) == table.players:
            self.lacking[start] = lacking


def _decision(table: Table, seat: int, move: Move, events: Sequence[Event]) -> Event:
    """A move that names hidden cards is heard in full only by those who get to see them."""
    picks = [event for event in events if event.what == "pick"]
    if any(not pick.pile for pick in picks):
        is_sealed = len(events) == len(picks) or any(event.what == "reveal" for event in events)
        return Event(
            "decide",
            audience=frozenset([seat]),
            seat=seat,
            text="" if is_sealed else str(move[0]),
            words=move,
        )
    audience = set(table.seats)
    for word in move[1:]:
        about = [event.audience for event in events if event.card == word]
        is_kind = any(word in cards for cards in table.box.listed.values())
        if about or (picks and is_kind):
            seen_before = (
                frozenset(table.seats).intersection(*(pick.audience for pick in picks)) if picks else ()
            )
            audience &= {seat, *seen_before, *(each for seats in about for each in seats)}
    return Event("decide", audience=frozenset(audience), seat=seat, text=str(move[0]), words=move)


def _differences(before: _Snapshot, table: Table, was_shuffled: bool) -> Iterator[Event]:
    changed = [pile for name, pile in table.piles.items() if name in before and before[name][0] != pile]
    leaving: dict[str, list[tuple[str, int, frozenset[int]]]] = {}
    for pile in changed:
        old, seen_by = before[pile.name]
        lost = Counter(old) - Counter(pile)
        is_from_top = seen_by <= 0 and old[lost.total() :] == pile
        for card in lost.elements():
            audience = table.viewers(seen_by, old.index(card))
            leaving.setdefault(card, []).append((pile.name, 0 if is_from_top else SOMEWHERE, audience))
    for pile in changed:
        old = before[pile.name][0]
        gained = Counter(pile) - Counter(old)
        is_on_top = pile.seen_by <= 0 and pile[gained.total() :] == old
        for card in reversed(pile[: gained.total()]) if is_on_top else gained.elements():
            if leaving.get(card):
                source, position, audience = leaving[card].pop()
                audience |= table.audience(pile, pile.index(card))
                yield Event(
                    "move", card, source, position, pile.name, 0 if is_on_top else SOMEWHERE, audience
                )
    for pile in table.piles.values():
        if was_shuffled and pile in changed and pile.seen_by < 0:
            yield Event("shuffle", pile=pile.name)
        elif pile.name in before and before[pile.name][1] != pile.seen_by >= 0 and pile not in changed:
            yield from (
                Event("show", card, pile.name, at, audience=table.audience(pile, at))
                for at, card in enumerate(pile)
            )
