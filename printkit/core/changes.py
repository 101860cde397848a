"""What differs between two versions of an edition."""

from collections.abc import Iterator
from typing import NamedTuple

from printkit.core.model import Card, Game, Manifest, Setting

# Other comparisons cover these.
_NOT_CELLS = ("id", "kind", "pile", "edition")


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
    skipped = {*_NOT_CELLS, *((game.quantity_column or "").casefold() for game in (base, variant))}
    for after in new:
        if before := by_id.get(after.id) or by_kind.pop(after.kind, None):
            for column in dict.fromkeys(map(str.casefold, (*after.fields, *before.fields))):
                if column not in skipped and before.cell(column) != after.cell(column):
                    yield ChangedCell(column, before, after)
