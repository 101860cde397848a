"""Read WeasyPrint's box tree into plain geometry."""

import math
from dataclasses import dataclass, fields, replace
from itertools import product
from operator import attrgetter
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes
from weasyprint.layout.replaced import replacedbox_layout

from printkit.core.sizes import MM_PER_PX
from printkit.render.preflight.layout import Bounds, Colour, Layout, PaintedArea, PaintOrder, Text
from printkit.render.weasy.measures import (
    CAP_HEIGHT,
    DESCENT,
    SLACK_PX,
    border_box,
    is_slanted,
    on_page,
    padding_box,
    true_ink,
)
from printkit.render.weasy.paint.images import Placed
from printkit.render.weasy.paint.paths import Outline, mapped
from printkit.render.weasy.paint.properties import colour_of
from printkit.render.weasy.paint.shapes import holds
from printkit.render.weasy.text_area import clips_of, is_set_apart, limits_of, room_in, squeezed_into, widened

# Text so faint and so large is an ornament, whether or not it has that class.
_WATERMARK_OPACITY, _WATERMARK_PT = 0.3, 30
_DESCENDERS = frozenset("gjpqyQ,;()[]ąęç")
# Letters may be this narrow, as in a condensed font, before they count as smaller.
_CONDENSED = 0.6
_SMALLEST_SCRIPT = 0.6
_SLIVER, _WIDE_BORDER_PX = 0.2, 4
_BEHIND_ALL = ((-math.inf,),)


@dataclass(slots=True)
class _Surroundings:
    """What a box takes over from its ancestors. `limits` lie in the box's own space, `clips` on the page."""

    element: Element
    matrix: Any = None
    limits: tuple[Bounds, ...] = ()
    clips: tuple[Bounds, ...] = ()
    context: PaintOrder = ()
    layer: PaintOrder = ()
    opacity: float = 1
    fit: Element | None = None
    # A superscript or subscript is judged by the size of the text that it belongs to.
    script_scale: float = 1
    is_ornament: bool = False
    # Each clip-path on the page, in pixels, and whether its rule is even-odd.
    shapes: tuple[tuple[Outline, bool], ...] = ()
    shows_background: bool = False


_BEYOND_THE_ELEMENT = attrgetter(*(field.name for field in fields(_Surroundings)[1:]))


def read_layout(page: Any, safe_margin: float) -> Layout:
    reader = _Reader()
    reader.layout.safe_margin = safe_margin
    root = page._page_box
    if root.canvas_background:
        everywhere = Bounds(-math.inf, -math.inf, math.inf, math.inf)
        reader.add_background(root.canvas_background, everywhere, _BEHIND_ALL, 1, solid=False)
    reader.visit(root, _Surroundings(Element("pk-page")))
    return reader.layout


def element_on(page: Any, tag: str) -> Element | None:
    found = (box.element for box in page._page_box.descendants() if box.element_tag == tag)
    return next(found, None)


