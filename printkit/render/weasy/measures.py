"""Measure one of WeasyPrint's boxes: in CSS pixels, until `on_page` gives millimetres."""

from typing import Any

from weasyprint.text.ffi import FROM_UNITS, ffi, pango

from printkit.core.sizes import MM_PER_PX
from printkit.render.preflight.layout import Bounds

SLACK_PX = 0.2 / MM_PER_PX
# A font's own ascent and descent reach far beyond its ink, so ink is estimated from the font size.
CAP_HEIGHT, DESCENT = 0.72, 0.2


def border_box(box: Any) -> Bounds:
    x, y = box.border_box_x(), box.border_box_y()
    return Bounds(x, y, x + box.border_width(), y + box.border_height())


def padding_box(box: Any) -> Bounds:
    x, y = box.padding_box_x(), box.padding_box_y()
    return Bounds(x, y, x + box.padding_width(), y + box.padding_height())


def true_ink(box: Any, estimate: Bounds) -> Bounds:
    """The true top and foot of a text's ink. Shaping it again is too slow to do for every line."""
    box.pango_layout.reactivate(box.style)
    ink = ffi.new("PangoRectangle *")
    pango.pango_layout_line_get_extents(box.pango_layout.get_first_line()[0], ink, ffi.NULL)
    box.pango_layout.deactivate()
    top = box.position_y + box.baseline + ink.y * FROM_UNITS
    return estimate._replace(top=top, bottom=top + ink.height * FROM_UNITS)


def on_page(rect: Bounds, matrix: Any) -> Bounds:
    if matrix:
        xs, ys = zip(*(matrix.transform_point(x, y) for x in rect[::2] for y in rect[1::2]), strict=True)
        rect = Bounds(min(xs), min(ys), max(xs), max(ys))
    return Bounds(
        rect.left * MM_PER_PX, rect.top * MM_PER_PX, rect.right * MM_PER_PX, rect.bottom * MM_PER_PX
    )


def is_slanted(matrix: Any) -> bool:
    """Turned by other than a right angle, so that its upright bounds say little."""
    return bool(matrix) and abs(matrix[0][0] * matrix[0][1]) + abs(matrix[1][0] * matrix[1][1]) > 0.01
