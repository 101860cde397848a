"""A game's own card list over its base's, so that the base's rules and templates find what they need."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.findings import listing
from printkit.load.editions import all_rows
from printkit.load.lists import CardList, Entry
from printkit.load.lists.vocabulary import name_column
from printkit.load.section import Section
from printkit.model import Card, Game


def inherit_rows(own: CardList, ids: list[str], base: Game, top: Section) -> dict[str, Entry]:
    """By id, the own rows with the columns that they lack, then the base's pieces that they leave out."""
    base_rows = all_rows(base)
    own_name, base_name = name_column(own.columns), name_column(tuple(base_rows[0].fields))
    own_columns = {column.casefold() for column in own.columns}
    lacking = [
        c for c in base_rows[0].fields if c.casefold() not in own_columns and c != base.quantity_column
    ]
    kinds = {card.kind.casefold(): card.kind for card in base_rows}
    models = _models(own, ids, base_rows)
    entries, borrowed = {}, {}
    for card_id, entry, model in zip(ids, own.entries, models, strict=True):
        cells = {
            c: kinds.get(t.casefold(), t) if c.casefold() == "kind" else t for c, t in entry.cells.items()
        }
        for column in lacking:
            if column.casefold() == "id":
                cells[column] = card_id
            elif column == base_name and own_name:
                cells[column] = entry.cells[own_name]
            else:
                cells[column] = borrowed[column] = model.cell(column) if model else ""
        entries[card_id] = replace(entry, cells=cells)
    kind_of = {card_id: entry.cell("kind") or card_id for card_id, entry in entries.items()}
    if borrowed:
        message = f"The list lacks {listing(list(borrowed), most=10)}, so those cells come from {base.name}."
        if new := [kind for kind, model in zip(kind_of.values(), models, strict=True) if not model]:
            message += f" They are blank for {listing(list(dict.fromkeys(new)))}, which it does not have."
        top.report("cards", "inherited-columns", message, "note")
    mentioned = set(kind_of.values())
    pieces = [c for c in base_rows if c.pile != "deck" and c.kind not in mentioned and c.id not in entries]
    if pieces:
        message = (
            f"The list does not mention {listing(list(dict.fromkeys(card.kind for card in pieces)))}, "
            f"so that much comes from {base.name}. To do without one, give it a row with quantity 0."
        )
        top.report("cards", "inherited-pieces", message, "note")
    for card in pieces:
        known = {own_name: card.name, own.quantity_column: str(card.quantity)}
        cells = {column: known.get(column, card.value(column)) for column in (*own.columns, *lacking)}
        entries[card.id] = Entry(cells, card.quantity, card.where)
    return entries


def _models(own: CardList, ids: Sequence[str], base_rows: Sequence[Card]) -> list[Card | None]:
    """For each own row, the base's row with its id, or else with its name, or else the first of its kind."""
    by_id = {card.id.casefold(): card for card in base_rows}
    by_name = {card.name.casefold(): card for card in reversed(base_rows)}
    by_kind = {card.kind.casefold(): card for card in reversed(base_rows)}
    name = name_column(own.columns)
    models = []
    for entry, card_id in zip(own.entries, ids, strict=True):
        kind = entry.cell("kind").casefold()
        # A name, or an id made from one, says nothing of a row that the list puts in another kind.
        alike = (by_id.get(card_id.casefold()), by_name.get(entry.cells[name].casefold()) if name else None)
        namesake = next((card for card in alike if card and kind in ("", card.kind.casefold())), None)
        models.append(by_id.get(entry.cell("id").casefold()) or namesake or by_kind.get(kind or card_id))
    return models
