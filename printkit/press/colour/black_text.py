"""Draw a page apart from its small black text, which blurs if four plates must line up to print it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from ctypes import c_float, c_uint
from typing import Any, NamedTuple

from PIL import Image, ImageChops
from pypdfium2 import raw

from printkit.core.raster import rasterise
from printkit.press.geometry import Area, Point, around, bounds

LARGEST_TEXT = 24
# Near-blacks such as #222 and #1f2933 count as black; a navy or a brown keeps its colour.
_LIGHTEST, _MOST_TINT = 68, 24
_PARTS = {
    "fill": (raw.FPDFPageObj_GetFillColor, raw.FPDFPageObj_SetFillColor),
    "stroke": (raw.FPDFPageObj_GetStrokeColor, raw.FPDFPageObj_SetStrokeColor),
}


class _Ink(NamedTuple):
    """The fill or the stroke of something on the page, and its opacity."""

    thing: Any
    part: str
    alpha: int


class _Letters(NamedTuple):
    """A text's corners on the page, the matrix that put it there, and its size before that."""

    corners: list[Point]
    matrix: Any
    em: float

    def measure(self, points: Iterable[Point]) -> Area:
        """Return the box of these points along this text's baseline, however that is turned."""
        m = self.matrix
        area = m.a * m.d - m.b * m.c
        return bounds(((m.d * x - m.c * y) / area, (m.a * y - m.b * x) / area) for x, y in points)


def without_black_text(page: Any, pixels: tuple[int, int]) -> tuple[Image.Image, Image.Image | None]:
    """The rest of a pdfium page, and a mask of the text. Changes the open page, and needs PDFIUM_LOCK."""
    things = [raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page))]
    inks = [ink for thing in _small_texts(things, 1) for ink in _black_inks(thing)]
    if not inks:
        return rasterise(page, pixels), None

    def drawn(grey: int, shown: bool = True) -> Image.Image:
        for thing, part, alpha in inks:
            _PARTS[part][1](thing, grey, grey, grey, alpha * shown)
        return rasterise(page, pixels)

    # White less black is just what shows of the text, whatever lies over or under it.
    mask = ImageChops.subtract(drawn(255).getchannel("G"), drawn(0).getchannel("G"))
    return drawn(0, shown=False), mask


def _small_texts(things: Sequence[Any], scale: float) -> Iterator[Any]:
    """Yield each small text, and the paths that draw its outline or its sharp shadows."""
    kinds = [raw.FPDFPageObj_GetType(thing) for thing in things]
    letters = []
    for thing, kind in zip(things, kinds, strict=True):
        if kind == raw.FPDF_PAGEOBJ_FORM:
            inner = [raw.FPDFFormObj_GetObject(thing, n) for n in range(raw.FPDFFormObj_CountObjects(thing))]
            yield from _small_texts(inner, scale * _scale_of(thing))
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            raw.FPDFTextObj_GetFontSize(thing, size := c_float())
            if 0 < round(size.value * scale * _scale_of(thing), 1) <= LARGEST_TEXT:
                letters.append(_Letters(_corners(thing), _matrix_of(thing), size.value))
                yield thing
    for thing, kind in zip(things, kinds, strict=True):
        is_black_path = letters and kind == raw.FPDF_PAGEOBJ_PATH and any(_black_inks(thing))
        if is_black_path and _traces(_points(thing), letters):
            yield thing


def _traces(path: Sequence[Point], letters: Sequence[_Letters]) -> bool:
    """Return whether a path is just as large as the letters in it, which a box behind them is not."""
    whole = bounds(path)
    near = [text for text in letters if whole.overlaps(bounds(text.corners))]
    for text in near:
        box = text.measure(path)
        # A line's outline is one path, though it may be several texts, as where the font changes.
        parts = (text.measure(other.corners) for other in near)
        if within := [part for part in parts if box.grown(text.em / 3).holds(part)]:
            line = around(within)
            if max(abs(box.w - line.w), abs(box.h - line.h)) <= text.em / 12:
                return True
    return False


def _black_inks(thing: Any) -> Iterator[_Ink]:
    for part, (read, _) in _PARTS.items():
        if read(thing, *(colour := [c_uint() for _ in "rgba"])):
            *rgb, alpha = (each.value for each in colour)
            if max(rgb) <= _LIGHTEST and max(rgb) - min(rgb) <= _MOST_TINT:
                yield _Ink(thing, part, alpha)


def _corners(text: Any) -> list[Point]:
    raw.FPDFPageObj_GetRotatedBounds(text, quad := raw.FS_QUADPOINTSF())
    return [(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4)]


def _points(path: Any) -> list[Point]:
    """Unlike pdfium's own bounds, these leave out the width of the line."""
    m, x, y, points = _matrix_of(path), c_float(), c_float(), []
    for number in range(raw.FPDFPath_CountSegments(path)):
        raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, number), x, y)
        points.append((m.a * x.value + m.c * y.value + m.e, m.b * x.value + m.d * y.value + m.f))
    return points or [(0, 0)]


def _matrix_of(thing: Any) -> Any:
    raw.FPDFPageObj_GetMatrix(thing, matrix := raw.FS_MATRIX())
    return matrix


def _scale_of(thing: Any) -> float:
    matrix = _matrix_of(thing)
    return math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
