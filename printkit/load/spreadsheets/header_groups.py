"""Headers in two rows, as when "cost" and "yield" are each merged above a column "wood"."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, takewhile

from printkit.core.findings import listing
from printkit.load.spreadsheets.header_words import (
    NAME,
    NOT_TO_PRINT,
    NUMBER,
    QUANTITY,
    TEXT,
    fold,
    heads_notes,
)
from printkit.load.spreadsheets.sheet import MOST_COLUMNS, Sheet

_LONGEST_HEADER = 30


def join_header_rows(sheet: Sheet, found: int) -> int:
    """Join the row of headers with any second one above or below it. Return the row that holds them."""
    for upper in (found - 1, found):
        if upper and upper in sheet.rows and upper + 1 in sheet.rows:
            spans = _spans(sheet, upper)
            groups = (
                _groups_above(sheet, upper, spans) if upper < found else _groups_below(sheet, upper, spans)
            )
            if groups is not None:
                _join(sheet, upper, groups)
                return upper + 1
    return found


def columns_under_notes(sheet: Sheet, header_row: int, typed: Mapping[int, dict[int, str]]) -> set[int]:
    """Return the columns that a heading like "Notes" covers. `typed` has the rows before any were joined."""
    headers = sheet.rows[header_row]
    names = next((column for column, text in headers.items() if fold(text) in NAME), None)
    covered: set[int] = set()
    for number, cells in takewhile(lambda row: row[0] <= header_row, typed.items()):
        for start in (column for column, text in cells.items() if heads_notes(text)):
            span = set(_covered(sheet, header_row, number, start, cells))
            # What stands above the cards' names is the sheet's title.
            is_title = names in span or (names is None and len(cells) == 1 and min(headers) in span)
            if not is_title:
                covered |= span
    return covered


def _covered(sheet: Sheet, header_row: int, number: int, start: int, cells: dict[int, str]) -> Iterator[int]:
    """Yield the columns under a cell: those of its merge, or else those up to the next heading."""
    headers, text = sheet.rows[header_row], cells[start]
    merges = [(rows, columns) for rows, columns in sheet.merges if number in rows]
    if merged := next((columns for _, columns in merges if start in columns), None):
        yield from merged[:MOST_COLUMNS]
    elif number == header_row:
        # Past the end of a text file's headers lies the rest of a cell that a comma has split.
        stop = sheet.lengths.get(number, MOST_COLUMNS)
        yield from takewhile(
            lambda c: c not in headers and _has_cards(sheet, header_row, c), range(start + 1, stop)
        )
    elif number == header_row - 1:
        is_plain = bool(NOT_TO_PRINT.search(text))
        # As in "Notes: ask Ann", or "Status:" and then "internal".
        is_remark = len(text) > _LONGEST_HEADER or ": " in text or cells.get(start - 1, "").endswith(":")
        for column in count(start) if is_plain or not is_remark else ():
            if column > start and (column in cells or any(len(columns) > 1 for _, columns in merges)):
                return
            if column not in headers and not _has_cards(sheet, header_row, column):
                return
            if not is_plain and fold(headers.get(column, "")) in NAME + QUANTITY + TEXT:
                return
            yield column


def _spans(sheet: Sheet, upper: int) -> list[range]:
    """Return the columns below each upper cell that covers several. A text file has blanks for merges."""
    above, below = sheet.rows[upper], sheet.rows[upper + 1]
    spans = [columns for rows, columns in sheet.merges if rows == range(upper, upper + 1)]
    for start in () if spans else above:
        stop = start + 1
        while stop in below and stop not in above:
            stop += 1
        spans.append(range(start, stop))
    return [span for span in spans if span.start in above and len(span) > 1 and all(c in below for c in span)]


def _groups_above(sheet: Sheet, upper: int, spans: list[range]) -> list[range] | None:
    """The lower row names the columns. Only groups that tell two of one name apart become part of it."""
    above, below = sheet.rows[upper], sheet.rows[upper + 1]
    uses = Counter(text.casefold() for text in below.values())

    def recurs_outside(span: range) -> bool:
        inside = Counter(below[column].casefold() for column in span)
        return any(uses[name] > count for name, count in inside.items())

    singles = [range(c, c + 1) for c in above if c in below and not any(c in span for span in spans)]
    groups = list(filter(recurs_outside, [*spans, *singles])) if len(above) > 1 else []
    # A header that is merged down over both rows stands in the upper one.
    reaches_down = spans and any(
        column not in below and _has_cards(sheet, upper + 1, column) for column in above
    )
    return groups if groups or reaches_down else None


def _groups_below(sheet: Sheet, upper: int, spans: list[range]) -> list[range] | None:
    """The upper row names the columns. The lower is no card if it only fills the gaps with short words."""
    above, below = sheet.rows[upper], sheet.rows[upper + 1]
    if not spans or any(NUMBER.fullmatch(text) or len(text) > _LONGEST_HEADER for text in below.values()):
        return None
    grouped = {column for span in spans for column in span}
    singles = above.keys() - grouped
    names_the_rest = any(
        column not in above and fold(below[column]) in NAME for column in below.keys() - grouped
    )
    if names_the_rest:
        return _groups_above(sheet, upper, spans) or spans
    fills_gaps = singles and singles.isdisjoint(below)
    is_sound = any(_has_cards(sheet, upper + 1, column) for column in singles)
    return spans if fills_gaps and is_sound else None


def _has_cards(sheet: Sheet, header_row: int, column: int) -> bool:
    return any(column in cells for number, cells in sheet.rows.items() if number > header_row)


def _join(sheet: Sheet, upper: int, groups: list[range]) -> None:
    above, below = sheet.rows.pop(upper), sheet.rows[upper + 1]
    joined = {column: f"{above[group.start]} {below[column]}" for group in groups for column in group}
    sheet.rows[upper + 1] = dict(sorted((above | below | joined).items()))
    names = listing([f"'{header}'" for header in sheet.rows[upper + 1].values()], most=12)
    message = f"Rows {upper} and {upper + 1} are both headers, so the columns are {names}."
    sheet.report(upper, "note", "two-header-rows", message)
