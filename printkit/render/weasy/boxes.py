"""Read WeasyPrint's box tree into plain geometry."""

import math
from copy import copy
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes
from weasyprint.layout.replaced import replacedbox_layout
from weasyprint.text.ffi import FROM_UNITS, ffi, pango

from printkit.render.geometry import Colour, Layout, PaintOrder, Patch, Rect, Text
from printkit.render.weasy.images import Placed

_MM = 25.4 / 96
_SLACK_PX = 0.2 / _MM
# A font's own ascent and descent reach far beyond its ink, so ink is estimated from the font size.
_CAP_HEIGHT, _DESCENT = 0.72, 0.2
# Text so faint and so large is an ornament, whether or not it has that class.
_WATERMARK_OPACITY, _WATERMARK_PT = 0.3, 30
_MARGINS = ("margin_left", "margin_top", "margin_right", "margin_bottom")
_DESCENDERS = frozenset("gjpqyQ,;()[]ąęç")
_EMPHASES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic"}
_BEHIND_ALL = ((-math.inf,),)


@dataclass(slots=True)
class _Surroundings:
    """What a box takes over from its ancestors. `limits` lie in the box's own space, `clips` on the page."""

    element: Element
    matrix: Any = None
    limits: tuple[Rect, ...] = ()
    clips: tuple[Rect, ...] = ()
    context: PaintOrder = ()
    layer: PaintOrder = ()
    opacity: float = 1
    fit: Element | None = None
    emphasis: frozenset[str] = frozenset()
    is_ornament: bool = False


def read_layout(page: Any) -> Layout:
    reader = _Reader()
    root = page._page_box
    if root.canvas_background:
        everywhere = Rect(-math.inf, -math.inf, math.inf, math.inf)
        reader.add_background(root.canvas_background, everywhere, _BEHIND_ALL, 1, solid=False)
    reader.visit(root, _Surroundings(Element("pk-page")))
    return reader.layout


def element_on(page: Any, tag: str) -> Element | None:
    found = (box.element for box in page._page_box.descendants() if box.element_tag == tag)
    return next(found, None)


