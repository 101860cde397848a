"""Read WeasyPrint's box tree into plain geometry."""

import math
from dataclasses import dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes
from weasyprint.layout.replaced import replacedbox_layout

from printkit.render.geometry import Colour, Layout, PaintOrder, Patch, Rect, Text

_MM = 25.4 / 96
_SLACK_PX = 0.2 / _MM
# A font's own ascent and descent reach far beyond its ink, so ink is estimated from the font size.
_CAP_HEIGHT, _DESCENT = 0.72, 0.2
_DESCENDERS = frozenset("gjpqyQ,;()[]ąęç")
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
        if any(layer.image for layer in background.layers):
            self.layout.patches.append(Patch(rect, None, False, (*order, (0,))))

    def _enter(self, box: Any, outer: _Surroundings) -> _Surroundings:
        style, inner = box.style, replace(outer)
        is_block = not isinstance(box, boxes.InlineBox)
        if box.element is not None:
            inner.element = box.element if is_block else outer.element
            if "fit" in box.element.get("class", "").split():
                inner.fit = box.element
            if inner.fit is not None:
                self.layout.fit_sizes.setdefault(box.element, style["font_size"] * 0.75)
        if matrix := box.transformation_matrix:
            inner.matrix = matrix @ outer.matrix if outer.matrix else matrix
        inner.opacity *= style["opacity"]
        order = (*outer.layer, (0, 0, not is_block or isinstance(box, boxes.ReplacedBox), self._count))
        is_context = matrix or style["opacity"] < 1 or style["overflow"] != "visible"
        if is_context or style["position"] != "static":
            depth = style["z_index"] if style["position"] != "static" else "auto"
            inner.layer = (*outer.context, (0 if depth == "auto" else depth, 1, self._count))
            inner.context = inner.layer if is_context or depth != "auto" else outer.context
            order = inner.layer + _BEHIND_ALL
        if matrix or _is_set_apart(box, outer.limits):
            inner.limits = ()
        if style["visibility"] == "visible":
            self._add_paint(box, inner, order)
        # A cell may span rows, so a row is no limit to it.
        if is_block and box.element_tag not in (None, "html", "body", "pk-face", "pk-book", "tr"):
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
            self.layout.patches.append(Patch(_clipped(rect, around), None, opaque, (*order, (1,))))

    def _add_text(self, box: Any, around: _Surroundings) -> None:
        style = box.style
        if not box.text.strip() or style["visibility"] != "visible":
            return
        size, baseline = style["font_size"], box.position_y + box.baseline
        descent = 0 if _DESCENDERS.isdisjoint(box.text) else _DESCENT * size
        ink = Rect(
            box.position_x, baseline - _CAP_HEIGHT * size, box.position_x + box.width, baseline + descent
        )
        rect = _on_page(ink, around.matrix)
        scale = math.sqrt(abs(around.matrix.determinant)) if around.matrix else 1
        # A list's marker hangs outside its item by design.
        limits = () if str(box.element_tag).endswith("::marker") else around.limits
        self.layout.texts.append(
            Text(
                text=box.text,
                rect=rect,
                points=size * 0.75 * scale,
                colour=_colour(style["color"], around.opacity),
                families=tuple(style["font_family"]),
                element=around.element,
                fit=around.fit,
                order=(*around.layer, (0, 0, 1, self._count)),
                slanted=_is_slanted(around.matrix),
                overflows=any(ink.beyond(limit) > _SLACK_PX for limit in limits),
                cut_off=any(rect.beyond(clip) > _SLACK_PX * _MM for clip in around.clips),
            )
        )

    def _mark_dropped(self, box: Any, shown: list[Text]) -> None:
        def letters(text: str) -> int:
            return sum(map(str.isalnum, text))

        if shown and sum(letters(text.text) for text in shown) < letters("".join(box.element.itertext())):
            shown[-1].cut_off = True


def _may_drop_lines(box: Any) -> bool:
    return box.element is not None and (box.style["max_lines"] != "none" or box.style["continue"] != "auto")


def _is_set_apart(box: Any, limits: tuple[Rect, ...]) -> bool:
    """Whether the designer placed this box, as against its text having pushed it out of its parent."""
    if box.style["position"] == "static" or not limits:
        return False
    if not box.is_absolutely_positioned():
        return any(box.style[side] != "auto" for side in ("left", "top", "right", "bottom"))
    own, parent = _padding_box(box), limits[-1]
    starts_inside = parent.top <= own.top < parent.bottom and parent.left <= own.left
    return box.style["height"] != "auto" or not starts_inside or own.right > parent.right + _SLACK_PX


def _add_limits(box: Any, inner: _Surroundings) -> None:
    style, rect = box.style, _padding_box(box)
    if style["overflow"] != "visible":
        inner.clips = (*inner.clips, _on_page(rect, inner.matrix))
    pinned = box.is_absolutely_positioned() and "auto" not in (style["top"], style["bottom"])
    capped = getattr(style["max_height"], "value", math.inf) != math.inf
    if not (style["height"] != "auto" or pinned or capped or box.is_flex_item or box.is_grid_item):
        rect = Rect(rect.left, -math.inf, rect.right, math.inf)
    elif style["line_height"] != "normal":
        # Tight leading lifts a first line's ink over the top of its box, and nothing is lost.
        rect = rect._replace(top=rect.top - _DESCENT * style["font_size"])
    if rect.right > rect.left:
        inner.limits = (*inner.limits, rect)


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
