"""Rows of a sheet that are no cards: section headings, the rest of a merged card, and statistics below."""

import re
from collections.abc import Callable

from printkit.core.findings import shortened
from printkit.load.spreadsheets.header_words import (
    BUDGETING,
    CUT,
    HEADERS,
    HELD_BACK,
    LETTER,
    NOT_TO_PRINT,
    NUMBER,
    QUANTITY,
    STATISTICS,
    TOTAL,
    fold,
    heads_notes,
    words_of,
)
from printkit.load.spreadsheets.sheet import Sheet, rows_named

_CARDS = words_of(
    """card cards ideas karten cartes cartas below stuff for from the an new more other possible future later
    next expansion expansions version versions v1 v2 v3 design designs
    list deck rows entries ones items of and or not in use used to be these are wording text texts"""
)
_EARLIER = words_of(
    """older previous earlier outdated superseded replaced archive backup backups drafts cuts rejects alte
    anciennes antiguas"""
)
_SET_ASIDE = frozenset((*CUT, "ideas", "maybe", "backlog", "graveyard", *_EARLIER))
_REMARK = re.compile(r"(?:to ?do|notes?|nb|ps|reminder|remember|ideas?) ?:|(?-i:TODO)$", re.IGNORECASE)
_HELP = re.compile(
    r"(?i)name of (?:the|this) card|card.?s name|what (?:the card|it) does|^how many|\be\.g\.|\bgoes here"
)
_NOTES_HEADING = re.compile(r"\W*(?:\w+ )?(?:to ?dos?|notes|comments|remarks|reminders)\W*", re.IGNORECASE)
# What a label says of the figures above it.
_MEASURES: dict[str, Callable[[list[float]], float]] = {
    **dict.fromkeys(("max", "maximum"), max),
    **dict.fromkeys(("min", "minimum"), min),
    **dict.fromkeys(("average", "avg", "mean"), lambda figures: sum(figures) / len(figures)),
}


def leave_out_non_cards(sheet: Sheet, header_row: int) -> None:
    _join_merged_cards(sheet, header_row)
    _refuse_cut_cards(sheet, header_row)
    for code, what, numbers in (
        ("section-rows", "headings", _headings(sheet, header_row)),
        ("help-row", "help on the headers", _help_row(sheet, header_row)),
        ("statistics-rows", "statistics below the list", _statistics(sheet, header_row)),
    ):
        if numbers:
            first = shortened(next(iter(sheet.rows[numbers[0]].values())), 30)
            sheet.report(numbers[0], "note", code, f"Left out as {what}: {rows_named(numbers)} ('{first}').")
        for number in numbers:
            del sheet.rows[number]
    _leave_out_notes(sheet, header_row)
    _leave_out_remarks(sheet, header_row)


def _leave_out_notes(sheet: Sheet, header_row: int) -> None:
    """Leave out a heading like 'Notes:' past a blank row, and the rows under it, up to the next card."""
    body = {number: cells for number, cells in sheet.rows.items() if number > header_row}
    for start, (text, *more) in ((number, cells.values()) for number, cells in body.items()):
        if more or start - 1 in body or start not in sheet.rows or not _is_notes_heading(text):
            continue
        cards = [cells for number, cells in body.items() if number < start and len(cells) > 1]
        if not cards:
            continue
        figures = [c for c in cards[0] if all(NUMBER.fullmatch(cells.get(c, "")) for cells in cards)]
        numbers = []
        for number, cells in body.items():
            has_figures = any(NUMBER.fullmatch(cells.get(column, "")) for column in figures)
            if number > start and len(cells) > 1 and (has_figures or number - 1 not in body):
                break
            if number >= start:
                numbers.append(number)
        message = (
            f"Left out as notes below the list: {rows_named(numbers)} ('{shortened(text, 40)}'). "
            "If any is a card, move it above that heading."
        )
        sheet.report(start, "warning", "remark-rows", message)
        for number in numbers:
            sheet.rows.pop(number, None)


def _is_notes_heading(text: str) -> bool:
    # A card may be called Field Notes.
    is_label = text.endswith(":") or len(text.replace("o d", "od").split()) == 1
    return bool(_REMARK.fullmatch(text) or (is_label and _NOTES_HEADING.fullmatch(text)))


