"""Statistics and other tables that stand beside the list, past a blank column."""

import re
from collections import Counter
from typing import NamedTuple

from printkit.core.findings import column_letters, shortened
from printkit.load.spreadsheets.header_words import (
    HEADERS,
    LETTER,
    NUMBER,
    PLANNING,
    QUANTITY,
    SUMMARY,
    TOTAL,
    fold,
)
from printkit.load.spreadsheets.sheet import Sheet


class _Block(NamedTuple):
    """Neighbouring columns, with the numbers of the rows that they fill below the headers."""

    columns: range
    rows: set[int]
    cells: int


def leave_out_side_tables(sheet: Sheet, header_row: int) -> None:
    """A blank column may only be a spacer, so what follows it stays if it goes with the cards."""
    blocks = _blocks(sheet, header_row)
    if len(blocks) < 2:
        return
    cards = max(blocks, key=lambda block: block.cells)
    _refuse_two_lists(sheet, header_row, blocks)
    for block in [b for b in blocks if b is not cards and _stands_apart(sheet, header_row, b, cards)]:
        taken = [
            (number, cells.pop(column))
            for number, cells in sheet.rows.items()
            for column in block.columns
            if number >= header_row and column in cells
        ]
        if not taken:
            continue
        sheet.columns_left_out.update(block.columns)
        first, last = column_letters(block.columns[0]), column_letters(block.columns[-1])
        columns = f"column {first}" if first == last else f"columns {first} to {last}"
        message = (
            f"Left out as a table beside the list: {columns} ('{shortened(taken[0][1], 30)}'). "
            "If that belongs on the cards, delete the blank column in between."
        )
        sheet.report(taken[0][0], "note", "side-table", message)
    sheet.rows = {number: cells for number, cells in sheet.rows.items() if cells}


def _refuse_two_lists(sheet: Sheet, header_row: int, blocks: list[_Block]) -> None:
    headers = [[fold(t) for c, t in sheet.rows[header_row].items() if c in block.columns] for block in blocks]
    if headers[0] == headers[1] and len(headers[0]) > 1 and set(headers[0]).intersection(QUANTITY):
        message = (
            f"A second list of cards starts in column {column_letters(blocks[1].columns[0])}. "
            "Move its rows below the first, or to a sheet of its own."
        )
        sheet.report(header_row, "error", "side-table", message)


def _blocks(sheet: Sheet, header_row: int) -> list[_Block]:
    filled = Counter(
        column for number, cells in sheet.rows.items() if number >= header_row for column in cells
    )
    filled.update(column for number, column in sheet.struck if number >= header_row)
    merged = [columns for rows, columns in sheet.merges if rows.start >= header_row and len(columns) > 1]
    spans: list[range] = []
    for column in sorted(filled):
        if spans and (
            spans[-1].stop == column or any(spans[-1][-1] in m and column - 1 in m for m in merged)
        ):
            spans[-1] = range(spans[-1].start, column + 1)
        else:
            spans.append(range(column, column + 1))
    if len(spans) < 2:
        return []
    body = {number: set(cells) for number, cells in sheet.rows.items() if number > header_row}
    for number, column in sheet.struck:
        if number > header_row:
            body.setdefault(number, set()).add(column)
    return [
        _Block(
            span,
            {n for n, cells in body.items() if any(c in span for c in cells)},
            sum(filled[c] for c in span),
        )
        for span in spans
    ]


def _stands_apart(sheet: Sheet, header_row: int, block: _Block, cards: _Block) -> bool:
    headers = [fold(text) for column, text in sheet.rows[header_row].items() if column in block.columns]
    if not headers or any(header in SUMMARY or NUMBER.fullmatch(header.rstrip("%")) for header in headers):
        return True
    if not block.rows:
        return False
    own = {fold(text) for column, text in sheet.rows[header_row].items() if column in cards.columns}
    labels = {number: fold(sheet.rows.get(number, {}).get(block.columns[0], "")) for number in block.rows}
    sums = [number for number, label in labels.items() if label in TOTAL or label in SUMMARY]
    if len(block.columns) > 1 and (sums or _are_categories(sheet, labels, cards)):
        return True
    # One title above labels and their figures is a table of its own, however long it is.
    is_titled = len(headers) == 1 < len(block.columns) and headers[0] not in HEADERS
    last = [sheet.rows.get(number, {}).get(block.columns[-1], "") for number in block.rows]
    is_merged = any(header_row in rows and block.columns[-1] in columns for rows, columns in sheet.merges)
    are_labels = all(map(LETTER.search, labels.values()))
    has_figures = all(re.search(r"\d", cell) for cell in last if cell)
    if is_titled and not is_merged and are_labels and has_figures:
        return True
    if len(block.columns) > 1 and are_labels and set(headers).intersection(PLANNING):
        return True
    beyond = block.rows - cards.rows
    # One more row may be the total of a column of quantities.
    if cards.rows <= block.rows and len(beyond) < 2:
        return False
    return bool(len(beyond) > 1 or len(headers) < len(block.columns) or own.intersection(headers) or sums)


def _are_categories(sheet: Sheet, labels: dict[int, str], cards: _Block) -> bool:
    """Return whether the labels are distinct words from one of the list's columns, as in a count by type."""
    distinct = set(labels.values())
    if len(distinct) < len(labels) or any(not label or label.isdecimal() for label in distinct):
        return False
    columns = (
        {n: fold(sheet.rows.get(n, {}).get(column, "")) for n in cards.rows} for column in cards.columns
    )
    # A wide list may repeat its names, row for row.
    return any(set(cells.values()) >= distinct and cells != labels for cells in columns)
