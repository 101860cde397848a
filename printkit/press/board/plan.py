"""How a piece that is larger than the paper divides into tiles."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from printkit.core.findings import column_letters, unusable
from printkit.core.model import Face, Piece
from printkit.core.shapes import Shape
from printkit.core.sizes import BLEED, Size
from printkit.press.geometry import SLACK, Area
from printkit.press.options import PRINTABLE_MARGIN, Options, Paper
from printkit.press.sheets.grid import best_grid

# Neighbours both show this much of the picture. The seam runs down the middle of it.
OVERLAP = 10.0
# Round a tile's picture, for its marks; and above it, for its label.
MARK_ROOM, LABEL_ROOM = 3.0, 4.0
MOST_SHEETS = 500


class Tile(NamedTuple):
    """In mm from the top left of the board's trim box. It shows `window`, and `part` is left in sight."""

    name: str
    row: int
    column: int
    window: Area
    part: Area


class Tiling(NamedTuple):
    """One side of one piece."""

    name: str
    face: Face
    copies: int
    paper: Paper
    page: Size
    columns: int
    rows: int

    @property
    def sheets(self) -> int:
        """With the key."""
        return self.columns * self.rows * self.copies + 1

    def tiles(self) -> list[Tile]:
        width, height = self.face.size
        return [
            Tile(f"{column_letters(row)}{column + 1}", row, column, Area(x, y, w, h), Area(x2, y2, w2, h2))
            for row, (y, h, y2, h2) in enumerate(_spans(height, self.rows))
            for column, (x, w, x2, w2) in enumerate(_spans(width, self.columns))
        ]


@lru_cache(maxsize=256)
def needs_tiles(size: Size, shape: Shape, paper: Paper, options: Options) -> bool:
    """A piece that only the chosen layout or a wide margin keeps off the page is no board."""
    plain = replace(options.single_sided(), full_bleed=False, margin=min(options.margin, PRINTABLE_MARGIN))
    return best_grid(size, paper.size, plain, shape) is None


def plan_tiles(pieces: list[Piece], paper: Paper, options: Options) -> list[Tiling]:
    """Tiles print single-sided, so a back is a board of its own, to glue behind the front."""
    tilings = []
    for piece in pieces:
        name = piece.card.title or piece.card.id
        sides = {name: piece.front, f"{name}, back": None if options.layout == "fronts" else piece.back}
        for label, face in sides.items():
            if face:
                pages = (paper.size, paper.size.turned())
                ways = [
                    Tiling(label, face, piece.copies, paper, page, *_counts(face, page, options))
                    for page in pages
                ]
                tilings.append(min(ways, key=lambda way: way.sheets))
        if sum(tiling.sheets for tiling in tilings) > MOST_SHEETS:
            message = (
                f"'{name}' is {piece.front.size}, and in tiles on {paper} such pieces take over "
                f"{MOST_SHEETS} sheets. Check its size, or use larger paper or a smaller --margin."
            )
            raise unusable("card-too-big", message, piece.card.where)
    return tilings


def _counts(face: Face, page: Size, options: Options) -> tuple[int, int]:
    edges = 2 * (options.margin + MARK_ROOM)
    columns, rows = (
        max(1, math.ceil((side + 2 * BLEED - OVERLAP) / max(1, room - edges - OVERLAP) - SLACK))
        for side, room in zip(face.size, (page.width, page.height - LABEL_ROOM), strict=True)
    )
    return columns, rows


def _spans(length: float, count: int) -> list[tuple[float, float, float, float]]:
    """Along one side: where each tile's window starts and its length, and the same for its part."""
    step = (length + 2 * BLEED - OVERLAP) / count
    starts = [number * step - BLEED for number in range(count)]
    seams = [0, *(start + OVERLAP / 2 for start in starts[1:]), length]
    return [(start, step + OVERLAP, seams[n], seams[n + 1] - seams[n]) for n, start in enumerate(starts)]
