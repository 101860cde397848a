"""Cards that the list itself calls cut or unfinished. The word may be the game's, so they still print."""

from collections.abc import Iterator

from printkit.core.cells import is_private
from printkit.core.findings import Finding, listing, shortened
from printkit.core.grouping import grouped
from printkit.core.model import Card, Game
from printkit.load.spreadsheets.header_words import (
    CUT,
    NAME,
    NOT_TO_PRINT,
    STATUS,
    WORK_MARK,
    YES,
    answer_in,
    first_clause,
    fold,
)


def cut_cards(game: Game) -> Iterator[Finding]:
    if game.accepts("cut-card"):
        return
    printed = {card.id: card for each in game.editions.values() for card in each.cards if card.quantity}
    # A picture folder reports its own files.
    marked = [
        (card, header)
        for card in printed.values()
        if not card.where.endswith(card.cell("front") or "\0")
        for header, cell in card.fields.items()
        if cell and _says_cut(card, header, cell) and not game.accepts("cut-card", card.id)
    ]
    for header, found in grouped(marked, lambda pair: pair[1]).items():
        cards = [card for card, _ in found]
        named = listing([f"'{card.label}' ('{shortened(card.fields[header], 30)}')" for card in cards])
        message = (
            f"'{header}' marks cards as cut or unfinished, but they are printed: {named}. "
            "To leave one out, give it quantity 0 or strike out its row. "
            f'If it is meant, add accept = ["cut-card {cards[0].id}"] to a game file.'
        )
        yield Finding("warning", "cut-card", message, cards[0].where, cards=tuple(c.id for c in cards))


def _says_cut(card: Card, header: str, cell: str) -> bool:
    if fold(header) in CUT:
        return answer_in(cell) in YES
    if fold(header) in STATUS or is_private(cell):
        return first_clause(cell) in CUT or bool(NOT_TO_PRINT.search(cell))
    is_name = fold(header) in NAME
    return bool((is_name and WORK_MARK.search(cell)) or NOT_TO_PRINT.fullmatch(cell))
