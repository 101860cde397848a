"""What differs between two versions of an edition."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.core.model import Card, Game, Manifest, Setting

# Other comparisons cover these.
NOT_CELLS = ("id", "kind", "pile", "edition")
SETTINGS, QUANTITIES, CELLS = "settings", "quantities", "cells"


class Change(NamedTuple):
    """A new value for a setting, for the quantity of a kind, or for a card's cell in a `column`."""

    table: str
    name: str
    column: str
    before: Setting
    after: Setting

    @property
    def label(self) -> str:
        return f"{self.name}.{self.column}" if self.column else self.name


class Tables(NamedTuple):
    """Changes as a variant's files hold them. `cells` are by a card's id, and then by header."""

    settings: dict[str, Setting]
    quantities: dict[str, Setting]
    cells: dict[str, dict[str, str]]


def rows_named(name: str, cards: Sequence[Card]) -> list[Card]:
    """Return every row of the kind, or else the row of that id."""
    return [card for card in cards if card.kind == name] or [card for card in cards if card.id == name]


def as_tables(game: Game, changes: Sequence[Change]) -> Tables:
    tables, cards = Tables({}, {}, {}), [card for each in game.editions.values() for card in each.cards]
    for change in changes:
        if change.table != CELLS:
            getattr(tables, change.table)[change.name] = change.after
        for card in rows_named(change.name, cards) if change.table == CELLS else ():
            tables.cells.setdefault(card.id, {})[change.column] = str(change.after)
    return tables


class ChangedCell(NamedTuple):
    column: str
    before: Card
    after: Card


def changed_settings(old: Manifest, new: Manifest) -> Iterator[tuple[str, Setting | None, Setting]]:
    """Each one's name, and its value before and after."""
    pairs = ((name, old.settings.get(name), value) for name, value in new.settings.items())
    return (each for each in pairs if each[1] != each[2])


def quantities_compared(old: Manifest, new: Manifest, pile: str | None = None) -> dict[str, tuple[int, int]]:
    """By kind: how many there are before and after."""
    before, after = old.quantities(pile), new.quantities(pile)
    return {kind: (before.get(kind, 0), after.get(kind, 0)) for kind in before | after}


def changed_cells(base: Game, variant: Game, edition: str | None = None) -> Iterator[ChangedCell]:
    """Yield each cell that differs on a card which both have. Columns are named in lower case."""
    old, new = ([card for card in game.manifest(edition).cards if card.quantity] for game in (base, variant))
    by_id = {card.id: card for card in old}
    # A kind whose rows all have new ids, as in a list that was typed again, is still the same to the rules.
    kept = {card.kind for card in new if card.id in by_id}
    by_kind = {card.kind: card for card in reversed(old) if card.kind not in kept}
    skipped = {*NOT_CELLS, *((game.quantity_column or "").casefold() for game in (base, variant))}
    for after in new:
        if before := by_id.get(after.id) or by_kind.pop(after.kind, None):
            for column in dict.fromkeys(map(str.casefold, (*after.fields, *before.fields))):
                if column not in skipped and before.cell(column) != after.cell(column):
                    yield ChangedCell(column, before, after)
