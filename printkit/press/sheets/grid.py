"""The grid that fits most pieces of one size and shape on a page."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from printkit.core.shapes import Shape, grown_size
from printkit.core.sizes import BLEED, Size
from printkit.press.geometry import SLACK, Area, Spot
from printkit.press.options import Options, turns_like_a_book
from printkit.press.sheets import registration

# From the fold to the nearest cut, where the page has room; never less than the bleed.
FOLD_GAP = 6.0
# Circles and hexagons share no cut, so each keeps this much bleed.
SHAPE_BLEED = 2.0
# Above and below them, so that the label has room.
_LABEL_ROOM = 3.0
# The shortest cut mark that a ruler can be laid against.
SHORTEST_MARK = 1.2
# From one row to the next when each lies in the hollows of the last, as a share of the height.
_NESTED_STEP = {"circle": math.sqrt(3) / 2, "hexagon": 0.75}


class Grid(NamedTuple):
    """The fronts' cells. Backs mirror them across the page's middle, `sideways` or top to bottom."""

    cells: tuple[Area, ...]
    columns: int
    gap: float
    turn: int
    sideways: bool
    shape: Shape

    @property
    def capacity(self) -> int:
        return len(self.cells)


class _Axis(NamedTuple):
    page: float
    margin: float
    folded: bool

    def fitting(self, cell: float, step: float) -> int:
        room = self.page / 2 - self.margin - BLEED if self.folded else self.page - 2 * self.margin
        return max(0, int((room - cell + SLACK) // step) + 1)

    def start(self, length: float) -> float:
        """Centred, or else up against the fold."""
        return (
            max(self.margin, self.page / 2 - FOLD_GAP - length) if self.folded else (self.page - length) / 2
        )


@lru_cache(maxsize=256)
def best_grid(card: Size, page: Size, options: Options, shape: Shape = "rectangle") -> Grid | None:
    """None if not even one piece fits. On a tie pieces stay upright, and a fold runs down the page."""
    best = max(_grids(card, page, options, shape), key=lambda grid: grid.capacity)
    return best if best.capacity else None


@lru_cache(maxsize=64)
def front_spots(grid: Grid, count: int) -> tuple[Spot, ...]:
    """The first `count` cells in reading order. A card shows its bleed wherever no neighbour touches it."""
    spots = []
    for index, trim in enumerate(grid.cells[:count]):
        if grid.shape == "rectangle":
            row, column = divmod(index, grid.columns)
            neighbours = (
                column > 0,
                row > 0,
                column + 1 < grid.columns and index + 1 < count,
                index + grid.columns < count,
            )
            shown = trim.padded(*(grid.gap / 2 if there else BLEED for there in neighbours))
        else:
            shown = trim.grown_as(grid.shape, grid.gap / 2)
        spots.append(Spot(trim, shown, grid.turn, grid.shape))
    return tuple(spots)


def _grids(card: Size, page: Size, options: Options, shape: Shape) -> Iterator[Grid]:
    folded = options.layout == "fold"
    gap = _gap(shape, options)
    side = options.margin + (gap / 2 if options.full_bleed or shape != "rectangle" else 0)
    end = side + (0 if shape == "rectangle" else _LABEL_ROOM)
    if options.marks_on_backs:
        # The marks must fit beside the cards: one on a back would give that card away.
        moved = (0, 0) if folded else options.back_offset
        side = max(side, options.margin + SHORTEST_MARK + abs(moved[0]))
        end = max(end, options.margin + SHORTEST_MARK + abs(moved[1]))
    for turn in (0, 90):
        cell = card.turned() if turn else card
        for sideways in (True, False) if folded else (turns_like_a_book(page, options.flip),):
            for least_side, least_end in registration.MARGINS if options.cut_files else [(0, 0)]:
                across = _Axis(page.width, max(side, least_side), folded and sideways)
                down = _Axis(page.height, max(end, least_end), folded and not sideways)
                # A hexagon with a flat top nests in columns; turned, it nests in rows.
                can_nest = shape == "circle" or (shape == "hexagon" and cell.width <= cell.height)
                for nested in (False, True) if can_nest else (False,):
                    cells = tuple(_cells(cell, shape, gap, across, down, nested))
                    yield Grid(
                        cells, across.fitting(cell.width, cell.width + gap), gap, turn, sideways, shape
                    )


def _gap(shape: Shape, options: Options) -> float:
    if options.full_bleed:
        return 2 * BLEED
    if shape != "rectangle":
        return 2 * SHAPE_BLEED
    return registration.GAP if options.cut_files else 0


def _cells(cell: Size, shape: Shape, gap: float, across: _Axis, down: _Axis, nested: bool) -> Iterator[Area]:
    step_x, step_y = grown_size(shape, cell, gap / 2)
    shift = step_x / 2 if nested else 0
    step_y *= _NESTED_STEP[shape] if nested else 1
    counts = across.fitting(cell.width, step_x), across.fitting(cell.width + shift, step_x)
    rows = down.fitting(cell.height, step_y)
    width = cell.width + (counts[0] - 1) * step_x + (shift if counts[0] == counts[1] and rows > 1 else 0)
    x, y = across.start(width), down.start(cell.height + (rows - 1) * step_y)
    for row in range(rows):
        for column in range(counts[row % 2]):
            yield Area(x + row % 2 * shift + column * step_x, y + row * step_y, *cell)
