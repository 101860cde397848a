"""Choose which of a file's sheets to read."""

import re
from collections.abc import Iterator, Sequence

from printkit.core.findings import Finding, InputError, listing, suggest
from printkit.load.spreadsheets.header_row import find_header, known_words
from printkit.load.spreadsheets.sheet import Sheet, Tab

_CURRENT = re.compile(r"(?i)[(\[](?:current|latest|final|use this(?: one)?)[)\]]|^(?:current|latest)$")
_CARDS = ("cards", "card list", "cardlist", "deck")
_LOG = re.compile(r"change ?log|history|\blog\b|notes|to ?do|read ?me|ideas|budget|stats|overview|summary")
_RETIRED = re.compile(r"(?i)^old\W*$|^old\W+v?\d|[(\[]old[)\]]|do not use|don.t use|\b(?:obsolete|backup)\b")


def choose_tabs(
    tabs: Iterator[Tab], where: str, wanted: Sequence[str], findings: list[Finding]
) -> list[Sheet]:
    asked = {name.strip().casefold(): name for name in wanted}
    hidden: dict[str, bool] = {}
    read: dict[str, Sheet] = {}
    for tab in tabs:
        hidden[tab.name] = tab.hidden
        key = tab.name.strip().casefold()
        is_better = _is_meant(key, read) or all(map(_is_passed_over, read.items()))
        if key in asked if asked else not tab.hidden and is_better:
            sheet = Sheet(where, findings, tab.name if len(asked) > 1 else "")
            tab.fill(sheet)
            if asked:
                read[key] = sheet
            elif _has_headers(sheet) if read else sheet.rows or sheet.unsaved_formulas:
                read = {key: sheet}
    unknown = [
        Finding("error", "unknown-sheet", f"There is no sheet '{name}'. {suggest(name, hidden)}", where)
        for key, name in asked.items()
        if key not in read
    ]
    if unknown and not read:
        raise InputError(*unknown)
    findings += unknown
    others = [
        f"'{name}' (hidden)" if hidden[name] else f"'{name}'"
        for name in hidden
        if name.strip().casefold() not in read
    ]
    if not asked and others and (read or any(hidden.values())):
        first = next((f"'{name}'" for name in hidden if name.strip().casefold() in read), "no sheet")
        message = (
            f"Cards come from {first}, and not from {listing(others, most=20, last='or')}. "
            'Choose sheets with --sheet NAME, or sheet = ["One", "Two"] in a game file.'
        )
        sparse = all(map(_is_passed_over, read.items()))
        findings.append(Finding("warning" if sparse else "note", "other-sheets", message, where))
    return [read[key] for key in asked or read if key in read] or [Sheet(where, findings)]


def _is_meant(name: str, read: dict[str, Sheet]) -> bool:
    """A sheet called Cards counts for more than a log that comes first."""
    return bool(_CURRENT.search(name) or (name in _CARDS and any(map(_LOG.search, read))))


def _is_passed_over(named: tuple[str, Sheet]) -> bool:
    return bool(_RETIRED.search(named[0])) or _is_title_page(named[1])


def _is_title_page(sheet: Sheet) -> bool:
    """A sheet with one cell to a row, and no header, is more often a title page than a deck."""
    return all(len(cells) == 1 for cells in sheet.rows.values()) and not _has_headers(sheet)


def _has_headers(sheet: Sheet) -> bool:
    return bool(sheet.rows and known_words(sheet, find_header(sheet)))
