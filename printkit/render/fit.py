"""class="fit": find, face by face, the largest size at which the text can be read whole."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from printkit.render.geometry import Layout, Rect
from printkit.render.preflight import lost_text
from printkit.render.problems import SMALLEST_TEXT_PT

_CLOSE_ENOUGH_PT = 0.25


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
    return list({text.fit: None for _, text in lost_text(layout, trim) if text.fit is not None})


def _minimum(element: Element) -> float:
    try:
        return max(1, float(element.get("data-min", "").removesuffix("pt")))
    except ValueError:
        return SMALLEST_TEXT_PT
