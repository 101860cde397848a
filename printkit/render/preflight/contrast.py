"""Contrast of text with what is drawn behind it. Only a face whose ground is in doubt is rasterised."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from typing import Any

from PIL import Image

from printkit.core.raster import PDFIUM_LOCK, opened
from printkit.core.sizes import PT_PER_MM
from printkit.render.preflight.layout import Bounds, Colour, Layout, Text
from printkit.render.problems import LEAST_CONTRAST

_DOTS_PER_MM, _DOTS_PER_MM_IN_LETTERS = 2, 8
_PAPER: Colour = (1, 1, 1, 1)


def poor_contrasts(layouts: Sequence[Layout], pdf: bytes) -> list[list[tuple[Text, float]]]:
    """For each page of the PDF, the texts that are hard to read, with their ratios."""
    doubtful = [[text for text in layout.texts if _is_in_doubt(text, layout)] for layout in layouts]
    if not any(doubtful):
        return [[] for _ in layouts]
    with PDFIUM_LOCK, opened(pdf) as document:
        return [
            list(_measured(texts, document, page)) if texts else [] for page, texts in enumerate(doubtful)
        ]


def invisible_texts(layout: Layout) -> list[Text]:
    """Return those in the very colour of a plain ground, which can still be copied out of the PDF."""
    return [
        text
        for text in layout.texts
        if text.colour[3]
        and (ground := _plain_ground(text, layout))
        and _ratio(text, ground) < 1.15
        and _is_in_doubt(text, layout)
    ]


def _is_in_doubt(text: Text, layout: Layout) -> bool:
    # The same words twice are a shadow.
    if text.is_icon or any(
        other is not text and other.text == text.text and other.rect.overlap(text.rect) > 0
        for other in layout.texts
    ):
        return False
    ground = _plain_ground(text, layout)
    return ground is None or _ratio(text, ground) < LEAST_CONTRAST


def _plain_ground(text: Text, layout: Layout) -> Colour | None:
    """The one colour behind all of the text, if there is one."""
    behind = [area for area in layout.painted if area.order < text.order and area.rect.overlap(text.rect) > 0]
    ground: Colour | None = _PAPER
    for area in sorted(behind, key=lambda area: area.order):
        if area.colour is None or text.rect.beyond(area.rect) > 0:
            ground = None
        elif area.colour[3] == 1:
            ground = area.colour
        elif ground:
            ground = _over(area.colour, ground)
    return ground


def _measured(texts: list[Text], document: Any, number: int) -> Iterator[tuple[Text, float]]:
    scale = _DOTS_PER_MM_IN_LETTERS if any(text.shows_background for text in texts) else _DOTS_PER_MM
    lefts, tops, rights, bottoms = zip(*(text.rect for text in texts), strict=True)
    with closing(document[number]) as page:
        width, height = (side / PT_PER_MM for side in page.get_size())
        area = Bounds(
            max(0, min(lefts)), max(0, min(tops)), min(width, max(rights)), min(height, max(bottoms))
        )
        if area.overlap(area) <= 0:
            return
        ground, corner = _without_text(page, area, scale)
    for text in texts:
        edges = [round(edge * scale) - corner[side % 2] for side, edge in enumerate(text.rect)]
        box = max(0, edges[0]), max(0, edges[1]), min(ground.width, edges[2]), min(ground.height, edges[3])
        if box[2] > box[0] and box[3] > box[1]:
            ratio = _ratio_on(text, ground.crop(box))
            if ratio < LEAST_CONTRAST:
                yield text, ratio


def _without_text(page: Any, area: Bounds, scale: int) -> tuple[Image.Image, tuple[int, int]]:
    """That part of the page, and its top left corner in dots."""
    from pypdfium2 import PdfBitmap, raw

    for found in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=64):
        raw.FPDFTextObj_SetTextRenderMode(found, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    left, top = math.floor(area.left * scale), math.floor(area.top * scale)
    size = math.ceil(area.right * scale) - left, math.ceil(area.bottom * scale) - top
    whole = [round(side / PT_PER_MM * scale) for side in page.get_size()]
    with closing(PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRx)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        raw.FPDF_RenderPageBitmap(bitmap, page, -left, -top, *whole, 0, 0)
        return bitmap.to_pil().convert("RGB"), (left, top)


def _ratio_on(text: Text, ground: Image.Image) -> float:
    if text.shows_background:
        # The letters are part of this picture, so its darkest and lightest parts are compared.
        shades = sorted(_colours(ground), key=_luminance)
        darkest, lightest = shades[len(shades) // 20], shades[-1 - len(shades) // 20]
        return max(_contrast(darkest, lightest), _ratio(text, darkest), _ratio(text, lightest))
    # In squares of about a letter. A quarter of them must be poor, so that a speck does not count.
    letter = min(ground.size)
    squares = ground.resize((ground.width // letter, ground.height // letter), Image.Resampling.BOX)
    ratios = sorted(_ratio(text, colour) for colour in _colours(squares))
    return ratios[len(ratios) // 4]


def _colours(image: Image.Image) -> list[Colour]:
    data = image.tobytes()
    return [(data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, 1) for at in range(0, len(data), 3)]


def _ratio(text: Text, ground: Colour) -> float:
    """An outline or a shadow may set the letters off where the ground does not."""
    ratios = [_contrast(_over(text.colour, ground), ground)]
    for edge in (_over(colour, ground) for colour in text.edges):
        ratios.append(_contrast(_over(text.colour, edge if text.colour[3] else ground), edge))
    return max(ratios)


def _over(top: Colour, under: Colour) -> Colour:
    red, green, blue = (a * top[3] + b * (1 - top[3]) for a, b in zip(top[:3], under[:3], strict=True))
    return red, green, blue, 1


@lru_cache(maxsize=256)
def _contrast(one: Colour, other: Colour) -> float:
    """The WCAG ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
