"""Draw a page apart from its small black text, which blurs if four plates must line up to print it."""

import math
from collections.abc import Iterator
from ctypes import c_float, c_uint
from typing import Any

from PIL import Image, ImageChops
from pypdfium2 import raw

from printkit.core.raster import rasterise

LARGEST_TEXT = 24
# Near-blacks such as #222 and #1f2933 count as black; a navy or a brown keeps its colour.
_LIGHTEST, _MOST_TINT = 68, 24


def without_black_text(page: Any, pixels: tuple[int, int]) -> tuple[Image.Image, Image.Image | None]:
    """The rest of a pdfium page, and a mask of the text. Changes the open page, and needs PDFIUM_LOCK."""
    things = (raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page)))
    texts = list(_black_texts(things, 1))
    if not texts:
        return rasterise(page, pixels), None

    def drawn(grey: int, shown: bool = True) -> Image.Image:
        for text, alpha in texts:
            raw.FPDFPageObj_SetFillColor(text, grey, grey, grey, alpha * shown)
        return rasterise(page, pixels)

    # White less black is just what shows of the text, whatever lies over or under it.
    mask = ImageChops.subtract(drawn(255).getchannel("G"), drawn(0).getchannel("G"))
    return drawn(0, shown=False), mask


def _black_texts(things: Iterator[Any], scale: float) -> Iterator[tuple[Any, int]]:
    """Each with its opacity."""
    for thing in things:
        kind = raw.FPDFPageObj_GetType(thing)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            inner = (raw.FPDFFormObj_GetObject(thing, n) for n in range(raw.FPDFFormObj_CountObjects(thing)))
            yield from _black_texts(inner, scale * _scale_of(thing))
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            size, colour = c_float(), [c_uint() for _ in "rgba"]
            if raw.FPDFTextObj_GetFontSize(thing, size) and raw.FPDFPageObj_GetFillColor(thing, *colour):
                *rgb, alpha = (part.value for part in colour)
                is_small = round(size.value * scale * _scale_of(thing), 1) <= LARGEST_TEXT
                if is_small and max(rgb) <= _LIGHTEST and max(rgb) - min(rgb) <= _MOST_TINT:
                    yield thing, alpha


def _scale_of(thing: Any) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(thing, matrix)
    return math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
