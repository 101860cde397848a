"""Cells and rows that may not hold what their author sees or meant."""

import re
from collections.abc import Mapping

from printkit.core.cells import ERROR_VALUE, GARBLED
from printkit.core.findings import Severity, shortened
from printkit.load.spreadsheets.header_words import LETTER, NAME, fold, heads_notes
from printkit.load.spreadsheets.sheet import Sheet, cells_named, rows_named

_ERROR_CELLS = "A formula shows an error, like #REF!, in {}. Mend it in the spreadsheet."
_PROGRAM_BLANKS = "A program seems to have written a word like NaN for no value in {}. Clear the cell."
_UNSAVED_FORMULAS = (
    "The file has no result for the formula in {}. Open it in Excel or LibreOffice and save it again."
)
_GARBLED_TEXT = "Letters look garbled by an earlier save in {}. Type them again."
_DOUBTFUL_FORMULAS = (
    "The formula in {} reads as 0, but the program that saved the file may not have worked it out. "
    "Open it in Excel or LibreOffice, recalculate and save it again."
)
_ODD_FORMATS = (
    "printkit cannot follow the number format in {}, so it may print otherwise than it shows. "
    "Type it as text, or save the list as ods or CSV."
)
_DATES = (
    "There is a date or time in {}. If you typed something like 1/2, format it as text and type it again."
)
_LOST_LETTERS = (
    "A ? stands where a letter seems to have been lost in {}. Excel does that when it saves as plain CSV. "
    'Type the letters again, and save as "CSV UTF-8" or xlsx.'
)
# What Excel makes of 1-3 or 1/2, and writes into a CSV file.
_MADE_DATE = re.compile(r"\d\d?-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")
_LOST_LETTER = re.compile(r"(?<!\S)[^\W\d]*\?[^\W\dA-Z]+(?![\w=/])")


def spread_merged_cells(sheet: Sheet, header_row: int) -> None:
    """A cell merged down several cards belongs to each of them."""
    spread, budget = [], 10 * len(sheet.rows) + 1_000_000
    for rows, columns in sheet.merges:
        text = sheet.rows.get(rows.start, {}).get(columns.start)
        if not text or rows.start <= header_row or len(rows) < 2:
            continue
        covered = min(rows, sheet.rows, key=len)
        budget -= len(covered)
        if budget < 0:  # Only merges that overlap, in a damaged file, come to so much.
            break
        if below := [number for number in covered if number in rows[1:] and number in sheet.rows]:
            spread.append((rows.start, columns.start))
        for number in below:
            sheet.put(number, columns.start, text)
    if spread:
        message = f"Each row beside a merged cell gets that cell's text: {cells_named(spread)}."
        sheet.report(spread[0][0], "note", "merged-cells", message)


def report_flaws(sheet: Sheet, header_row: int, headers: Mapping[int, str]) -> None:
    def report(severity: Severity, code: str, cells: list[tuple[int, int]], message: str) -> None:
        if cells := sorted(
            {at for at in cells if at[0] >= header_row and at[1] not in sheet.columns_left_out}
        ):
            sheet.report(cells[0][0], severity, code, message.format(cells_named(cells, headers)))

    errors, mangled, blanks, lost, dates = list(sheet.errors), [], [], [], []
    for row, texts in sheet.rows.items():
        for column, text in texts.items():
            if ERROR_VALUE.fullmatch(text):
                errors.append((row, column))
            elif text in ("nan", "NaN", "NaT", "<NA>", "[object Object]") and row > header_row:
                blanks.append((row, column))
            elif not text.isascii() and GARBLED.search(text):
                mangled.append((row, column))
            elif sheet.separator and "?" in text and _LOST_LETTER.search(text):
                lost.append((row, column))
            elif sheet.separator and _MADE_DATE.fullmatch(text):
                dates.append((row, column))
    report("warning", "error-cell", errors, _ERROR_CELLS)
    report("warning", "error-cell", blanks, _PROGRAM_BLANKS)
    report("error", "unsaved-formula", sheet.unsaved_formulas, _UNSAVED_FORMULAS)
    report("warning", "garbled-text", mangled, _GARBLED_TEXT)
    report("warning", "unsaved-formula", sheet.doubtful_formulas, _DOUBTFUL_FORMULAS)
    report("warning", "number-format", sheet.odd_formats, _ODD_FORMATS)
    report("note", "date-cell", sheet.dates, _DATES)
    report("warning", "date-cell", dates, _DATES)
    report("warning", "garbled-text", lost, _LOST_LETTERS)
    body = [number for number in sheet.rows if number > header_row]
    if hidden := [number for number in body if number in sheet.hidden_rows]:
        message = f"Hidden rows are cards too: {rows_named(hidden)}. To leave one out, strike it out."
        sheet.report(hidden[0], "warning", "hidden-rows", message)
    if width := sheet.lengths.get(header_row):
        _report_ragged(sheet, header_row, body, width)


def _report_ragged(sheet: Sheet, header_row: int, body: list[int], width: int) -> None:
    split = {number: text for number in body if (text := _split_text(sheet, header_row, number))}
    if split:
        first = next(iter(split))
        message = (
            f"A '{sheet.separator}' seems to split a cell in {rows_named(list(split))} ('{split[first]}'), "
            'so the rest is in the next column. Put "quotes" round the cell. '
            "If they are two cells, delete the space between them."
        )
        is_sure = any(sheet.lengths[number] > width for number in split)
        sheet.report(first, "error" if is_sure else "warning", "split-cell", message)
    body = [number for number in body if number not in split]
    if long := [number for number in body if max(sheet.rows[number]) >= width]:
        message = (
            f"There are more cells than headers in {rows_named(long)}, so text may be in the wrong column. "
            'Put "quotes" round a cell that holds the separator, or add the missing header.'
        )
        # A note that is pushed out of its column would be printed.
        has_notes = any(map(heads_notes, sheet.rows[header_row].values()))
        sheet.report(long[0], "error" if has_notes else "warning", "ragged-row", message)
    if short := [number for number in body if sheet.lengths[number] < width]:
        message = (
            f"There are fewer cells than headers in {rows_named(short)}. The last columns are left blank."
        )
        sheet.report(short[0], "note", "ragged-row", message)


def _split_text(sheet: Sheet, header_row: int, number: int) -> str:
    """Return the words round a separator that is followed by a space, in a file where the others are not."""
    spaced, cells, headers = sheet.spaced.get(number, []), sheet.rows[number], sheet.rows[header_row]
    is_habit = header_row in sheet.spaced or 1 < len(spaced) == len(cells) - 1
    for column in spaced if sheet.separator in ",;" and not is_habit else ():
        before, after = cells.get(column - 1, ""), cells.get(column, "")
        is_phrase = " " in before and fold(headers.get(column - 1, "")) not in NAME
        is_long = sheet.lengths[number] > sheet.lengths[header_row]
        if (
            LETTER.search(before)
            and before[-1] not in ".!?"
            and (is_long or is_phrase or after[:1].islower())
        ):
            return shortened(f"{' '.join(before.split()[-3:])}{sheet.separator} {after}", 40)
    return ""
