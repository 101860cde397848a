"""Our pictures, for WeasyPrint. Its own loader draws SVG wrongly and packs each PNG again every time."""

import math
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any

import pydyf
from PIL import Image

from printkit.core.raster import PDF_PICTURE
from printkit.core.shapes import Shape, corners, grown_size
from printkit.core.sizes import BLEED, MM_PER_INCH, MM_PER_PX, PX_PER_MM, Size
from printkit.render.context import RenderContext
from printkit.render.files import Files, Reads, Unreadable
from printkit.render.images.finished import SLIVER, fit_to_card
from printkit.render.images.pictures import (
    FontFiles,
    Pixels,
    SourcePicture,
    decode,
    edge_pixels,
    in_box,
    open_picture,
    painted,
    pixels,
    takes_paint,
)
from printkit.render.preflight.layout import Bounds
from printkit.render.problems import LEAST_DPI, Defect
from printkit.render.weasy.paint.paths import polygon, trace
from printkit.runtime.cache import digest

_PLACEHOLDER_PX = (120, 90)
_WIDTH_STEP = 32
_MASK_WIDTH, _LETTER_MM, _NEARLY_OPAQUE = 200, 1.5, 240
# A drawing that fills a card has little fine detail, and takes most of the time.
_LARGE_SQUARE_INCHES, _LARGE_SVG_DPI = 6, 300
_FRINGE_MM = 0.25
_EDGE_DPI, _WIDEST_EDGES = 200, 2000

Report = Callable[["Placed", Defect | None], None]


class Placed:
    """One picture. It learns its size on paper only when it is drawn, and then tells `report`."""

    _is_inline = False

    def __init__(self, name: str, context: RenderContext, report: Report, fonts: FontFiles = tuple) -> None:
        self.name, self._context, self._report, self._fonts = name, context, report, fonts
        self.reads: Reads = {}
        self._picture: SourcePicture | None = None
        self._fault: Defect | None = None
        self._embedded: dict[str, _Embedded] = {}
        self._masks: dict[str, Image.Image] = {}
        self._painted: dict[tuple[tuple[str, str], ...], Placed] = {}
        try:
            self._picture = self._open()
        except Unreadable as error:
            self._fault = Defect(error.code, error.subject)

    def _open(self) -> SourcePicture:
        return open_picture(self.name, self._context.files, self.reads, fonts=self._fonts)

    def in_paints(self, paints: Mapping[str, str]) -> "Placed":
        """Return this picture with SVG's `color`, `fill` and the like, as its <img> has them."""
        picture, key = self._picture, tuple(paints.items())
        if not picture or (paints.keys() <= {"color"} and not picture.uses_text_colour):
            return self
        if key not in self._painted:
            twin = self._painted[key] = copy(self)
            try:
                idle = [
                    name for name in ("fill", "stroke") if name in paints and not takes_paint(picture, name)
                ]
            except Unreadable:
                # Drawing it will report the damage.
                idle = []
            warnings = (("style-ignored", f"`{name}` cannot change its own colours") for name in idle)
            twin._picture = replace(painted(picture, paints), warnings=(*picture.warnings, *warnings))
        return self._painted[key]

    @property
    def opaque(self) -> bool:
        return bool(self._picture and self._picture.opaque)

    def hides(self, area: Bounds, whole: Bounds) -> bool:
        """Whether the picture, lying on `whole`, is solid over at least a letter's width of `area`."""
        letters = int((area.right - area.left) / _LETTER_MM)
        size = Size(whole.right - whole.left, whole.bottom - whole.top)
        if not letters or (mask := self._mask(size)) is None:
            return False
        left, top, right, bottom = (
            min(max(0, (edge - whole[side % 2]) / size[side % 2]), 1) * mask.size[side % 2]
            for side, edge in enumerate(area)
        )
        strip = mask.resize((letters, 1), Image.Resampling.BOX, (left, top, right, bottom))
        return max(strip.tobytes()) >= _NEARLY_OPAQUE

    def _mask(self, size: Size) -> Image.Image | None:
        if not self._picture:
            return None
        picture = in_box(self._picture, size.width * PX_PER_MM, size.height * PX_PER_MM, self._is_inline)
        try:
            if picture.key not in self._masks:
                self._masks[picture.key] = decode(picture, _MASK_WIDTH).convert("RGBA").getchannel("A")
        except (OSError, ValueError, SyntaxError):
            # Drawing it will report the damage.
            return None
        return self._masks[picture.key]

    def get_intrinsic_size(self, resolution: float, font_size: float) -> Any:
        width, height = (self._picture.width, self._picture.height) if self._picture else _PLACEHOLDER_PX
        return width / resolution, height / resolution, width / height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        if (picture := self._picture) and not self._fault:
            smooth = style["image_rendering"] == "auto"
            try:
                # templates/plain/picture.html sets these.
                if style["__printkit_side"]:
                    self._draw_finished(picture, stream, width, height, style)
                else:
                    self._draw(in_box(picture, width, height, self._is_inline), stream, width, height, smooth)
                for code, detail in picture.warnings:
                    self._report(self, Defect(code, f"{picture.name} ({detail})"))
                return
            except Unreadable as error:
                self._fault = Defect(error.code, error.subject)
        _draw_placeholder(stream, width, height)
        self._report(self, self._fault)

    def _draw_finished(
        self, picture: SourcePicture, stream: Any, width: float, height: float, style: Any
    ) -> None:
        """`width` and `height` are the card's with its bleed."""
        side, shape, bleed = (style[f"__printkit_{name}"][0].value for name in ("side", "shape", "bleed"))
        back, bleed = side == "back", bleed if isinstance(bleed, float) else picture.bleed
        page = Size(width * MM_PER_PX, height * MM_PER_PX)
        card = Size(page.width - 2 * BLEED, page.height - 2 * BLEED)
        size, turned, lost = fit_to_card(Size(picture.width, picture.height), picture.dpi, card, bleed)
        if lost > SLIVER:
            self._report(self, Defect("picture-cropped", f"{picture.name} loses {lost:.0%} on {card}"))
        with stream.stacked():
            stream.transform(e=width / 2, f=height / 2)
            if turned:
                # Opposite ways, so that the back's top is behind the front's top.
                stream.transform(0, -1, 1, 0) if back else stream.transform(0, 1, -1, 0)
                page = page.turned()
            stream.transform(e=-size.width * PX_PER_MM / 2, f=-size.height * PX_PER_MM / 2)
            if not picture.opaque or min(size.width - page.width, size.height - page.height) < -0.01:
                self._draw_edges(picture, stream, size, shape, card.turned() if turned else card)
            self._draw(picture, stream, size.width * PX_PER_MM, size.height * PX_PER_MM, smooth=True)

    def _draw_edges(self, picture: SourcePicture, stream: Any, size: Size, shape: Shape, card: Size) -> None:
        """For a circle or a hexagon, this also clips the stream to the rim that is carried outward."""
        across = min(_WIDEST_EDGES, math.ceil(size.width / MM_PER_INCH * _EDGE_DPI))
        dots = across / size.width
        margin = math.ceil(BLEED * dots) + 1
        # The outermost pixels are blended with whatever lies around the shape.
        fringe = max(_FRINGE_MM, 2 / dots, 0 if picture.is_vector else 1.5 * size.width / picture.width)
        own_bleed = min(size.width - card.width, size.height - card.height) / 2
        outline = grown_size(shape, card, own_bleed - min(fringe, min(card) / 4))
        rim = None if shape == "rectangle" else (shape, Size(outline.width * dots, outline.height * dots))
        made = edge_pixels(picture, across, margin, rim, self._context.cache, self._context.recipe)
        dot_x = size.width * PX_PER_MM / (made.width - 2 * margin)
        dot_y = size.height * PX_PER_MM / (made.height - 2 * margin)
        with stream.stacked():
            stream.transform(e=-margin * dot_x, f=-margin * dot_y)
            edges = _Embedded(digest(picture.key, across, margin, rim), made)
            _paint(edges, stream, made.width * dot_x, made.height * dot_y, smooth=True)
        if rim:
            points = corners(shape, outline, (size.width / 2, size.height / 2))
            trace(stream, polygon([(x * PX_PER_MM, y * PX_PER_MM) for x, y in points]))
            stream.clip()
            stream.end()

    def _draw(self, picture: SourcePicture, stream: Any, width: float, height: float, smooth: bool) -> None:
        if picture.is_page:
            _paint(_EmbeddedPage(picture), stream, width, height, smooth=True)
            self._report(self, None)
            return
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
        if (key := digest(picture.key, across)) not in self._embedded:
            self._embedded[key] = _Embedded(
                key, pixels(picture, across, self._context.cache, self._context.recipe)
            )
        _paint(self._embedded[key], stream, width, height, smooth)
        blurred = not picture.is_vector and smooth and round(dpi) < LEAST_DPI
        self._report(self, Defect("low-dpi", f"{picture.name} at {dpi:.0f} dpi") if blurred else None)


