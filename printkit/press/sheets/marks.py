"""Cut marks, cut lines, the fold line and a cutting machine's registration marks."""

from collections.abc import Sequence

from printkit.core.shapes import Shape, corners
from printkit.core.sizes import Size
from printkit.press.geometry import SLACK, Area, Line, around
from printkit.press.pdf.canvas import BLACK, FOLD_DASH, WHITE, Canvas
from printkit.press.sheets.grid import SHORTEST_MARK
from printkit.press.sheets.registration import ARM, INSET, SQUARE, THICKNESS

MARK_WIDTH = 0.2
_LONGEST_MARK = 12.0
# Between a mark and the cards, where there is room, so that a cut which strays leaves none of it on them.
_STAND_OFF = 0.8


def cut_positions(trims: Sequence[Area]) -> tuple[list[float], list[float]]:
    """The x of each cut down the page, and the y of each cut across it."""
    xs = {round(x, 4) for trim in trims for x in (trim.x, trim.right)}
    ys = {round(y, 4) for trim in trims for y in (trim.y, trim.bottom)}
    return sorted(xs), sorted(ys)


def draw_cut_lines(canvas: Canvas, trims: Sequence[Area], area: Area) -> None:
    xs, ys = cut_positions(trims)
    lines: list[Line] = [((x, area.y), (x, area.bottom)) for x in xs]
    lines += [((area.x, y), (area.right, y)) for y in ys]
    canvas.cased_lines(lines, MARK_WIDTH)


def draw_cut_marks(canvas: Canvas, trims: Sequence[Area], area: Area, printable: Area) -> None:
    """Mark both ends of each cut, outside the block of cards and within `area`."""
    xs, ys = cut_positions(trims)
    block = around(trims)
    reach = block.grown(_LONGEST_MARK).within(area)
    sure = reach.within(printable)
    # For each side: its cuts, the edge, which way is out, and how far the marks reach and surely print.
    sides = [
        (xs, True, block.y, -1, reach.y, sure.y),
        (xs, True, block.bottom, 1, reach.bottom, sure.bottom),
        (ys, False, block.x, -1, reach.x, sure.x),
        (ys, False, block.right, 1, reach.right, sure.right),
    ]
    for cuts, run_down, edge, out, end, last_printed in sides:
        room = (last_printed - edge) * out + SLACK
        start = edge + out * max(0, min(_STAND_OFF, room - SHORTEST_MARK))
        canvas.cased_lines(_lines(cuts, run_down, start, end), MARK_WIDTH)
        if room < SHORTEST_MARK:
            # The printer may lose that mark, as on a full sheet of Letter. This one is no wider than the cut.
            middle, tip = (edge - out * SHORTEST_MARK * part for part in (0.5, 1))
            canvas.lines(_lines(cuts, run_down, edge, middle), MARK_WIDTH, WHITE)
            canvas.lines(_lines(cuts, run_down, middle, tip), MARK_WIDTH, BLACK)


def _lines(cuts: Sequence[float], run_down: bool, start: float, end: float) -> list[Line]:
    return [((cut, start), (cut, end)) if run_down else ((start, cut), (end, cut)) for cut in cuts]


def draw_outline(canvas: Canvas, trim: Area, shape: Shape) -> None:
    """Black on white, and wholly outside the cut, so that none of it is left on the piece."""
    for colour, width in ((WHITE, 2.5 * MARK_WIDTH), (BLACK, MARK_WIDTH)):
        box = trim.grown_as(shape, width / 2)
        if shape == "circle":
            canvas.oval(box, colour, width)
        else:
            canvas.shape(corners(shape, box.size, box.centre), stroke=colour, width=width)


def front_half(page: Size, sideways: bool) -> Area:
    """The part of a folded page that holds the fronts: its left, or else its top."""
    return Area(0, 0, page.width / 2, page.height) if sideways else Area(0, 0, page.width, page.height / 2)


def draw_fold_line(canvas: Canvas, sideways: bool) -> None:
    half = front_half(canvas.page, sideways)
    start = (half.right, 0.0) if sideways else (0.0, half.bottom)
    canvas.lines([(start, (half.right, half.bottom))], MARK_WIDTH, dash=FOLD_DASH)


def draw_registration(canvas: Canvas) -> None:
    right, bottom = canvas.page.width - INSET, canvas.page.height - INSET
    for mark in (
        Area(INSET, INSET, SQUARE, SQUARE),
        Area(right - ARM, INSET, ARM, THICKNESS),
        Area(right - THICKNESS, INSET, THICKNESS, ARM),
        Area(INSET, bottom - ARM, THICKNESS, ARM),
        Area(INSET, bottom - THICKNESS, ARM, THICKNESS),
    ):
        canvas.fill(mark, BLACK)