class _Reader:
    def __init__(self) -> None:
        self.layout = Layout()
        self._count = 0

    def visit(self, box: Any, around: _Surroundings) -> None:
        box = getattr(box, "_box", box)  # An absolute box hides behind a placeholder.
        self._count += 1
        if isinstance(box, boxes.TextBox):
            self._add_text(box, around)
            return
        first_text = len(self.layout.texts)
        if not isinstance(box, boxes.LineBox):
            around = self._enter(box, around)
        for child in box.children:
            self.visit(child, around)
        if isinstance(box, boxes.BlockContainerBox) and _may_drop_lines(box):
            self._mark_dropped(box, self.layout.texts[first_text:])

    def add_background(
        self, background: Any, rect: Rect, order: PaintOrder, opacity: float, solid: bool
    ) -> None:
        colour = _colour(background.color, opacity)
        if colour[3]:
            self.layout.patches.append(Patch(rect, colour, solid and colour[3] == 1, order))
        if layers := [layer for layer in background.layers if layer.image]:
            opaque = solid and opacity == 1 and any(map(_fills_opaquely, layers))
            self.layout.patches.append(Patch(rect, None, opaque, (*order, (0,))))

    def _enter(self, box: Any, outer: _Surroundings) -> _Surroundings:
        style, inner = box.style, copy(outer)
        is_block = not isinstance(box, boxes.InlineBox)
        if box.element is not None:
            inner.element = box.element if is_block else outer.element
            classes = box.element.get("class", "").split()
            inner.is_ornament |= "ornament" in classes
            if "fit" in classes:
                inner.fit = box.element
                if is_block and not (outer.matrix or box.transformation_matrix):
                    self.layout.fit_rooms.setdefault(box.element, _room_in(box))
            if box.element_tag in _EMPHASES and not is_block:
                inner.emphasis |= {_EMPHASES[box.element_tag]}
            if inner.fit is not None:
                self.layout.fit_sizes.setdefault(box.element, style["font_size"] * 0.75)
                if getattr(style["line_height"], "unit", None) == "px":
                    self.layout.fit_leading.setdefault(box.element, style["line_height"].value * 0.75)
        if matrix := box.transformation_matrix:
            inner.matrix = matrix @ outer.matrix if outer.matrix else matrix
        inner.opacity *= style["opacity"]
        order = (*outer.layer, (0, 0, not is_block or isinstance(box, boxes.ReplacedBox), self._count))
        is_context = matrix or style["opacity"] < 1 or style["overflow"] != "visible"
        if is_context or style["position"] != "static":
            has_depth = style["position"] != "static" and style["z_index"] != "auto"
            inner.layer = (*outer.context, (style["z_index"] if has_depth else 0, 1, self._count))
            inner.context = inner.layer if is_context or has_depth else outer.context
            order = inner.layer + _BEHIND_ALL
        if matrix or _is_set_apart(box, outer.limits):
            inner.limits = ()
        elif outer.limits and is_block:
            inner.limits = _widened(outer.limits, box)
        if style["visibility"] == "visible":
            self._add_paint(box, inner, order)
            if box.element is not None and not inner.is_ornament:
                self._note_picture(box, inner, outer.element, order)
        # A cell may span rows, so a row is no limit to it.
        if is_block and box.element_tag not in (None, "html", "body", "pk-book", "tr"):
            _add_limits(box, inner)
        return inner

    def _add_paint(self, box: Any, around: _Surroundings, order: PaintOrder) -> None:
        solid = not _is_slanted(around.matrix)
        if box.background and not isinstance(box, boxes.PageBox):
            x, y, width, height, corner, *_ = box.rounded_border_box()
            # Inset, so that a round corner's empty part is not taken for paint.
            rect = _on_page(Rect(x, y, x + width, y + height).inset(0.3 * min(corner)), around.matrix)
            self.add_background(box.background, _clipped(rect, around), order, around.opacity, solid)
            self.layout.pictures |= {layer.image: around.element for layer in box.background.layers}
        if isinstance(box, boxes.ReplacedBox) and box.width and box.height:
            self.layout.pictures[box.replacement] = around.element
            width, height, x, y = replacedbox_layout(box)
            drawn = _shared(Rect(x, y, x + width, y + height), _padding_box(box))
            rect = _on_page(drawn.inset(0.3 * min(box.rounded_border_box()[4])), around.matrix)
            opaque = solid and around.opacity == 1 and getattr(box.replacement, "opaque", False)
            patch = Patch(_clipped(rect, around), None, opaque, (*order, (1,)))
            is_plain = not around.matrix and around.opacity == 1 and "data-icon" not in box.element.attrib
            if is_plain and isinstance(box.replacement, Placed):
                whole = _on_page(Rect(x, y, x + width, y + height), None)
                patch.hides = lambda area: box.replacement.hides(_shared(area, patch.rect), whole)
            self.layout.patches.append(patch)

    def _note_picture(self, box: Any, around: _Surroundings, holder: Element, order: PaintOrder) -> None:
        element = box.element
        if box.element_tag == "img" and "data-icon" in element.attrib and box.width:
            # Like a letter, an icon may reach a little over its line.
            ink = _padding_box(box).inset(_DESCENT * min(box.width, box.height))
            rect, name = _on_page(ink, around.matrix), f"{{{element.get('alt')}}}"
            icon = self._text(name, box, rect, around)
            icon.element, icon.order, icon.is_icon = holder, (*order, (2,)), True
            icon.overflows, icon.cut_off = _faults(ink, around.limits, around)
        elif box.element_tag == "img" or "bleed" in element.get("class", "").split():
            x, y = box.border_box_x(), box.border_box_y()
            rect = Rect(x, y, x + box.border_width(), y + box.border_height())
            self.layout.shown.setdefault(element, _clipped(_on_page(rect, around.matrix), around))

    def _add_text(self, box: Any, around: _Surroundings) -> None:
        style = box.style
        if not box.text.strip() or style["visibility"] != "visible" or around.is_ornament:
            return
        size, baseline = style["font_size"], box.position_y + box.baseline
        descent = 0 if _DESCENDERS.isdisjoint(box.text) else _DESCENT * size
        ink = Rect(
            box.position_x, baseline - _CAP_HEIGHT * size, box.position_x + box.width, baseline + descent
        )
        # A list's marker hangs outside its item by design.
        limits = () if str(box.element_tag).endswith("::marker") else around.limits
        with_accents = ink._replace(top=baseline - size, bottom=baseline + 2 * _DESCENT * size)
        overflows, cut_off = _faults(ink, limits, around)[0], _faults(with_accents, (), around)[1]
        if overflows or cut_off:
            ink = _measured(box, ink)
            truly = _faults(ink, limits, around)
            overflows, cut_off = overflows and truly[0], truly[1]
        text = self._text(box.text, box, _on_page(ink, around.matrix), around)
        text.overflows, text.cut_off = overflows, cut_off
        asked = {"bold": style["font_weight"] > 500, "italic": style["font_style"] != "normal"}
        text.emphasis = frozenset(filter(asked.get, around.emphasis))

    def _text(self, words: str, box: Any, rect: Rect, around: _Surroundings) -> Text:
        scale = math.sqrt(abs(around.matrix.determinant)) if around.matrix else 1
        text = Text(
            text=words,
            rect=rect,
            points=box.style["font_size"] * 0.75 * scale,
            colour=_colour(box.style["color"], around.opacity),
            families=tuple(box.style["font_family"]),
            element=around.element,
            fit=around.fit,
            order=(*around.layer, (0, 0, 1, self._count)),
            slanted=_is_slanted(around.matrix),
        )
        if not (text.colour[3] <= _WATERMARK_OPACITY and text.points >= _WATERMARK_PT):
            self.layout.texts.append(text)
        return text

    def _mark_dropped(self, box: Any, shown: list[Text]) -> None:
        def letters(text: str) -> int:
            return sum(map(str.isalnum, text))

        if shown and sum(letters(text.text) for text in shown if not text.is_icon) < letters(
            "".join(box.element.itertext())
        ):
            shown[-1].cut_off = True


