"""A game's own card list over its base's, so that the base's rules and templates find what they need."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from printkit.core.findings import listing
from printkit.core.model import Card, Game
from printkit.load.editions import all_rows
from printkit.load.quantities import shares
from printkit.load.section import Section
from printkit.load.spreadsheets import CardList, Entry
from printkit.load.spreadsheets.header_words import name_column


class _Row(NamedTuple):
    id: str
    entry: Entry
    # The base's row that lends the cells that the list lacks.
    model: Card | None


def inherit_rows(own: CardList, ids: Sequence[str], base: Game, top: Section) -> dict[str, Entry]:
    """By id, the own rows with the columns that they lack, then the base's pieces that they leave out."""
    base_rows = all_rows(base)
    present = {column.casefold() for column in own.columns}
    lacking = [c for c in base_rows[0].fields if c.casefold() not in present and c != base.quantity_column]
    rows = list(_spread(_match(own, ids, base_rows), own, base_rows))
    entries = _complete(rows, own, lacking, base_rows)
    kinds = {card_id: entry.cell("kind") or card_id for card_id, entry in entries.items()}
    own_names = name_column(own.columns) and name_column(tuple(lacking))
    if borrowed := [column for column in lacking if column.casefold() != "id" and column != own_names]:
        message = f"The list lacks {listing(borrowed, most=10)}, so those cells come from {base.name}."
        if new := dict.fromkeys(kinds[row.id] for row in rows if not row.model):
            message += f" It has none for {listing(list(new))}; add columns to give them."
        top.report("cards", "inherited-columns", message, "note")
    mentioned = set(kinds.values())
    pieces = [c for c in base_rows if c.pile != "deck" and c.kind not in mentioned and c.id not in entries]
    if pieces:
        message = (
            f"The list does not mention {listing(list(dict.fromkeys(card.kind for card in pieces)))}, "
            f"so that much comes from {base.name}. To do without one, give it a row with quantity 0."
        )
        top.report("cards", "inherited-pieces", message, "note")
    for card in pieces:
        known = {name_column(own.columns): card.name, own.quantity_column: str(card.quantity)}
        cells = {column: known.get(column, card.value(column)) for column in (*own.columns, *lacking)}
        entries[card.id] = Entry(cells, card.quantity, card.where)
    return entries


def _match(own: CardList, ids: Sequence[str], base_rows: Sequence[Card]) -> list[_Row]:
    """Each own row with the base's row that has its id, or else its name, or else the first of its kind."""
    by_id = {card.id.casefold(): card for card in base_rows}
    by_name = {card.name.casefold(): card for card in reversed(base_rows)}
    by_kind = {card.kind.casefold(): card for card in reversed(base_rows)}
    name = name_column(own.columns)
    rows = []
    for entry, card_id in zip(own.entries, ids, strict=True):
        kind = entry.cell("kind").casefold()
        # A name, or an id made from one, says nothing of a row that the list puts in another kind.
        alike = (by_id.get(card_id.casefold()), by_name.get(entry.cells[name].casefold()) if name else None)
        namesake = next((card for card in alike if card and kind in ("", card.kind.casefold())), None)
        model = by_id.get(entry.cell("id").casefold()) or namesake or by_kind.get(kind or card_id)
        rows.append(_Row(card_id, entry, model))
    return rows


def _spread(rows: Sequence[_Row], own: CardList, base_rows: Sequence[Card]) -> Iterator[_Row]:
    """A kind's only row, if it tells none of the base's rows of that kind apart, stands for them all."""
    families: dict[str, list[Card]] = {}
    for card in base_rows:
        families.setdefault(card.kind, []).append(card)
    uses = Counter(row.model.kind for row in rows if row.model)
    taken = {row.id for row in rows}
    columns = [column for column in own.columns if column != own.quantity_column]
    for row in rows:
        family = families[row.model.kind] if row.model and uses[row.model.kind] == 1 else []
        alike = len({tuple(card.value(column) for column in columns) for card in family}) == 1
        if len(family) < 2 or not alike or name_column(own.columns) or taken & {c.id for c in family}:
            yield row
            continue
        for card, share in zip(family, shares(row.entry.quantity, len(family)), strict=True):
            cells = {c: str(share) if c == own.quantity_column else t for c, t in row.entry.cells.items()}
            yield _Row(card.id, Entry(cells, share, row.entry.where), card)


def _complete(
    rows: Sequence[_Row], own: CardList, lacking: Sequence[str], base_rows: Sequence[Card]
) -> dict[str, Entry]:
    own_name, base_name = name_column(own.columns), name_column(tuple(base_rows[0].fields))
    kinds = {card.kind.casefold(): card.kind for card in base_rows}
    entries = {}
    for card_id, entry, model in rows:
        cells = {
            c: kinds.get(t.casefold(), t) if c.casefold() == "kind" else t for c, t in entry.cells.items()
        }
        for column in lacking:
            if column.casefold() == "id":
                cells[column] = card_id
            elif column == base_name and own_name:
                cells[column] = entry.cells[own_name]
            elif model:
                cells[column] = model.cell(column)
            elif column == base_name:
                cells[column] = (entry.cell("kind") or card_id).replace("-", " ").capitalize()
            else:
                cells[column] = ""
        entries[card_id] = replace(entry, cells=cells)
    return entries
