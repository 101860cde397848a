"""Shadows of boxes and of letters. PDF has no blur, so a blurred one is a picture of one colour."""

import math
import zlib
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import pydyf
from PIL import Image, ImageFilter
from weasyprint import draw

from printkit.render.weasy.paint.paths import Outline, rounded, shifted, trace
from printkit.runtime.cache import digest

# Dots to the CSS pixel: as many as the blur needs to look smooth, within these bounds.
_COARSEST, _FINEST, _DOTS_PER_BLUR = 1, 4, 8
_MOST_DOTS = 4_000_000


class _Blurred(NamedTuple):
    """A picture, as WeasyPrint's streams take one."""

    id: str
    size: tuple[int, int]
    colour: bytes
    alpha: bytes

    def get_x_object(self, *_: Any) -> Any:
        image = self._stream(self.colour, "/DeviceRGB")
        image.extra["SMask"] = self._stream(self.alpha, "/DeviceGray")
        return image

    def _stream(self, data: bytes, space: str) -> Any:
        entries = {"Type": "/XObject", "Subtype": "/Image", "Width": self.size[0], "Height": self.size[1]}
        entries |= {
            "ColorSpace": space,
            "BitsPerComponent": 8,
            "Interpolate": "true",
            "Filter": "/FlateDecode",
        }
        return pydyf.Stream([data], entries)


def draw_shadow(stream: Any, outline: Outline, colour: Any, blur: float, stroke: float = 0) -> None:
    """`stroke` is the width of a line along the outline."""
    if not outline or not colour.alpha:
        return
    if blur:
        _draw_blurred(stream, outline, colour, blur, stroke)
        return
    with stream.stacked():
        stream.set_color(colour)
        if stroke:
            set_stroke(stream, colour, stroke)
        trace(stream, outline)
        (stream.fill_and_stroke if stroke else stream.fill)()


def set_stroke(stream: Any, colour: Any, width: float) -> None:
    stream.set_color(colour, stroke=True)
    stream.set_line_width(width)
    stream.set_miter_limit(4)


def box_shadow(original: Any, stream: Any, box: Any, style: Any, *shadow: Any) -> None:
    """WeasyPrint joins eight gradients, whose edges show."""
    across, down, blur, spread, colour, inset = shadow
    if not blur and not (across or down):
        original(stream, box, style, *shadow)
        return
    outline = rounded(*draw._spread_box(box, spread, across, down))
    reach = 2 * blur + abs(spread) + abs(across) + abs(down) + 1
    around = rounded(box[0] - reach, box[1] - reach, box[2] + 2 * reach, box[3] + 2 * reach, *[(0, 0)] * 4)
    trace(stream, rounded(*box) + ([] if inset else around))
    stream.clip(even_odd=True)
    stream.end()
    if not inset:
        draw_shadow(stream, outline, colour, blur)
    elif blur:
        _draw_blurred(stream, around + outline, colour, blur, even_odd=True)
    else:
        stream.set_color(colour)
        trace(stream, around + outline)
        stream.fill(even_odd=True)


def _draw_blurred(
    stream: Any, outline: Outline, colour: Any, blur: float, stroke: float = 0, even_odd: bool = False
) -> None:
    xs, ys = zip(*(point for _, points in outline for point in points), strict=True)
    margin = 1.5 * blur + 2 * stroke + 1
    left, top = min(xs) - margin, min(ys) - margin
    width, height = max(xs) + margin - left, max(ys) + margin - top
    scale = min(_FINEST, max(_COARSEST, _DOTS_PER_BLUR / blur), math.sqrt(_MOST_DOTS / (width * height)))
    size = math.ceil(round(width * scale, 3)), math.ceil(round(height * scale, 3))
    data = "".join(
        step.upper().replace("H", "Z") + " ".join(f"{x:.2f} {y:.2f}" for x, y in points)
        for step, points in shifted(outline, -left * scale, -top * scale, (scale, scale))
    )
    rule = "evenodd" if even_odd else "nonzero"
    path = f'<path d="{data}" fill-rule="{rule}" stroke="black" stroke-width="{stroke * scale:.2f}"/>'
    picture = _blurred(path, size, blur * scale / 2, _bytes_of(colour), colour.alpha)
    with stream.stacked():
        stream.set_alpha(1)
        stream.transform(size[0] / scale, 0, 0, -size[1] / scale, left, top + size[1] / scale)
        stream.draw_x_object(stream.add_image(picture, True, 1))


def _bytes_of(colour: Any) -> bytes:
    if colour.space == "device-cmyk":
        *inks, black = colour.coordinates
        return bytes(round(255 * (1 - ink) * (1 - black)) for ink in inks)
    return bytes(round(255 * min(1, max(0, part or 0))) for part in colour.to("srgb").coordinates)


@lru_cache(maxsize=256)
def _blurred(path: str, size: tuple[int, int], deviation: float, colour: bytes, alpha: float) -> _Blurred:
    from resvg_py import svg_to_bytes

    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{path}</svg>'
    png = svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    mask = Image.open(BytesIO(bytes(png))).getchannel("A").filter(ImageFilter.GaussianBlur(deviation))
    mask = mask.point([round(level * alpha) for level in range(256)])
    solid = zlib.compress(colour * (size[0] * size[1]))
    return _Blurred(digest(svg, deviation, colour, alpha), size, solid, zlib.compress(mask.tobytes()))
