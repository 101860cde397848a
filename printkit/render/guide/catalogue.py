"""The guide's list of cards: what each looks like, how many there are and what it does."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from printkit.core.decks import split_decks
from printkit.core.grouping import grouped
from printkit.core.language import Language
from printkit.core.model import Card, Face, Game, Piece
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.render.guide.filters import filter_column, group_of, label_of
from printkit.render.guide.pictures import GuidePictures, PictureRef

_OWN_COLUMNS = {"id", "kind", "pile", "edition"}
_COLOUR_CODE = re.compile(r"#[0-9a-fA-F]{3,8}")
_MOST_DECKS_LISTED = 4
_PILE_NAMES = {"supply": "Supply", "aids": "Player aid", "tokens": "Not in the deck"}


class Figure(NamedTuple):
    """`share` is its size against the game's usual card, at most 1. The cells in `words` are searched."""

    picture: PictureRef
    alt: str
    caption: str
    share: float
    card: Card
    words: str


class CatalogueEntry(NamedTuple):
    """One row, or the rows of a kind that all do the same."""

    title: str
    copies: int
    about: Markup
    figures: list[Figure]
    place: str
    group: int


class Catalogue(NamedTuple):
    """`groups` holds the label and the number of cards for each `CatalogueEntry.group`."""

    entries: list[CatalogueEntry]
    groups: list[tuple[str, int]]
    decks: str


def cells_for_players(card: Card, game: Game) -> Iterator[tuple[str, str]]:
    """The cells that say something to a player, with their headers."""
    for header, cell in card.printed_cells().items():
        technical = cell.lower().endswith(PICTURE_SUFFIXES) or _COLOUR_CODE.fullmatch(cell)
        known = header.casefold() in _OWN_COLUMNS or header == game.quantity_column or cell == card.title
        if cell and not technical and not known:
            yield game.language.say(header), cell


def list_cards(
    game: Game, pieces: Sequence[Piece], about: Mapping[str, Markup], pictures: GuidePictures
) -> Catalogue:
    """`pieces` has one for each row, and `about` says what each does, by id."""
    cards, language = [piece.card for piece in pieces], game.language
    column = filter_column(cards)
    groups = grouped(cards, lambda card: group_of(card, column))
    alike = grouped(pieces, lambda p: (p.card.kind, p.card.pile, group_of(p.card, column), about[p.card.id]))
    numbers, backs = {group: n for n, group in enumerate(groups)}, Counter(piece.back for piece in pieces)
    own_backs = {back for back, rows in backs.items() if back and rows == 1 and len(pieces) > 1}
    entries = [
        CatalogueEntry(
            title=label_of([piece.card for piece in rows], "kind", language)
            if len(rows) > 1
            else rows[0].card.title,
            copies=sum(piece.card.quantity for piece in rows),
            about=Markup(text),
            figures=[
                Figure(
                    pictures.add_face(face),
                    alt,
                    caption,
                    min(1, max(face.size) / max(game.look.size)),
                    card,
                    " ".join([kind, group, *_short_cells(card, game)]),
                )
                for card, face, alt, caption in _sides(rows, own_backs, language)
            ],
            place=language.say(_PILE_NAMES.get(pile, "")),
            group=numbers[group],
        )
        for (kind, pile, group, text), rows in alike.items()
    ]
    labels = (
        [(label_of(g, column, language), sum(c.quantity for c in g)) for g in groups.values()]
        if column
        else []
    )
    return Catalogue(entries, labels, _decks_in_words(pieces, language))


def _decks_in_words(pieces: Sequence[Piece], language: Language) -> str:
    decks = split_decks([replace(piece, copies=piece.card.quantity) for piece in pieces])
    sizes = [sum(piece.copies for piece in deck.pieces) for deck in decks if deck.is_dealt]
    if len(sizes) < 2:
        return language.count(sizes[0], "A deck of {n} card", "A deck of {n} cards") if sizes else ""
    if len(sizes) > _MOST_DECKS_LISTED:
        return language.say(
            "{cards} cards in {decks} decks", cards=language.number(sum(sizes)), decks=len(sizes)
        )
    return language.say("Decks of {sizes} cards", sizes=language.listing(map(language.number, sizes)))


def _sides(
    rows: Sequence[Piece], own_backs: set[Face], language: Language
) -> Iterator[tuple[Card, Face, str, str]]:
    """Each with its alt text and caption. A back is shown if no other card has it."""
    for piece in rows:
        name = piece.card.title
        yield piece.card, piece.front, name, f"{name} ×\u00a0{piece.card.quantity:,}" if len(rows) > 1 else ""
        if piece.back and piece.back in own_backs:
            yield (
                piece.card,
                piece.back,
                language.say("The back of {name}", name=name),
                language.say("Its back") if len(rows) > 1 else "",
            )


def _short_cells(card: Card, game: Game) -> list[str]:
    """Return the one-word cells, which a search ranks next after the name."""
    return [cell for _, cell in cells_for_players(card, game) if " " not in cell]
