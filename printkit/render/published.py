"""The one rule for what of a card may reach other people: the guide and every export go through it.

A card keeps the cells that are printed on it, its name, and the columns that say what it is. All else
stays on the designer's computer.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from printkit.core.cells import is_private
from printkit.core.model import Card, Game, Piece, slug
from printkit.load.rows.card_ids import name_of
from printkit.load.spreadsheets import Row
from printkit.load.spreadsheets.header_words import name_column
from printkit.render.cards.printed_cells import printed_cells

_IDENTITY = ("id", "kind", "pile", "deck", "edition")


def published(pieces: Sequence[Piece]) -> list[Piece]:
    """Return the pieces with every other cell blank, and no name or id that was made from one."""
    cards = {piece.card.id: piece.card for piece in pieces}
    # A suit that is drawn as a picture is no secret in the "2 of clubs".
    named = [replace(p, text=f"{p.text} {p.card.title}") if _name_header(p.card) else p for p in pieces]
    printed = printed_cells(named)
    public = {card.id: _public_card(card, printed[card.id], n) for n, card in enumerate(cards.values(), 1)}
    return [replace(piece, card=public[piece.card.id]) for piece in pieces]


def with_published_names(game: Game, pieces_of: Callable[[str], Sequence[Piece]]) -> Game:
    """Return the game for a rulebook to print: a card that is named after an unprinted cell is retitled.

    `pieces_of` draws an edition, which is needed only if some of its cards have no name of their own.
    """
    editions = dict(game.editions)
    for edition, manifest in game.editions.items():
        if not all(_name_header(card) for card in manifest.cards if card.quantity):
            pieces = pieces_of(edition)
            titles = {a.card.id: b.card.title for a, b in zip(pieces, published(pieces), strict=True)}
            cards = (replace(card, printed_name=titles.get(card.id, "")) for card in manifest.cards)
            editions[edition] = replace(manifest, cards=tuple(cards))
    return replace(game, editions=editions)


def _public_card(card: Card, printed: Mapping[str, str], number: int) -> Card:
    named_by = _name_header(card)
    identity = {h: cell for h, cell in card.fields.items() if h.casefold() in _IDENTITY}
    own = {h: cell for h, cell in identity.items() if not is_private(cell)}
    own |= {named_by: card.fields[named_by]} if named_by else {}
    # Of a translated cell, it is the translation that is printed.
    shown = {h: cell for h, cell in printed.items() if h not in own}
    cells = dict.fromkeys(card.fields, "") | shown | own
    public = replace(card, fields=cells, printed={h: text for h, text in card.printed.items() if h in own})
    name = name_of(Row(cells, 0, ""))
    is_named = named_by or name == (card.printed_name or name_of(Row(card.fields, 0, "")))
    if is_named and all(cells[header] == cell for header, cell in identity.items()):
        return public
    if not is_named:
        public = replace(public, name=name or f"#{number}", printed_name="")
    own_id = card.id if public.cell("id") else f"{slug(public.name)}-{number}"
    return replace(public, id=own_id, kind=public.cell("kind") or own_id)


def _name_header(card: Card) -> str | None:
    header = name_column(tuple(card.fields))
    return header if header and card.fields[header] and not is_private(card.fields[header]) else None
