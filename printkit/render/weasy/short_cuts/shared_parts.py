"""Lay out and draw once the parts that several faces share, such as a frame, a badge or a picture.

A part is an absolutely positioned box. Nothing around it depends on it, so it can wait until the rest of its
page is laid out. It then equals an earlier part if its boxes, its containing block and its moves are equal.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes
from weasyprint.layout.absolute import AbsolutePlaceholder

from printkit.render.weasy.isolation import NeedsOwnDocument

_VALUES = frozenset({str, int, float, bool, type(None)})
_SHARED_OBJECTS = frozenset({"style", "first_letter_style", "first_line_style", "replacement"})
_PAINTS = ("color", "color_stroke", "alpha", "alpha_stroke", "font")


@dataclass
class Part:
    """What has been done with a shared box so far. The box holds it as `part`."""

    has_backgrounds: bool = False
    readings: dict[Hashable, Any] = field(default_factory=dict)
    drawings: dict[Hashable, tuple[list[bytes], set[int], dict[str, str]]] = field(default_factory=dict)


class _Waiting(boxes.BlockBox):  # type: ignore[misc]
    """Stands in a part's place, and notes how its ancestors move it."""

    key: Hashable
    lay_out: Callable[[], Any]
    moves: tuple[tuple[float, float, bool], ...] = ()

    def translate(self, dx: float = 0, dy: float = 0, ignore_floats: bool = False) -> None:
        self.moves += ((dx, dy, ignore_floats),)


class _Unshared(Exception):
    """The box belongs to its own face."""


class _Parts:
    def __init__(self, faces: list[Element]) -> None:
        self.can_wait = False
        self._laid_out: dict[Hashable, Any] = {}
        # Whatever a key names by its id.
        self._kept: list[object] = []
        # Findings name elements, so an earlier face's must be spelled and placed like this one's.
        self._elements: dict[Element, Hashable] = {}
        for face in faces:
            self._elements |= {e: (index, *e.items()) for index, e in enumerate(face.iter())}
            for fitted in (e for e in face.iter() if "fit" in e.get("class", "").split()):
                for element in fitted.iter():
                    self._elements.pop(element, None)

    def outline(self, box: Any) -> Hashable:
        """All that layout can read of a box and its children."""
        if type(box) is AbsolutePlaceholder or box.element not in self._elements:
            raise _Unshared
        outline: list[Any] = [type(box), self._elements[box.element], *map(self.outline, box.children)]
        for name, value in vars(box).items():
            if type(value) in _VALUES:
                outline += name, value
            elif name in _SHARED_OBJECTS:
                outline += name, id(value)
                self._kept.append(value)
            elif name not in ("children", "element") and value:
                raise _Unshared
        return tuple(outline)

    def fill_in(self, box: Any) -> None:
        for child in box.children:
            if type(child) is not AbsolutePlaceholder or type(waiting := child._box) is not _Waiting:
                self.fill_in(child)
                continue
            key = waiting.key, waiting.moves
            if (laid_out := self._laid_out.get(key)) is None:
                laid_out, rest = waiting.lay_out()
                if rest:
                    raise NeedsOwnDocument
                for move in waiting.moves:
                    laid_out.translate(*move)
                self.fill_in(laid_out)
                self._laid_out[key], laid_out.part = laid_out, Part()
            child.set_laid_out_box(laid_out)


def parts_last(lay_out: Any, context: Any, box: Any, *rest: Any, **named: Any) -> Any:
    if box.is_for_root_element and "parts" not in vars(context):
        faces = box.element.findall("body")
        context.parts = _Parts(faces) if faces[1:] else None
    if not (box.is_for_root_element and context.parts):
        return lay_out(context, box, *rest, **named)
    context.parts.can_wait = True
    root, *_ = result = lay_out(context, box, *rest, **named)
    if root:
        context.parts.fill_in(root)
    context.parts.can_wait = False
    return result


def put_off(lay_out: Any, context: Any, box: Any, block: Any, *rest: Any) -> Any:
    parts, style, (_, room, skipped) = vars(context).get("parts"), box.style, rest
    # Such a box is moved again once the page is done.
    follows_the_flow = style["left"] == style["right"] == "auto" or style["top"] == style["bottom"] == "auto"
    if not (parts and parts.can_wait) or skipped or follows_the_flow:
        return lay_out(context, box, block, *rest)
    try:
        outline = parts.outline(box)
    except _Unshared:
        return lay_out(context, box, block, *rest)
    waiting, block = _Waiting(box.element_tag, style, box.element, ()), block.copy()
    area = block.padding_box_x(), block.padding_box_y(), block.padding_width(), block.padding_height()
    waiting.key = outline, area, block.width, block.height, block.style["direction"], room
    waiting.lay_out = lambda: lay_out(context, box, block, *rest)
    return waiting, None


def backgrounds_once(lay_out: Any, page: Any, box: Any, *rest: Any, **named: Any) -> None:
    if type(box) is AbsolutePlaceholder:
        box = box._box
        if part := vars(box).get("part"):
            if part.has_backgrounds:
                return
            part.has_backgrounds = True
    lay_out(page, box, *rest, **named)


def drawn_once(draw: Any, stream: Any, context: Any) -> None:
    """Only on a page's own stream, whose resources all pages share, and only what has no fault."""
    part, page = vars(context.box).get("part"), vars(stream).get("page")
    if not (part and page):
        draw(stream, context)
        return
    fonts = stream._fonts
    key = (*stream.ctm.values, *(getattr(stream, f"_current_{paint}") for paint in _PAINTS))
    if key in part.drawings:
        operators, used, reads = part.drawings[key]
        stream.stream += operators
        # Adds nothing, but leaves the stream's state as drawing would.
        stream.push_state()
        stream.pop_state()
    else:
        start, problems, earlier = len(stream.stream), len(page.problems), (fonts.used, page.reads)
        used, reads = fonts.used, page.reads = set(), {}
        draw(stream, context)
        fonts.used, page.reads = earlier
        if len(page.problems) == problems:
            part.drawings[key] = stream.stream[start:], used, reads
    fonts.used |= used
    page.reads |= reads