def _leave_out_remarks(sheet: Sheet, header_row: int) -> None:
    """Judge the rows of one cell in a list whose cards have several. A card may have only a name."""
    headers = sheet.rows[header_row]
    body = {number: cells for number, cells in sheet.rows.items() if number > header_row}
    cards = {number: cells for number, cells in body.items() if len(cells) > 1}
    if not cards:
        return
    last = max(cards)
    gap = next((number for number in body if number > last and number - 1 not in body), None)
    lone = {number: cell for number in body if number not in cards for cell in body[number].items()}
    if sum(gap is None or number < gap for number in lone) >= len(cards):
        return
    longest = {
        column: max(len(cells.get(column, "").split()) for cells in cards.values())
        for column in {column for column, _ in lone.values()}
    }
    remarks, doubtful = [], []
    for number, (column, text) in lone.items():
        # Other checks speak of a cell under no header, a number and a comment.
        if column not in headers or not LETTER.search(text) or text.startswith(("# ", "//")):
            continue
        is_below = gap is not None and number >= gap
        is_remark = _REMARK.match(text) or len(text.split()) > max(4, 2 * longest[column])
        if is_below and is_remark:
            remarks.append(number)
        elif is_below or is_remark or heads_notes(headers[column]) or _may_head_cards(sheet, number, body):
            doubtful.append(number)
    if doubtful:
        message = (
            f"There is only one cell in {rows_named(doubtful)} ('{shortened(lone[doubtful[0]][1], 40)}'), "
            "but a row counts as a card. Delete a remark or a heading, "
            "and any rows under it that should not print. "
            "If it is a card, fill another of its cells."
        )
        sheet.report(doubtful[0], "warning", "doubtful-row", message)
    if remarks:
        message = (
            f"Left out as a remark below the list: {rows_named(remarks)} "
            f"('{shortened(lone[remarks[0]][1], 40)}'). Delete it. "
            "If it is a card, fill another of its cells."
        )
        sheet.report(remarks[0], "warning", "remark-rows", message)
    for number in remarks:
        del sheet.rows[number]


def _may_head_cards(sheet: Sheet, number: int, body: dict[int, dict[int, str]]) -> bool:
    """Return whether a row opens a group of cards past a blank row, and has no message yet."""
    opens = number > next(iter(body)) and number - 1 not in body and len(body.get(number + 1, ())) > 1
    return opens and all(finding.where != sheet.place(number) for finding in sheet.findings)


def _refuse_cut_cards(sheet: Sheet, header_row: int) -> None:
    """A heading that says not to print leaves it open where the cut cards end."""
    is_wide = len(sheet.rows[header_row]) > 1
    merged, last = _headings(sheet, header_row), max(sheet.rows)
    for number, cells in sheet.rows.items():
        if number <= header_row or not is_wide or len(cells) > 1:
            continue
        (text,) = cells.values()
        # A number or a date only says which old version it is.
        words = words_of(text)
        label = {word for word in words if not re.fullmatch(r"v?\d+", word)}
        # A card may be called Cut, but it does not stand apart from the others.
        stands_apart = (
            number in merged or number - 1 not in sheet.rows or len(words) > 1 or not text[0].isalpha()
        )
        is_cut = words & _SET_ASIDE and label <= _SET_ASIDE | _CARDS and stands_apart and number < last
        is_held_back = (
            HELD_BACK.search(text) and (number in merged or number - 1 not in sheet.rows) and number < last
        )
        if is_cut or is_held_back or NOT_TO_PRINT.search(text):
            message = (
                f"The rows below the heading '{shortened(text, 30)}' would be printed. "
                "Strike out or delete both it and them. If it is a card, fill another of its cells."
            )
            sheet.report(number, "error", "section-rows", message)


def _join_merged_cards(sheet: Sheet, header_row: int) -> None:
    """Rows that share one merged name and one merged quantity are one card, with several lines in a cell."""
    counts = [column for column, header in sheet.rows[header_row].items() if fold(header) in QUANTITY]
    spans = {
        (rows, columns.start) for rows, columns in sheet.merges if len(rows) > 1 and rows.start > header_row
    }
    first = min(sheet.rows[header_row])
    for rows in {rows for rows, column in spans if column in counts and (rows, first) in spans}:
        card = sheet.rows.get(rows.start)
        for number in [n for n in sheet.rows if n in rows[1:]] if card else ():
            for column, text in sheet.rows.pop(number).items():
                sheet.put(rows.start, column, f"{sheet.rows[rows.start].get(column, '')}\n{text}")


