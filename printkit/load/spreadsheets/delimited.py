"""CSV and TSV files.

The csv module either stops at a stray quote or lets it swallow the rows below, and cannot say where.
"""

import re
from collections.abc import Iterator
from itertools import islice

from printkit.core.findings import Finding, unusable
from printkit.load.spreadsheets.header_row import SAMPLE_ROWS, find_header, known_words
from printkit.load.spreadsheets.sheet import MOST_CELLS, Sheet, rows_named

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
# How programs keep Excel from dropping the zeros of 007.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_SAMPLE_CHARACTERS = 200_000
_WIDEST = 20_000
# A row's number, the index of the line on which it ends, and its cells.
_Record = tuple[int, int, list[str]]


def read_delimited(text: str, where: str, findings: list[Finding]) -> Sheet:
    if declared := _DECLARED.match(text):
        # Spreadsheets hide this line, so it is not counted as a row.
        text, separator = text[declared.end() :], declared[1]
    else:
        order = "\t" + _SEPARATORS if where.casefold().endswith((".tsv", ".tab")) else _SEPARATORS
        separator = max(order, key=lambda candidate: _fit(text[:_SAMPLE_CHARACTERS], candidate, where))
    unclosed: list[int] = []
    sheet = _fill(Sheet(where, findings, separator=separator), _records(text, separator, where, unclosed))
    if declared:
        sheet.last_lines = {number: line + 1 for number, line in sheet.last_lines.items()}
    if unclosed:
        message = (
            f'A cell opens with a quote (") that is not closed, in {rows_named(unclosed)}. '
            "It is kept as typed. Check that the cells after it are under the right headers."
        )
        sheet.report(unclosed[0], "warning", "stray-quote", message)
    return sheet


def _fit(sample: str, separator: str, where: str) -> tuple[int, float, int]:
    """How well a separator explains the file: by known headers, then by rows as long as the header."""
    sheet = _fill(Sheet(where, []), islice(_records(sample, separator, where, []), SAMPLE_ROWS))
    if not sheet.rows:
        return (0, 0, 0)
    header = find_header(sheet)
    width = sheet.lengths[header]
    if width == 1:
        # In a lone column, a comma is part of the text.
        return (known_words(sheet, header), 0, -max(sheet.lengths.values()))
    lengths = [sheet.lengths[number] for number in sheet.rows if number >= header]
    return known_words(sheet, header), lengths.count(width) / len(sheet.rows), width


def _fill(sheet: Sheet, records: Iterator[_Record]) -> Sheet:
    for number, last_line, cells in records:
        for column, cell in enumerate(cells):
            if cell:
                formula = _TEXT_FORMULA.fullmatch(cell) if cell[0] == "=" else None
                sheet.put(number, column, formula[1] if formula else cell)
                if column and cell[0] == " " and not cell.isspace():
                    sheet.spaced.setdefault(number, []).append(column)
        if number in sheet.rows:
            sheet.lengths[number], sheet.last_lines[number] = len(cells), last_line
    return sheet


def _records(text: str, separator: str, where: str, unclosed: list[int]) -> Iterator[_Record]:
    """Yield each row that is not blank. Rows with a stray quote are added to `unclosed`."""
    mark = re.escape(separator)
    blank_rows = re.compile(rf'(?:(?:[ \t\xa0{mark}]++|""(?!"))*+\n)++')
    field = re.compile(rf' *+"((?:[^"]++|"")*+)" *+(?=[{mark}\n])|[^{mark}\n]*+')
    text += "\n"
    position = number = quoted_cells = breaks_in_cells = 0
    while position < len(text):
        if blanks := blank_rows.match(text, position):
            number += text.count("\n", position, blanks.end())
            position = blanks.end()
            continue
        number += 1
        end = text.index("\n", position)
        if text.find('"', position, end) < 0:
            cells, position = text[position:end].split(separator, _WIDEST), end + 1
        else:
            cells = []
            while (not cells or text[position - 1] != "\n") and len(cells) <= _WIDEST:
                match = field.match(text, position)
                assert match  # The second alternative matches even nothing.
                cells.append(match[0] if match[1] is None else match[1].replace('""', '"').lstrip(" "))
                position = match.end() + 1
                stray = match[1] is None and match[0].lstrip().startswith('"') and match[0].count('"') % 2
                if stray and unclosed[-1:] != [number]:
                    unclosed.append(number)
            quoted_cells += len(cells)
            breaks_in_cells += text.count("\n", end, position) - 1
        if len(cells) > _WIDEST or quoted_cells > 2 * MOST_CELLS:
            raise unusable(
                "over-limit", "The list has far too many cells. Is it a card list?", f"{where}:{number}"
            )
        yield number, number - 1 + breaks_in_cells, cells
