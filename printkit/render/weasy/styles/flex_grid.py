"""Where WeasyPrint would lay out flex and grid boxes otherwise than a browser does."""

from typing import Any

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes
from weasyprint.layout.table import find_in_flow_baseline

_SHARES = {"center": 0.5, "space-around": 0.5, "space-evenly": 0.5, "end": 1, "flex-end": 1, "right": 1}
_SIZES = ("width", "height", "min_width", "min_height", "max_width", "max_height")


def measured_once(lay_out: Any, context: Any, box: Any, *rest: Any, **named: Any) -> Any:
    """A flex box lays each item out three times just to measure it, so that time grows as 4 ** depth."""
    room, skip, parent = rest[:3] if box.is_flex_item and box.children and rest[2:] else (0, None, None)
    # In the fourth call, whose result is kept, the parent no longer holds the item.
    if skip or not any(item.children is box.children for item in getattr(parent, "children", ())):
        return lay_out(context, box, *rest, **named)
    geometry = tuple(item for item in vars(box).items() if isinstance(item[1], int | float | str))
    sizes = repr([box.style[size] for size in _SIZES])
    key = id(box.children), lay_out, geometry, sizes, parent.width, parent.height, room
    measured = vars(context).setdefault("measured_items", {})
    if key not in measured:
        # The children are kept so that their id stays theirs.
        measured[key] = box.children, lay_out(context, box, *rest, **named)
    result, *others = measured[key][1]
    return result and result.copy(), *others


def inline_baseline(lay_out: Any, *arguments: Any, **named: Any) -> Any:
    """A badge with centred text would stand on its line as if the text were at its top."""
    box, *_ = result = lay_out(*arguments, **named)
    if box and (baseline := find_in_flow_baseline(box)) is not None:
        box.baseline = baseline - box.position_y
    return result


def flex_column(lay_out: Any, context: Any, box: Any, *rest: Any, **named: Any) -> Any:
    if not box.style["flex_direction"].startswith("column"):
        return lay_out(context, box, *rest, **named)
    # A column would measure its items at its parent's width, and then let their text overlap.
    if box.width != "auto" and box.style["width"] == "auto":
        style, box = box.style.copy(), box.copy()
        style["width"] = Dimension(
            box.border_width() if style["box_sizing"] == "border-box" else box.width, "px"
        )
        box.style = style
    result = lay_out(context, box, *rest, **named)
    if result[0] and box.style["flex_direction"] == "column" and box.style["flex_wrap"] == "nowrap":
        _spread_auto_margins(result[0])
    return result


def _spread_auto_margins(column: Any) -> None:
    """`margin-top: auto` sends an item to the foot."""
    items = [child for child in column.children if child.is_flex_item]
    margins = [item.style[side] == "auto" for item in items for side in ("margin_top", "margin_bottom")]
    if not any(margins):
        return
    above = items[0].position_y - column.content_box_y()
    spare = column.height - (items[-1].position_y + items[-1].margin_height() - items[0].position_y)
    if spare > 0:
        for number, item in enumerate(items):
            item.translate(dy=spare * sum(margins[: 2 * number + 1]) / sum(margins) - above)


def align_absolute_children(lay_out_backgrounds: Any, page: Any, *rest: Any) -> None:
    """An absolute child with no insets lies where it would as the only item. Done once all is laid out."""
    waiting = [page]
    while waiting:
        box = waiting.pop()
        children = [getattr(child, "_box", child) for child in box.children]
        waiting += (child for child in children if isinstance(child, boxes.ParentBox) and not _is_done(child))
        if isinstance(box, boxes.FlexContainerBox | boxes.GridContainerBox):
            for child in children:
                if child.is_absolutely_positioned():
                    _align(child, box)
    lay_out_backgrounds(page, *rest)


def _is_done(box: Any) -> bool:
    """A part that an earlier face has too."""
    return "part" in vars(box) and box.part.has_backgrounds


def aligned_content(lay_out: Any, *arguments: Any, **named: Any) -> Any:
    """`align-content` on a plain block."""
    box, *_ = result = lay_out(*arguments, **named)
    share = box and _SHARES.get(box.style["align_content"][-1])
    if share and (flow := [child for child in box.children if child.is_in_normal_flow()]):
        spare = box.content_box_y() + box.height - flow[-1].position_y - flow[-1].margin_height()
        for child in flow:
            child.translate(dy=max(0, spare) * share)
    return result


def _align(child: Any, box: Any) -> None:
    def share(name: str) -> float:
        own = child.style[f"{name}_self"]
        return _SHARES.get((box.style[f"{name}_items"] if "auto" in own else own)[-1], 0)

    if isinstance(box, boxes.GridContainerBox):
        across, down = share("justify"), share("align")
    else:
        along, direction = _SHARES.get(box.style["justify_content"][-1], 0), box.style["flex_direction"]
        along = 1 - along if direction.endswith("reverse") else along
        across, down = (along, share("align")) if direction.startswith("row") else (share("align"), along)
    if child.style["left"] == child.style["right"] == "auto":
        across = 1 - across if box.style["direction"] == "rtl" else across
        child.translate(
            dx=box.content_box_x() + (box.width - child.margin_width()) * across - child.position_x
        )
    if child.style["top"] == child.style["bottom"] == "auto":
        child.translate(
            dy=box.content_box_y() + (box.height - child.margin_height()) * down - child.position_y
        )