def _fills_opaquely(layer: Any) -> bool:
    if isinstance(layer.image, Placed):
        opaque = layer.image.opaque
    else:
        opaque = all(getattr(colour, "alpha", 0) == 1 for colour in layer.image.colors)
    sides = zip(layer.repeat, layer.size, layer.painting_area[2:], strict=True)
    return opaque and all(repeat == "repeat" or size > room - _SLACK_PX for repeat, size, room in sides)


def _may_drop_lines(box: Any) -> bool:
    return box.element is not None and (box.style["max_lines"] != "none" or box.style["continue"] != "auto")


def _is_set_apart(box: Any, limits: tuple[Rect, ...]) -> bool:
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
    own, parent = _padding_box(box), limits[-1]
    starts_inside = parent.top <= own.top < parent.bottom and parent.left <= own.left
    return box.style["height"] != "auto" or not starts_inside or own.right > parent.right + _SLACK_PX


def _widened(limits: tuple[Rect, ...], box: Any) -> tuple[Rect, ...]:
    """Negative margins let a box reach that far out of its parents' sides."""
    left, right = (min(0, side) if side != "auto" else 0 for side in (box.margin_left, box.margin_right))
    # An over-wide box has a negative margin too, but its style does not say so.
    if (left or right) and any(getattr(box.style[side], "value", 0) < 0 for side in _MARGINS[::2]):
        return tuple(rect._replace(left=rect.left + left, right=rect.right - right) for rect in limits)
    return limits