class _Reader:
    def __init__(self, count: int = 0) -> None:
        self.layout = Layout()
        self._count = count

    def visit(self, box: Any, around: _Surroundings) -> None:
        box = getattr(box, "_box", box)  # An absolute box hides behind a placeholder.
        self._count += 1
        if isinstance(box, boxes.TextBox):
            self._add_text(box, around)
        elif "part" in vars(box) and not (
            around.matrix or around.shapes or "data-icon" in box.element.attrib
        ):
            self._add_part(box, around)
        else:
            self._add_box(box, around)

    def _add_part(self, box: Any, around: _Surroundings) -> None:
        """A box that several faces share is read once for all those in which it lies alike."""
        key = self._count, *_BEYOND_THE_ELEMENT(around)
        if (reader := box.part.readings.get(key)) is None:
            reader = box.part.readings[key] = _Reader(self._count)
            reader._add_box(box, around)
        self._count = reader._count
        self.layout.include(reader.layout)

    def _add_box(self, box: Any, around: _Surroundings) -> None:
        first_text = len(self.layout.texts)
        if not isinstance(box, boxes.LineBox):
            around = self._enter(box, around)
        for child in box.children:
            self.visit(child, around)
        if isinstance(box, boxes.BlockContainerBox) and _may_drop_lines(box):
            self._mark_dropped(box, self.layout.texts[first_text:])

    def add_background(
        self, background: Any, rect: Bounds, order: PaintOrder, opacity: float, solid: bool
    ) -> None:
        colour = _colour(background.color, opacity)
        if colour[3]:
            self.layout.painted.append(PaintedArea(rect, colour, solid and colour[3] == 1, order))
        if layers := [layer for layer in background.layers if layer.image]:
            opaque = solid and opacity == 1 and any(map(_fills_opaquely, layers))
            self.layout.painted.append(PaintedArea(rect, None, opaque, (*order, (0,))))

    def _enter(self, box: Any, outer: _Surroundings) -> _Surroundings:
        style, inner = box.style, _Surroundings(outer.element, *_BEYOND_THE_ELEMENT(outer))
        is_block = not isinstance(box, boxes.InlineBox)
        if box.element is not None:
            inner.element = box.element if is_block else outer.element
            classes = box.element.get("class", "").split()
            inner.is_ornament |= "ornament" in classes
            if "fit" in classes:
                inner.fit = box.element
                if is_block and not (outer.matrix or box.transformation_matrix):
                    self.layout.fit_rooms.setdefault(box.element, room_in(box))
            if box.element_tag in ("sup", "sub") and style["font_size"] < style.parent_style["font_size"]:
                inner.script_scale = max(
                    _SMALLEST_SCRIPT, style["font_size"] / style.parent_style["font_size"]
                )
            if inner.fit is not None:
                self.layout.fit_sizes.setdefault(box.element, style["font_size"] * 0.75)
                if getattr(style["line_height"], "unit", None) == "px":
                    self.layout.fit_leading.setdefault(box.element, style["line_height"].value * 0.75)
        if matrix := box.transformation_matrix:
            inner.matrix = matrix @ outer.matrix if outer.matrix else matrix
        inner.opacity *= style["opacity"]
        inner.shows_background |= style["background_clip"] == ("text",) and bool(box.background)
        if shape := style["clip_path"]:
            outline = (
                mapped(shape.outline(box), inner.matrix.transform_point)
                if inner.matrix
                else shape.outline(box)
            )
            inner.shapes += ((outline, shape.even_odd),)
        order = (*outer.layer, (0, 0, not is_block or isinstance(box, boxes.ReplacedBox), self._count))
        is_context = matrix or shape or style["opacity"] < 1 or style["overflow"] != "visible"
        is_placed = style["position"] != "static"
        has_depth = style["z_index"] != "auto" and (is_placed or box.is_flex_item or box.is_grid_item)
        if is_context or is_placed or has_depth:
            inner.layer = (*outer.context, (style["z_index"] if has_depth else 0, 1, self._count))
            inner.context = inner.layer if is_context or has_depth else outer.context
            order = inner.layer + _BEHIND_ALL
        if is_set_apart(box, outer.limits):
            inner.limits = ()
        elif matrix:
            inner.limits = squeezed_into(widened(outer.limits, box), box)
        elif outer.limits and is_block:
            inner.limits = widened(outer.limits, box)
        if style["visibility"] == "visible":
            self._add_paint(box, inner, order)
            if box.element is not None and not inner.is_ornament:
                self._note_picture(box, inner, outer.element, order)
                if is_block and not inner.matrix and _is_framed(box):
                    self.layout.frames.setdefault(box.element, on_page(border_box(box), None))
        if isinstance(box, boxes.ReplacedBox):
            self.layout.placed.append(box.replacement)
        # A cell may span rows, so a row is no limit to it.
        if is_block and box.element_tag not in (None, "html", "body", "pk-book", "tr"):
            inner.clips += tuple(on_page(clip, inner.matrix) for clip in clips_of(box))
            inner.limits += limits_of(box)
        return inner

    def _add_paint(self, box: Any, around: _Surroundings, order: PaintOrder) -> None:
        solid = not (is_slanted(around.matrix) or around.shapes or around.shows_background)
        for edge in _wide_borders(box):
            self.layout.painted.append(
                PaintedArea(on_page(edge, around.matrix), None, False, (*order, (0.5,)))
            )
        if box.background and not isinstance(box, boxes.PageBox):
            x, y, width, height, corner, *_ = box.rounded_border_box()
            # Inset, so that a round corner's empty part is not taken for paint.
            rect = on_page(Bounds(x, y, x + width, y + height).inset(0.3 * min(corner)), around.matrix)
            self.add_background(box.background, _clipped(rect, around), order, around.opacity, solid)
            if not solid or any(inset for *_, inset in box.style["box_shadow"]):
                self.layout.painted.append(PaintedArea(rect.inset(_SLIVER), None, False, (*order, (0.5,))))
            self.layout.pictures |= {layer.image: around.element for layer in box.background.layers}
        if isinstance(box, boxes.ReplacedBox) and box.width and box.height:
            self.layout.pictures[box.replacement] = around.element
            width, height, x, y = replacedbox_layout(box)
            drawn = _shared(Bounds(x, y, x + width, y + height), padding_box(box))
            rect = on_page(drawn.inset(0.3 * min(box.rounded_border_box()[4])), around.matrix)
            opaque = solid and around.opacity == 1 and getattr(box.replacement, "opaque", False)
            painted = PaintedArea(_clipped(rect, around), None, opaque, (*order, (1,)))
            is_plain = (
                not (around.matrix or around.shapes)
                and around.opacity == 1
                and "data-icon" not in box.element.attrib
            )
            if is_plain and isinstance(box.replacement, Placed):
                whole = on_page(Bounds(x, y, x + width, y + height), None)
                painted.hides = lambda area: box.replacement.hides(_shared(area, painted.rect), whole)
            self.layout.painted.append(painted)

    def _note_picture(self, box: Any, around: _Surroundings, holder: Element, order: PaintOrder) -> None:
        element = box.element
        if box.element_tag == "img" and "data-icon" in element.attrib and box.width:
            # Like a letter, an icon may reach a little over its line.
            ink = padding_box(box).inset(DESCENT * min(box.width, box.height))
            rect, name = on_page(ink, around.matrix), f"{{{element.get('alt')}}}"
            icon = self._text(name, box, rect, around)
            icon.element, icon.order, icon.is_icon = holder, (*order, (2,)), True
            icon.overflows, icon.cut_off = _faults(ink, around.limits, around)
        elif box.element_tag == "img" or "bleed" in element.get("class", "").split():
            self.layout.shown.setdefault(element, _clipped(on_page(border_box(box), around.matrix), around))

    def _add_text(self, box: Any, around: _Surroundings) -> None:
        style = box.style
        if not box.text.strip() or style["visibility"] != "visible" or around.is_ornament:
            return
        size, baseline = style["font_size"], box.position_y + box.baseline
        descent = 0 if _DESCENDERS.isdisjoint(box.text) else DESCENT * size
        ink = Bounds(
            box.position_x, baseline - CAP_HEIGHT * size, box.position_x + box.width, baseline + descent
        )
        # A list's marker hangs outside its item by design.
        limits = () if str(box.element_tag).endswith("::marker") else around.limits
        with_accents = ink._replace(top=baseline - size, bottom=baseline + 2 * DESCENT * size)
        overflows, cut_off = _faults(ink, limits, around)[0], _faults(with_accents, (), around)[1]
        if overflows or cut_off:
            ink = true_ink(box, ink)
            truly = _faults(ink, limits, around)
            overflows, cut_off = overflows and truly[0], truly[1]
        text = self._text(box.text, box, on_page(ink, around.matrix), around)
        text.overflows, text.cut_off = overflows, cut_off or _leaves_shapes(ink, around)
        edges = [colour for *_, colour in style["text_shadow"]]
        edges += [style["text_stroke_color"]] if style["text_stroke_width"] else []
        text.edges = tuple(_colour(colour_of(style, colour), around.opacity) for colour in edges)
        text.shows_background = around.shows_background

    def _text(self, words: str, box: Any, rect: Bounds, around: _Surroundings) -> Text:
        scale = _apparent_scale(around.matrix) if around.matrix else 1
        text = Text(
            text=words,
            rect=rect,
            points=box.style["font_size"] * 0.75 * scale / around.script_scale,
            colour=_colour(colour_of(box.style, box.style["text_fill_color"]), around.opacity),
            families=tuple(box.style["font_family"]),
            element=around.element,
            fit=around.fit,
            order=(*around.layer, (0, 0, 1, self._count)),
            slanted=is_slanted(around.matrix),
        )
        is_painted_otherwise = around.shows_background or box.style["text_stroke_width"]
        strength = around.opacity if is_painted_otherwise else text.colour[3]
        if not (strength <= _WATERMARK_OPACITY and text.points >= _WATERMARK_PT):
            self.layout.texts.append(text)
        return text

    def _mark_dropped(self, box: Any, shown: list[Text]) -> None:
        def letters(text: str) -> int:
            return sum(map(str.isalnum, text))

        if shown and sum(letters(text.text) for text in shown if not text.is_icon) < letters(
            "".join(box.element.itertext())
        ):
            # A copy, since other faces may share the text.
            self.layout.texts[-1] = replace(shown[-1], cut_off=True)


