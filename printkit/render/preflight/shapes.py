"""Judge a circle's or a hexagon's text against its own cut, which lies inside the trim box."""

from collections.abc import Iterator

from printkit.core.shapes import Shape, contains, grown_size
from printkit.core.sizes import SAFE_MARGIN, Size
from printkit.render.preflight.layout import Bounds, Layout
from printkit.render.preflight.problems import Defect
from printkit.render.preflight.text import describe

# A line's box has corners that its letters seldom fill.
_SLACK = 0.4


def text_outside_shape(layout: Layout, trim: Bounds, shape: Shape) -> Iterator[Defect]:
    if shape == "rectangle":
        return
    size = Size(trim.right - trim.left, trim.bottom - trim.top)
    centre_x, centre_y = (trim.left + trim.right) / 2, (trim.top + trim.bottom) / 2
    for text in layout.texts:
        left, top, right, bottom = text.rect
        far = max(centre_x - left, right - centre_x), max(centre_y - top, bottom - centre_y)
        for code, inset in (("text-off-card", 0), ("unsafe-text", SAFE_MARGIN)):
            if not contains(shape, grown_size(shape, size, _SLACK - inset), *far):
                yield Defect(code, f"“{text.text.strip()[:30]}”", describe(text.element))
                break
