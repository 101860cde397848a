"""A second table below the first, with headers of its own."""

from itertools import pairwise

from printkit.load.spreadsheets.header_row import known_words
from printkit.load.spreadsheets.header_words import HEADERS, NAME, NUMBER, fold
from printkit.load.spreadsheets.sheet import Sheet, rows_named


def join_stacked_tables(sheet: Sheet, header_row: int) -> None:
    """Move each later table's cells under the first one's headers, which gain any that they lack."""
    headers = sheet.rows[header_row]
    body = [number for number in sheet.rows if number > header_row]
    starts = [n for n, following in pairwise(body[1:]) if _heads_a_table(sheet, n, following)]
    # The same headers again are only repeated.
    if all(sheet.rows[number] == headers for number in starts):
        return
    spare = max(column for cells in sheet.rows.values() for column in cells) + 1
    places: dict[int, int] = {}
    for number in body:
        if number in starts:
            own, places = sheet.rows.pop(number), {}
            for column, header in own.items():
                places[column] = _column_for(header, column == min(own), headers, spare)
                headers.setdefault(places[column], header)
                spare = max(spare, places[column] + 1)
        elif places:
            figures = {c: sheet.numbers.pop((number, c)) for c in places if (number, c) in sheet.numbers}
            sheet.numbers |= {(number, places[column]): figure for column, figure in figures.items()}
            sheet.rows[number] = {places.get(c, c): text for c, text in sheet.rows[number].items()}
    sheet.lengths.clear()
    message = f"Another table starts in {rows_named(starts)}. Its cards are read under its own headers."
    sheet.report(starts[0], "note", "repeated-header", message)


def _heads_a_table(sheet: Sheet, number: int, following: int) -> bool:
    """Return whether a row without numbers has a known header above a number, and stands out."""
    cells, below = sheet.rows[number], sheet.rows[following]
    if len(cells) < 2 or any(map(NUMBER.fullmatch, cells.values())):
        return False
    if not any(NUMBER.fullmatch(below.get(c, "")) and fold(text) in HEADERS for c, text in cells.items()):
        return False
    return number - 1 not in sheet.rows or known_words(sheet, number) > 1


def _column_for(header: str, is_first: bool, headers: dict[int, str], spare: int) -> int:
    same = (column for column, text in headers.items() if fold(text) == fold(header))
    # "Spell" may head the names, as "Unit" does in the first table.
    is_names = fold(header) in NAME or (is_first and fold(header) not in HEADERS)
    names = next((column for column, text in headers.items() if fold(text) in NAME), min(headers))
    return next(same, names if is_names else spare)