def _apparent_scale(matrix: Any) -> float:
    width = math.hypot(*matrix[0][:2])
    return float(min(abs(matrix.determinant) / width, width / _CONDENSED)) if width else 0


def _fills_opaquely(layer: Any) -> bool:
    if isinstance(layer.image, Placed):
        opaque = layer.image.opaque
    else:
        opaque = all(getattr(colour, "alpha", 0) == 1 for colour in layer.image.colors)
    sides = zip(layer.repeat, layer.size, layer.painting_area[2:], strict=True)
    return opaque and all(repeat == "repeat" or size > room - SLACK_PX for repeat, size, room in sides)


def _wide_borders(box: Any) -> list[Bounds]:
    """Text may lie on these, as on a ribbon that is made of borders."""
    widths = [getattr(box, f"border_{side}_width", 0) for side in ("left", "top", "right", "bottom")]
    if max(widths) < _WIDE_BORDER_PX:
        return []
    outer, inner = border_box(box), padding_box(box)
    return [
        outer._replace(right=inner.left),
        outer._replace(bottom=inner.top),
        outer._replace(left=inner.right),
        outer._replace(top=inner.bottom),
    ]


def _leaves_shapes(ink: Bounds, around: _Surroundings) -> bool:
    """Letters seldom fill the corners of their bounds, so those may stick out."""
    if not around.shapes:
        return False
    ink = ink.inset(0.2 * ink.overlap(ink))
    points = list(product((ink.left, (ink.left + ink.right) / 2, ink.right), (ink.top, ink.bottom)))
    if around.matrix:
        points = [around.matrix.transform_point(*point) for point in points]
    return not all(holds(*shape, *point) for shape in around.shapes for point in points)


