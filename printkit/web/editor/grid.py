"""A CSV file as a grid that can be changed. A cell that is not edited keeps its very characters."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from printkit.core.findings import unusable
from printkit.core.user_files import UserText
from printkit.load.sources import read_sheets
from printkit.load.spreadsheets.header_row import find_header
from printkit.load.spreadsheets.sheet import MOST_COLUMNS, Sheet, cleaned

# A spreadsheet would run these as formulas, or drop their noughts. A leading tab stops that.
_MISREAD = re.compile(r"[=@]|[-+](?!\d+$)|0\d+$")


def written(text: str, separator: str) -> str:
    text = f"\t{text}" if _MISREAD.match(text) else text
    return '"' + text.replace('"', '""') + '"' if set(text) & {'"', "\n", "\t", separator} else text


@dataclass
class _Record:
    """A row's fields as they are written, what they say, and its line end."""

    fields: list[str]
    cells: list[str]
    end: str


@lru_cache(maxsize=2)
def _read(data: bytes, name: str, encoding: str, language: str) -> Sheet:
    """A save is checked, shown, and then changed again, all with the same bytes."""
    return read_sheets(data, name, (), [], encoding, language)[0]


class Grid:
    """Rows count from 0, below the header. `first_row` is the number that messages give the first."""

    def __init__(self, data: bytes, name: str, encoding: str = "", language: str = "") -> None:
        self._name, self._reading = name, (encoding, language)
        sheet = self._sheet(data)
        if not (sheet.separator and sheet.rows):
            raise unusable("not-a-table", "This list is no plain table, so the grid cannot change it.", name)
        self._text, self._separator = UserText.of(data, name, encoding, language), sheet.separator
        self.first_row, lines = find_header(sheet) + 1, self._text.lines
        records, line, number = [], sheet.last_lines[min(sheet.rows)] + 1, min(sheet.rows)
        while line < len(lines) and number < self.first_row - 1:
            line = sheet.last_lines.get(number := number + 1, line) + 1
        # What stands above the header is left alone.
        start = max(
            (last + 1 + number - 1 - n for n, last in sheet.last_lines.items() if n < number), default=None
        )
        start = (
            line - 1 - sum(each.count("\n") for each in sheet.rows[number].values())
            if start is None
            else start
        )
        self._above, line, number = lines[:start], start, number - 1
        while line < len(lines):
            last = sheet.last_lines.get(number := number + 1, line)
            records.append(self._record("".join(lines[line : last + 1]), sheet.rows.get(number, {})))
            line = last + 1
        blank = len(records) - next(at for at in range(len(records), 0, -1) if records[at - 1].fields != [""])
        self._header, *self._rows = records[: len(records) - blank]
        self._below = [each.end for each in records[len(records) - blank :]]

    def _sheet(self, data: bytes) -> Sheet:
        return _read(data, self._name, *self._reading)

    def _record(self, written: str, cells: Mapping[int, str]) -> _Record:
        mark, body = re.escape(self._separator), re.sub(r"(?:\r\n|\r|\n)\Z", "", written)
        field = re.compile(rf'( *+"(?:[^"]++|"")*+" *+(?={mark}|\Z)|[^{mark}]*+)(?:{mark})')
        fields = field.findall(body + self._separator)
        return _Record(fields, [str(cells.get(at, "")) for at in range(len(fields))], written[len(body) :])

    @property
    def headers(self) -> list[str]:
        width = max(len(each.cells) for each in (self._header, *self._rows))
        return self._header.cells + [""] * (width - len(self._header.cells))

    @property
    def rows(self) -> list[list[str]]:
        return [row.cells for row in self._rows]

    def column(self, header: str) -> int:
        """Return its place, which is a new one at the end if there is no such column."""
        headers = [each.casefold() for each in self.headers]
        if header.casefold() not in headers:
            self.add_column(len(headers), header)
            return len(headers)
        return headers.index(header.casefold())

    def _put(self, record: _Record, column: int, text: str) -> None:
        if not 0 <= column < MOST_COLUMNS:
            raise IndexError(column)
        text, more = cleaned(text).strip(), [""] * (column + 1 - len(record.fields))
        record.fields += more
        record.cells += more
        if record.cells[column] != text:
            record.fields[column], record.cells[column] = written(text, self._separator), text

    def put(self, row: int, column: int, text: str) -> None:
        """Row -1 is the header. The row after the last is a new one."""
        if row == len(self._rows):
            self.add_row(row, {})
        self._put(self._header if row == -1 else self._rows[row], column, text)

    def add_row(self, at: int, cells: Mapping[str, str]) -> None:
        columns = {self.column(header): text for header, text in cells.items()}
        width = len(self._header.fields)
        self._rows.insert(at, record := _Record([""] * width, [""] * width, ""))
        for column, text in columns.items():
            self._put(record, column, text)

    def copy_row(self, row: int) -> None:
        source = self._rows[row]
        self._rows.insert(row + 1, _Record([*source.fields], [*source.cells], ""))

    def remove_rows(self, rows: Sequence[int]) -> None:
        self._rows = [each for at, each in enumerate(self._rows) if at not in rows]

    def add_column(self, at: int, header: str, like: int | None = None) -> None:
        for record in (self._header, *self._rows):
            for own in (record.fields, record.cells) if record.fields != [""] else ():
                own += [""] * (at - len(own))
                own.insert(at, own[like] if like is not None and like < len(own) else "")
        self._put(self._header, at, header)

    def remove_column(self, column: int) -> None:
        for record in (self._header, *self._rows):
            del record.fields[column : column + 1], record.cells[column : column + 1]

    def sort(self, column: int, is_descending: bool) -> None:
        """Numbers go by their size, also within words. Blanks go last."""

        def key(row: _Record) -> list[tuple[float, str]]:
            parts = re.split(r"((?:^-)?\d{1,15}(?:\.\d+)?)", row.cells[column].casefold())
            return [(float(part), "") if at % 2 else (0, part) for at, part in enumerate(parts)]

        filled = [row for row in self._rows if any(row.cells[column : column + 1])]
        blank = [row for row in self._rows if not any(row.cells[column : column + 1])]
        self._rows = [*sorted(filled, key=key, reverse=is_descending), *blank]

    def apply(self, edit: Mapping[str, Any]) -> None:
        """`do` names one of the methods above, and the other keys are its arguments."""
        arguments = dict(edit)
        methods = (
            self.put,
            self.add_row,
            self.copy_row,
            self.remove_rows,
            self.add_column,
            self.remove_column,
            self.sort,
        )
        by_name: dict[str, Any] = {each.__name__: each for each in methods}
        by_name[arguments.pop("do")](**arguments)

    def to_bytes(self) -> bytes:
        """Raises InputError if the file would be read as anything else than the grid."""
        records, usual = [self._header, *self._rows], self._text.line_end
        has_last_end = self._text.lines[-1].endswith(("\n", "\r"))
        ends = [*(each.end or usual for each in records[:-1]), (records[-1].end or usual) * has_last_end]
        lines = (self._separator.join(each.fields) + end for each, end in zip(records, ends, strict=True))
        text = self._text.with_lines([*self._above, *lines, *self._below])
        # In another old encoding, the same bytes might be guessed otherwise.
        for each in (text, UserText(text.lines, "utf-8", has_mark=True)):
            sheet = self._sheet(data := each.to_bytes())
            read = (
                sheet.rows.get(number, {})
                for number in range(self.first_row - 1, self.first_row + len(records))
            )
            if all(
                row == {at: e for at, e in enumerate(r.cells) if e}
                for row, r in zip(read, records, strict=False)
            ):
                return data
        message = (
            "With that change the list would be read wrongly, so it was not made. Keep two columns or more."
        )
        raise unusable("not-a-table", message, self._name)
