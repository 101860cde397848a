"""Rows that add up the cards, and are not cards."""

import re
from collections import Counter
from itertools import pairwise

from printkit.core.cells import is_private
from printkit.core.findings import shortened
from printkit.load.spreadsheets.header_words import BUDGETING, NUMBER, STATISTICS, TOTAL, fold, words_of
from printkit.load.spreadsheets.quantity import parse_quantity
from printkit.load.spreadsheets.sheet import rows_named
from printkit.load.spreadsheets.table import CardTable

_AMOUNT = re.compile(rf"[$€£¥]? ?{NUMBER.pattern} ?(?:[$€£¥%]|zł|Kč|kr)?")
_COSTING = re.compile(
    r"(?:cost|price) per (?:deck|copy|unit|game)\b|(?:print|printing|unit) cost\b", re.IGNORECASE
)


def without_totals(table: CardTable, quantity: str | None) -> CardTable:
    """A row is dropped only if it both looks like a total and adds up."""
    overall: Counter[str] = Counter()
    section: Counter[str] = Counter()
    cards: dict[int, dict[str, str]] = {}
    totals, doubtful, wordy_cards = [], [], 0
    last, headings = max(table.rows), _headings_with_sums(table, quantity)
    for number, cells in table.rows.items():
        figures = {h: n for h in cells if (n := parse_quantity(table.figure(number, h))) is not None}
        words = [
            text
            for header, text in cells.items()
            if header not in figures and not _AMOUNT.fullmatch(text) and not is_private(text)
        ]
        labelled = len(words) == 1 and fold(words[0]) in TOTAL
        # "Spells total" or "Deck size" is surely no card if it is the sum of several rows.
        is_sum = len(cards) > 1 and any(
            h == quantity and n in (overall[h], section[h]) for h, n in figures.items()
        )
        if (
            is_sum
            and len(words) in (1, 2)
            and fold("".join(words[1:])) in ("", "cards")
            and _names_a_sum(words[0], is_apart=number == last or number - 1 not in table.rows)
        ):
            labelled = True
            # "Total Eclipse" may have as many copies as the cards above it by chance.
            first, *rest = map(fold, words[0].split())
            if first in TOTAL and {*rest} - {"cards", "deck", "copies", "count"} and number + 1 in table.rows:
                message = (
                    f"'{words[0]}' is the sum of the rows above, so it is left out as their total. "
                    "If it is a card, move it to the top of the list. If not, call it 'Total'."
                )
                table.sheet.report(number, "warning", "totals-row", message)
        bare = not words and number == last and wordy_cards == len(cards) > 1
        if number in headings:
            totals.append(number)
            continue
        if cards and (labelled or bare):
            judged = [quantity] if quantity in figures else list(figures)
            # The sheet's own sum still counts the rows that are struck out.
            if (labelled and number == last and table.sheet.struck) or any(
                figures[h] in (overall[h], section[h], len(cards) if labelled else -1) for h in judged if h
            ):
                totals.append(number)
                section.clear()
                continue
            if labelled or quantity in figures:
                doubtful.append(number)
        cards[number] = cells
        wordy_cards += bool(words)
        for header, figure in figures.items():
            overall[header] += figure
            section[header] += figure
    if end := (totals[-1] if totals and totals[-1] not in headings else _gap_above_costs(cards)):
        cards = _without_footer(table, quantity, cards, end)
    if totals:
        message = f"Left out as a total of other rows: {rows_named(totals)}."
        table.sheet.report(totals[0], "note", "totals-row", message)
    if doubtful:
        message = (
            f"What looks like a total in {rows_named(doubtful)} is not the sum of the rows above, "
            "so it is taken for a card. If it is not one, delete it."
        )
        table.sheet.report(doubtful[0], "warning", "totals-row", message)
    return table._replace(rows=cards)


def _gap_above_costs(cards: dict[int, dict[str, str]]) -> int:
    """Return the last blank row, if a row below it says what the game costs to make."""
    gap = max((number - 1 for number in [*cards][1:] if number - 1 not in cards), default=0)
    labels = (cell for number in cards if number > gap for cell in cards[number].values())
    return gap if gap and any(map(_COSTING.match, labels)) else 0


def _without_footer(
    table: CardTable, quantity: str | None, cards: dict[int, dict[str, str]], total: int
) -> dict[int, dict[str, str]]:
    """Below the last total come costs and remarks, which lack the quantity or other cells of every card."""
    above = [number for number in cards if number < total]
    below = [number for number in cards if number > total]
    usual = set(table.headers).intersection(*(cards[number] for number in above))
    footer = [n for n in below if quantity and quantity in usual and not table.figure(n, quantity)]
    # Cards that follow show that the total closed only a section.
    if any(usual <= cards[number].keys() for number in below):
        return cards
    if footer:
        message = (
            f"Left out, being below the list with no quantity: {rows_named(footer)} "
            f"('{shortened(', '.join(cards[footer[0]].values()), 40)}'). If it is a card, give it a quantity."
        )
        table.sheet.report(footer[0], "warning", "remark-rows", message)
    bare = [number for number in below if number not in footer and len(cards[number]) == 2]
    if sums := [n for n in bare if words_of(" ".join(cards[n].values())).intersection(BUDGETING)]:
        table.sheet.report(
            sums[0], "note", "totals-row", f"Left out as sums below the total: {rows_named(sums)}."
        )
        footer += sums
    if doubtful := [number for number in bare if number not in sums]:
        message = (
            f"There is little of a card in {rows_named(doubtful)}, below the list, but a row counts as one. "
            "Delete what is not a card. Move a card up to the others."
        )
        table.sheet.report(doubtful[0], "warning", "doubtful-row", message)
    return {number: cells for number, cells in cards.items() if number not in footer}


def _names_a_sum(label: str, is_apart: bool) -> bool:
    return bool(
        words_of(label).intersection(
            (*STATISTICS, "deck", "all", "cards", "overall", "altogether") if is_apart else TOTAL
        )
    )


def _headings_with_sums(table: CardTable, quantity: str | None) -> list[int]:
    """Return the rows like "SPELLS, 5", if each lacks the cards' other cells and adds up those below it."""
    counts = {n: parse_quantity(table.figure(n, quantity)) or 0 for n in table.rows} if quantity else {}
    bare = [number for number in counts if len(table.rows[number]) == 2 and quantity in table.rows[number]]
    if len(bare) < 2 or bare[0] != min(counts):
        return []
    for start, stop in pairwise([*bare, max(counts) + 1]):
        below = [counts[number] for number in range(start + 1, stop) if number in counts]
        if not below or sum(below) != counts[start]:
            return []
    return bare
