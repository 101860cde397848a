"""What each row is called: a name for people, and an id that no other row has."""

from collections.abc import Collection, Sequence

from printkit.core.cells import names_its_card
from printkit.core.findings import Finding, listing, shortened
from printkit.core.grouping import grouped
from printkit.core.model import slug
from printkit.load.spreadsheets import Row
from printkit.load.spreadsheets.header_words import LETTER, name_column
from printkit.load.spreadsheets.naming import may_name


def name_of(row: Row) -> str:
    """The cell of the name column, or else the one that its sheet marked, or the first with words."""
    column = name_column(tuple(row.cells))
    if column and row.cells[column] and (column.casefold() != "nombre" or LETTER.search(row.cells[column])):
        return " ".join(row.cells[column].split())
    wordy = (cell for header, cell in row.cells.items() if may_name(header, cell))
    return shortened(next(filter(names_its_card, row.cells.values()), "") or next(wordy, ""))


def unique_ids(
    rows: Sequence[Row], quantity_column: str | None, findings: list[Finding], in_use: Collection[str] = ()
) -> list[str]:
    """`in_use` holds other rows' ids, in lower case."""
    wanted = [row.cell("id") or slug(name_of(row) or _first_cell(row, quantity_column)) for row in rows]
    by_id = grouped(range(len(rows)), lambda position: wanted[position].casefold())
    ids, taken = list(wanted), {*by_id, *in_use}
    clashes = []
    for folded in sorted(
        folded for folded, positions in by_id.items() if len(positions) > 1 or folded in in_use
    ):
        # Numbered by content and not by position, so that sorting the list changes no id.
        positions = sorted(by_id[folded], key=lambda n: _precedence(rows[n], quantity_column))
        numbered, number = positions if folded in in_use else positions[1:], 1
        for position in numbered:
            while f"{folded}-{(number := number + 1)}" in taken:
                pass
            taken.add(f"{folded}-{number}")
            ids[position] = f"{wanted[position]}-{number}"
        if rows[numbered[0]].cell("id"):
            clashes.append(by_id[folded])
    if clashes:
        shared = listing([f"'{wanted[positions[0]]}'" for positions in clashes])
        message = f"Several rows have the id {shared}, so they were numbered apart. Give each its own id."
        findings.append(Finding("warning", "duplicate-id", message, rows[clashes[0][:2][-1]].where))
    return ids


def _first_cell(row: Row, quantity_column: str | None) -> str:
    return next((cell for header, cell in row.cells.items() if cell and header != quantity_column), "")


def _precedence(row: Row, quantity_column: str | None) -> tuple[bool, list[str], int]:
    cells = [cell for header, cell in row.cells.items() if header != quantity_column]
    return not row.cell("id"), cells, row.quantity
