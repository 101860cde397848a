"""Which cells name the cards of a sheet that has no name column, where the first with words would not do."""

import re
from collections.abc import Mapping

from printkit.core.cells import MarkedCell, is_private, runs_of
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.load.spreadsheets.header_words import (
    ANSWER,
    CATEGORY,
    LABEL,
    LETTER,
    QUESTION,
    SENTENCE,
    TEXT,
    fold,
    name_column,
)
from printkit.load.spreadsheets.table import CardTable

_ADDRESS = re.compile(f"({'|'.join(map(re.escape, PICTURE_SUFFIXES))})$|^https?://", re.IGNORECASE)
_SUM = re.compile(r"\d ?[+×÷*=] ?[\d?_]|\d [-−/:] \d.*[=?]")
_NAME_OF = re.compile(r"(.+?)[ _-]+(?:name|title)|name of (?:the )?(.+)", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"^[a-z\d+-]|[.?]$")
_CODES = ("id", "pile", "edition")


def may_name(header: str, cell: str) -> bool:
    return header.casefold() not in _CODES and bool(LETTER.search(cell)) and not _ADDRESS.search(cell)


def with_names_marked(table: CardTable, quantity: str | None, is_first: bool) -> CardTable:
    """The columns of a sheet that is not the first will lose their order, so its names are always marked."""
    if (name := name_column(tuple(table.headers))) and name != quantity and table.cells(name):
        return table
    columns = {
        header: cells
        for header in table.headers
        if header != quantity and header.casefold() not in _CODES
        if (cells := [row[header] for row in table.rows.values() if header in row])
        and not any(map(is_private, cells))
    }
    chosen = _naming_column(columns, len(table.rows))
    if is_first and not chosen:
        return table
    rows = {}
    for number, row in table.rows.items():
        worded = (header for header in columns if may_name(header, row.get(header, "")))
        named = chosen if chosen in row else next(worded, "")
        rows[number] = row | (
            {named: MarkedCell(row[named], runs_of(row[named]), names=True)} if named else {}
        )
    return table._replace(rows=rows)


def _naming_column(columns: Mapping[str, list[str]], rows: int) -> str:
    worded = [h for h, cells in columns.items() if any(may_name(h, cell) for cell in cells)]
    for header, cells in columns.items():
        are_sums = 2 * sum(bool(_SUM.search(cell)) for cell in cells) > len(cells)
        if (fold(header) in QUESTION or are_sums) and not any(map(_ADDRESS.search, cells)):
            # Where each has words, the first cell with words is this one anyway.
            return "" if all(map(LETTER.search, cells)) else header
        if header in worded:
            break
    if not worded:
        return ""
    first, *others = worded
    if fold(first) in TEXT and any(SENTENCE.fullmatch(c) or len(c.split()) > 2 for c in columns[first]):
        named = (h for h in others if fold(h) not in ANSWER and not any(map(_NOT_A_NAME.search, columns[h])))
        return own_names({header: columns[header] for header in named}, rows)
    # A type that several cards share, an artist and a code all say less than a short cell of the card's own.
    if fold(first) not in CATEGORY + LABEL:
        return ""
    own = own_names({header: columns[header] for header in others}, rows)
    is_shared = own and len(set(columns[first])) < len(set(columns[own]))
    return own if is_shared or fold(first) in LABEL or _NAME_OF.fullmatch(own) else ""


def own_names(columns: Mapping[str, list[str]], rows: int) -> str:
    """Return the first header above short words that most of the cards have to themselves."""
    for header, cells in columns.items():
        of = _NAME_OF.fullmatch(header)
        subject = fold(of[1] or of[2]) if of else fold(header)
        # What follows a card's text is about that text, as an answer is.
        if not of and subject in TEXT + QUESTION:
            break
        if (
            subject not in CATEGORY + LABEL + TEXT
            and 10 * len(set(cells)) >= 7 * rows
            and all(may_name(header, c) and len(c) < 40 and not SENTENCE.fullmatch(c) for c in cells)
        ):
            return header
    return ""
