"""Formatting that carries meaning: struck and white text, superscripts and subscripts, bold and italics."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from printkit.core.cells import MarkedCell, Run
from printkit.load.spreadsheets.header_words import LETTER, NAME, QUANTITY, fold
from printkit.load.spreadsheets.sheet import Sheet, cells_named, cleaned, rows_named
from printkit.load.spreadsheets.symbol_fonts import as_drawn

# Digits have raised and lowered characters, which stay right wherever the text goes.
_DIGITS = {"sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"), "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")}


class Font(NamedTuple):
    bold: bool = False
    italic: bool = False
    struck: bool = False
    # "sup", "sub" or blank.
    position: str = ""
    # The font's name, if it draws letters as symbols.
    symbols: str = ""
    white: bool = False


PLAIN = Font()
Stretch = tuple[str, Font]


def put_formatted(
    sheet: Sheet, row: int, column: int, stretches: Sequence[Stretch], is_filled: bool = False
) -> bool:
    """Keep a cell as its workbook shows it, less what is struck out. Return whether it had any text."""
    stretches = [
        _without_symbols(sheet, row, column, *each) if each[1].symbols else each for each in stretches
    ]
    whole = "".join(text for text, _ in stretches)
    if all(font == PLAIN for _, font in stretches) or not whole.strip():
        return sheet.put(row, column, whole)
    if any(font.struck and text.strip() for text, font in stretches):
        sheet.strike(row, column, whole)
    if not is_filled and any(font.white and text.strip() for text, font in stretches):
        seen = [(text, font._replace(struck=font.struck or font.white)) for text, font in stretches]
        sheet.without_white[row, column] = _cell(seen)
    sheet.put(row, column, _cell(stretches))
    return True


def _cell(stretches: Sequence[Stretch]) -> str:
    runs = _runs(_unstruck(stretches))
    text = "".join(run.text for run in runs)
    return MarkedCell(text, runs) if any(run.tags for run in runs) else text


def leave_out_white(sheet: Sheet, header_row: int) -> None:
    """Take out text that is white on white, which is a way to hide it.

    Headers, and rows that are white throughout, are taken to lie on a table's style or a dark theme.
    """
    rest = sheet.without_white
    hidden = [
        (row, column)
        for row, column in sorted(rest)
        if row > header_row
        and column in sheet.rows.get(row, ())
        and any(rest.get((row, other), cell) for other, cell in sheet.rows[row].items())
        and not any(row in rows and column in columns for rows, columns in sheet.coloured_by_rule)
    ]
    for row, column in hidden:
        if not sheet.put(row, column, rest[row, column]):
            del sheet.rows[row][column]
    if hidden:
        message = (
            f"Text that is white on white is left out of {cells_named(hidden)}. "
            "To print it, give it another colour, or fill its cell."
        )
        sheet.report(hidden[0][0], "warning", "white-text", message)


def _without_symbols(sheet: Sheet, row: int, column: int, text: str, font: Font) -> Stretch:
    if (drawn := as_drawn(text, font.symbols)) is None:
        message = (
            f"'{text}' in {cells_named([(row, column)])} is in the font {font.symbols}, and would print "
            "as plain letters. Type the symbol itself in an ordinary font, or use an icon."
        )
        sheet.report(row, "warning", "symbol-font", message)
    return drawn or text, font._replace(symbols="")


def leave_out_struck(sheet: Sheet, header_row: int) -> None:
    """Take out each column whose header is struck out, and each row whose words all are."""
    struck = {at: text for at, text in sheet.struck.items() if at[1] not in sheet.columns_left_out}
    if not struck:
        return
    gone = {at: text for at, text in struck.items() if at[1] not in sheet.rows.get(at[0], ())}
    columns = {column for row, column in gone if row == header_row}
    sheet.columns_left_out |= columns
    for cells in sheet.rows.values():
        for column in columns & cells.keys():
            del cells[column]
    worded = {row for (row, _), text in gone.items() if LETTER.search(text)}
    rows = {
        row
        for row, _ in gone
        if row > header_row
        and (
            not sheet.rows.get(row)
            or (row in worded and not any(map(LETTER.search, sheet.rows[row].values())))
        )
    }
    sheet.rows = {row: cells for row, cells in sheet.rows.items() if cells and row not in rows}
    if rows:
        message = f"Left out as struck out: {rows_named(sorted(rows))}."
        sheet.report(min(rows), "note", "struck-rows", message)
    if others := sorted(at for at in struck if at[0] >= header_row and at[0] not in rows):
        sheet.report(
            others[0][0], "note", "struck-text", f"Struck text is left out of {cells_named(others)}."
        )
    names = {column for column, header in sheet.rows[header_row].items() if fold(header) in NAME + QUANTITY}
    if doubtful := sorted(
        row for row, column in gone if column in names and row > header_row and row not in rows
    ):
        message = (
            f"The name or the quantity is struck out in {rows_named(doubtful)}, but other words are not. "
            "Strike out the whole row to leave the card out, or type the new value."
        )
        sheet.report(doubtful[0], "error", "struck-name", message)


def _unstruck(stretches: Sequence[Stretch]) -> list[Stretch]:
    """Return what is not struck out, without the double space that a struck word leaves."""
    kept: list[Stretch] = []
    after_gap = False
    for text, font in stretches:
        if font.struck:
            after_gap = True
            continue
        if after_gap and kept and kept[-1][0][-1].isspace():
            text = text.lstrip(" ")
            if text.startswith((".", ",", ";", ":", "!", "?")) and kept[-1][0].strip():
                kept[-1] = kept[-1][0].rstrip(" "), kept[-1][1]
        if text:
            kept.append((text, font))
            after_gap = False
    return kept


def _runs(stretches: Sequence[Stretch]) -> tuple[Run, ...]:
    runs = []
    for font, alike in groupby(stretches, key=lambda stretch: stretch[1]):
        text, position = cleaned("".join(text for text, _ in alike)), font.position
        if position and text.strip().isascii() and text.strip().isdecimal():
            text, position = text.translate(_DIGITS[position]), ""
        tags = ("b" if font.bold else "", "i" if font.italic else "", position)
        runs.append(Run(text, tuple(filter(None, tags))))
    filled = [n for n, run in enumerate(runs) if run.text.strip()]
    if not filled:
        return ()
    runs = runs[filled[0] : filled[-1] + 1]
    runs[0] = runs[0]._replace(text=runs[0].text.lstrip())
    runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
    return tuple(runs)
