"""Rows that count as cards, but may only be notes and sums below and beside them."""

from collections.abc import Mapping

from printkit.core.findings import shortened
from printkit.load.spreadsheets.header_words import NUMBER
from printkit.load.spreadsheets.sheet import rows_named
from printkit.load.spreadsheets.table import CardTable

_TICK_BOX = ("TRUE", "FALSE")


def report_leftovers(table: CardTable, quantity: str | None, quantities: Mapping[int, int]) -> None:
    """Ids and tick boxes filled down past the last card, sums beside the list, and remarks."""
    printed = {number: cells for number, cells in table.rows.items() if quantities[number]}
    odd = [number for number, cells in printed.items() if _is_leftover(table, quantity, cells)]
    # When even the first row is like that, the deck is one of numbers.
    if odd and odd[0] != next(iter(printed)):
        example = shortened(", ".join(printed[odd[0]].values()), 40)
        message = (
            f"There is little of a card in {rows_named(odd)} ('{example}'), but a row counts as one. "
            "Delete what is not a card, or give it quantity 0."
        )
        table.sheet.report(odd[0], "warning", "doubtful-row", message)


def _is_leftover(table: CardTable, quantity: str | None, cells: Mapping[str, str]) -> bool:
    texts = [text for header, text in cells.items() if header != quantity and table.as_typed(header)]
    if len(cells) == 1 < len(table.headers) and texts and texts[0].startswith(("# ", "//")):
        return True
    # A row with a quantity and one more cell of any sort was meant.
    if quantity in cells and texts:
        return False
    return all(text in _TICK_BOX or NUMBER.fullmatch(text) for text in texts)
