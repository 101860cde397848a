"""Cards that the list itself calls cut or unfinished. The word may be the game's, so they still print."""

import re
from collections.abc import Iterator

from printkit.core.cells import is_private
from printkit.core.findings import Finding, listing, shortened
from printkit.core.grouping import grouped
from printkit.core.model import Card, Game
from printkit.load.spreadsheets.header_words import (
    CUT,
    HELD_BACK,
    MAYBE_SWITCH,
    NAME,
    NO,
    NOT_TO_PRINT,
    STATUS,
    WORK_MARK,
    YES,
    answer_in,
    first_clause,
    fold,
)

_HELD_BACK = ("private", "confidential", "skip", "ignore", "hide", "draft", "wip")
_COMMENTED_OUT = re.compile(r"// ?\w|#(?=[A-Z][a-z]+(?: |$))")
_SETS = ("set", "expansion", "edition", "release", "wave", "pack", "deck", "tags")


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
            f"'{header}' marks cards as cut, unfinished or unreleased, but they are printed: {named}. "
            "To leave one out, give it quantity 0 or strike out its row. "
            f'If it is meant, add accept = ["cut-card {cards[0].id}"] to a game file.'
        )
        yield Finding("warning", "cut-card", message, cards[0].where, cards=tuple(c.id for c in cards))


def _says_cut(card: Card, header: str, cell: str) -> bool:
    if fold(header) in CUT + _HELD_BACK:
        return answer_in(cell) in YES
    if fold(header) in MAYBE_SWITCH:
        return answer_in(cell) in NO
    if is_private(cell) and first_clause(cell) in ("private", "confidential"):
        return True
    # A longer note may only mention another card that is unreleased.
    is_held_back = HELD_BACK.match(cell) or (HELD_BACK.search(cell) and len(cell.split()) < 4)
    if fold(header) in STATUS or is_private(cell):
        return bool(first_clause(cell) in CUT or NOT_TO_PRINT.search(cell) or is_held_back)
    if fold(header) in NAME:
        return bool(WORK_MARK.search(cell) or _COMMENTED_OUT.match(cell))
    return bool(NOT_TO_PRINT.fullmatch(cell) or (is_held_back and fold(header) in _SETS))
