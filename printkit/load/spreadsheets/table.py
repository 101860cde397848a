"""From a grid to rows under distinct headers."""

import re
from typing import NamedTuple

from printkit.core.cells import PRIVATE_NOTE, MarkedCell, is_private, runs_of, without
from printkit.core.findings import column_letters, listing, shortened, unusable
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.load.spreadsheets.formatting import leave_out_struck, leave_out_white
from printkit.load.spreadsheets.header_groups import columns_under_notes, join_header_rows
from printkit.load.spreadsheets.header_row import find_header, known_words
from printkit.load.spreadsheets.header_words import (
    ANSWER,
    HEADERS,
    LETTER,
    NUMBER,
    QUANTITY,
    QUESTION,
    SENTENCE,
    TEXT,
    fold,
    heads_notes,
    is_contacts,
    is_paperwork,
    is_progress,
    is_switch,
)
from printkit.load.spreadsheets.not_cards import leave_out_non_cards
from printkit.load.spreadsheets.sheet import Sheet, check_size, rows_named
from printkit.load.spreadsheets.side_tables import leave_out_side_tables
from printkit.load.spreadsheets.stacked_tables import join_stacked_tables
from printkit.load.spreadsheets.suspect_cells import report_flaws, spread_merged_cells

# As in a Markdown table.
_UNDERLINE = re.compile(":?[-=]{3,}:?")
_NOISE = re.compile(r"(?<![\d.,])\d{1,9}([.,])\d{0,6}(?:0{7,}|9{7,})\d{1,3}(?!\w|[.,]\d)")


class CardTable(NamedTuple):
    sheet: Sheet
    header_row: int
    # Each header's column in the sheet.
    headers: dict[str, int]
    # Each row's filled cells by header, by the row's number.
    rows: dict[int, dict[str, str]]

    def column(self, name: str) -> str | None:
        """The header that a user means by `name`."""
        for spell in (str.casefold, fold):
            for header in self.headers:
                if spell(name) and spell(header) == spell(name):
                    return header
        return None

    def as_typed(self, header: str) -> str:
        """The header before it was told apart from others of that name; blank if its column had none."""
        return self.sheet.rows[self.header_row].get(self.headers[header], "")

    def figure(self, number: int, header: str) -> str:
        """A cell without its number format, which may show 1000 as 1,000, 1.5 as 2, and 0 as nothing."""
        at = number, self.headers[header]
        value = None if at in self.sheet.struck else self.sheet.numbers.get(at)
        return self.rows[number].get(header, "") if value is None else f"{value:.15g}"

    def cells(self, header: str) -> list[str]:
        """A column's filled cells, as figures."""
        return [cell for number in self.rows if (cell := self.figure(number, header))]


def read_table(sheet: Sheet) -> CardTable:
    if not sheet.rows:
        raise unusable(
            "empty-list", "The list is empty. Give it a row of headers, then a row a card.", sheet.place()
        )
    sheet.rows = dict(sorted(sheet.rows.items()))
    header_row = 0 if 0 in sheet.rows else find_header(sheet)
    if header_row and _is_a_card(sheet, header_row):
        header_row = _add_headers(sheet)
    under_notes: set[int] = set()
    if header_row:
        typed = dict(sheet.rows)
        header_row = join_header_rows(sheet, header_row)
        under_notes = columns_under_notes(sheet, header_row, typed)
        leave_out_side_tables(sheet, header_row)
        leave_out_struck(sheet, header_row)
        leave_out_white(sheet, header_row)
        leave_out_non_cards(sheet, header_row)
        join_stacked_tables(sheet, header_row)
        _refuse_cards_across(sheet, header_row)
    spread_merged_cells(sheet, header_row)
    columns = {column for number, cells in sheet.rows.items() if number >= header_row for column in cells}
    check_size(1, len(columns), sheet.file)
    headers = _name_columns(sheet, header_row, sorted(columns))
    body = {number: cells for number, cells in sheet.rows.items() if number > header_row}
    repeats = [n for n, cells in body.items() if cells == sheet.rows[header_row] and len(cells) > 1]
    for number in repeats:
        del body[number]
    underline = body.get(header_row + 1, {})
    if len(underline) > 1 and all(map(_UNDERLINE.fullmatch, underline.values())):
        del body[header_row + 1]
    report_flaws(sheet, header_row, headers)
    if not body:
        message = (
            "The list has headers but no cards. The first row names the columns; add a row for each card."
        )
        raise unusable("empty-list", message, sheet.place(header_row))
    _report_skipped(sheet, header_row, repeats)
    private = _private_columns(sheet, header_row, headers, body, under_notes)
    for number, cells in body.items():
        for column, cell in list(cells.items()):
            if (note := PRIVATE_NOTE.search(cell)) and (note.start() or column not in private):
                cells[column] = cell = without(cell, *note.span())
                message = f"A private note under '{headers[column]}' is left out."
                sheet.report(number, "note", "private-notes", message)
            if column in private:
                cells[column] = MarkedCell(cell, runs_of(cell), private=True)
    rows = {
        number: {headers[c]: _without_noise(_unquoted(text)) for c, text in cells.items()}
        for number, cells in body.items()
    }
    return CardTable(sheet, header_row, {header: column for column, header in headers.items()}, rows)


