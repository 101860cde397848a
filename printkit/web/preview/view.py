"""What the page is told: cards, sheets, rulebook pages and findings, as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import get_args

from printkit.core.findings import Finding, InputError, Severity
from printkit.core.model import Game, Piece
from printkit.kit.groups import boards, sheet_groups, with_papers
from printkit.kit.prepare import Prepared
from printkit.kit.write import title_of
from printkit.press.board.plan import plan_tiles
from printkit.press.options import Options
from printkit.press.sheets.plan import plan_sheets
from printkit.web.preview.background import Book
from printkit.web.preview.gallery import Gallery

Json = dict[str, object]


def deck_view(game: Game, prepared: Prepared, options: Options, gallery: Gallery) -> Json:
    """`editions` gives, for each, the names of its cards that this one lacks."""
    title, pieces = title_of(game, prepared.manifest), prepared.pieces or []
    here = {piece.card.id for piece in pieces}
    return {
        "title": title,
        "edition": prepared.manifest.edition,
        "editions": {
            name: [card.name for card in edition.cards if card.id not in here and card.quantity]
            for name, edition in game.editions.items()
        },
        "cards": [_card(piece, gallery) for piece in pieces],
        "sheets": dict(_sheets(game, pieces, title, options, gallery)),
        "hasRulebook": game.look.rulebook is not None,
    }


def rulebook_view(book: Book, gallery: Gallery) -> list[Json]:
    return [
        {"name": f"Page {page + 1}", "size": size, "front": gallery.page(book.pdf, page)}
        for page, size in enumerate(book.pages)
    ]


def findings_view(findings: Iterable[Finding], first: Sequence[Finding] = ()) -> list[Json]:
    """Those in `first`, and then the gravest."""
    order = get_args(Severity)
    rest = sorted(findings, key=lambda finding: order.index(finding.severity))
    return [finding.to_json() for finding in dict.fromkeys([*first, *rest])]


def _card(piece: Piece, gallery: Gallery) -> Json:
    return {
        "id": piece.card.id,
        "name": piece.card.title,
        "where": piece.card.where,
        "copies": piece.copies,
        "size": piece.front.size,
        "front": gallery.face(piece.front),
        "back": piece.back and gallery.face(piece.back),
    }


def _sheets(
    game: Game, pieces: Sequence[Piece], title: str, options: Options, gallery: Gallery
) -> Iterator[tuple[str, list[Json]]]:
    for paper in with_papers(options, game).papers:
        pages: list[Json] = []
        for file, groups in sheet_groups(game, pieces, paper, options).items():
            # The checks have said so already if a card does not fit this paper.
            with suppress(InputError):
                plan = plan_sheets(groups, paper, options)
                pages += (
                    {
                        "name": f"{file.capitalize()}, sheet {page.number}, {page.side}",
                        "size": paper.size,
                        "front": src,
                    }
                    for page, src in zip(plan.pages(), gallery.sheets(plan, title), strict=True)
                )
        with suppress(InputError):
            for tiling in plan_tiles(boards(game, pieces, paper, options), paper, options):
                names = ["key", *(f"tile {tile.name}" for tile in tiling.tiles() * tiling.copies)]
                pages += (
                    {"name": f"{tiling.name}, {name}", "size": tiling.page, "front": src}
                    for name, src in zip(names, gallery.tiles(tiling, options, title), strict=True)
                )
        yield paper.name.capitalize(), pages
