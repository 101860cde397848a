"""The grid that fits most cards of one size on a page."""

from dataclasses import dataclass
from functools import lru_cache

from printkit.core.sizes import BLEED, Size
from printkit.press.geometry import SLACK, Area, Spot
from printkit.press.options import Options, turns_like_a_book

# From the fold to the nearest cut, where the page has room; never less than the bleed.
FOLD_GAP = 6.0


@dataclass(frozen=True)
class Grid:
    """The fronts' cells. Backs mirror them across the page's middle, `sideways` or top to bottom."""

    first: Area
    columns: int
    rows: int
    gap: float
    turn: int
    sideways: bool

    @property
    def capacity(self) -> int:
        return self.columns * self.rows


def best_grid(card: Size, page: Size, options: Options) -> Grid | None:
    """None if not even one card fits. On a tie cards stay upright, and a fold runs down the page."""
    folds = (True, False) if options.layout == "fold" else (turns_like_a_book(page, options.flip),)
    grids = [_grid(card, page, options, turn, sideways) for turn in (0, 90) for sideways in folds]
    best = max(grids, key=lambda grid: grid.capacity)
    return best if best.capacity else None


@lru_cache(maxsize=64)
def front_spots(grid: Grid, count: int) -> tuple[Spot, ...]:
    """The first `count` cells in reading order. A card shows its bleed wherever no neighbour touches it."""
    spots = []
    for index in range(count):
        row, column = divmod(index, grid.columns)
        trim = grid.first.moved(column * (grid.first.w + grid.gap), row * (grid.first.h + grid.gap))
        neighbours = (
            column > 0,
            row > 0,
            column + 1 < grid.columns and index + 1 < count,
            index + grid.columns < count,
        )
        shown = trim.padded(*(grid.gap / 2 if there else BLEED for there in neighbours))
        spots.append(Spot(trim, shown, grid.turn))
    return tuple(spots)


def _grid(card: Size, page: Size, options: Options, turn: int, sideways: bool) -> Grid:
    cell = card.turned() if turn else card
    gap = 2 * BLEED if options.full_bleed else 0
    margin = options.margin + gap / 2
    folded = options.layout == "fold"
    x, columns = _line_up(cell.width, page.width, margin, gap, folded and sideways)
    y, rows = _line_up(cell.height, page.height, margin, gap, folded and not sideways)
    return Grid(Area(x, y, *cell), columns, rows, gap, turn, sideways)


def _line_up(cell: float, page: float, margin: float, gap: float, folded: bool) -> tuple[float, int]:
    """Along one axis, where the cells start and how many fit: centred, or else up against the fold."""
    room = page / 2 - margin - BLEED if folded else page - 2 * margin
    count = max(0, int((room + gap + SLACK) // (cell + gap)))
    length = count * (cell + gap) - gap
    if folded:
        return max(margin, page / 2 - FOLD_GAP - length), count
    return (page - length) / 2, count
