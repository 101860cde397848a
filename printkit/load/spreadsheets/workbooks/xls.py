"""The xls files of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import xlrd

from printkit.load.spreadsheets.formatting import Font, Stretch, put_formatted
from printkit.load.spreadsheets.sheet import Sheet, Tab
from printkit.load.spreadsheets.workbooks.number_format import (
    BUILT_IN_FORMATS,
    UNKNOWN_FORMAT,
    show_cell,
    show_stretches,
)
from printkit.runtime.time_limit import TimeLimit, TookTooLong

_POSITIONS = {1: "sup", 2: "sub"}


def xls_tabs(data: bytes) -> Iterator[Tab]:
    try:
        # In a damaged file the chain of sectors can be a loop, and xlrd would follow it for ever.
        with TimeLimit(3 + len(data) / 300_000):
            book = xlrd.open_workbook(
                file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
    except TookTooLong:
        raise ValueError("the file's sectors do not end") from None
    for source in book.sheets():
        yield Tab(source.name, source.visibility != 0, partial(_fill, book, source))


def _fill(book: xlrd.Book, source: xlrd.sheet.Sheet, sheet: Sheet) -> None:
    for index in range(source.nrows):
        for column, cell in enumerate(source.row(index)):
            style = book.xf_list[cell.xf_index]
            font, fill = _font(book, style.font_index), style.background
            if cell.ctype == xlrd.XL_CELL_TEXT:
                changes = source.rich_text_runlist_map.get((index, column), [])
                shown = show_stretches(_stretches(book, cell.value, font, changes), _format(book, cell), font)
            else:
                shown = [(_shown_value(book, cell, sheet, (index + 1, column)), font)]
            is_filled = bool(fill.fill_pattern) and not _is_white(book, fill.pattern_colour_index)
            put_formatted(sheet, index + 1, column, shown, is_filled)
    sheet.hidden_columns += (range(n, n + 1) for n, column in source.colinfo_map.items() if column.hidden)
    sheet.hidden_rows.update(index + 1 for index, row in source.rowinfo_map.items() if row.hidden)
    for top, bottom, left, right in source.merged_cells:
        sheet.merges.append((range(top + 1, bottom + 1), range(left, right)))


def _stretches(book: xlrd.Book, text: str, font: Font, changes: list[tuple[int, int]]) -> list[Stretch]:
    """`changes` holds the offset, in UTF-16 units, at which each further font starts."""
    units = text.encode("utf-16-le", "replace")
    starts = [
        (0, font),
        *((2 * offset, _font(book, number)) for offset, number in changes),
        (len(units), font),
    ]
    return [(units[a:b].decode("utf-16-le", "replace"), own) for (a, own), (b, _) in pairwise(starts)]


def _font(book: xlrd.Book, number: int) -> Font:
    font = book.font_list[number]
    position, white = _POSITIONS.get(font.escapement, ""), _is_white(book, font.colour_index)
    return Font(font.weight >= 600, bool(font.italic), bool(font.struck_out), position, white=white)


def _is_white(book: xlrd.Book, colour: int) -> bool:
    return bool(book.colour_map.get(colour) == (255, 255, 255))


def _shown_value(book: xlrd.Book, cell: xlrd.sheet.Cell, sheet: Sheet, position: tuple[int, int]) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if cell.value else "FALSE"
        case xlrd.XL_CELL_ERROR:
            sheet.errors.append(position)
            return str(xlrd.error_text_from_code[cell.value])
        case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
            return show_cell(cell.value, _format(book, cell), book.datemode == 1, sheet, position)
    return ""


def _format(book: xlrd.Book, cell: xlrd.sheet.Cell) -> str:
    key = book.xf_list[cell.xf_index].format_key
    return (
        BUILT_IN_FORMATS[key]
        if key in BUILT_IN_FORMATS
        else book.format_map[key].format_str or UNKNOWN_FORMAT
    )
