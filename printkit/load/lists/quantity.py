"""Which column says how many copies of a card there are, and what it says."""

import re

from printkit.findings import Finding, Severity, listing, suggest
from printkit.load.lists.sheet import rows_named
from printkit.load.lists.table import Table
from printkit.load.lists.vocabulary import LOOSE_QUANTITY, NUMERIC_QUANTITY, QUANTITY, QUANTITY_HINTS, fold
from printkit.load.section import shortened

# Three zeros are left out: 1.000 is one in England and a thousand in Germany.
_WHOLE = re.compile(r"'?\+?(\d{1,30})(?:[.,](?!000$)0*)?")
_MOST_REPORTED = 20


def parse_quantity(cell: str) -> int | None:
    match = _WHOLE.fullmatch(cell)
    return int(match[1]) if match else None


def choose_quantity_column(table: Table, named: str | None, findings: list[Finding]) -> str | None:
    def report(severity: Severity, code: str, message: str) -> None:
        findings.append(Finding(severity, code, message, table.sheet.place(table.header_row)))

    asked = table.column(named or "")
    if named and not asked:
        hint = suggest(named, table.headers)
        report("error", "unknown-column", f"There is no column '{named}' to take quantities from. {hint}")
    candidates = [asked] if asked else [] if named == "" else _candidates(table)
    if not candidates:
        report("note", "quantity-column", _none_used(table, named))
        return None
    column = candidates[0]
    report("note", "quantity-column", f"Quantities come from the column '{column}'.")
    rivals = [c for c in candidates if any(row.get(c) != row.get(column) for row in table.rows.values())]
    if rivals:
        tied = (_word(table, column) in QUANTITY) == (_word(table, rivals[0]) in QUANTITY)
        names = listing([f"'{name}'" for name in (column, *rivals)])
        message = f"The columns {names} could each be the quantity, and they differ. {_how(column)}"
        report("error" if tied else "warning", "ambiguous-quantity", message)
    return column


def read_quantities(table: Table, column: str | None, findings: list[Finding]) -> list[int]:
    if column is None:
        return [1] * len(table.rows)
    quantities = {number: parse_quantity(cells.get(column, "1")) for number, cells in table.rows.items()}
    blank = [number for number, cells in table.rows.items() if column not in cells]
    bad = [number for number, quantity in quantities.items() if quantity is None]
    if blank:
        message = (
            f"'{column}' is blank in {rows_named(blank)}, which is taken as 1. Write 0 to leave a row out."
        )
        findings.append(Finding("warning", "blank-quantity", message, table.sheet.place(blank[0])))
    for number in bad[:_MOST_REPORTED]:
        message = (
            f"Row {number}, column '{column}': '{shortened(table.rows[number][column])}' is not a quantity. "
            "Write a whole number of 0 or more, in digits alone."
        )
        findings.append(Finding("error", "bad-quantity", message, table.sheet.place(number)))
    if rest := bad[_MOST_REPORTED:]:
        message = (
            f"'{column}' has no quantity in {rows_named(rest)} either. "
            'If it is the wrong column, name the right one with --quantity, or none with --quantity "".'
        )
        findings.append(Finding("error", "bad-quantity", message, table.sheet.place(rest[0])))
    return [1 if quantity is None else quantity for quantity in quantities.values()]


def _word(table: Table, header: str) -> str:
    """The header as it is known: a repeated 'Qty', renamed 'Qty 2', is still 'qty'."""
    original = re.sub(r" \d+$", "", header)
    return fold(original if table.column(original) else header)


def _candidates(table: Table) -> list[str]:
    certain = [header for header in table.headers if _word(table, header) in QUANTITY]
    return certain + [
        header
        for header in table.headers
        if _word(table, header) in LOOSE_QUANTITY
        or (fold(header) in NUMERIC_QUANTITY and _counts(table, header))
    ]


def _counts(table: Table, header: str) -> bool:
    """Whether most of the column's cells could be quantities."""
    cells = table.cells(header)
    return 2 * sum(parse_quantity(cell) is not None for cell in cells) > len(cells)


def _none_used(table: Table, named: str | None) -> str:
    if named == "":
        return "No column is used for quantities, so each row is one card."
    headers = listing([f"'{shortened(header, 30)}'" for header in table.headers])
    message = f"There is no quantity column among {headers}, so each row is one card."
    for header in table.headers:
        words = {fold(word) for word in re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", header))}
        hinted = (
            words.intersection(QUANTITY + LOOSE_QUANTITY + NUMERIC_QUANTITY) or fold(header) in QUANTITY_HINTS
        )
        if hinted and _counts(table, header):
            return f"{message} Is it '{header}'? {_how(header)}"
    return message


def _how(header: str) -> str:
    return f'Choose with --quantity "{header}", or quantity = "{header}" in a game file.'
