"""Where WeasyPrint would set common CSS otherwise than a browser does."""

from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from weasyprint import css
from weasyprint.css.properties import Dimension
from weasyprint.css.validation.expanders import EXPANDERS
from weasyprint.css.validation.properties import validate_non_shorthand
from weasyprint.layout import background, block, flex, grid, inline
from weasyprint.text import line_break

from printkit.render.weasy.fonts import Fonts

_HAIR = 0.01


@contextmanager
def wrapped(module: object, name: str, wrapper: Callable[..., Any]) -> Iterator[None]:
    """For a while, calls of a module's function go to `wrapper`, with that function first."""
    table: MutableMapping[str, Any] = module if isinstance(module, dict) else vars(module)
    original = table[name]
    table[name] = partial(wrapper, original)
    try:
        yield
    finally:
        table[name] = original


@contextmanager
def corrected(sheets: Sequence[Any], fonts: Fonts) -> Iterator[None]:
    """`sheets` count as linked from the head of each document."""
    corrections: tuple[tuple[object, str, Callable[..., Any]], ...] = (
        (css, "find_stylesheets", partial(_linked_first, sheets)),
        (css, "find_style_attributes", _equal_styles_shared),
        (line_break, "get_font_description", fonts.with_fallbacks),
        (inline, "split_first_line", _first_line),
        *((module, "flex_layout", _flex_layout) for module in (flex, block, inline)),
        (grid, "_resolve_tracks_sizes", _track_sizes),
        (background, "layout_background_layer", _background_layer),
        *((EXPANDERS, f"place-{what}", _place) for what in ("items", "self", "content")),
    )
    with ExitStack() as stack:
        for correction in corrections:
            stack.enter_context(wrapped(*correction))
        yield


def _linked_first(sheets: Sequence[Any], find: Any, root: Any, *rest: Any) -> Iterator[Any]:
    """Handed to WeasyPrint as sheets, they would lose to any rule in a <style>, however general."""
    yield from sheets
    # Only the head: a <style> in the body belongs to a drawing.
    yield from find(root.query("head"), *rest)


def _equal_styles_shared(find: Any, *arguments: Any) -> Iterator[Any]:
    """WeasyPrint computes a style once for all elements that have the very same declarations."""
    seen: dict[str, Any] = {}
    for specificity, element, declarations, base_url in find(*arguments):
        if specificity == (1, 0, 0):
            declarations = seen.setdefault(element.get("style"), declarations)
        yield specificity, element, declarations, base_url


def _first_line(split: Any, text: str, style: Any, context: Any, room: Any, *rest: Any, **named: Any) -> Any:
    """Text that fits but for its last space, as before an icon, would break after its first word."""
    line = split(text, style, context, room, *rest, **named)
    if line[2] and text.endswith(" ") and b" " not in text.encode()[: line[1]].strip():
        _, _, resume, width, *_ = split(text.rstrip(" "), style, context, room, *rest, **named)
        if resume is None and room is not None and width <= room:
            return split(text, style, context, None, *rest, **named)
    return line


def _flex_layout(lay_out: Any, context: Any, box: Any, *rest: Any, **named: Any) -> Any:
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


def _track_sizes(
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


def _background_layer(lay_out: Any, *arguments: Any) -> Any:
    """A picture or gradient that fills its box is not tiled, since a tile's far edge shows as a seam."""
    layer = lay_out(*arguments)
    if layer.image and layer.size and "unused" not in (layer.size, layer.position):
        starts = [layer.positioning_area[axis] + layer.position[axis] for axis in (0, 1)]
        gaps = [starts[axis] - layer.painting_area[axis] for axis in (0, 1)]
        if all(
            g < _HAIR and g + layer.size[i] > layer.painting_area[i + 2] - _HAIR for i, g in enumerate(gaps)
        ):
            return layer._replace(repeat=("no-repeat", "no-repeat"))
    return layer


def _place(_: Any, tokens: Any, name: str, base_url: str) -> Iterator[Any]:
    for axis, token in (("align", tokens[0]), ("justify", tokens[-1])):
        yield from validate_non_shorthand((token,), name.replace("place", axis), base_url)
