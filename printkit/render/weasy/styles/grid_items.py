"""Where WeasyPrint would size and align the items of a grid otherwise than a browser does."""

from typing import Any

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes
from weasyprint.layout import grid
from weasyprint.layout.percent import resolve_percentages
from weasyprint.layout.preferred import shrink_to_fit

_AXES = (
    ("justify", "width", "margin_left", "margin_right"),
    ("align", "height", "margin_top", "margin_bottom"),
)
# By which of an item's two margins are auto.
_PUSHED = {(True, True): "center", (True, False): "end", (False, True): "start"}


def track_sizes(
    resolve: Any, tracks: Any, size: Any, items: Any, first: int, direction: str, *rest: Any, **named: Any
) -> Any:
    """An item that spans an `fr` column must not widen it to the length of its text."""
    if direction == "x" and size != "auto":
        items = {
            item: (x, y, span, rows)
            for item, (x, y, span, rows) in items.items()
            if span == 1 or not any(grid._is_fr(most) for _, most in tracks[x - first : x - first + span])
        }
    return resolve(tracks, size, items, first, direction, *rest, **named)


def aligned_items(lay_out: Any, context: Any, box: Any, *rest: Any, **named: Any) -> Any:
    """WeasyPrint would stretch an item that has a size, a picture, and one with auto margins."""
    for item in box.children:
        if item.is_grid_item:
            item.style = style = item.style.copy()
            for axis, size, *margins in _AXES:
                way = box.style[f"{axis}_items"] if "auto" in style[f"{axis}_self"] else style[f"{axis}_self"]
                before, after = (style[margin] == "auto" for margin in margins)
                keeps_shape = isinstance(item, boxes.ReplacedBox) and "normal" in way
                if before or after:
                    way = (_PUSHED[before, after],)
                    style.update(
                        {margin: Dimension(0, "px") for margin in margins if style[margin] == "auto"}
                    )
                elif _stretches(way) and (style[size] != "auto" or keeps_shape):
                    way = ("end" if axis == "justify" and box.style["direction"] == "rtl" else "start",)
                style[f"{axis}_self"] = way
    return lay_out(context, box, *rest, **named)


def narrowed_item(lay_out: Any, context: Any, box: Any, *rest: Any, **named: Any) -> Any:
    """WeasyPrint would set the text at the cell's width, and only then narrow the item around it."""
    style = box.style
    if box.is_grid_item and style["width"] == "auto" and not _stretches(style["justify_self"]):
        cell, box = rest[2] if rest[2:] else named["containing_block"], box.copy()
        resolve_percentages(box, cell)
        box.width = 0
        width = shrink_to_fit(context, box, cell.width - box.margin_width())
        box.style = style.copy()
        box.style["width"] = Dimension(
            width + box.border_width() * (style["box_sizing"] == "border-box"), "px"
        )
    return lay_out(context, box, *rest, **named)


def _stretches(way: tuple[str, ...]) -> bool:
    return not {"auto", "normal", "stretch"}.isdisjoint(way)
