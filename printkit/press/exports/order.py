"""What an export holds, and the list that tells a shop how many of each to print."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from printkit.core.model import Piece
from printkit.press.options import nothing_to_print

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def with_copies(pieces: Iterable[Piece]) -> list[Piece]:
    wanted = [piece for piece in pieces if piece.copies]
    if not wanted:
        raise nothing_to_print()
    return wanted


def write_quantities(rows: Sequence[tuple[Piece, Mapping[str, object]]], folder: Path) -> Path:
    """A row for each piece, which ends with the columns that say where its faces are."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["id", "name", "quantity", "pile", "width_mm", "height_mm", *rows[0][1]])
    for piece, where in rows:
        cells = (_as_text(cell) if isinstance(cell, str) else cell for cell in where.values())
        card, size = piece.card, (f"{round(side, 2):g}" for side in piece.front.size)
        writer.writerow([_as_text(card.id), _as_text(card.name), piece.copies, card.pile, *size, *cells])
    path, text = folder / "quantities.csv", table.getvalue()
    # Excel takes a file for UTF-8 only if it starts with the mark.
    path.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig"))
    return path


def _as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    line = " ".join(cell.split())
    return f"'{line}" if line.startswith(_FORMULA_STARTS) else line
