"""The outlines of pieces. Each fills its size: a hexagon has a point on top, unless it is wider than tall."""

import math
from typing import Literal, get_args

from printkit.core.sizes import Size

Shape = Literal["rectangle", "circle", "hexagon"]
SHAPES: tuple[Shape, ...] = get_args(Shape)

# A regular hexagon's length from point to point, over its width across the flats.
HEXAGON_RATIO = 2 / math.sqrt(3)
_CIRCLE_SIDES = 72
_CORNERS: dict[Shape, list[tuple[float, float]]] = {
    "rectangle": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    "hexagon": [(0, -1), (1, -0.5), (1, 0.5), (0, 1), (-1, 0.5), (-1, -0.5)],
    "circle": [
        (math.cos(math.tau * n / _CIRCLE_SIDES), math.sin(math.tau * n / _CIRCLE_SIDES))
        for n in range(_CIRCLE_SIDES)
    ],
}


def regular_size(shape: Shape, across: float) -> Size:
    return Size(across, round(across * HEXAGON_RATIO, 4) if shape == "hexagon" else across)


def grown_size(shape: Shape, size: Size, by: float) -> Size:
    """The size of the outline that lies `by` mm further out."""
    short, long = 2 * by, 2 * by * (HEXAGON_RATIO if shape == "hexagon" else 1)
    across, down = (long, short) if size.width > size.height else (short, long)
    return Size(size.width + across, size.height + down)


def corners(shape: Shape, size: Size, centre: tuple[float, float]) -> list[tuple[float, float]]:
    """Clockwise. A circle is a polygon of many sides."""
    lying = shape == "hexagon" and size.width > size.height
    unit = [(-y, x) if lying else (x, y) for x, y in _CORNERS[shape]]
    return [(centre[0] + x * size.width / 2, centre[1] + y * size.height / 2) for x, y in unit]


def contains(shape: Shape, size: Size, right: float, down: float) -> bool:
    """Whether the outline holds the point that lies so far from its centre."""
    if min(size) <= 0:
        return False
    x, y = abs(2 * right / size.width), abs(2 * down / size.height)
    if shape == "circle":
        return math.hypot(x, y) <= 1
    if shape == "hexagon":
        x, y = (y, x) if size.width > size.height else (x, y)
        return x <= 1 and y + x / 2 <= 1
    return max(x, y) <= 1
