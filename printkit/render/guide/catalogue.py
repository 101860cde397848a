"""The guide's list of cards: what each looks like, how many there are and what it does."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from printkit.core.model import Card, Face, Game, Piece
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.render.guide.filters import filter_column, group_of, label_of
from printkit.render.guide.pictures import GuidePictures, PictureRef

_BOOKKEEPING = {"id", "kind", "pile", "edition"}
_COLOUR_CODE = re.compile(r"#[0-9a-fA-F]{3,8}")
_PILE_NAMES = {"supply": "Supply", "aids": "Player aid", "tokens": "Not in the deck"}


class Figure(NamedTuple):
    """`share` is its size against the game's usual card, at most 1."""

    picture: PictureRef
    alt: str
    caption: str
    share: float


class CatalogueEntry(NamedTuple):
    """One row, or the rows of a kind that all do the same. `words` are searched, besides what is shown."""

    title: str
    copies: int
    about: Markup
    figures: list[Figure]
    place: str
    group: int
    words: str


class Catalogue(NamedTuple):
    """`groups` holds the label and the number of cards for each `CatalogueEntry.group`."""

    entries: list[CatalogueEntry]
    groups: list[tuple[str, int]]


def telling_cells(card: Card, game: Game) -> Iterator[tuple[str, str]]:
    """The cells that say something to a player, with their headers."""
    for header, cell in card.fields.items():
        technical = cell.lower().endswith(PICTURE_SUFFIXES) or _COLOUR_CODE.fullmatch(cell)
        known = header.casefold() in _BOOKKEEPING or header == game.quantity_column or cell == card.name
        if cell and not technical and not known:
            yield header, cell


def list_cards(
    game: Game, pieces: Sequence[Piece], about: Mapping[str, Markup], pictures: GuidePictures
) -> Catalogue:
    """`pieces` has one for each row, and `about` says what each does, by id."""
    column = filter_column([piece.card for piece in pieces])
    groups: dict[str, list[Card]] = {}
    alike: dict[tuple[str, ...], list[Piece]] = {}
    for piece in pieces:
        card, group = piece.card, group_of(piece.card, column)
        groups.setdefault(group, []).append(card)
        alike.setdefault((card.kind, card.pile, group, about[card.id]), []).append(piece)
    numbers, backs = {group: n for n, group in enumerate(groups)}, Counter(piece.back for piece in pieces)
    own_backs = {back for back, rows in backs.items() if back and rows == 1 and len(pieces) > 1}
    entries = [
        CatalogueEntry(
            title=label_of([piece.card for piece in rows], "kind") if len(rows) > 1 else rows[0].card.name,
            copies=sum(piece.card.quantity for piece in rows),
            about=Markup(text),
            figures=[
                Figure(pictures.add_face(face), alt, caption, min(1, max(face.size) / max(game.look.size)))
                for face, alt, caption in _sides(rows, own_backs)
            ],
            place=_PILE_NAMES.get(pile, ""),
            group=numbers[group],
            words=" ".join([kind, group, *_unshown_cells(rows, game)]),
        )
        for (kind, pile, group, text), rows in alike.items()
    ]
    if column is None:
        return Catalogue(entries, [])
    return Catalogue(entries, [(label_of(g, column), sum(c.quantity for c in g)) for g in groups.values()])


def _sides(rows: Sequence[Piece], own_backs: set[Face]) -> Iterator[tuple[Face, str, str]]:
    """Each with its alt text and caption. A back is shown if no other card has it."""
    for piece in rows:
        name = piece.card.name
        yield piece.front, name, f"{name} ×\u00a0{piece.card.quantity:,}" if len(rows) > 1 else ""
        if piece.back and piece.back in own_backs:
            yield piece.back, f"The back of {name}", "Its back" if len(rows) > 1 else ""


def _unshown_cells(rows: Sequence[Piece], game: Game) -> list[str]:
    """Short ones only: a description may stand in for a column of the designer's notes."""
    if not game.look.description:
        return []
    return [cell for piece in rows for _, cell in telling_cells(piece.card, game) if " " not in cell]
