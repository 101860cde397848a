"""Card lists as people save them, read into rows of text with a quantity each."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.core.findings import Finding
from printkit.core.language import translation_columns
from printkit.core.model import cell_under
from printkit.load.spreadsheets.header_words import LETTER, name_column
from printkit.load.spreadsheets.naming import with_names_marked
from printkit.load.spreadsheets.quantity import (
    choose_quantity_column,
    quantity_notes,
    read_quantities,
    switched_off,
)
from printkit.load.spreadsheets.sheet import Sheet, check_size
from printkit.load.spreadsheets.stray_rows import report_leftovers
from printkit.load.spreadsheets.table import CardTable, read_table
from printkit.load.spreadsheets.totals import without_totals


class Row(NamedTuple):
    """One row, with a cell for each of the list's columns."""

    cells: Mapping[str, str]
    quantity: int
    where: str
    # False where the list does not say, and `quantity` is 1.
    has_quantity: bool = True

    def cell(self, header: str) -> str:
        return cell_under(header, self.cells)


class CardList(NamedTuple):
    columns: tuple[str, ...]
    rows: list[Row]
    quantity_column: str | None
    # Which column gives the quantities, for a user who may not know.
    notes: Sequence[Finding] = ()


def read_card_list(sheets: Sequence[Sheet], quantity: str | None, usual: str = "") -> CardList:
    """`quantity` names the quantity column, and "" means that there is none.

    With None, it is the `usual` one of the game's other lists, or else is found by its header.
    """
    tables = [read_table(sheet) for sheet in sheets]
    if quantity is None and any(table.column(usual) for table in tables):
        quantity = usual
    # Of several sheets, only some need have the named column.
    some_have_it = any(table.column(quantity or "") for table in tables)
    named = [None if quantity and some_have_it and not t.column(quantity) else quantity for t in tables]
    chosen = list(map(choose_quantity_column, tables, named))
    notes = [note for some in map(quantity_notes, tables, named, chosen) for note in some]
    quantity_column = next(filter(None, chosen), None)
    columns: dict[str, str] = {}
    renamings = [
        _join(table, own, quantity_column, columns, shared)
        for table, own, shared in zip(tables, chosen, _shared_headers(tables, chosen), strict=True)
    ]
    check_size(sum(len(table.rows) for table in tables), len(columns), tables[0].sheet.file)
    blank = dict.fromkeys(columns.values(), "")
    rows = []
    for whole, own, renamed in zip(tables, chosen, renamings, strict=True):
        table = with_names_marked(without_totals(whole, own), own, whole is tables[0])
        quantities = read_quantities(table, own) | dict.fromkeys(switched_off(table), 0)
        report_leftovers(table, own, quantities)
        for number, cells in table.rows.items():
            fields = blank | {renamed[header]: text for header, text in cells.items()}
            given = bool(own and table.figure(number, own)) or not quantities[number]
            rows.append(Row(fields, quantities[number], table.sheet.place(number), given))
    return CardList(tuple(blank), rows, quantity_column and columns[quantity_column.casefold()], notes)


def _shared_headers(tables: Sequence[CardTable], quantities: Sequence[str | None]) -> list[dict[str, str]]:
    """By sheet, what other sheets call its headers: 'Card Name' as 'Name', 'Flavor' as 'Flavour'."""
    if len(tables) < 2:
        return [{} for _ in tables]
    names = [name_column(tuple(h for h in t.headers if any(map(LETTER.search, t.cells(h))))) for t in tables]
    name = name_column(tuple(filter(None, names)))
    spellings: dict[str, str] = {}
    renamings = []
    for table, own_name, quantity in zip(tables, names, quantities, strict=True):
        renamed: dict[str, str] = {}
        for header in (header for header in table.headers if header != quantity):
            shared = name if name and header == own_name else spellings.setdefault(_spelling(header), header)
            # Where a sheet has both, they are two columns.
            if shared not in renamed.values() and not any(
                _has(t, header) and _has(t, shared) for t in tables
            ):
                renamed[header] = shared
        for header, (original, code) in translation_columns(tuple(table.headers)).items():
            if original in renamed and not _has(table, shared := f"{renamed[original]} ({code})"):
                renamed[header] = shared
        renamings.append(renamed)
    return renamings


def _spelling(header: str) -> str:
    return re.sub(r"(?<=\w)[ _-]+(?=[^\W\d])|:$", "", header.casefold()).replace("our", "or")


def _has(table: CardTable, header: str) -> bool:
    return header.casefold() in map(str.casefold, table.headers)


def _join(
    table: CardTable,
    own_quantity: str | None,
    quantity: str | None,
    columns: dict[str, str],
    renamed: Mapping[str, str],
) -> dict[str, str]:
    """Add a sheet's headers to `columns`, and say what each is called there."""
    shared = own_quantity if not quantity or table.column(quantity) else quantity
    names = {
        header: shared if shared and header == own_quantity else renamed.get(header, header)
        for header in table.headers
    }
    return {header: columns.setdefault(name.casefold(), name) for header, name in names.items()}
