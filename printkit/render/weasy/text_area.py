"""The room that a box gives to the text in it, and when a child is free to leave that room."""

import math
from collections.abc import Iterator
from typing import Any

from weasyprint.layout.percent import percentage

from printkit.render.preflight.layout import Bounds
from printkit.render.weasy.measures import DESCENT, SLACK_PX, border_box, on_page, padding_box

_MARGINS = ("margin_left", "margin_top", "margin_right", "margin_bottom")


def limits_of(box: Any) -> tuple[Bounds, ...]:
    style, rect = box.style, padding_box(box)
    if _grows(box):
        rect = Bounds(rect.left, -math.inf, rect.right, math.inf)
    elif style["line_height"] != "normal":
        # Tight leading lifts a first line's ink over the top of its box, and nothing is lost.
        rect = rect._replace(top=rect.top - DESCENT * style["font_size"])
    if rect.right <= rect.left:
        return ()
    # A box that shows no edge is only a place, and squeezed text may use all of it.
    is_unseen = box.transformation_matrix and not (box.background or _has_border(box))
    return (_before_squeezing(rect, box) if is_unseen else rect,)


def squeezed_into(limits: tuple[Bounds, ...], box: Any) -> tuple[Bounds, ...]:
    """Return the limits around a transformed box, in its own space. Only squeezing keeps it within them."""
    across, down = _squeeze(box)
    if any(name != "scale" for name, _ in box.style["transform"]) or across == down == 1:
        return ()
    rects = (_before_squeezing(rect, box) for rect in limits)
    if across == 1:
        return tuple(rect._replace(left=-math.inf, right=math.inf) for rect in rects)
    return tuple(rect._replace(top=-math.inf, bottom=math.inf) if down == 1 else rect for rect in rects)


def _squeeze(box: Any) -> list[float]:
    """Return how much a box is narrowed and flattened: 1 where it is not."""
    scales = [values for name, values in box.style["transform"] if name == "scale"]
    factors = (math.prod(scale[axis] for scale in scales) for axis in (0, 1))
    return [factor if 0 < factor < 1 else 1 for factor in factors]


def _before_squeezing(rect: Bounds, box: Any) -> Bounds:
    """Return the area that the box's squeezing brings to `rect`."""
    edge, factors = border_box(box), _squeeze(box)
    origin = [
        edge[axis] + percentage(offset, box.style, edge[axis + 2] - edge[axis])
        for axis, offset in enumerate(box.style["transform_origin"][:2])
    ]
    return Bounds(*(origin[n % 2] + (side - origin[n % 2]) / factors[n % 2] for n, side in enumerate(rect)))


def _has_border(box: Any) -> bool:
    return bool(border_box(box) != padding_box(box))


def clips_of(box: Any) -> Iterator[Bounds]:
    style, rect = box.style, padding_box(box)
    if style["overflow"] != "visible":
        yield rect
    if box.is_absolutely_positioned() and style["clip"]:
        top, right, bottom, left = style["clip"]
        sides = zip((left, top, right, bottom), rect[:2] * 2, rect, strict=True)
        yield Bounds(*(own if side == "auto" else corner + side for side, corner, own in sides))


def room_in(box: Any) -> Bounds:
    left, top = box.content_box_x(), box.content_box_y()
    bottom = math.inf if _grows(box) else top + box.height
    return on_page(Bounds(left, top, left + box.width, bottom), None)


def is_set_apart(box: Any, limits: tuple[Bounds, ...]) -> bool:
    """Whether the designer placed this box, as against its text having pushed it out of its parent."""
    if not limits:
        return False
    if box.style["position"] == "static":
        pulled = any(getattr(box.style[side], "value", 0) < 0 for side in _MARGINS)
        return pulled and (
            box.is_floated() or box.style["height"] != "auto" or box.border_box_y() < limits[-1].top
        )
    if not box.is_absolutely_positioned():
        return any(box.style[side] != "auto" for side in ("left", "top", "right", "bottom"))
    own, parent = padding_box(box), limits[-1]
    starts_inside = parent.top <= own.top < parent.bottom and parent.left <= own.left
    return box.style["height"] != "auto" or not starts_inside or own.right > parent.right + SLACK_PX


def widened(limits: tuple[Bounds, ...], box: Any) -> tuple[Bounds, ...]:
    """Negative margins let a box reach that far out of its parents' sides."""
    left, right = (min(0, side) if side != "auto" else 0 for side in (box.margin_left, box.margin_right))
    # An over-wide box has a negative margin too, but its style does not say so.
    if (left or right) and any(getattr(box.style[side], "value", 0) < 0 for side in _MARGINS[::2]):
        return tuple(rect._replace(left=rect.left + left, right=rect.right - right) for rect in limits)
    return limits


def _grows(box: Any) -> bool:
    """Whether its height follows its text."""
    style = box.style
    pinned = box.is_absolutely_positioned() and "auto" not in (style["top"], style["bottom"])
    capped = getattr(style["max_height"], "value", math.inf) != math.inf
    return style["height"] == "auto" and not (pinned or capped or box.is_flex_item or box.is_grid_item)
