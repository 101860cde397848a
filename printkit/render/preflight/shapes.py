"""Judge a circle's or a hexagon's text against its own cut, which lies inside the trim box."""

from collections.abc import Iterator

from printkit.core.shapes import Shape, contains, grown_size
from printkit.core.sizes import Size
from printkit.render.preflight.layout import Bounds, Layout
from printkit.render.preflight.text import describe
from printkit.render.problems import Defect

# A line's box has corners that its letters seldom fill.
_SLACK = 0.4


def text_outside_shape(layout: Layout, trim: Bounds, shape: Shape) -> Iterator[Defect]:
    for text in layout.texts:
        for code, inset in (("text-off-card", 0), ("unsafe-text", layout.safe_margin)):
            if leaves_shape(text.rect, trim, shape, inset):
                yield Defect(code, f"“{text.text.strip()[:30]}”", describe(text.element))
                break


def leaves_shape(line: Bounds, trim: Bounds, shape: Shape, inset: float) -> bool:
    """Never so for a rectangle, whose text is judged against the trim box itself."""
    if shape == "rectangle":
        return False
    size = Size(trim.right - trim.left, trim.bottom - trim.top)
    centre_x, centre_y = (trim.left + trim.right) / 2, (trim.top + trim.bottom) / 2
    far = max(centre_x - line.left, line.right - centre_x), max(centre_y - line.top, line.bottom - centre_y)
    return not contains(shape, grown_size(shape, size, _SLACK - inset), *far)
