"""class="fit": find, face by face, the largest size at which the text can be read whole."""

import math
from collections.abc import Callable, Iterator, Sequence
from xml.etree.ElementTree import Element

from printkit.core.shapes import Shape
from printkit.core.sizes import PT_PER_MM
from printkit.render.preflight.layout import Bounds, Layout, Text
from printkit.render.preflight.shapes import leaves_shape
from printkit.render.preflight.text import lost_text
from printkit.render.problems import SMALLEST_TEXT_PT
from printkit.render.weasy.typesetter import LaidOutPage

_CLOSE_ENOUGH_PT = 0.25
_SLACK_MM = 0.1


class _Search:
    """Bisects the scale of one element's text, between what is known to fit and known not to."""

    def __init__(self, element: Element, layout: Layout) -> None:
        self.element = element
        inside = [part for part in _parts(element) if part in layout.fit_sizes]
        self._sizes = [(part, layout.fit_sizes[part], part.get("style", "")) for part in inside]
        texts = [text for text in layout.texts if text.fit is element]
        room = layout.fit_rooms.get(element)
        # A line height that fills the box, or that of a lone line, is there to centre it, and must stay.
        tallest = (room.bottom - room.top) * PT_PER_MM / 2 if room and _has_lines(texts) else 0
        self._leading = {part: points for part, points in layout.fit_leading.items() if points < tallest}
        points = [text.points for text in texts]
        self._largest = max(points)
        self._fits, self._too_big = min(1, _minimum(element) / min(points)), 1.0

    @property
    def is_done(self) -> bool:
        return (self._too_big - self._fits) * self._largest <= _CLOSE_ENOUGH_PT

    def try_next(self) -> None:
        self._scale = self._fits if self.is_done else (self._fits + self._too_big) / 2
        for part, points, style in self._sizes:
            sized = f"{style};font-size:{points * self._scale:.3f}pt!important"
            if part in self._leading:
                sized += f";line-height:{self._leading[part] * self._scale:.3f}pt!important"
            part.set("style", sized)

    def learn(self, too_big: bool) -> None:
        if too_big:
            self._too_big = self._scale
        else:
            self._fits = self._scale


def shrink_to_fit(
    pages: dict[Element, LaidOutPage],
    trim: Bounds,
    shape: Shape,
    lay_out: Callable[[Sequence[Element]], list[LaidOutPage]],
) -> None:
    """Set the font sizes in the faces that need it, and replace their pages."""
    searches = {
        face: [_Search(element, page.layout) for element in too_big]
        for face, page in pages.items()
        if page.layout.fit_sizes and (too_big := _too_big(page.layout, trim, shape))
    }
    while searches:
        last_round = {face for face, found in searches.items() if all(search.is_done for search in found)}
        for found in searches.values():
            for search in found:
                search.try_next()
        for face, page in zip(list(searches), lay_out(list(searches)), strict=True):
            too_big = _too_big(page.layout, trim, shape)
            for search in searches[face]:
                search.learn(search.element in too_big)
            if face in last_round or (not too_big and all(search.is_done for search in searches[face])):
                pages[face] = page
                del searches[face]


def overflows(element: Element, layout: Layout, trim: Bounds, shape: Shape) -> bool:
    return element in _too_big(layout, trim, shape)


def _parts(element: Element) -> Iterator[Element]:
    """The element and all in it, but for those that fit themselves."""
    yield element
    for child in element:
        if "fit" not in child.get("class", "").split():
            yield from _parts(child)


def _too_big(layout: Layout, trim: Bounds, shape: Shape) -> list[Element]:
    lost = {text.fit: text for _, text in lost_text(layout, trim)}
    crowding = (fit for fit in layout.fit_rooms if _crowds(fit, layout, trim, lost.get(None)))
    outside_shape = (
        text.fit for text in layout.texts if leaves_shape(text.rect, trim, shape, layout.safe_margin)
    )
    return [fit for fit in dict.fromkeys((*lost, *crowding, *outside_shape)) if fit is not None]


def _crowds(fit: Element, layout: Layout, trim: Bounds, lost_elsewhere: Text | None) -> bool:
    """Its own text can be read, but runs into its padding or the card's margin, or pushes other text out."""
    room, texts = layout.fit_rooms[fit], [text for text in layout.texts if text.fit is fit]
    if not texts:
        return False
    lefts, _, rights, bottoms = zip(*(text.rect for text in texts), strict=True)
    if max(rights) - min(lefts) - _SLACK_MM > room.right - room.left > 0:
        return True
    if not _has_lines(texts):
        # A single line is as high or low as its designer put it.
        return False
    grows = room.bottom == math.inf
    if grows and lost_elsewhere and lost_elsewhere.rect.top > room.top:
        return True
    return bool(
        max(bottoms) > (trim.bottom - layout.safe_margin if grows else room.bottom) + _SLACK_MM > bottoms[0]
    )


def _has_lines(texts: Sequence[Text]) -> bool:
    return max(text.rect.top for text in texts) > min(text.rect.bottom for text in texts)


def _minimum(element: Element) -> float:
    try:
        return max(1, float(element.get("data-min", "").removesuffix("pt")))
    except ValueError:
        return SMALLEST_TEXT_PT
