"""Deck lists as players type them: 4 Bolt, 3x Goblin Guide, Island x12."""

import re
from itertools import takewhile

from printkit.core.findings import Finding, listing
from printkit.load.spreadsheets.header_words import HEADERS, fold
from printkit.load.spreadsheets.sheet import Sheet

_COUNT_FIRST = re.compile(
    r"(?:[-*•] +)?[x×]?(?P<quantity>\d{1,3})(?:\s*[x×])?\s+(?:- +)?(?P<name>[^\s,;|][^\t;|]*)", re.I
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
# Hearthstone's export has its cards in remarks, each with its cost.
_IN_A_REMARK = re.compile(r"# (\d+x) \(\d+\) (.+)")
LINE_NUMBER = re.compile(r"^(\d{1,4})[.)]? +(?=[^\s,;|])")
_HEADING = re.compile(r"[^,;\t|]+?(?: ?\(\d+\):?|: ?\d*)|\[[^\]]+\]")
# Each heading's pile; the main deck has none.
_PILES = {
    **dict.fromkeys(("deck", "main", "maindeck", "mainboard"), ""),
    **dict.fromkeys(("sideboard", "side", "sidedeck"), "sideboard"),
    **dict.fromkeys(("extra", "extradeck"), "extra"),
    **{pile: pile for pile in ("maybeboard", "commander", "companion", "tokens", "supply", "aids")},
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
    category = re.search(r" \[(\w+)", match["name"][len(name) :])
    if category and (pile := pile_named(category[1])):
        cells["pile"] = pile
    return {"name": name, "quantity": match["quantity"], **cells}


def has_numbered_lines(text: str) -> bool:
    """Return whether the lines start with 1, 2, 3 and so on, which number them and are not counts."""
    numbers = (LINE_NUMBER.match(line.strip()) for line in text.split("\n") if line.strip())
    in_order = list(takewhile(lambda pair: pair[1] and int(pair[1][1]) == pair[0], enumerate(numbers, 1)))
    # Three in order may be chance, unless a full stop or a bracket follows.
    fewest = 2 if text.lstrip()[1:2] in ".)" else 4
    return len(in_order) >= fewest and len(in_order) == sum(bool(line.strip()) for line in text.split("\n"))


def pile_named(heading: str) -> str | None:
    """Return the pile that a heading like "Sideboard (15)" starts: blank for the deck, None for no pile."""
    return _PILES.get(fold(re.sub(r"\d", "", heading)))


def read_deck_list(text: str, where: str, findings: list[Finding]) -> Sheet | None:
    """None unless most lines give a count and a name, under no row of headers."""
    if has_numbered_lines(text):
        return None
    records: list[tuple[str, dict[str, str]]] = []
    headings, pile, lines = [], "", text.split("\n")
    if text.startswith("###") and _IN_A_REMARK.search(text):
        lines = [found.expand(r"\1 \2") if (found := _IN_A_REMARK.match(line)) else "" for line in lines]
    # Arena starts with the deck's own name.
    if lines[0].strip() == "About" and "".join(lines[1:2]).startswith("Name "):
        lines[:2] = "", ""
    for number, typed in enumerate(lines, 1):
        # A remark may follow, but "Fire // Ice" is one name.
        line = re.sub(r"(?<=\S) +(# |// [a-z]).*", "", typed.strip())
        if not line:
            continue
        remark, aside = line.startswith(("#", "//")), line.startswith("SB:")
        cells = None if remark else counted_cells(line.removeprefix("SB:").strip())
        # A first line with no count, set off by a blank one, is the deck's title.
        is_a_title = number == 1 and lines[1:] and not lines[1].strip() and _may_be_a_card(line, where)
        if not cells and (remark or is_a_title or _is_heading(line)):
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
    _mark_sideboard(records, lines)
    if all(cells.keys() <= {"name", "quantity"} for _, cells in records) and not re.search(
        r"\d ?[x×]|[x×] ?\d", text
    ):
        count, name = next((cells["quantity"], cells["name"]) for _, cells in records if "quantity" in cells)
        message = (
            f"A number that starts a line is taken for a count, as in {count} of '{name}'. "
            "If it is part of the name, add a first line that says 'name'."
        )
        sheet.report(0, "note", "quantity-column", message)
    sheet.put_records(records)
    return sheet


def _mark_sideboard(records: list[tuple[str, dict[str, str]]], lines: list[str]) -> None:
    """Some programs put only a blank line between a deck of 40 or 60 and its sideboard of up to 15."""
    numbers = [int(place.rpartition(":")[2]) for place, _ in records]
    gaps = [n for n in range(1, len(numbers)) if numbers[n] > numbers[n - 1] + 1]
    counts = [int(cells.get("quantity", 1)) for _, cells in records]
    if len(gaps) != 1 or lines[numbers[gaps[0]] - 2].strip():
        return
    if sum(counts[: gaps[0]]) in (40, 60) and sum(counts[gaps[0] :]) <= 15:
        for _, cells in records[gaps[0] :]:
            cells.setdefault("pile", "sideboard")


def _is_heading(line: str) -> bool:
    return len(line) < _LONGEST_LINE and (fold(line) in _PILES or bool(_HEADING.fullmatch(line)))


def _may_be_a_card(first_line: str, where: str) -> bool:
    """A first line without a count may as well be a table's headers."""
    is_table = where.casefold().endswith((".csv", ".tsv")) or re.search("[,;\t|]", first_line)
    return not is_table and fold(first_line) not in HEADERS
