"""A card as templates see it."""

import re

from printkit.core.cells import is_private
from printkit.core.findings import suggest
from printkit.core.language import Language
from printkit.core.model import Card, Game, Manifest
from printkit.render.templating.cell import TranslatedCell, untranslated
from printkit.render.templating.formatted_cell import as_cell
from printkit.render.templating.numerals import Column, column_of

_DICTIONARY_METHODS = {
    "get": 'For a column that may be absent, write card.cost | default("")',
    **dict.fromkeys(("items", "keys", "values"), "For every cell, write for header, cell in card | cells"),
}
_WRITES_POINTS = re.compile(r"\.(xls[xm]?|json|ya?ml)\b", re.IGNORECASE)


def _folded(header: str) -> str:
    return re.sub(r"[\s_-]+", " ", header.strip().casefold())


class CardView:
    """Cells by header, in any letter case. It has no public attribute, so a column may have any name."""

    def __init__(self, card: Card) -> None:
        self._card = card
        self._read: set[str] = set()

    def __contains__(self, header: object) -> bool:
        return find_cell(self, str(header)) is not None

    def __str__(self) -> str:
        return title_of(self)


def card_of(view: CardView) -> Card:
    return view._card


def title_of(view: CardView) -> str:
    card = card_of(view)
    view._read.update(h for h, cell in card.fields.items() if " ".join(cell.split())[:40] == card.name[:40])
    return card.title


def columns_read(view: CardView) -> set[str]:
    """Return the headers of the cells that templates have asked this view for."""
    return view._read


def find_cell(view: CardView, header: str) -> str | None:
    card = card_of(view)
    if header in card.fields:
        view._read.add(header)
        cell = _printed(card, header)
        return cell if len(cell) else _implied(card).get(header, "")
    wanted = _folded(header)
    for name in card.fields:
        if _folded(name) == wanted:
            view._read.add(name)
            return _printed(card, name)
    return _implied(card).get(wanted)


def column_in(game: Game, manifest: Manifest, header: str) -> Column:
    cells = (str(untranslated(find_cell(CardView(card), header)) or "") for card in manifest.cards)
    may_have_points = any(_WRITES_POINTS.search(card.where) for card in manifest.cards)
    return column_of(header, cells, Language(game.base_language).decimal_mark, may_have_points)


def _printed(card: Card, header: str) -> str:
    cell = card.fields[header]
    return TranslatedCell(card.printed[header], cell) if header in card.printed else as_cell(cell)


def no_such_column(view: CardView, header: str) -> str:
    if header in _DICTIONARY_METHODS:
        return f"the card list has no column '{header}'. {_DICTIONARY_METHODS[header]}"
    printable = [name for name, cell in card_of(view).fields.items() if not is_private(cell)]
    return f"the card list has no column '{header}'. {suggest(header, printable)}"


def _implied(card: Card) -> dict[str, str]:
    return {"id": card.id, "kind": card.kind, "pile": card.pile, "quantity": str(card.quantity)}
