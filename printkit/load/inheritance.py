"""A game's own card list over its base's, so that the base's rules and templates find what they need."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.findings import listing
from printkit.load.editions import all_rows
from printkit.load.lists import CardList, Entry
from printkit.load.lists.vocabulary import name_column
from printkit.load.section import Section
from printkit.model import Card, Game


def inherit_rows(
    own: CardList, ids: Sequence[str], base: Game, top: Section
) -> tuple[list[Entry], list[str]]:
    """The own rows with the columns that they lack, then the base's pieces that they do not mention."""
    base_rows = all_rows(base)
    own_columns = {column.casefold() for column in own.columns}
    lacking = [
        c for c in base_rows[0].fields if c.casefold() not in own_columns and c != base.quantity_column
    ]
    own_name, base_name = name_column(own.columns), name_column(tuple(base_rows[0].fields))
    by_id = {card.id.casefold(): card for card in base_rows}
    by_name = {card.name.casefold(): card for card in reversed(base_rows)}
    by_kind = {card.kind.casefold(): card for card in reversed(base_rows)}
    entries, kinds, newcomers = [], set(), []
    for entry, card_id in zip(own.entries, ids, strict=True):
        kind = entry.cell("kind").casefold()
        namesake = by_name.get(entry.cells[own_name].casefold()) if own_name else None
        # A name, or an id made from one, says nothing of a row that the list puts in another kind.
        likely = [card for card in (by_id.get(card_id.casefold()), namesake) if card]
        model = by_id.get(entry.cell("id").casefold()) or next(
            (card for card in likely if kind in ("", card.kind.casefold())),
            by_kind.get(kind or card_id.casefold()),
        )
        cells = {**entry.cells, **{column: model.cell(column) if model else "" for column in lacking}}
        for column in cells:
            if column in lacking and column.casefold() == "id":
                cells[column] = card_id
            elif column in lacking and column == base_name and own_name:
                cells[column] = entry.cells[own_name]
            elif column.casefold() == "kind" and kind in by_kind:
                cells[column] = by_kind[kind].kind
        entries.append(replace(entry, cells=cells))
        kinds.add((entries[-1].cell("kind") or card_id).casefold())
        if not model:
            newcomers.append(entry.cell("kind") or card_id)
    blank = [
        column for column in lacking if column.casefold() != "id" and not (own_name and column == base_name)
    ]
    if blank:
        message = (
            f"The list has no column {listing(blank, most=10, last='or')}: those cells come from {base.name}."
        )
        if newcomers:
            message += (
                f" They are blank for {listing(list(dict.fromkeys(newcomers)))}, which it does not have."
            )
        top.report("cards", "inherited-columns", message, "note")
    taken = {card_id.casefold() for card_id in ids}
    pieces = [
        c
        for c in base_rows
        if c.pile != "deck" and c.kind.casefold() not in kinds and c.id.casefold() not in taken
    ]
    if pieces:
        names = listing(list(dict.fromkeys(card.kind for card in pieces)))
        message = f"The list does not mention {names}: these come from {base.name}. A row with quantity 0 leaves one out."
        top.report("cards", "inherited-pieces", message, "note")
    columns = [*own.columns, *lacking]
    entries += [_as_entry(card, columns, own_name, own.quantity_column) for card in pieces]
    return entries, [*ids, *(card.id for card in pieces)]


def _as_entry(card: Card, columns: Sequence[str], name: str | None, quantity: str | None) -> Entry:
    special = {name: card.name, quantity: str(card.quantity)}
    return Entry(
        {column: special.get(column, card.value(column)) for column in columns}, card.quantity, card.where
    )