def _is_framed(box: Any) -> bool:
    return all(getattr(box, f"border_{side}_width", 0) for side in ("top", "right", "bottom", "left"))


def _may_drop_lines(box: Any) -> bool:
    return box.element is not None and (box.style["max_lines"] != "none" or box.style["continue"] != "auto")


def _faults(ink: Bounds, limits: tuple[Bounds, ...], around: _Surroundings) -> tuple[bool, bool]:
    """Whether it overflows, and whether it is cut off."""
    return (
        any(ink.beyond(limit) > SLACK_PX for limit in limits),
        any(on_page(ink, around.matrix).beyond(clip) > SLACK_PX * MM_PER_PX for clip in around.clips),
    )


def _shared(one: Bounds, other: Bounds) -> Bounds:
    return Bounds(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))


def _clipped(rect: Bounds, around: _Surroundings) -> Bounds:
    for clip in around.clips:
        rect = _shared(rect, clip)
    return rect


def _colour(colour: Any, opacity: float) -> Colour:
    try:
        parts = (colour if colour.space == "srgb" else colour.to("srgb")).coordinates
        red, green, blue = [min(1, max(0, part or 0)) for part in parts]
    except (NotImplementedError, AttributeError):
        return 0, 0, 0, 0
    return red, green, blue, colour.alpha * opacity
