"""Find the header among the titles and remarks that people put above it."""

from itertools import islice

from printkit.load.spreadsheets.header_words import HEADERS, LOOSE_QUANTITY, NUMBER, QUANTITY, fold
from printkit.load.spreadsheets.sheet import Sheet

SAMPLE_ROWS = 60
_MOST_TITLE_ROWS = 25


def find_header(sheet: Sheet) -> int:
    """The header's row number. Rows above it are dropped, so doubt goes to the earlier row."""
    numbers = list(islice(sheet.rows, SAMPLE_ROWS))
    early = numbers[:_MOST_TITLE_ROWS]
    for number in sorted(early, key=lambda n: (-known_words(sheet, n), -len(sheet.rows[n]))):
        if not known_words(sheet, number):
            break
        if _heads_quantities(sheet, number) or all(_is_title(sheet, n, number) for n in early if n < number):
            return number
    # The high median: importing `statistics` for it would slow every start.
    usual = sorted(len(sheet.rows[number]) for number in numbers)[len(numbers) // 2]
    wide = next((n for n in early if len(sheet.rows[n]) >= max(2, usual)), None) if usual > 1 else None
    if wide is None:
        return numbers[0]
    return next(n for n in early if n == wide or not _is_title(sheet, n, wide))


def known_words(sheet: Sheet, number: int) -> int:
    return len({fold(text) for text in sheet.rows[number].values()} & HEADERS)


def _is_title(sheet: Sheet, number: int, header: int) -> bool:
    cells, headers = sheet.rows[number], sheet.rows[header]
    set_apart = any(n not in sheet.rows for n in range(number, header))
    labelled = next(iter(cells.values())).endswith(":") or next(iter(cells.values())).startswith("#")
    # A card whose type is "Effect" is no header, however odd the words above it.
    if len(cells) > 1 and not labelled and known_words(sheet, header) < 2 and _figures_begin(cells, headers):
        return False
    if known_words(sheet, header) > known_words(sheet, number):
        return len(cells) < len(headers) or labelled or (set_apart and number + 3 >= header)
    if len(cells) >= len(headers):
        return False
    return len(cells) == 1 or ((labelled or set_apart) and not known_words(sheet, number))


def _figures_begin(above: dict[int, str], below: dict[int, str]) -> bool:
    return any(map(NUMBER.fullmatch, below.values())) and not any(map(NUMBER.fullmatch, above.values()))


def _heads_quantities(sheet: Sheet, number: int) -> bool:
    """Whether the row has a quantity header with a number below it, and none above it."""
    below = next((cells for n, cells in sheet.rows.items() if n > number), {})
    return any(
        fold(text) in QUANTITY + LOOSE_QUANTITY
        and below.get(column, "")[:1].isdecimal()
        and not any(
            known_words(sheet, n) >= known_words(sheet, number) or _has_quantity(sheet, n)
            for n in sheet.rows
            if n < number
        )
        for column, text in sheet.rows[number].items()
    )


def _has_quantity(sheet: Sheet, number: int) -> bool:
    return (
        any(fold(text) in QUANTITY for text in sheet.rows[number].values()) and known_words(sheet, number) > 1
    )
