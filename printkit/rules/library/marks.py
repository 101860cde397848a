"""What lies on a card: marks, counters, and a note of who played it."""

from collections.abc import Iterable
from functools import cache

from printkit.engine.events import What
from printkit.engine.table import Pile
from printkit.rules.library.card import Card
from printkit.rules.library.state import State
from printkit.rules.library.values import as_number

# It is kept like a counter.
PLAYED_BY = "played by"
# Before a mark's name: that mark lasts until its owner's next turn.
BRIEF = "~"


def mark(g: State, cards: Iterable[Card], name: str, is_set: bool, is_brief: bool = False) -> None:
    """With no name, every mark comes off, but not the counters. They all do when a card moves."""
    for card in cards:
        old = g.marks.get(card.number, frozenset())
        kept = old - {name, BRIEF + name} if name else frozenset(each for each in old if ":" in each)
        new = old | {name, BRIEF + name if is_brief else name} if is_set else kept
        if card.number and new != old:
            _set_marks(g, card, new, "mark", text=name, number=is_set)


def _set_marks(g: State, card: Card, marks: frozenset[str], what: What, **details: object) -> None:
    g.marks = g.marks | {card.number: marks}
    if not marks:
        del g.marks[card.number]
    if g.table.events is not None:
        pile = g.piles[g.where[card.number]]
        audience = g.table.audience(pile, index_in(pile, card))
        g.tell(what, card=card.kind, pile=pile.name, audience=audience, **details)


def on_card(g: State, card: Card, name: str) -> int:
    """Counters are kept among a card's marks, like "charge:2"."""
    for each in g.marks.get(card.number, ()):
        mark, _, count = each.partition(":")
        if count and mark == name:
            return int(count)
    return 0


def put_on(g: State, card: Card, name: str, amount: int) -> int:
    old = on_card(g, card, name)
    if not card.number or (new := max(as_number(old + amount), 0)) == old:
        return 0
    marks = g.marks.get(card.number, frozenset()) - {f"{name}:{old}"} | ({f"{name}:{new}"} if new else set())
    _set_marks(g, card, marks, "counter", text=name, number=new - old, position=new)
    return abs(new - old)


def unmark(g: State, cards: Iterable[Card]) -> None:
    g.marks = marks = g.marks.copy()
    for card in cards:
        marks.pop(card.number, None)


def index_in(pile: Pile, card: Card) -> int:
    at = pile.index(card)
    while pile[at] is not card:
        at = pile.index(card, at + 1)
    return at


def wear_off(g: State) -> None:
    """Take the brief marks off the active player's cards, and the table's."""
    for number, marks in g.marks.items():
        if g.layout.owner[g.where[number]] in (0, g.active):
            for name in sorted(each[1:] for each in marks if each[0] == BRIEF):
                mark(g, [g.layout.cards[number]], name, False)


@cache
def player_mark(seat: int) -> frozenset[str]:
    return frozenset([f"{PLAYED_BY}:{seat}"])


def played_by(g: State, card: Card) -> int:
    return on_card(g, card, PLAYED_BY) or g.layout.owner.get(g.where[card.number], 0)
