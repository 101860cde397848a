"""Where WeasyPrint would set common CSS otherwise than a browser does. docs/architecture.md lists each."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain
from typing import Any

from tinycss2 import color4
from weasyprint import css, document, draw, layout, stacking
from weasyprint.css import validation
from weasyprint.css.validation.expanders import EXPANDERS
from weasyprint.draw import border
from weasyprint.draw import text as text_drawing
from weasyprint.formatting_structure import boxes, build
from weasyprint.layout import background, block, flex, grid, inline, preferred
from weasyprint.text import line_break

from printkit.render.weasy.paint import colours, effects, properties, shadows
from printkit.render.weasy.short_cuts import plain_lines, plain_text, repeats
from printkit.render.weasy.styles import declarations, flex_grid, grid_items
from printkit.render.weasy.text import bidi, colour_fonts, synthesis
from printkit.render.weasy.text.fonts import Fonts
from printkit.render.weasy.wrapping import Patch, patched

_HAIR = 0.01
_LONG_TEXT = 1000


def corrected(sheets: Sequence[Any], fonts: Fonts) -> AbstractContextManager[None]:
    return patched(*chain.from_iterable(corrections(sheets, fonts).values()))


def corrections(sheets: Sequence[Any], fonts: Fonts) -> dict[str, list[Patch]]:
    """By their names in docs/architecture.md. `sheets` count as linked from the head of each document."""
    validators = validation.properties.PROPERTIES
    return {
        "sheet order": [(css, "find_stylesheets", partial(_linked_first, sheets))],
        "shared styles": [(css, "find_style_attributes", _equal_styles_shared)],
        "prefixes": [
            (module, "preprocess_declarations", declarations.read_declarations)
            for module in (css, validation)
        ],
        "place shorthands": [
            (EXPANDERS, f"place-{what}", declarations.place) for what in ("items", "self", "content")
        ],
        "fixed boxes": [(validators, "position", declarations.never_fixed)],
        "colours": [(color4, "parse_color", colours.as_srgb)],
        "gradient stops": [(validation.properties, "get_image", colours.read_gradient)],
        "font fallbacks": [(line_break, "get_font_description", fonts.with_fallbacks)],
        "layered emoji": [(text_drawing, "get_hb_object_data", colour_fonts.glyph_drawing)],
        "clear breaks": [(inline, "split_first_line", plain_lines.clear_break)],
        "plain lines": [(inline, "get_next_linebox", plain_lines.next_line)],
        "mixed directions": [
            (document, "build_formatting_structure", bidi.with_levels),
            (inline, "get_next_linebox", bidi.in_visual_order),
        ],
        "bare lines": [(draw, "draw_inline_level", plain_text.bare_line)],
        "shaped text": [(draw, "draw_text", plain_text.shaped_once)],
        "last space": [(inline, "split_first_line", _first_line)],
        "long words": [(module, "split_first_line", _start_of_long_text) for module in (inline, preferred)],
        "text set-up": [(line_break, "Layout", repeats.copied_layout)],
        "struts": [(inline, "strut", repeats.strut_once)],
        "text edges": [(inline, "resolve_percentages", repeats.text_edges_once)],
        "labels": [(module, "split_first_line", repeats.label_once) for module in (inline, preferred)],
        "note styles": [(css, "ComputedStyle", repeats.note_styles_shared)],
        "flex columns": [(module, "flex_layout", flex_grid.flex_column) for module in (flex, block, inline)],
        "flex baselines": [(inline, "flex_layout", flex_grid.inline_baseline)],
        "grid spans": [(grid, "_resolve_tracks_sizes", grid_items.track_sizes)],
        "grid items": [
            *((module, "grid_layout", grid_items.aligned_items) for module in (grid, block, inline)),
            (block, "block_level_layout", grid_items.narrowed_item),
        ],
        "flex order": [(stacking, "_dispatch", effects.flex_item_in_order)],
        "block alignment": [(block, "block_container_layout", flex_grid.aligned_content)],
        "layer corners": [(draw, "draw_background_image", effects.layer_in_its_box)],
        "absolute children": [(layout, "layout_backgrounds", flex_grid.align_absolute_children)],
        "inline backgrounds": [(background, "layout_box_backgrounds", _as_tall_as_the_font)],
        "bare text": [(background, "layout_box_backgrounds", repeats.bare_text)],
        "background seams": [(background, "layout_background_layer", _background_layer)],
        "gradient text": [
            (validators, "background-clip", properties.clip_to_text),
            (background, "layout_background_layer", effects.note_text_clip),
            (draw, "draw_background", effects.background_in_text),
        ],
        "justified ellipses": [(text_drawing, "draw_first_line", _unjustified)],
        "spaced fallbacks": [(text_drawing, "draw_first_line", _without_empty_strings)],
        "invisible text": [
            (draw, "draw_text", _unless_clear),
            (draw, "draw_stacking_context", _unless_faded),
        ],
        "text effects": [(draw, "draw_text", effects.decorated_text)],
        "emphasis": [(draw, "draw_text", synthesis.emphasised)],
        "scripts": [(document, "build_formatting_structure", synthesis.with_scripts)],
        "floats in a line": [(inline, "split_inline_box", _beside_floats)],
        "list markers": [(build, "marker_to_box", _marker_with_content)],
        "clip paths": [
            (stacking, "_dispatch", effects.clipped_as_one),
            (draw, "draw_stacking_context", effects.clipped),
        ],
        "box shadows": [(draw, "_draw_box_shadow", shadows.box_shadow)],
        "round outlines": [(module, "draw_outline", effects.round_outline) for module in (draw, border)],
    }


def _linked_first(sheets: Sequence[Any], find: Any, root: Any, *rest: Any) -> Iterator[Any]:
    """Handed to WeasyPrint as sheets, they would lose to any rule in a <style>, however general."""
    yield from sheets
    # Only the head: a <style> in the body belongs to a drawing.
    yield from find(root.query("head"), *rest)


def _equal_styles_shared(find: Any, *arguments: Any) -> Iterator[Any]:
    """WeasyPrint computes a style once for all elements that have the very same declarations."""
    seen: dict[str, Any] = {}
    for specificity, element, declared, base_url in find(*arguments):
        if specificity == (1, 0, 0):
            declared = seen.setdefault(element.get("style"), declared)
        yield specificity, element, declared, base_url


def _first_line(split: Any, text: str, style: Any, context: Any, room: Any, *rest: Any, **named: Any) -> Any:
    """Text that fits but for its last space, as before an icon, would break after its first word."""
    line = split(text, style, context, room, *rest, **named)
    if line[2] and text.endswith(" ") and b" " not in text.encode()[: line[1]].strip():
        _, _, resume, width, *_ = split(text.rstrip(" "), style, context, room, *rest, **named)
        if resume is None and room is not None and width <= room:
            return split(text, style, context, None, *rest, **named)
    return line


def _start_of_long_text(
    split: Any, text: str, style: Any, context: Any, room: Any, *rest: Any, **named: Any
) -> Any:
    """For each line of a very long word, all the rest of the word would be set again."""
    if len(text) > _LONG_TEXT and room is not None and 0 <= room < math.inf and style["font_size"]:
        # No letter is narrower than a tenth of its height.
        start = text[: 20 + int(10 * room / style["font_size"])]
        if " " not in start:
            line = split(start, style, context, room, *rest, **named)
            if line[2] and line[2] < len(start) - 10:
                return line
    return split(text, style, context, room, *rest, **named)


def _beside_floats(split: Any, context: Any, box: Any, *rest: Any) -> Any:
    """What follows a left float in its line, as after a floated ::first-letter, would be set on top of it."""
    result = split(context, box, *rest)
    line = result[0]
    if context.excluded_shapes and type(line) is boxes.LineBox and line.style["direction"] == "ltr":
        floats = (child for child in line.children if child.style["float"] in ("left", "inline-start"))
        if edges := [child.position_x + child.margin_width() for child in floats]:
            left = line.position_x = max(edges)
            for child in line.children:
                if child.is_in_normal_flow():
                    child.translate(max(0, left - child.position_x), 0)
                    left = child.position_x + child.margin_width()
            line.width = left - line.position_x
    return result


def _marker_with_content(make: Any, *arguments: Any) -> Iterator[Any]:
    """Its text would share the marker's own style, be positioned absolutely, and fail."""
    for marker in make(*arguments):
        for child in marker.children:
            if child.style is marker.style and marker.is_outside_marker:
                child.style = marker.style.anonymous_style
        yield marker


