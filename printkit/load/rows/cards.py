"""A card list's rows as cards."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from printkit.core.cells import is_private
from printkit.core.findings import Finding
from printkit.core.model import Card
from printkit.load.rows.card_ids import name_of
from printkit.load.spreadsheets import Row
from printkit.load.spreadsheets.sheet import rows_named

# A blank cell keeps what the base has, so a variant writes this to clear one.
NONE = "(none)"


def make_card(card_id: str, cells: Mapping[str, str], quantity: int, where: str) -> Card:
    row = Row(cells, quantity, where)
    return Card(
        id=card_id,
        kind=row.cell("kind") or card_id,
        pile=" ".join(row.cell("pile").lower().split()) or "deck",
        quantity=quantity,
        fields=cells,
        name=name_of(row._replace(cells={h: c for h, c in cells.items() if not is_private(c)})) or card_id,
        where=where,
    )


def name_from_kind(kind: str) -> str:
    return kind.replace("-", " ").capitalize()


def report_blank_quantities(rows: Iterable[Row], column: str | None, findings: list[Finding]) -> None:
    blank = (row.where.rpartition(":") for row in rows if column and not row.has_quantity)
    for sheet, places in groupby(blank, key=lambda place: place[0]):
        numbers = [int(number) for _, _, number in places]
        message = (
            f"'{column}' is blank in {rows_named(numbers)}, which is taken as 1. Write 0 to leave a row out."
        )
        findings.append(Finding("warning", "blank-quantity", message, f"{sheet}:{numbers[0]}"))


def shares(total: int, rows: int) -> list[int]:
    """As even as can be; the first rows get what is left over."""
    return [total // rows + (position < total % rows) for position in range(rows)]
