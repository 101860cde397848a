"""Our pictures, for WeasyPrint. Its own loader draws SVG wrongly and packs each PNG again every time."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import pydyf
from PIL import Image

from printkit.render.context import RenderContext
from printkit.render.files import Reads, Unreadable
from printkit.render.images.pictures import Pixels, SourcePicture, decode, open_picture, pixels
from printkit.render.images.svg import doubtful_text
from printkit.render.preflight.layout import Bounds
from printkit.render.preflight.problems import LEAST_DPI, Defect
from printkit.runtime.cache import digest

_PLACEHOLDER_PX = (120, 90)
_WIDTH_STEP = 32
_MASK_WIDTH, _LETTER_MM, _NEARLY_OPAQUE = 200, 1.5, 240
# A drawing that fills a card has little fine detail, and takes most of the time.
_LARGE_SQUARE_INCHES, _LARGE_SVG_DPI = 6, 300


class Placed:
    """One picture. It learns its size on paper only when it is drawn, and then tells `report`."""

    def __init__(
        self, name: str, context: RenderContext, report: Callable[["Placed", Defect | None], None]
    ) -> None:
        self.name, self._context, self._report = name, context, report
        self.reads: Reads = {}
        self._picture: SourcePicture | None = None
        self._fault: Defect | None = None
        self._doubt: Defect | None = None
        self._embedded: dict[int | None, _Embedded] = {}
        try:
            self._picture = open_picture(name, context.files, self.reads)
            if isinstance(self._picture.source, str) and (doubt := doubtful_text(self._picture.source)):
                self._doubt = Defect("picture-text", f"{self._picture.name} ({doubt})")
        except Unreadable as error:
            self._fault = Defect(error.code, error.subject)

    @property
    def opaque(self) -> bool:
        return bool(self._picture and self._picture.opaque)

    def hides(self, area: Bounds, whole: Bounds) -> bool:
        """Whether the picture, lying on `whole`, is solid over at least a letter's width of `area`."""
        letters = int((area.right - area.left) / _LETTER_MM)
        if not letters or self._mask is None:
            return False
        scales = self._mask.width / (whole.right - whole.left), self._mask.height / (whole.bottom - whole.top)
        left, top, right, bottom = (
            min(max(0, (edge - whole[side % 2]) * scales[side % 2]), self._mask.size[side % 2])
            for side, edge in enumerate(area)
        )
        strip = self._mask.resize((letters, 1), Image.Resampling.BOX, (left, top, right, bottom))
        return max(strip.tobytes()) >= _NEARLY_OPAQUE

    @cached_property
    def _mask(self) -> Image.Image | None:
        if not self._picture:
            return None
        try:
            return decode(self._picture, _MASK_WIDTH).convert("RGBA").getchannel("A")
        except (OSError, ValueError, SyntaxError):
            # Drawing it will report the damage.
            return None

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, float, float]:
        width, height = (self._picture.width, self._picture.height) if self._picture else _PLACEHOLDER_PX
        return width / resolution, height / resolution, width / height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        if self._picture and not self._fault:
            try:
                self._draw_picture(self._picture, stream, width, height, style["image_rendering"] == "auto")
                return
            except Unreadable as error:
                self._fault = Defect(error.code, error.subject)
        _draw_placeholder(stream, width, height)
        self._report(self, self._fault)

    def _draw_picture(
        self, picture: SourcePicture, stream: Any, width: float, height: float, smooth: bool
    ) -> None:
        # Inside a group the stream no longer knows the page's scale, which is 0.75 pt to the pixel.
        points = math.hypot(*stream.ctm[0][:2]) * (1 if _is_page(stream) else 0.75)
        inches = max(width, height * picture.width / picture.height) * points / 72
        dpi, cap = picture.width / max(inches, 1e-6), self._context.max_dpi
        is_large = inches**2 * picture.height / picture.width > _LARGE_SQUARE_INCHES
        svg_dpi = _LARGE_SVG_DPI if is_large else self._context.svg_dpi
        wanted = min(svg_dpi, cap or math.inf) if picture.is_vector else cap
        across = math.ceil(inches * wanted / _WIDTH_STEP) * _WIDTH_STEP if wanted else None
        if across and not picture.is_vector and across >= picture.width:
            across = None
        if across not in self._embedded:
            made = pixels(picture, across, self._context.cache, self._context.recipe)
            self._embedded[across] = _Embedded(digest(picture.key, across), made)
        stream.transform(width, 0, 0, -height, 0, height)
        stream.draw_x_object(stream.add_image(self._embedded[across], smooth, 1))
        blurred = not picture.is_vector and smooth and round(dpi) < LEAST_DPI
        self._report(self, Defect("low-dpi", f"{picture.name} at {dpi:.0f} dpi") if blurred else self._doubt)


class PictureCache(dict[str, Placed]):
    """WeasyPrint's image cache. It claims to hold every address, so WeasyPrint never loads one itself."""

    def __init__(self, make: Callable[[str], Placed]) -> None:
        self._make = make

    def __contains__(self, url: object) -> bool:
        return True

    def __missing__(self, url: str) -> Placed:
        return self.setdefault(url, self._make(url))


class _Embedded:
    def __init__(self, key: str, made: Pixels) -> None:
        self.id, self._pixels = key, made

    def get_x_object(self, interpolate: bool, dpi_ratio: float) -> Any:
        made = self._pixels
        image = self._stream(made.colour, made.channels, made.jpeg, interpolate)
        if made.alpha:
            image.extra["SMask"] = self._stream(made.alpha, 1, False, interpolate)
        return image

    def _stream(self, data: bytes, channels: int, jpeg: bool, interpolate: bool) -> Any:
        entries: dict[str, object] = {
            "Type": "/XObject",
            "Subtype": "/Image",
            "Width": self._pixels.width,
            "Height": self._pixels.height,
            "ColorSpace": "/DeviceRGB" if channels == 3 else "/DeviceGray",
            "BitsPerComponent": 8,
            "Interpolate": "true" if interpolate else "false",
            "Filter": "/DCTDecode" if jpeg else "/FlateDecode",
        }
        if not jpeg:
            entries["DecodeParms"] = pydyf.Dictionary(
                {"Predictor": 15, "Columns": self._pixels.width, "Colors": channels}
            )
        return pydyf.Stream([data], entries)


def _is_page(stream: Any) -> bool:
    return "Subtype" not in stream.extra


def _draw_placeholder(stream: Any, width: float, height: float) -> None:
    """A grey box, crossed out."""
    stream.stream.append(
        f"q .9 g .5 G 1 w 0 0 {width:f} {height:f} re B 0 0 m {width:f} {height:f} l "
        f"{width:f} 0 m 0 {height:f} l S\nQ".encode()
    )
