"""Draw what WeasyPrint does not: outlined, shadowed and gradient text, clip-path, and round outlines.

The effects are drawn from the letters' outlines, and the text itself once, so that it is still text.
"""

from copy import copy
from typing import Any

from weasyprint import stacking
from weasyprint.draw import border
from weasyprint.formatting_structure import boxes

from printkit.render.weasy.paint.paths import letters, mapped, shifted, trace
from printkit.render.weasy.paint.properties import colour_of, strokes_first
from printkit.render.weasy.paint.shadows import draw_shadow, set_stroke

_CORNERS = ("top_left", "top_right", "bottom_right", "bottom_left")


class _ClippedToText(list[Any]):
    """A background's clipping boxes, and the box whose text clips it further."""

    box: Any


def decorated_text(draw: Any, stream: Any, box: Any, *rest: Any) -> None:
    style = box.style
    shadows, width, fill = style["text_shadow"], style["text_stroke_width"], style["text_fill_color"]
    if not (shadows or width or not isinstance(fill, str)) or style["visibility"] != "visible":
        draw(stream, box, *rest)
        return
    outline = letters(stream, box) if shadows or width else []
    for across, down, blur, colour in reversed(shadows):
        draw_shadow(stream, shifted(outline, across, down), colour_of(style, colour), blur, width)
    filled = copy(box)
    filled.style = style.copy()
    filled.style["color"] = colour_of(style, fill)
    for part in ("stroke", "fill") if strokes_first(style) else ("fill", "stroke"):
        if part == "fill":
            draw(stream, filled, *rest)
        elif width and outline:
            with stream.stacked():
                set_stroke(stream, colour_of(style, style["text_stroke_color"]), width)
                trace(stream, outline)
                stream.stroke()


def note_text_clip(lay_out: Any, box: Any, *arguments: Any) -> Any:
    page, resolution, image, size, clip, *rest = arguments
    if clip != "text":
        return lay_out(box, *arguments)
    layer = lay_out(box, page, resolution, image, size, "border-box", *rest)
    clips = _ClippedToText(layer.clipped_boxes)
    clips.box = box
    for part in box.descendants():
        part.shows_background = True
    return layer._replace(clipped_boxes=clips)


def background_in_text(draw: Any, stream: Any, background: Any, *rest: Any, **named: Any) -> None:
    clips = background.layers[-1].clipped_boxes if background and background.layers else None
    if not isinstance(clips, _ClippedToText):
        draw(stream, background, *rest, **named)
        return
    texts = (box for box in clips.box.descendants() if isinstance(box, boxes.TextBox))
    if outline := [
        step for box in texts if box.style["visibility"] == "visible" for step in letters(stream, box)
    ]:
        with stream.stacked():
            trace(stream, outline)
            stream.clip()
            stream.end()
            draw(stream, background, *rest, **named)


def layer_in_its_box(draw: Any, stream: Any, layer: Any, style: Any) -> None:
    """Only the last layer would get the round corners of its own background-clip."""
    if len({*style["background_clip"]}) == 1 or not layer.image:
        draw(stream, layer, style)
        return
    with stream.stacked():
        for box in layer.clipped_boxes:
            border.rounded_box(stream, box)
        stream.clip()
        stream.end()
        draw(stream, layer, style)


def flex_item_in_order(dispatch: Any, box: Any, page: Any, contexts: list[Any], *rest: Any) -> Any:
    """A flex item needs no position for its z-index to count."""
    if not box.is_flex_item or box.style["z_index"] == "auto":
        return dispatch(box, page, contexts, *rest)
    contexts.append(stacking.StackingContext.from_box(box, page))
    return None


def clipped_as_one(dispatch: Any, box: Any, page: Any, contexts: list[Any], *rest: Any) -> Any:
    """A box with a clip-path is a stacking context."""
    if not box.style["clip_path"]:
        return dispatch(box, page, contexts, *rest)
    contexts.append(stacking.StackingContext.from_box(getattr(box, "_box", box), page))
    return None


def clipped(draw: Any, stream: Any, context: Any) -> None:
    box = context.box
    if not (shape := box.style["clip_path"]):
        draw(stream, context)
        return
    outline, matrix = shape.outline(box), box.transformation_matrix
    with stream.stacked():
        trace(stream, mapped(outline, matrix.transform_point) if matrix else outline)
        stream.clip(even_odd=shape.even_odd)
        stream.end()
        draw(stream, context)


def round_outline(draw: Any, stream: Any, box: Any) -> None:
    """Drawn as the border of a larger box."""
    style, width = box.style, box.style["outline_width"]
    if not width or not any(all(radius) for radius in box.rounded_border_box()[4:]):
        draw(stream, box)
        return
    gap, (x, y, across, down, *radii) = style["outline_offset"], box.rounded_border_box()
    ring = boxes.BlockBox(box.element_tag, style.copy(), box.element, [])
    ring.style.update(border_image_source=("none", None), column_rule_width=0)
    ring.position_x, ring.position_y = x - gap - width, y - gap - width
    ring.width, ring.height = across + 2 * gap, down + 2 * gap
    for side in border.SIDES:
        vars(ring).update({f"margin_{side}": 0, f"padding_{side}": 0, f"border_{side}_width": width})
        for part in ("color", "style"):
            ring.style[f"border_{side}_{part}"] = style[f"outline_{part}"]
    for corner, radius in zip(_CORNERS, radii, strict=True):
        setattr(ring, f"border_{corner}_radius", tuple(r and max(0, r + gap + width) for r in radius))
    border.draw_border(stream, ring)
    for child in box.children:
        if isinstance(child, boxes.Box):
            border.draw_outline(stream, child)
