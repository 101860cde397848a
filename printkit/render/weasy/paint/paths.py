"""Outlines as plain data: of round boxes, and of the letters in a line of text."""

from collections.abc import Callable, Iterator
from io import BytesIO
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont
from weasyprint.text.ffi import FROM_UNITS, ffi, pango

Point = tuple[float, float]
# Each step is PDF's m (move), l (line), c (curve) or h (close), with its points.
Outline = list[tuple[str, tuple[Point, ...]]]
# How far a quarter circle's control points lie from the corner, in radii.
_BULGE = 0.4477


class OutlinePen(BasePen):  # type: ignore[misc]
    def __init__(self, glyphs: Any = None) -> None:
        super().__init__(glyphs)
        self.outline: Outline = []

    def _moveTo(self, point: Point) -> None:
        self.outline.append(("m", (point,)))

    def _lineTo(self, point: Point) -> None:
        self.outline.append(("l", (point,)))

    def _curveToOne(self, *points: Point) -> None:
        self.outline.append(("c", points))

    def _closePath(self) -> None:
        self.outline.append(("h", ()))


def mapped(outline: Outline, move: Callable[[float, float], Point]) -> Outline:
    return [(step, tuple(move(*point) for point in points)) for step, points in outline]


def shifted(outline: Outline, across: float, down: float, scale: Point = (1, 1)) -> Outline:
    return mapped(outline, lambda x, y: (across + x * scale[0], down + y * scale[1]))


def trace(stream: Any, outline: Outline) -> None:
    steps = ("".join(f"{x:.3f} {y:.3f} " for x, y in points) + step for step, points in outline)
    stream.stream.append("\n".join(steps).encode())


def polygon(points: list[Point]) -> Outline:
    return [*(("l" if number else "m", (point,)) for number, point in enumerate(points)), ("h", ())]


def rounded(x: float, y: float, width: float, height: float, *radii: Point) -> Outline:
    """The radii run clockwise from the top left."""
    (a, b), (c, d), (e, f), (g, h) = radii
    right, bottom, k = x + width, y + height, _BULGE
    return [
        ("m", ((x + a, y),)),
        ("l", ((right - c, y),)),
        ("c", ((right - c * k, y), (right, y + d * k), (right, y + d))),
        ("l", ((right, bottom - f),)),
        ("c", ((right, bottom - f * k), (right - e * k, bottom), (right - e, bottom))),
        ("l", ((x + g, bottom),)),
        ("c", ((x + g * k, bottom), (x, bottom - h * k), (x, bottom - h))),
        ("l", ((x, y + b),)),
        ("c", ((x, y + b * k), (x + a * k, y), (x + a, y))),
        ("h", ()),
    ]


def flattened(outline: Outline) -> Iterator[list[Point]]:
    """Each closed part, as a polygon."""
    part: list[Point] = []
    for step, points in outline:
        if step == "m" and part:
            yield part
            part = []
        if step == "c":
            corners = (part[-1], *points)
            for t in (0.25, 0.5, 0.75):
                weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
                x, y = (sum(w * p[axis] for w, p in zip(weights, corners, strict=True)) for axis in (0, 1))
                part.append((x, y))
        part += points[-1:]
    yield part


def letters(stream: Any, box: Any) -> Outline:
    """Of a text box, where it lies."""
    box.pango_layout.reactivate(box.style)
    pango.pango_layout_set_single_paragraph_mode(box.pango_layout.layout, True)
    run = box.pango_layout.get_first_line()[0].runs[0]
    x, y, outline = box.position_x, box.position_y + box.baseline, []
    while run != ffi.NULL:
        font, size = stream.add_font(run.data.item.analysis.font)
        scale = size / font.upem
        for glyph in run.data.glyphs.glyphs[0 : run.data.glyphs.num_glyphs]:
            place = glyph.geometry
            across, down = x + place.x_offset * FROM_UNITS, y + place.y_offset * FROM_UNITS
            outline += shifted(_glyph(font, glyph.glyph), across, down, (scale, -scale))
            x += place.width * FROM_UNITS
        run = run.next
    box.pango_layout.deactivate()
    return outline


def _glyph(font: Any, number: int) -> Outline:
    if not hasattr(font, "outlines"):
        file = TTFont(BytesIO(font.file_content), fontNumber=font.index & 0xFFFF, lazy=True)
        place = {"wght": font.weight} | font.variations if "fvar" in file else None
        drawable = any(table in file for table in ("glyf", "CFF ", "CFF2"))
        font.glyph_names = file.getGlyphOrder() if drawable else []
        font.glyph_set, font.outlines = drawable and file.getGlyphSet(location=place), {}
    if number not in font.outlines:
        pen = OutlinePen(font.glyph_set)
        # Pango numbers an empty or a missing glyph beyond any font's.
        if number < len(font.glyph_names):
            font.glyph_set[font.glyph_names[number]].draw(pen)
        font.outlines[number] = pen.outline
    return font.outlines[number]  # type: ignore[no-any-return]
