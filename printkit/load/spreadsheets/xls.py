"""The xls files of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from functools import partial

import xlrd

from printkit.load.spreadsheets.number_format import BUILT_IN_FORMATS, UNKNOWN_FORMAT, show_cell, show_text
from printkit.load.spreadsheets.sheet import Sheet, Tab
from printkit.runtime.time_limit import TimeLimit, TookTooLong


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
            sheet.put(index + 1, column, _shown(book, cell, sheet, (index + 1, column)))
    sheet.hidden_rows.update(index + 1 for index, row in source.rowinfo_map.items() if row.hidden)
    for top, bottom, left, right in source.merged_cells:
        sheet.merges.append((range(top + 1, bottom + 1), range(left, right)))


def _shown(book: xlrd.Book, cell: xlrd.sheet.Cell, sheet: Sheet, position: tuple[int, int]) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if cell.value else "FALSE"
        case xlrd.XL_CELL_ERROR:
            sheet.errors.append(position)
            return str(xlrd.error_text_from_code[cell.value])
        case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
            return show_cell(cell.value, _format(book, cell), book.datemode == 1, sheet, position)
    return show_text(cell.value, _format(book, cell)) if cell.value else ""


def _format(book: xlrd.Book, cell: xlrd.sheet.Cell) -> str:
    key = book.xf_list[cell.xf_index].format_key
    return (
        BUILT_IN_FORMATS[key]
        if key in BUILT_IN_FORMATS
        else book.format_map[key].format_str or UNKNOWN_FORMAT
    )
