"""A PDF for a local print shop: a page for each distinct face, with its trim and bleed declared."""

from collections.abc import Sequence
from pathlib import Path

from pikepdf import Array, Pdf

from printkit.core.credits import NO_CREDITS, Credits
from printkit.core.model import Face, Piece
from printkit.core.sizes import BLEED, PT_PER_MM, Size
from printkit.press.exports.decks import folder_names, split_decks
from printkit.press.exports.order import with_copies, write_quantities
from printkit.press.pdf.document import add_page, save
from printkit.press.pdf.forms import copy_faces, full_box
from printkit.press.pdf.large_pictures import LargePictures
from printkit.press.verify.exports import verify_pages


def export_pdf(
    pieces: Sequence[Piece], folder: Path, title: str, credits: Credits = NO_CREDITS
) -> list[Path]:
    """A file for each size and each of several decks, fronts before backs; and quantities.csv."""
    decks = split_decks(pieces)
    stems = folder_names(decks)
    named = [(deck.name, piece) for deck in decks for piece in deck.pieces]
    by_name: dict[tuple[str, str], list[Piece]] = {}
    for deck, piece in named if stems else [("", piece) for piece in with_copies(pieces)]:
        width, height = piece.front.size
        name = f"{stems.get(deck, 'cards')}-{round(width, 2):g}x{round(height, 2):g}mm.pdf"
        by_name.setdefault((name, deck), []).append(piece)
    rows = []
    for (name, deck), alike in by_name.items():
        faces = dict.fromkeys([*(piece.front for piece in alike), *(p.back for p in alike if p.back)])
        _write_faces(list(faces), folder / name, title, credits)
        pages: dict[Face | None, int] = {face: number for number, face in enumerate(faces, 1)}
        last = {"deck": deck or "deck"} if stems else {}
        rows += [
            (p, {"file": name, "front_page": pages[p.front], "back_page": pages.get(p.back), **last})
            for p in alike
        ]
    paths = [*(folder / name for name, _ in by_name), write_quantities(rows, folder)]
    verify_pages(folder, pieces)
    return paths


def _write_faces(faces: Sequence[Face], path: Path, title: str, credits: Credits) -> None:
    with Pdf.new() as pdf:
        forms = copy_faces(faces, pdf, large := LargePictures())
        for face in faces:
            with_bleed = Size(*(side + 2 * BLEED for side in face.size))
            page = add_page(pdf, with_bleed, "/Face Do", {"Face": forms[face]})
            page.BleedBox = Array(full_box(face.size))
            trim = (BLEED, BLEED, BLEED + face.size.width, BLEED + face.size.height)
            page.TrimBox = Array([round(edge * PT_PER_MM, 4) for edge in trim])
        save(pdf, path, title, large=large, credits=credits)
