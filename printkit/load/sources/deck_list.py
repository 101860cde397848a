"""Deck lists as players type them: 4 Bolt, 3x Goblin Guide, Island x12."""

import re

from printkit.core.findings import Finding, listing
from printkit.load.spreadsheets.header_words import HEADERS, fold
from printkit.load.spreadsheets.sheet import Sheet

_COUNT_FIRST = re.compile(
    r"(?:[-*•] +)?[x×]?(?P<quantity>\d{1,3})(?:\s*[x×])?\s+(?P<name>[^\s,;|][^\t;|]*)", re.I
)
_COUNT_LAST = re.compile(r"(?:[-*•] +)?(?P<name>[^\t;|]*[^\s,;|])\s+\(?[x×] ?(?P<quantity>\d{1,3})\)?", re.I)
# As in "Bolt (M10) 146", "Bolt (plst) ABC-52", "Bolt [M10]" and "[M10:146] Bolt".
_PRINTINGS = (
    re.compile(r"(?P<name>.+) \((?P<set>[A-Z\d]{2,6}|[a-z\d]{3,5})\) (?P<number>[\w-]*\d[\w★†-]*)"),
    re.compile(r"(?P<name>.+) \[(?P<set>[A-Z\d]{2,6})(?:[:#](?P<number>[\w-]+))?\]"),
    re.compile(r"\[(?P<set>[A-Z\d]{2,6})(?:[:#](?P<number>[\w-]+))?\] (?P<name>.+)"),
)
# What deck builders add: a finish like *F*, and the owner's [categories], ^labels^ and #tags.
_FINISH = re.compile(r" \*[A-Z]{1,4}\*$")
_TAGS = re.compile(r"(?P<printing>.+\) [\w★†-]+)(?: +(?:\*\w+\*|\[[^\]]*\]|\^[^^]*\^|#.*))+")
_HEADING = re.compile(r"[^,;\t|]+?(?: ?\(\d+\):?|: ?\d*)|\[[^\]]+\]")
# Each heading's pile; the main deck has none.
_PILES = {
    **dict.fromkeys(("deck", "main", "maindeck", "mainboard"), ""),
    **dict.fromkeys(("sideboard", "side", "sidedeck"), "sideboard"),
    **dict.fromkeys(("extra", "extradeck"), "extra"),
    **{pile: pile for pile in ("maybeboard", "commander", "companion")},
}
_LONGEST_LINE = 300


def counted_cells(line: str) -> dict[str, str] | None:
    """The cells of a line that gives a count and a name."""
    match = len(line) < _LONGEST_LINE and (_COUNT_LAST.fullmatch(line) or _COUNT_FIRST.fullmatch(line))
    if not match:
        return None
    tagged = _TAGS.fullmatch(match["name"])
    name = _FINISH.sub("", tagged["printing"] if tagged else match["name"])
    printing = next(filter(None, (pattern.fullmatch(name) for pattern in _PRINTINGS)), None)
    cells = {header: cell for header, cell in printing.groupdict().items() if cell} if printing else {}
    return {"name": name, "quantity": match["quantity"], **cells}


def pile_named(heading: str) -> str | None:
    """Return the pile that a heading like "Sideboard (15)" starts: blank for the deck, None for no pile."""
    return _PILES.get(fold(re.sub(r"\d", "", heading)))


def read_deck_list(text: str, where: str, findings: list[Finding]) -> Sheet | None:
    """None unless most lines give a count and a name, under no row of headers."""
    records: list[tuple[str, dict[str, str]]] = []
    headings, pile = [], ""
    for number, typed in enumerate(text.split("\n"), 1):
        line = typed.strip()
        if not line:
            continue
        remark, aside = line.startswith(("#", "//")), line.startswith("SB:")
        cells = None if remark else counted_cells(line.removeprefix("SB:").strip())
        if not cells and (remark or _is_heading(line)):
            if not records and remark and re.search(r"[,;|]\S|\t", line):
                return None
            named = pile_named(line)
            pile = pile if named is None else named
            if not remark and named is None:
                headings.append(f"'{line}'")
        elif cells or records or _may_be_a_card(line, where):
            own = "sideboard" if aside else pile
            records.append((f"{where}:{number}", (cells or {"name": line}) | ({"pile": own} if own else {})))
        else:
            return None
    if 2 * sum("quantity" in cells for _, cells in records) <= len(records):
        return None
    sheet = Sheet(where, findings)
    if headings:
        sheet.report(0, "note", "title-rows", f"Left out as headings: {listing(headings)}.")
    sheet.put_records(records)
    return sheet


def _is_heading(line: str) -> bool:
    return len(line) < _LONGEST_LINE and (fold(line) in _PILES or bool(_HEADING.fullmatch(line)))


def _may_be_a_card(first_line: str, where: str) -> bool:
    """A first line without a count may as well be a table's headers."""
    is_table = where.casefold().endswith((".csv", ".tsv")) or re.search("[,;\t|]", first_line)
    return not is_table and fold(first_line) not in HEADERS
