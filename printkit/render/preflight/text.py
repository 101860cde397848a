"""Judge a laid-out page: can all of its text be read?"""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from printkit.core.sizes import BLEED
from printkit.render.preflight.contrast import invisible_texts
from printkit.render.preflight.layout import Bounds, Layout, Text
from printkit.render.problems import SMALLEST_TEXT_PT, Defect

_SLACK = 0.1
_NOTICEABLE = 0.5
_WATERMARK_SIZE_RATIO = 2.5
# Beside a colour this light, a sliver of bare paper does not show.
_PAPER = 0.9


def lost_text(layout: Layout, edge: Bounds) -> Iterator[tuple[str, Text]]:
    """Text that cannot be read where it lies, each with the code of its fault."""
    for text in layout.texts:
        if text.cut_off:
            yield "text-cut-off", text
        elif text.overflows:
            yield "text-overflow", text
        elif text.rect.beyond(edge) > _SLACK:
            yield "text-off-card", text
        elif _is_covered(text, layout):
            yield "text-covered", text
        elif _collides(text, layout):
            yield "text-collision", text


def inspect_face(layout: Layout, trim: Bounds, poor_contrasts: list[tuple[Text, float]]) -> list[Defect]:
    lost: dict[Element, Defect] = {}
    for code, text in lost_text(layout, trim):
        lost.setdefault(text.element, _defect(code if text.fit is None else "text-does-not-fit", text))
    hard_to_read: dict[tuple[str, Element], Defect] = {}
    for text in layout.texts:
        if text.element not in lost and not text.is_icon:
            for problem in _hard_to_read(text, trim.inset(layout.safe_margin)):
                hard_to_read.setdefault((problem.code, text.element), problem)
    for text, ratio in poor_contrasts:
        if text.element not in lost:
            defect = _defect("low-contrast", text, f" at {math.floor(ratio * 10) / 10}:1")
            hard_to_read.setdefault((defect.code, text.element), defect)
    return [*lost.values(), *hard_to_read.values(), *_misplaced(layout, trim), *_edges(layout, trim)]


def inspect_page(layout: Layout, page: Bounds) -> list[Defect]:
    lost = [_defect(code.replace("card", "page"), text) for code, text in lost_text(layout, page)]
    return [*lost, *(_defect("invisible-text", text) for text in invisible_texts(layout))]


def describe(element: Element) -> str:
    """An element as its template spells it."""
    if element.tag == "body" or element.tag.startswith("pk-"):
        return ""
    if layer := element.get("data-layer"):
        return f"the layer '{layer}'"
    marks = "".join(f' {name}="{element.get(name)}"' for name in ("id", "class") if element.get(name))
    return f"<{element.tag}{marks}>"


def _misplaced(layout: Layout, trim: Bounds) -> Iterator[Defect]:
    bleed = trim.inset(-BLEED)
    for element, shown in layout.shown.items():
        if "bleed" in element.get("class", "").split():
            # A strip along one edge is somebody's design; a near miss is not.
            if _SLACK < bleed.beyond(shown) < 4 * BLEED:
                yield Defect("short-bleed", element=describe(element))
        elif shown.overlap(trim) < 0:
            yield Defect("picture-off-card", element=describe(element))


def _edges(layout: Layout, trim: Bounds) -> Iterator[Defect]:
    for element, frame in layout.frames.items():
        # One that starts off the card too was put there on purpose.
        starts_on_card = frame.left > trim.left - _SLACK and frame.top > trim.top - _SLACK
        excess = max(
            (frame.right - frame.left) - (trim.right - trim.left),
            (frame.bottom - frame.top) - (trim.bottom - trim.top),
        )
        if starts_on_card and excess > _NOTICEABLE:
            yield Defect("border-off-card", element=describe(element))
    inked = [area.rect for area in layout.painted if not area.colour or min(area.colour[:3]) < _PAPER]
    covering = [rect for rect in inked if trim.beyond(rect) < _SLACK]
    if covering and all(rect.beyond(trim) < _SLACK for rect in covering):
        yield Defect("no-bleed")


def _hard_to_read(text: Text, safe_zone: Bounds) -> Iterator[Defect]:
    if text.rect.beyond(safe_zone) > _SLACK:
        yield _defect("unsafe-text", text)
    if text.points < SMALLEST_TEXT_PT - 0.01:
        yield _defect("small-text", text, f" at {text.points:.1f} pt")


def _defect(code: str, text: Text, measure: str = "") -> Defect:
    words = text.text.strip()
    quoted = words if len(words) <= 30 else f"{words[:29]}…"
    return Defect(code, f"“{quoted}”{measure}", describe(text.element))


def _is_covered(text: Text, layout: Layout) -> bool:
    return not text.slanted and any(
        area.opaque or (area.hides and area.hides(text.rect))
        for area in layout.painted
        if area.order > text.order and area.rect.overlap(text.rect) > _NOTICEABLE
    )


def _collides(text: Text, layout: Layout) -> bool:
    _, top, _, bottom = text.rect
    level = [other for other in layout.texts if other.rect[1] < bottom and other.rect[3] > top]
    touched = [other for other in level if _touches(text, other)]
    if any(other.rect.overlap(text.rect) > _NOTICEABLE for other in touched):
        return True
    # Text that lands between two lines of a paragraph only grazes each, and spoils both.
    middle = (text.rect.top + text.rect.bottom) / 2
    above = {other.element for other in touched if other.rect.bottom < middle}
    below = {other.element for other in touched if other.rect.top > middle}
    return bool(above & below - {text.element})


def _touches(text: Text, other: Text) -> bool:
    # The same words twice are a shadow; very large or faint ones behind are a watermark.
    return (
        (other.element is not text.element or other.points > 1.5 * text.points)
        and other.rect.overlap(text.rect) > 0
        and other.text != text.text
        and not (text.slanted or other.slanted)
        and min(text.colour[3], other.colour[3]) > 0.5
        and not (text.is_icon or other.is_icon)
        and (
            other.element is text.element
            or max(text.points, other.points) < _WATERMARK_SIZE_RATIO * min(text.points, other.points)
        )
    )