def _unquoted(cell: str) -> str:
    """Windows' "Copy as path" puts quotes round a picture's name, and so does dragging it to a terminal."""
    is_quoted = cell[:1] + cell[-1:] in ('""', "''", "“”") and cell[:-1].lower().endswith(PICTURE_SUFFIXES)
    return cell[1:-1] if is_quoted and not is_private(cell) else cell


def _without_noise(cell: str) -> str:
    """A program writes 0.1 + 0.2 as 0.30000000000000004. A number that no float would give was typed."""

    def meant(found: re.Match[str]) -> str:
        typed = found[0].replace(",", ".")
        if len(typed.replace(".", "").lstrip("0")) < 16 or typed not in (
            repr(float(typed)),
            f"{float(typed):.17g}",
        ):
            return found[0]
        return f"{float(typed):.12g}".replace(".", found[1])

    return _NOISE.sub(meant, cell) if type(cell) is str and len(cell) > 16 else cell


def _is_a_card(sheet: Sheet, number: int) -> bool:
    """No header is a sentence, and a lone column's is not a phrase."""
    cells = list(sheet.rows[number].values())
    is_phrase = all(len(row) == 1 for row in sheet.rows.values()) and len(cells[0].split()) > 2
    is_first = number == next(iter(sheet.rows))
    return is_first and not known_words(sheet, number) and (is_phrase or any(map(SENTENCE.fullmatch, cells)))


def _add_headers(sheet: Sheet) -> int:
    number, cells = next(iter(sheet.rows.items()))
    message = "The list has no headers, so its first columns are taken for 'name' and 'text'."
    sheet.report(number, "note", "no-header", message)
    sheet.rows = {0: dict(zip(sorted(cells), ("name", "text"), strict=False))} | sheet.rows
    return 0


def _refuse_cards_across(sheet: Sheet, header_row: int) -> None:
    first = min(sheet.rows[header_row])
    labels = {fold(cells.get(first, "")) for number, cells in sheet.rows.items() if number > header_row}
    if known_words(sheet, header_row) == 1 and len(labels & HEADERS) > 1 and labels.intersection(QUANTITY):
        message = (
            "The headers run down the first column, but a card must be a row. "
            "Copy the cells, and paste them into a new sheet with Transpose."
        )
        sheet.report(header_row, "error", "cards-across", message)