class InlineDrawing(Placed):
    """An <svg> element. `natural_size` is WeasyPrint's, which may lack a width or a height."""

    _is_inline = True

    def __init__(
        self,
        opener: Callable[[Files, Reads], SourcePicture],
        natural_size: Callable[[float, float], Any],
        context: RenderContext,
        report: Report,
    ) -> None:
        self._opener, self._natural_size = opener, natural_size
        super().__init__("an <svg>", context, report)

    def _open(self) -> SourcePicture:
        return self._opener(self._context.files, self.reads)

    def get_intrinsic_size(self, resolution: float, font_size: float) -> Any:
        return self._natural_size(resolution, font_size)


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


class _EmbeddedPage:
    """Holds a PDF file until `finish_pictures` puts its page there."""

    def __init__(self, picture: SourcePicture) -> None:
        self.id, self._file = picture.key, picture.source

    def get_x_object(self, interpolate: bool, dpi_ratio: float) -> Any:
        entries = {"Type": "/XObject", "Subtype": "/Form", "BBox": pydyf.Array([0, 0, 1, 1])}
        return pydyf.Stream([self._file], entries | {PDF_PICTURE[1:]: "true"})


def finish_pictures(document: bytes) -> bytes:
    """The last step in writing a PDF."""
    if PDF_PICTURE.encode() not in document:
        return document
    from printkit.render.images.pdf import with_pages_embedded

    return with_pages_embedded(document)


def _paint(image: _Embedded | _EmbeddedPage, stream: Any, width: float, height: float, smooth: bool) -> None:
    stream.transform(width, 0, 0, -height, 0, height)
    stream.draw_x_object(stream.add_image(image, smooth, 1))


def _is_page(stream: Any) -> bool:
    return "Subtype" not in stream.extra


def _draw_placeholder(stream: Any, width: float, height: float) -> None:
    """A grey box, crossed out."""
    stream.stream.append(
        f"q .9 g .5 G 1 w 0 0 {width:f} {height:f} re B 0 0 m {width:f} {height:f} l "
        f"{width:f} 0 m 0 {height:f} l S\nQ".encode()
    )
