"""The marks that a cutting machine finds a sheet by: a square at the top left, and an L at two corners."""

from printkit.core.sizes import BLEED

INSET, SQUARE, ARM, THICKNESS = 10.0, 5.0, 20.0, 0.5
# Bare paper round the corner that each mark stands in, which is an arm's length each way.
CLEAR = 3.0
# How far that bare paper reaches from the page's edges.
REACH = INSET + ARM + CLEAR
# The least margins at the sides and at the ends. Pieces pass between the marks one way or the other.
MARGINS = [(REACH + BLEED, INSET + THICKNESS), (INSET + THICKNESS, REACH + BLEED)]
# Between cards, so that a cut that strays a little does not reach the neighbour.
GAP = 1.25