def _private_columns(
    sheet: Sheet,
    header_row: int,
    headers: dict[int, str],
    body: dict[int, dict[int, str]],
    under_notes: set[int],
) -> set[int]:
    """Return the columns that are hidden or for the designer. Notes that are the only words are the cards."""
    hidden = {column for column in headers if any(column in span for span in sheet.hidden_columns)}
    hidden |= {
        c for c, header in headers.items() if is_switch(header, (cells.get(c, "") for cells in body.values()))
    }
    # A quiz prints the rationale of its answer.
    is_quiz = any(fold(header) in QUESTION + ANSWER for header in headers.values())
    notes = {
        column
        for column, header in headers.items()
        if heads_notes(header)
        or (fold(header) == "rationale" and not is_quiz)
        or column in under_notes
        or is_progress(header, (cells.get(column, "") for cells in body.values()))
        or is_paperwork(header, (cells.get(column, "") for cells in body.values()))
        or is_contacts(header, (cells.get(column, "") for cells in body.values()), headers.values())
        or _is_margin(sheet, header_row, column, body)
    }
    others = (text for cells in body.values() for column, text in cells.items() if column not in notes)
    return hidden | notes if notes and any(map(LETTER.search, others)) else hidden


def _is_margin(sheet: Sheet, header_row: int, column: int, body: dict[int, dict[int, str]]) -> bool:
    """Return whether a column has no header, and remarks beside some of the cards."""
    if not header_row or column in sheet.rows[header_row]:
        return False
    # Past the end of a text file's headers lies the rest of a cell that a comma has split.
    is_overflow = column >= sheet.lengths.get(header_row, column + 1)
    is_merged = any(header_row in rows and column in columns for rows, columns in sheet.merges)
    filled = sum(column in cells for cells in body.values())
    # Where the cards have their text, words past the last header are about them.
    is_aside = (
        filled < len(body)
        and column > max(sheet.rows[header_row])
        and any(fold(header) in TEXT for header in sheet.rows[header_row].values())
        and any(len(cells.get(column, "").split()) > 2 for cells in body.values())
    )
    return (2 * filled <= len(body) or is_aside) and not (is_overflow or is_merged)


def _name_columns(sheet: Sheet, header_row: int, columns: list[int]) -> dict[int, str]:
    given = {column: " ".join(text.split()) for column, text in sheet.rows[header_row].items()}
    reserved = {text.casefold() for text in given.values()}
    headers, used, renamed = {}, set(), []
    for column in columns:
        name = wanted = given.get(column, f"Column {column_letters(column)}")
        number = 1
        while name.casefold() in used or (name != given.get(column) and name.casefold() in reserved):
            number += 1
            name = f"{wanted} {number}"
        headers[column] = name
        used.add(name.casefold())
        if name != given.get(column):
            renamed.append(f"column {column_letters(column)} is called '{name}'")
    if renamed:
        message = (
            f"Some headers are blank or repeated, so {listing(renamed)}. Rename them to choose for yourself."
        )
        if any(column not in given for column in columns):
            message += ' The plain card may print a column with no header: to keep it off, head it "Notes".'
        sheet.report(header_row, "note", "renamed-column", message)
    return headers


def _report_skipped(sheet: Sheet, header_row: int, repeats: list[int]) -> None:
    """Say which rows are not taken for cards."""
    if titles := [number for number in sheet.rows if number < header_row]:
        first = shortened(next(iter(sheet.rows[titles[0]].values())))
        message = (
            f"Row {header_row} is taken for the headers. Left out above it: {rows_named(titles)} ('{first}')."
        )
        sheet.report(header_row, "note", "title-rows", message)
    if repeats:
        message = f"The headers come again in {rows_named(repeats)}, and are left out there."
        sheet.report(repeats[0], "note", "repeated-header", message)
    cells = list(sheet.rows[header_row].values())
    cardlike = any(NUMBER.fullmatch(c) or len(c) > 60 for c in cells)
    # A word above a column of numbers is surely a header. Above other words, it may be one of them.
    below = (text for number, row in sheet.rows.items() if number > header_row for text in row.values())
    if (
        header_row
        and not known_words(sheet, header_row)
        and (cardlike or not any(map(NUMBER.fullmatch, below)))
    ):
        message = (
            f"Row {header_row} ('{shortened(', '.join(cells))}') is taken for the headers, "
            "and is not printed. If it is a card, add a row above it like: name, text."
        )
        sheet.report(header_row, "warning" if cardlike or not titles else "note", "no-header", message)