def _headings(sheet: Sheet, header_row: int) -> list[int]:
    """Return the rows that are one cell, merged across all the columns."""
    first, last = min(sheet.rows[header_row]), max(sheet.rows[header_row])
    across = (
        rows.start for rows, columns in sheet.merges if first < last and first in columns and last in columns
    )
    return sorted(
        {number for number in across if number > header_row and len(sheet.rows.get(number, ())) == 1}
    )


def _help_row(sheet: Sheet, header_row: int) -> list[int]:
    """Return the row under the headers, if it describes the columns, with phrases above their numbers."""
    first, *cards = [cells for number, cells in sheet.rows.items() if number > header_row] or [{}]
    figures = [c for c in first if cards and all(NUMBER.fullmatch(cells.get(c, "")) for cells in cards)]
    are_phrases = all(len(first[column].split()) > 2 for column in figures)
    says_so = any(_HELP.search(text) for text in first.values())
    is_help = len(cards) > 1 and figures and are_phrases and says_so and header_row + 1 in sheet.rows
    return [header_row + 1] if is_help else []


def _statistics(sheet: Sheet, header_row: int) -> list[int]:
    """Return the last rows, past a blank one, if they hold only figures that are labelled as statistics."""
    body = [number for number in sheet.rows if number > header_row]
    start = max((number for number in body[1:] if number - 1 not in sheet.rows), default=0)
    numbers = [number for number in body if number >= start] if start else []
    words = [
        [text for text in sheet.rows[n].values() if not NUMBER.fullmatch(text.rstrip("%"))] for n in numbers
    ]
    if not numbers or any(len(texts) > 1 for texts in words[1:]):
        return []
    top, above = sheet.rows[numbers[0]], [sheet.rows[number] for number in body if number < start]
    if len(words[0]) > 1:
        is_header = len(words[0]) == len(top) and all(fold(text) in HEADERS | STATISTICS for text in words[0])
        return numbers if is_header and len(numbers) > 1 and top != sheet.rows[header_row] else []
    labels = [fold(" ".join(texts)) for texts in words]
    is_measured = any(
        words_of(" ".join(texts)) & {*STATISTICS, "deck"} and _measures(sheet.rows[number], above)
        for number, texts in zip(numbers, words, strict=True)
    )
    cards = [cells for cells in above if not any(words_of(text) & {*TOTAL} for text in cells.values())]
    # After a total, a row with one word may be a card again, unless every card has more.
    are_bare = all(sum(not NUMBER.fullmatch(text) for text in cells.values()) > 1 for cells in cards)
    are_labelled = all(STATISTICS & words_of(" ".join(texts)) for texts in words)
    if are_bare and all(words_of(" ".join(texts)) & {*BUDGETING} for texts in words):
        return numbers
    is_a_tally = are_bare and len(labels) > 1 and _are_types(set(labels) - STATISTICS, above)
    return numbers if is_a_tally or (is_measured and (are_bare or are_labelled)) else []


def _are_types(labels: set[str], cards: list[dict[int, str]]) -> bool:
    """Return whether the labels are all the different cells of one column, which some cards share."""
    columns = {column for cells in cards for column in cells}
    return 1 < len(labels) < len(cards) and any(
        {fold(cells.get(c, "")) for cells in cards} == labels for c in columns
    )


def _measures(row: dict[int, str], cards: list[dict[int, str]]) -> bool:
    """Return whether the row's figures are what its label says. A card may be called Max."""
    measure = next((_MEASURES[fold(text)] for text in row.values() if fold(text) in _MEASURES), None)
    agree = []
    for column, text in row.items():
        figures = [float(cell) for cells in cards if _is_figure(cell := cells.get(column, ""))]
        if len(figures) > 1 and _is_figure(text):
            agree.append(abs((measure or sum)(figures) - float(text)) < 0.06)
    return bool(agree) and all(agree)


def _is_figure(text: str) -> bool:
    return text.isascii() and text.replace(".", "", 1).isdecimal()