def _add_limits(box: Any, inner: _Surroundings) -> None:
    style, rect = box.style, _padding_box(box)
    if style["overflow"] != "visible":
        inner.clips = (*inner.clips, _on_page(rect, inner.matrix))
    if box.is_absolutely_positioned() and style["clip"]:
        top, right, bottom, left = style["clip"]
        sides = zip((left, top, right, bottom), rect[:2] * 2, rect, strict=True)
        clip = Rect(*(own if side == "auto" else corner + side for side, corner, own in sides))
        inner.clips = (*inner.clips, _on_page(clip, inner.matrix))
    if _grows(box):
        rect = Rect(rect.left, -math.inf, rect.right, math.inf)
    elif style["line_height"] != "normal":
        # Tight leading lifts a first line's ink over the top of its box, and nothing is lost.
        rect = rect._replace(top=rect.top - _DESCENT * style["font_size"])
    if rect.right > rect.left:
        inner.limits = (*inner.limits, rect)


def _grows(box: Any) -> bool:
    """Whether its height follows its text."""
    style = box.style
    pinned = box.is_absolutely_positioned() and "auto" not in (style["top"], style["bottom"])
    capped = getattr(style["max_height"], "value", math.inf) != math.inf
    return style["height"] == "auto" and not (pinned or capped or box.is_flex_item or box.is_grid_item)


def _room_in(box: Any) -> Rect:
    left, top = box.content_box_x(), box.content_box_y()
    bottom = math.inf if _grows(box) else top + box.height
    return _on_page(Rect(left, top, left + box.width, bottom), None)


def _faults(ink: Rect, limits: tuple[Rect, ...], around: _Surroundings) -> tuple[bool, bool]:
    """Whether it overflows, and whether it is cut off."""
    return (
        any(ink.beyond(limit) > _SLACK_PX for limit in limits),
        any(_on_page(ink, around.matrix).beyond(clip) > _SLACK_PX * _MM for clip in around.clips),
    )


def _measured(box: Any, estimate: Rect) -> Rect:
    """The true top and foot of a text's ink. Shaping it again is too slow to do for every line."""
    box.pango_layout.reactivate(box.style)
    ink = ffi.new("PangoRectangle *")
    pango.pango_layout_line_get_extents(box.pango_layout.get_first_line()[0], ink, ffi.NULL)
    box.pango_layout.deactivate()
    top = box.position_y + box.baseline + ink.y * FROM_UNITS
    return estimate._replace(top=top, bottom=top + ink.height * FROM_UNITS)


def _padding_box(box: Any) -> Rect:
    x, y = box.padding_box_x(), box.padding_box_y()
    return Rect(x, y, x + box.padding_width(), y + box.padding_height())


def _shared(one: Rect, other: Rect) -> Rect:
    return Rect(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))


def _clipped(rect: Rect, around: _Surroundings) -> Rect:
    for clip in around.clips:
        rect = _shared(rect, clip)
    return rect


def _on_page(rect: Rect, matrix: Any) -> Rect:
    if matrix:
        xs, ys = zip(*(matrix.transform_point(x, y) for x in rect[::2] for y in rect[1::2]), strict=True)
        rect = Rect(min(xs), min(ys), max(xs), max(ys))
    return Rect(rect.left * _MM, rect.top * _MM, rect.right * _MM, rect.bottom * _MM)


def _is_slanted(matrix: Any) -> bool:
    """Turned by other than a right angle, so that its upright bounds say little."""
    return bool(matrix) and abs(matrix[0][0] * matrix[0][1]) + abs(matrix[1][0] * matrix[1][1]) > 0.01


def _colour(colour: Any, opacity: float) -> Colour:
    try:
        red, green, blue = (min(1, max(0, part or 0)) for part in colour.to("srgb").coordinates)
    except (NotImplementedError, AttributeError):
        return 0, 0, 0, 0
    return red, green, blue, colour.alpha * opacity