def _unless_clear(draw_text: Callable[..., Any], stream: Any, box: Any, *rest: Any) -> None:
    """Text that nobody sees could still be copied out of the PDF."""
    style = box.style
    is_outlined = style["text_stroke_width"] or style["text_shadow"] or hasattr(box, "shows_background")
    if style["color"].alpha or is_outlined or style["text_decoration_line"] != "none":
        draw_text(stream, box, *rest)


def _unless_faded(draw_context: Callable[..., Any], stream: Any, context: Any) -> None:
    if context.box.style["opacity"]:
        draw_context(stream, context)


def _without_empty_strings(draw_line: Callable[..., Any], stream: Any, box: Any, *rest: Any) -> Any:
    """PDFium, which draws the exports, loses the spacing after a run that holds an empty string."""
    if box.style["letter_spacing"] == "normal":
        return draw_line(stream, box, *rest)
    start = len(stream.stream)
    emojis = draw_line(stream, box, *rest)
    runs = [n for n in range(start, len(stream.stream)) if stream.stream[n].endswith(b"] TJ")]
    for n in runs[:-1]:
        stream.stream[n] = stream.stream[n].replace(b"<>", b" ")
    return emojis


def _unjustified(draw_line: Any, stream: Any, box: Any, overflow: str, ellipsis: Any, *rest: Any) -> Any:
    """A justified line has forgotten its room, and its wide spaces would fall inside the ellipsis."""
    line = box.pango_layout
    if ellipsis != "none" and (line.justification_spacing or box.style["word_spacing"]):
        style = box.style.copy()
        style["word_spacing"] = line.justification_spacing = 0
        line.reactivate(style)
    if line.max_width is None:
        line.max_width = box.width + _HAIR
    return draw_line(stream, box, overflow, ellipsis, *rest)


def _as_tall_as_the_font(lay_out: Any, page: Any, box: Any, *rest: Any, **named: Any) -> None:
    """An inline box would be one em tall, so that a highlight or a pill is too thin for its letters."""
    if (
        isinstance(box, boxes.InlineBox)
        and box.height == box.style["font_size"]
        and (box.border_top_width or box.border_bottom_width or _has_background(box.style))
    ):
        style = box.style.copy()
        style["line_height"] = "normal"
        more = line_break.strut(style)[0] - box.height
        box.height += more
        box.margin_top -= more / 2
        box.margin_bottom -= more / 2
    lay_out(page, box, *rest, **named)


def _has_background(style: Any) -> bool:
    return (
        bool(properties.colour_of(style, style["background_color"]).alpha)
        or style["background_image"][0][0] != "none"
    )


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
