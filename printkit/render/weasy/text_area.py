"""The room that a box gives to the text in it, and when a child is free to leave that room."""

import math
from collections.abc import Iterator
from typing import Any

from printkit.render.preflight.layout import Bounds
from printkit.render.weasy.measures import DESCENT, SLACK_PX, on_page, padding_box

_MARGINS = ("margin_left", "margin_top", "margin_right", "margin_bottom")


def limits_of(box: Any) -> tuple[Bounds, ...]:
    style, rect = box.style, padding_box(box)
    if _grows(box):
        rect = Bounds(rect.left, -math.inf, rect.right, math.inf)
    elif style["line_height"] != "normal":
        # Tight leading lifts a first line's ink over the top of its box, and nothing is lost.
        rect = rect._replace(top=rect.top - DESCENT * style["font_size"])
    return (rect,) if rect.right > rect.left else ()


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
