"""One card on the table."""

from collections.abc import Iterable, Mapping
from sys import intern
from typing import Any, Self

from printkit.core import model


class Card(str):
    """As text it is its kind, which is all that moves, views and records say of it.

    It never changes, so copies of a game share it. Each game keeps its place and its marks, by its `number`.
    """

    __slots__ = ("kind", "number", "row")
    kind: str
    number: int
    row: model.Card | None

    def __new__(cls, kind: str, number: int = 0, row: model.Card | None = None) -> Self:
        """With no number, it only stands for its kind, and lies nowhere."""
        card = super().__new__(cls, kind)
        card.kind, card.number, card.row = intern(kind), number, row
        return card

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (self.kind,)


NO_CARD = Card("")


def matching(kinds: Iterable[str], cards: Iterable[Card]) -> list[Card]:
    """Return a different one of the cards for each of the kinds, as far as there are any."""
    left: dict[str, list[Card]] = {}
    for card in reversed(list(cards)):
        left.setdefault(card.kind, []).append(card)
    return [left[kind].pop() for kind in kinds if left.get(kind)]


def exchanged(value: Any, others: Mapping[int, Card]) -> Any:
    """Return a value of the game's state, with other cards in the place of those of these numbers."""
    if type(value) is Card:
        return others.get(value.number, value)
    if type(value) in (tuple, list):
        return type(value)([exchanged(each, others) for each in value])
    return value._make(exchanged(tuple(value), others)) if isinstance(value, tuple) else value  # type: ignore[attr-defined]
