"""A PDF for a local print shop: a page for each distinct face, with its trim and bleed declared."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pikepdf import Array, Pdf

from printkit.core.credits import NO_CREDITS, Credits
from printkit.core.decks import folder_names, split_decks
from printkit.core.model import Face, Piece
from printkit.core.sizes import BLEED, PT_PER_MM, Size
from printkit.press.exports.order import with_copies, write_quantities
from printkit.press.pdf.document import add_page, save
from printkit.press.pdf.forms import copy_faces, full_box
from printkit.press.pdf.large_pictures import LargePictures
from printkit.press.verify.exports import verify_pages


class PdfFile(NamedTuple):
    """Pieces of one size. `deck` is blank unless the game deals from several."""

    name: str
    deck: str
    pieces: list[Piece]

    @property
    def faces(self) -> list[Face]:
        """Each once, fronts before backs."""
        return list(
            dict.fromkeys([*(p.front for p in self.pieces), *(p.back for p in self.pieces if p.back)])
        )

    def row(self, piece: Piece, front: int, back: int | None) -> tuple[Piece, Mapping[str, object]]:
        deck = {"deck": self.deck} if self.deck else {}
        return piece, {"file": self.name, "front_page": front, "back_page": back, **deck}

    def rows(self) -> list[tuple[Piece, Mapping[str, object]]]:
        """For quantities.csv, where the pages are `faces`."""
        pages: dict[Face | None, int] = {face: number for number, face in enumerate(self.faces, 1)}
        return [self.row(piece, pages[piece.front], pages.get(piece.back)) for piece in self.pieces]


def pdf_files(pieces: Sequence[Piece]) -> list[PdfFile]:
    """A file for each size and each of several decks."""
    decks = split_decks(with_copies(pieces))
    stems = folder_names(decks)
    named = [(deck.name, piece) for deck in decks for piece in deck.pieces]
    files: dict[str, PdfFile] = {}
    for deck, piece in named if stems else [("", piece) for piece in with_copies(pieces)]:
        width, height = piece.front.size
        name = f"{stems.get(deck, 'cards')}-{round(width, 2):g}x{round(height, 2):g}mm.pdf"
        files.setdefault(name, PdfFile(name, (deck or "deck") if stems else "", [])).pieces.append(piece)
    return list(files.values())


def export_pdf(
    pieces: Sequence[Piece], folder: Path, title: str, credits: Credits = NO_CREDITS
) -> list[Path]:
    files = pdf_files(pieces)
    for file in files:
        _write_faces(file.faces, folder / file.name, title, credits)
    quantities = write_quantities([row for file in files for row in file.rows()], folder)
    verify_pages(folder, pieces)
    return [*(folder / file.name for file in files), quantities]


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
