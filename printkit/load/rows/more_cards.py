"""`more_cards`: rows that are added to the cards so far, or that change some of their cells."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from printkit.core.findings import Finding
from printkit.core.grouping import grouped
from printkit.core.model import Card, slug
from printkit.load.rows.card_ids import name_of, unique_ids
from printkit.load.rows.cards import NONE, make_card, name_from_kind, report_blank_quantities
from printkit.load.rows.editions import Editions, all_rows, split
from printkit.load.spreadsheets import CardList, Row
from printkit.load.spreadsheets.header_words import name_column


def add_cards(
    more: CardList, editions: Editions, quantity_column: str | None, findings: list[Finding]
) -> tuple[Editions, str | None, set[str]]:
    """The new editions, their quantity column, and the kinds for which `more` gives a quantity."""
    cards = all_rows(editions)
    if not cards or not more.rows:
        return editions, quantity_column, set()
    headers = _shared_headers(more, tuple(cards[0].fields), quantity_column)
    column = quantity_column or headers.get(more.quantity_column or "")
    blank = dict.fromkeys((*cards[0].fields, *headers.values()), "")
    by_id = {card.id.casefold(): card for card in cards}
    families = grouped(cards, lambda card: card.kind.casefold())

    def in_base_terms(row: Row) -> Row:
        """Only the filled cells, with the base's spelling of headers and kinds."""
        cells = {headers[header]: text for header, text in row.cells.items() if text}
        for header, text in cells.items():
            if header.casefold() == "kind" and text.casefold() in families:
                cells[header] = families[text.casefold()][0].kind
        return row._replace(cells=cells)

    def changed(card: Card, row: Row | None) -> Card:
        cells = {**blank, **card.fields}
        quantity = row.quantity if row and row.has_quantity else card.quantity
        if row:
            cells |= {header: text for header, text in row.cells.items() if header.casefold() != "id"}
            return make_card(card.id, _finished(cells, column, quantity), quantity, row.where)
        return replace(card, fields=cells if quantity_column else _finished(cells, column, quantity))

    changes: dict[str, Row] = {}
    new_rows = []
    for row in more.rows:
        card_id = _changed_id(row, by_id)
        if card_id and card_id not in changes:
            changes[card_id] = in_base_terms(row)
        else:
            new_rows.append(row)
    if new_rows:
        findings.extend(more.notes)
    report_blank_quantities(new_rows, more.quantity_column, findings)
    added = []
    ids = unique_ids(new_rows, more.quantity_column, findings, by_id)
    for row, card_id in zip(new_rows, ids, strict=True):
        own = in_base_terms(row)
        cells = _new_cells(own, card_id, blank, families.get(own.cell("kind").casefold(), []))
        added.append(make_card(card_id, _finished(cells, column, row.quantity), row.quantity, row.where))
    _report_same_names(added, cards, findings)
    edited = [card for card in cards if card.id in changes]
    # A row that names an edition moves its card there.
    moved = {card.id: changed(card, changes[card.id]) for card in edited if changes[card.id].cell("edition")}
    merged = {}
    for name, placed in split([*moved.values(), *added], list(editions), findings).items():
        rows = {c.id: changed(c, changes.get(c.id)) for c in editions[name] if c.id not in moved}
        rows |= {card.id: card for card in placed}
        merged[name] = [rows[card.id] for card in (*cards, *added) if card.id in rows]
    counted = [card for card in edited if changes[card.id].has_quantity]
    return merged, column, {card.kind for card in (*counted, *added)}


def _shared_headers(more: CardList, columns: tuple[str, ...], quantity_column: str | None) -> dict[str, str]:
    """What each of the list's columns is called among `columns`: 'Qty' may be 'quantity'."""
    spellings = {column.casefold(): column for column in columns}
    headers = {header: spellings.get(header.casefold(), header) for header in more.columns}
    for own, shared in (
        (name_column(more.columns), name_column(columns)),
        (more.quantity_column, quantity_column),
    ):
        if own and shared and own.casefold() not in spellings and shared not in headers.values():
            headers[own] = shared
    return headers


def _changed_id(row: Row, by_id: Mapping[str, Card]) -> str | None:
    """An id that is made from the name says nothing of a row that the list puts in another kind."""
    if row.cell("id"):
        card = by_id.get(row.cell("id").casefold())
        return card.id if card else None
    card = by_id.get(slug(name_of(row), ""))
    return card.id if card and row.cell("kind").casefold() in ("", card.kind.casefold()) else None


def _new_cells(row: Row, card_id: str, blank: Mapping[str, str], family: Sequence[Card]) -> dict[str, str]:
    """A new row of a known kind gets the cells in which all the rows of that kind agree."""
    cells, name = dict(blank), name_column(tuple(blank))
    for header in blank:
        if header.casefold() == "id":
            cells[header] = card_id
        elif header in row.cells:
            cells[header] = row.cells[header]
        elif len(texts := {card.cell(header) for card in family}) == 1:
            cells[header] = texts.pop()
        elif header.casefold() == "kind":
            cells[header] = card_id
        elif header == name:
            cells[header] = name_from_kind(row.cell("kind") or card_id)
    return cells


def _finished(cells: Mapping[str, str], quantity_column: str | None, quantity: int) -> dict[str, str]:
    cleared = {header: "" if text.casefold() == NONE else text for header, text in cells.items()}
    return cleared | ({quantity_column: str(quantity)} if quantity_column else {})


def _report_same_names(added: Sequence[Card], cards: Sequence[Card], findings: list[Finding]) -> None:
    by_name = {card.name.casefold(): card for card in cards}
    for card in added:
        if (other := by_name.get(card.name.casefold())) and card.id == slug(card.name):
            message = (
                f"This adds a second card called '{card.name}'. To change the first instead, "
                f"write {other.id} in a column named id; to keep both, write a new id there."
            )
            findings.append(Finding("warning", "same-card-name", message, card.where, cards=(card.id,)))
