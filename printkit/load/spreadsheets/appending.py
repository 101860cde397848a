"""Add rows and columns to a user's CSV file, and leave all else in it as it is."""

import csv
import re
from collections.abc import Mapping, Sequence
from io import StringIO

from printkit.core.user_files import UserText
from printkit.load.spreadsheets.table import CardTable


def with_rows(text: UserText, table: CardTable, rows: Sequence[Mapping[str, str]]) -> UserText:
    """`table` is what was read from `text`. A row has its cells by header, and may add a column."""
    sheet = table.sheet
    columns = {header.casefold(): column for header, column in table.headers.items()}
    width = max(sheet.lengths[number] for number in sheet.lengths if number >= table.header_row)
    headers = {
        header.casefold(): header for row in rows for header in row if header.casefold() not in columns
    }
    columns |= {header: width + n for n, header in enumerate(headers)}
    endings = {}
    for number, length in sheet.lengths.items():
        if headers and number >= table.header_row:
            added = list(headers.values()) if number == table.header_row else [""] * len(headers)
            endings[sheet.last_lines[number]] = as_line(
                ["", *[""] * (width - length), *added], sheet.separator
            )
    last = max(sheet.last_lines.values())
    for row in rows:
        cells = {columns[header.casefold()]: cell for header, cell in row.items()}
        line = as_line([cells.get(column, "") for column in range(width + len(headers))], sheet.separator)
        endings[last] = f"{endings.get(last, '')}\n{line}"
    return text.extended(endings)


def as_line(cells: Sequence[str], separator: str = ",") -> str:
    line = StringIO()
    csv.writer(line, delimiter=separator, lineterminator="\n").writerow(map(_as_text, cells))
    return line.getvalue().removesuffix("\n")


def _as_text(cell: str) -> str:
    """A spreadsheet would run '+1 card' as a formula, and make 007 a 7. A leading tab stops that."""
    is_plain = re.fullmatch(r"0|[1-9]\d{0,8}", cell)
    return f"\t{cell}" if re.match(r"[-+=@]|[\d\s./:,-]+$", cell) and not is_plain else cell
