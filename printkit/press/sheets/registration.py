"""The marks that a cutting machine finds a sheet by: a square at the top left, and an L at two corners."""

from typing import TYPE_CHECKING

from printkit.core.sizes import Size
from printkit.press.geometry import Area

if TYPE_CHECKING:
    from printkit.press.pdf.canvas import Canvas

INSET, LENGTH, THICKNESS = 10.0, 5.0, 0.5
# Bare paper round each mark.
CLEAR = 2.5
# How far a mark's bare paper reaches from the page's edges.
REACH = INSET + LENGTH + CLEAR
# The least margins at the sides and at the ends. Pieces pass between the marks one way or the other.
MARGINS = [(REACH + 0.5, INSET + THICKNESS), (INSET + THICKNESS, REACH + 0.5)]
# Between cards, so that a cut that strays a little does not reach the neighbour.
GAP = 1.25


def draw_registration(canvas: "Canvas", page: Size) -> None:
    from printkit.press.pdf.canvas import BLACK, WHITE

    right, bottom = page.width - INSET, page.height - INSET
    square = Area(INSET, INSET, LENGTH, LENGTH)
    for corner in (square, square._replace(x=right - LENGTH), square._replace(y=bottom - LENGTH)):
        canvas.fill(corner.grown(CLEAR), WHITE)
    for mark in (
        square,
        Area(right - LENGTH, INSET, LENGTH, THICKNESS),
        Area(right - THICKNESS, INSET, THICKNESS, LENGTH),
        Area(INSET, bottom - LENGTH, THICKNESS, LENGTH),
        Area(INSET, bottom - THICKNESS, LENGTH, THICKNESS),
    ):
        canvas.fill(mark, BLACK)
