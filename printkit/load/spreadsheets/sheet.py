"""A grid of text, whatever file it came from. Only filled cells are kept, so filler costs nothing."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printkit.core.cells import MarkedCell
from printkit.core.findings import Finding, Severity, column_letters, listing, unusable
from printkit.core.limits import MOST_CARDS, MOST_LIST_BYTES

MOST_COLUMNS = 1_000
MOST_CELLS = 5_000_000
# Titles, headers and totals are rows too.
_SPARE_ROWS = 100
_INVISIBLE = "\u200b\u2060\ufeff"
_LINE_BREAK = re.compile("\r\n?|[\x0b\u2028\u2029]")


@dataclass
class Sheet:
    """Rows are numbered from 1, as spreadsheets show them, and columns from 0."""

    file: str
    findings: list[Finding]
    # Set when several sheets are read, so that a row's number alone would not find it.
    name: str = ""
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    # For a source that is no grid: its headers are in row 0, and each row has a place of its own.
    places: dict[int, str] = field(default_factory=dict)
    # How many cells each row of a text file has, blank ones too.
    lengths: dict[int, int] = field(default_factory=dict)
    # A text file's separator, and the index of the line on which each row ends.
    separator: str = ""
    last_lines: dict[int, int] = field(default_factory=dict)
    # By row, the columns of a text file's unquoted cells that start with a space.
    spaced: dict[int, list[int]] = field(default_factory=dict)
    # The numbers behind cells that a format shows as something else, like 1,000 or a dash for 0.
    numbers: dict[tuple[int, int], float] = field(default_factory=dict)
    # Cells whose value may not be what their author meant, as (row, column).
    errors: list[tuple[int, int]] = field(default_factory=list)
    unsaved_formulas: list[tuple[int, int]] = field(default_factory=list)
    doubtful_formulas: list[tuple[int, int]] = field(default_factory=list)
    odd_formats: list[tuple[int, int]] = field(default_factory=list)
    dates: list[tuple[int, int]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    columns_left_out: set[int] = field(default_factory=set)
    # The whole text of each cell that has any of it struck out.
    struck: dict[tuple[int, int], str] = field(default_factory=dict)
    # What can be seen of each cell that has white text and no fill, and where a rule may give it one.
    without_white: dict[tuple[int, int], str] = field(default_factory=dict)
    coloured_by_rule: list[tuple[range, range]] = field(default_factory=list)
    # Merged cells, as the rows and columns that each covers.
    merges: list[tuple[range, range]] = field(default_factory=list)
    _cells: int = 0
    _characters: int = 0

    def put(self, row: int, column: int, text: str) -> bool:
        """Keep a cell, and say whether it had anything in it."""
        if not isinstance(text, MarkedCell):
            text = cleaned(text).strip().strip(_INVISIBLE).strip()
        if not text:
            return False
        if row not in self.rows:
            self.rows[row] = {}
            check_size(len(self.rows) - _SPARE_ROWS, 1, self.file)
        self.rows[row][column] = text
        self._count(text)
        return True

    def strike(self, row: int, column: int, text: str) -> None:
        self.struck[row, column] = text
        self._count("")

    def _count(self, text: str) -> None:
        self._cells += 1
        self._characters += len(text)
        if self._cells > MOST_CELLS or self._characters > MOST_LIST_BYTES:
            limits = f"{MOST_CELLS:,} cells or {MOST_LIST_BYTES // 1_000_000} MB of text"
            raise unusable("over-limit", f"The list is over the limit of {limits}. Split it.", self.file)

    def place(self, row: int | None = None) -> str:
        sheet = f"{self.file}[{self.name}]" if self.name else self.file
        return self.places.get(row, f"{sheet}:{row}") if row else sheet

    def report(self, row: int, severity: Severity, code: str, message: str) -> None:
        self.findings.append(Finding(severity, code, message, self.place(row)))

    def put_records(self, records: Iterable[tuple[str, Mapping[str, str]]]) -> None:
        """Fill the sheet from each card's place and its cells by header."""
        columns: dict[str, int] = {}
        for number, (place, cells) in enumerate(records, 1):
            self.places[number] = place
            for header, text in cells.items():
                if header.casefold() not in columns:
                    self.put(0, columns.setdefault(header.casefold(), len(columns)), header)
                self.put(number, columns[header.casefold()], text)


class Tab(NamedTuple):
    """A workbook's sheet, not yet read."""

    name: str
    hidden: bool
    fill: Callable[[Sheet], None]


def cleaned(text: str) -> str:
    """Return the text with composed accents and plain line breaks."""
    # Libraries that read a workbook leave its line ends spelt out in the CSV files that they write.
    text = text.replace("_x000D_\n", "\n").replace("_x000D_", "\n") if "_x000D_" in text else text
    if text.isascii() and text.isprintable():
        return text
    return _LINE_BREAK.sub("\n", unicodedata.normalize("NFC", text))


def check_size(rows: int, columns: int, where: str) -> None:
    for size, limit, what in (
        (rows, MOST_CARDS, "cards"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    ):
        if size > limit:
            raise unusable("over-limit", f"The list is over the limit of {limit:,} {what}. Split it.", where)


def rows_named(numbers: Sequence[int]) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {listing(numbers, most=12)}"


def cells_named(cells: Sequence[tuple[int, int]], headers: Mapping[int, str] | None = None) -> str:
    names = [
        f"{column_letters(column)}{row}"
        + (f" ('{headers[column]}')" if headers and column in headers else "")
        for row, column in cells
    ]
    return f"{'cell' if len(cells) == 1 else 'cells'} {listing(names)}"
