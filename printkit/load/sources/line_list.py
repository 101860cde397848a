"""Lists with a card to a line, and neither counts nor headers: a party game's prompts, or a .ydk file."""

import re
from collections import Counter

from printkit.core.findings import Finding, listing, shortened
from printkit.load.sources.deck_list import LINE_NUMBER, has_numbered_lines, pile_named
from printkit.load.spreadsheets.header_row import find_header, known_words
from printkit.load.spreadsheets.header_words import NUMBER, SENTENCE
from printkit.load.spreadsheets.sheet import Sheet

_REMARK = re.compile(r"#(\s|$|created by\b)|//")
_BULLET = re.compile(r"[-*•] +")


def is_line_list(text: str, table: Sheet) -> bool:
    """`table` is the same text, read as a spreadsheet would read it."""
    if not table.rows or has_numbered_lines(text):
        return bool(table.rows)
    header = find_header(table)
    cells = list(table.rows[header].values())
    if known_words(table, header):
        return False
    if table.file.casefold().endswith((".csv", ".tsv")):
        return not _has_columns(text, table, header) and bool(SENTENCE.fullmatch(", ".join(cells)))
    return not _has_columns(text, table, header)


def read_line_list(text: str, where: str, findings: list[Finding]) -> Sheet:
    """A line that comes again is another copy."""
    copies: Counter[tuple[str, str]] = Counter()
    places: dict[tuple[str, str], str] = {}
    pile = ""
    remarks: dict[int, str] = {}
    is_numbered = has_numbered_lines(text)
    for number, typed in enumerate(text.split("\n"), 1):
        line = LINE_NUMBER.sub("", typed.strip()) if is_numbered else typed.strip()
        if typed.lstrip().startswith(("#", "!")) and (named := pile_named(line)) is not None:
            pile = named
        elif _REMARK.match(typed.strip()):
            if line.strip("#/-=* ") and not line.startswith("#created by"):
                remarks[number] = line
        elif line:
            card = _unwrapped(line), pile
            copies[card] += 1
            places.setdefault(card, f"{where}:{number}")
    sheet = Sheet(where, findings)
    sheet.put_records(
        (place, {"name": name, "quantity": str(copies[name, pile]), **({"pile": pile} if pile else {})})
        for (name, pile), place in places.items()
    )
    if places:
        message = (
            f"Each line is a card, from '{shortened(next(iter(places))[0], 30)}' on. "
            "If that line names a column, change it to 'name'."
        )
        sheet.report(1, "note", "no-header", message)
    if remarks and not where.casefold().endswith(".ydk"):
        lines = listing([f"line {number} ('{shortened(line, 30)}')" for number, line in remarks.items()])
        message = f"Left out as comments: {lines}. To print such a line as a card, put '- ' before it."
        findings.append(Finding("warning", "comment-lines", message, f"{where}:{min(remarks)}"))
    return sheet


def _has_columns(text: str, table: Sheet, header: int) -> bool:
    """In a sentence, a space follows each comma or semicolon, and no number stands alone between them."""
    if table.lengths[header] < 2:
        return False
    has_figures = any(NUMBER.fullmatch(cell) for cells in table.rows.values() for cell in cells.values())
    is_even = len({table.lengths[number] for number in table.rows if number >= header}) == 1
    return (has_figures and is_even) or bool(re.search(r"[^\d\n][,;][^\s\"”']|\S[\t|]|\| ", text[:20_000]))


def _unwrapped(line: str) -> str:
    """Return the line without a bullet, or the quotes that a spreadsheet puts round a cell with a comma."""
    if re.fullmatch(r'"(?:[^"]|"")*"', line) and re.search('[,;]|""', line):
        return line[1:-1].replace('""', '"')
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
