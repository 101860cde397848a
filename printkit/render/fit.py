"""class="fit": find, face by face, the largest size at which the text can be read whole."""

import math
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from printkit.render.geometry import Layout, Rect
from printkit.render.preflight import lost_text
from printkit.render.problems import SMALLEST_TEXT_PT
from printkit.sizes import SAFE_MARGIN

_CLOSE_ENOUGH_PT = 0.25
_SLACK_MM = 0.2


class _Search:
    """Bisects the scale of one element's text, between what is known to fit and known not to."""

    def __init__(self, element: Element, layout: Layout) -> None:
        self.element = element
        inside = [part for part in element.iter() if part in layout.fit_sizes]
        self._sizes = [(part, layout.fit_sizes[part], part.get("style", "")) for part in inside]
        points = [text.points for text in layout.texts if text.fit is element]
        self._largest = max(points)
        self._fits, self._too_big = min(1, _minimum(element) / min(points)), 1.0

    @property
    def is_done(self) -> bool:
        return (self._too_big - self._fits) * self._largest <= _CLOSE_ENOUGH_PT

    def try_next(self) -> None:
        self._scale = self._fits if self.is_done else (self._fits + self._too_big) / 2
        for part, points, style in self._sizes:
            part.set("style", f"{style};font-size:{points * self._scale:.3f}pt!important")

    def learn(self, too_big: bool) -> None:
        if too_big:
            self._too_big = self._scale
        else:
            self._fits = self._scale


def shrink_to_fit(
    layouts: dict[Element, Layout], trim: Rect, lay_out: Callable[[Sequence[Element]], list[Layout]]
) -> list[Element]:
    """Set the font sizes in the faces that need it, and return those faces."""
    searches = {
        face: [_Search(element, layout) for element in too_big]
        for face, layout in layouts.items()
        if layout.fit_sizes and (too_big := _too_big(layout, trim))
    }
    while True:
        for face_searches in searches.values():
            for search in face_searches:
                search.try_next()
        unsettled = [face for face, found in searches.items() if not all(search.is_done for search in found)]
        if not unsettled:
            return list(searches)
        for face, layout in zip(unsettled, lay_out(unsettled), strict=True):
            too_big = _too_big(layout, trim)
            for search in searches[face]:
                search.learn(search.element in too_big)


def _too_big(layout: Layout, trim: Rect) -> list[Element]:
    lost = {text.fit: text for _, text in lost_text(layout, trim)}
    too_big = dict.fromkeys(element for element in lost if element is not None)
    for element, room in layout.fit_rooms.items():
        inks = [text.rect for text in layout.texts if text.fit is element]
        if not inks:
            continue
        grows = room.bottom == math.inf
        foot = trim.bottom - SAFE_MARGIN if grows else room.bottom
        has_lines = max(ink.top for ink in inks) > min(ink.bottom for ink in inks)
        # Text in the padding can be read, but looks cramped; and a box that grows pushes others away.
        cramped = has_lines and max(ink.bottom for ink in inks) > foot + _SLACK_MM > inks[0].bottom
        cramped |= (
            max(ink.right for ink in inks) - min(ink.left for ink in inks)
            > room.right - room.left + _SLACK_MM
            > _SLACK_MM
        )
        if cramped or (grows and has_lines and None in lost and lost[None].rect.top > room.top):
            too_big[element] = None
    return list(too_big)


def _minimum(element: Element) -> float:
    try:
        return max(1, float(element.get("data-min", "").removesuffix("pt")))
    except ValueError:
        return SMALLEST_TEXT_PT
