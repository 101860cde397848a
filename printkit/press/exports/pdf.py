"""A PDF for a local print shop: a page for each distinct face, with its trim and bleed declared."""

from collections.abc import Sequence
from pathlib import Path

from pikepdf import Array, Pdf

from printkit.core.model import Face, Piece
from printkit.core.sizes import BLEED, PT_PER_MM, Size
from printkit.press.exports.order import with_copies, write_quantities
from printkit.press.pdf.document import add_page, save
from printkit.press.pdf.forms import copy_faces, full_box


def export_pdf(pieces: Sequence[Piece], folder: Path, title: str) -> list[Path]:
    """A file for each size of card, its fronts before its backs, and quantities.csv with their pages."""
    pieces = with_copies(pieces)
    by_name: dict[str, list[Piece]] = {}
    for piece in pieces:
        width, height = piece.front.size
        by_name.setdefault(f"cards-{round(width, 2):g}x{round(height, 2):g}mm.pdf", []).append(piece)
    rows = []
    for name, alike in by_name.items():
        faces = dict.fromkeys([*(piece.front for piece in alike), *(p.back for p in alike if p.back)])
        _write_faces(list(faces), folder / name, title)
        pages: dict[Face | None, int] = {face: number for number, face in enumerate(faces, 1)}
        rows += [
            (p, {"file": name, "front_page": pages[p.front], "back_page": pages.get(p.back)}) for p in alike
        ]
    return [*(folder / name for name in by_name), write_quantities(rows, folder)]


def _write_faces(faces: Sequence[Face], path: Path, title: str) -> None:
    with Pdf.new() as pdf:
        forms = copy_faces(faces, pdf)
        for face in faces:
            with_bleed = Size(*(side + 2 * BLEED for side in face.size))
            page = add_page(pdf, with_bleed, "/Face Do", {"Face": forms[face]})
            page.BleedBox = Array(full_box(face.size))
            trim = (BLEED, BLEED, BLEED + face.size.width, BLEED + face.size.height)
            page.TrimBox = Array([round(edge * PT_PER_MM, 4) for edge in trim])
        save(pdf, path, title)
