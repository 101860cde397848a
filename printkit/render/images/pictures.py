"""Pictures: opened within limits, and turned once into the streams that a PDF holds."""

import json
import math
import posixpath
import struct
import warnings
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element

from PIL import Image, ImageFile, UnidentifiedImageError

from printkit.core.limits import MOST_PICTURE_PIXELS
from printkit.core.png_metadata import large_metadata_allowed
from printkit.core.raster import encoded, transparent_page
from printkit.core.shapes import Shape
from printkit.core.sizes import Size
from printkit.render.files import URL_SCHEME, Files, Reads, Unreadable
from printkit.render.images import svg
from printkit.render.images.colours import in_srgb, needs_converting, spread_colours
from printkit.render.images.finished import extended_edges, extended_rim
from printkit.render.images.jpeg import without_metadata
from printkit.render.images.svg_styles import NAMESPACE, Variables, as_style, declarations, resolve_styles
from printkit.runtime.cache import Cache, digest
from printkit.runtime.unexpected import raise_if_not_the_games

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_EXIF_ORIENTATION = 0x0112
_PNG_METADATA = (b"eXIf", b"Raw profile type exif", b"XML:com.adobe.xmp")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_MOST_VECTOR_PIXELS = 30_000_000
_DEEPEST_LINK = 3
_TRIAL_WIDTH = 32
_CSS_DPI = 96
_SAME_SHAPE = 0.005
_VISIBLE_ALPHA, _FRINGE_STEPS = 4, 2

# Gives the paths of the game's fonts, for text in an SVG.
FontFiles = Callable[[], tuple[str, ...]]


@dataclass(frozen=True)
class SourcePicture:
    """`source` is a raster file, a PDF of one page, or the text of a self-contained SVG."""

    name: str
    source: bytes | str
    key: str
    width: float
    height: float
    opaque: bool = False
    # As the file states them. `bleed` is in mm.
    dpi: float | None = None
    bleed: float | None = None
    orientation: int = 1
    is_vector: bool = False
    # Whether `source` is a PDF whose page can go into another as it is.
    is_page: bool = False
    font_files: tuple[str, ...] = ()
    # Each a finding's code, and what to say after the picture's name.
    warnings: tuple[tuple[str, str], ...] = ()

    @cached_property
    def uses_text_colour(self) -> bool:
        return isinstance(self.source, str) and "currentColor" in self.source


class Pixels(NamedTuple):
    """JPEG data, or else PNG-predicted Flate data; `alpha` is the latter, or empty."""

    width: int
    height: int
    channels: int
    jpeg: bool
    colour: bytes
    alpha: bytes


def open_picture(
    name: str, files: Files, reads: Reads, depth: int = 0, fonts: FontFiles = tuple
) -> SourcePicture:
    """Raises Unreadable."""
    inline = name.startswith("data:")
    label = "a data: address" if inline else name
    with _errors_explained(label):
        data = data_address(name) if inline else files.read(name, reads)
        try:
            return _raster_picture(label, data)
        except UnidentifiedImageError:
            if b"%PDF-" in data[:1024]:
                return _pdf_picture(label, data)
            root = svg.parse(data, name.lower().endswith(".svg"))
            folder = "" if inline else posixpath.dirname(name.replace("\\", "/"))
            _embed_links(root, folder, files, reads, depth)
            font_files = fonts() if root.find(f".//{NAMESPACE}text") is not None else ()
            return _svg_picture(label, root, svg.natural_size(root), resolve_styles(root), font_files)


def open_inline_svg(
    root: Element, variables: Variables, font_files: tuple[str, ...], files: Files, reads: Reads
) -> SourcePicture:
    """It has no size until `in_box` gives it one. Raises Unreadable."""
    with _errors_explained("an <svg>"):
        _embed_links(root, "", files, reads, 0)
        return _svg_picture("an <svg>", root, (1, 1), resolve_styles(root, variables), font_files)


def in_box(picture: SourcePicture, width: float, height: float, is_inline: bool = False) -> SourcePicture:
    """An SVG is not stretched to a box of another shape, unless it says so or has no viewBox."""
    same_shape = abs(width * picture.height - height * picture.width) <= _SAME_SHAPE * width * picture.height
    if not isinstance(picture.source, str) or (same_shape and not is_inline):
        return picture
    root = svg.parse(picture.source.encode())
    if not is_inline and "viewBox" not in root.attrib:
        return picture
    text = svg.at_size(root, round(width, 3), round(height, 3))
    return replace(picture, source=text, key=_svg_key(text, picture.font_files), width=width, height=height)


def painted(picture: SourcePicture, paints: Mapping[str, str]) -> SourcePicture:
    """Return an SVG whose parts inherit these values, such as `color`, unless they have their own."""
    if not isinstance(picture.source, str):
        return picture
    root = svg.parse(picture.source.encode())
    own = {name: value for name, value, _ in declarations(root.get("style", ""))}
    if "color" in own or "color" in root.attrib:
        paints = {name: value for name, value in paints.items() if name != "color"}
    root.set("style", as_style(own | dict(paints)))
    resolve_styles(root)
    text = svg.at_size(root, picture.width, picture.height)
    return replace(picture, source=text, key=_svg_key(text, picture.font_files))


def takes_paint(picture: SourcePicture, name: str) -> bool:
    """Whether some part of it has no `fill`, or no `stroke`, of its own."""
    with _errors_explained(picture.name):
        trials = (decode(painted(picture, {name: colour}), _TRIAL_WIDTH) for colour in ("red", "blue"))
        return picture.is_vector and len({trial.tobytes() for trial in trials}) > 1


@contextmanager
def _errors_explained(name: str) -> Iterator[None]:
    # WeasyPrint turns this on, and half a picture would then print in silence.
    was_lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        yield
    except Unreadable as error:
        raise Unreadable(error.code.replace("missing-file", "missing-picture"), error.subject) from None
    except Image.DecompressionBombError:
        raise Unreadable("picture-too-big", name) from None
    except RecursionError:
        raise Unreadable("bad-picture", f"{name} (its parts are nested too deep)") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise_if_not_the_games(error)
        raise Unreadable("bad-picture", f"{name} ({error})") from None
    finally:
        if was_lenient:
            ImageFile.LOAD_TRUNCATED_IMAGES = True


@large_metadata_allowed()
def _raster_picture(name: str, data: bytes) -> SourcePicture:
    image = _open(data)
    if image.width * image.height > MOST_PICTURE_PIXELS:
        raise Image.DecompressionBombError
    orientation = _orientation(image, data)
    width, height = image.size[::-1] if orientation > 4 else image.size
    opaque, dpi = not image.has_transparency_data, float(image.info.get("dpi", (0,))[0])
    return SourcePicture(name, data, digest(data), width, height, opaque, dpi, orientation=orientation)


def _pdf_picture(name: str, data: bytes) -> SourcePicture:
    from printkit.render.images.pdf import first_page

    page = first_page(data)
    warnings = [("picture-text", f"it does not include the font {font}") for font in page.absent_fonts]
    warnings += [("picture-pages", f"{page.pages:,} pages")] * (page.pages > 1)
    return SourcePicture(
        name, page.data, digest(data), page.width, page.height, dpi=_CSS_DPI, bleed=page.bleed,
        is_vector=True, is_page=page.can_be_copied, warnings=tuple(warnings),
    )  # fmt: skip


def _svg_picture(
    name: str, root: Element, size: tuple[float, float], bad_colours: list[str], fonts: tuple[str, ...] = ()
) -> SourcePicture:
    text = svg.at_size(root, *size)
    warnings = [("picture-text", doubt) for doubt in svg.doubtful_text(text, fonts)][:1]
    warnings += (("picture-colour", colour) for colour in bad_colours)
    return SourcePicture(
        name, text, _svg_key(text, fonts), *size, dpi=_CSS_DPI, is_vector=True, font_files=fonts,
        warnings=tuple(warnings),
    )  # fmt: skip


def _svg_key(text: str, fonts: tuple[str, ...]) -> str:
    """A font's file is named for its contents, and its folder must not show in a face's look."""
    return digest(text, *(Path(font).name for font in fonts))


def _embed_links(root: Element, folder: str, files: Files, reads: Reads, depth: int) -> None:
    def linked_png(link: str) -> bytes:
        if depth >= _DEEPEST_LINK:
            raise ValueError("its linked pictures are nested too deep")
        name = link if URL_SCHEME.match(link) else posixpath.join(folder, unquote(link))
        linked = open_picture(name, files, reads, depth + 1)
        return _png(decode(linked, 1600 if linked.is_vector else None))

    svg.embed_links(root, linked_png)


def pixels(picture: SourcePicture, width: int | None, cache: Cache, recipe: str) -> Pixels:
    """The picture at `width` pixels across, or as it is. Raises Unreadable."""
    return _cached(
        digest("pixels", picture.key, width, recipe), cache, picture, lambda: _encode(picture, width)
    )


def edge_pixels(
    picture: SourcePicture, width: int, margin: int, rim: tuple[Shape, Size] | None, cache: Cache, recipe: str
) -> Pixels:
    """Return its edges, or its `rim`, carried outward, with the picture `width` pixels across.

    Raises Unreadable.
    """

    def make() -> Pixels:
        image = decode(picture, width)
        return _flate(extended_rim(image, margin, *rim) if rim else extended_edges(image, margin))

    return _cached(digest("edges", picture.key, width, margin, rim, recipe), cache, picture, make)


def _cached(key: str, cache: Cache, picture: SourcePicture, make: Callable[[], Pixels]) -> Pixels:
    if stored := cache.get(key):
        head, _, body = stored.partition(b"\n")
        across, down, channels, jpeg, split = json.loads(head)
        return Pixels(across, down, channels, jpeg, body[:split], body[split:])
    with _errors_explained(picture.name):
        made = make()
    cache.put(key, json.dumps([*made[:4], len(made.colour)]).encode() + b"\n" + made.colour + made.alpha)
    return made


@large_metadata_allowed()
def decode(picture: SourcePicture, width: int | None = None) -> Image.Image:
    """Upright, in sRGB or grey, with an alpha channel only where it is used."""
    if picture.is_vector:
        widest = math.sqrt(_MOST_VECTOR_PIXELS * picture.width / picture.height)
        width = max(1, round(min(width or picture.width, widest)))
    size = (width, max(1, round(picture.height * width / picture.width))) if width else None
    if isinstance(picture.source, str):
        image = _open(svg.rasterise(picture.source, width or 1, picture.font_files))
    elif picture.is_vector and size:
        image = transparent_page(picture.source, size)
    else:
        image = in_srgb(_open(picture.source))
        if picture.orientation in _TURNS:
            image = image.transpose(_TURNS[picture.orientation])
        if size:
            image = image.resize(size, Image.Resampling.LANCZOS)
    # What described the file no longer holds for these pixels.
    image.info.clear()
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        return image.convert("RGB")
    return image


def _encode(picture: SourcePicture, width: int | None) -> Pixels:
    image = decode(picture, width)
    channels = 1 if image.mode == "L" else 3
    if isinstance(picture.source, bytes) and not picture.is_vector:
        original = _open(picture.source)
        as_it_is = not width and original.mode == image.mode and picture.orientation == 1
        as_it_is = as_it_is and not needs_converting(original)
        if original.format in ("JPEG", "MPO"):
            data = (
                without_metadata(picture.source)
                if as_it_is
                else encoded(image, "JPEG", quality=95, subsampling=0)
            )
            return Pixels(*image.size, channels, True, data, b"")
        eight_bit_flat_png = original.format == "PNG" and picture.source[24] == 8 and picture.source[28] == 0
        if as_it_is and eight_bit_flat_png and image.mode != "RGBA":
            return Pixels(*image.size, channels, False, _png_stream(picture.source), b"")
    return _flate(image)


def _flate(image: Image.Image) -> Pixels:
    if image.mode != "RGBA":
        return Pixels(*image.size, len(image.mode), False, _png_stream(_png(image)), b"")
    # Viewers scale colour and alpha apart, so the colour under transparent pixels shows at edges.
    colour, alpha = spread_colours(image, _VISIBLE_ALPHA, _FRINGE_STEPS), image.getchannel("A")
    return Pixels(*image.size, 3, False, _png_stream(_png(colour)), _png_stream(_png(alpha)))


@large_metadata_allowed()
def _open(data: bytes) -> Image.Image:
    with warnings.catch_warnings():
        # Pillow warns from 89 megapixels; our own limit is higher.
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        return Image.open(BytesIO(data), formats=_FORMATS)


def _orientation(image: Image.Image, data: bytes) -> int:
    # Pillow turns a TIFF itself.
    if image.format == "TIFF":
        return 1
    # Pillow would decode a whole PNG to look for what follows its pixels.
    if image.format == "PNG":
        others = b"".join(kind + body for kind, body in _png_chunks(data) if kind != b"IDAT")
        if not any(name in others for name in _PNG_METADATA):
            return 1
    try:
        orientation = image.getexif().get(_EXIF_ORIENTATION)
    except (SyntaxError, ValueError, struct.error):
        return 1
    return orientation if isinstance(orientation, int) and orientation in _TURNS else 1


def data_address(address: str) -> bytes:
    head, _, body = address.partition(",")
    return b64decode(unquote(body)) if head.endswith(";base64") else unquote_to_bytes(body)


def _png(image: Image.Image) -> bytes:
    return encoded(image, "PNG", compress_level=4)


def _png_stream(png: bytes) -> bytes:
    """A PNG's IDAT chunks, which a PDF can hold as they are."""
    return b"".join(body for kind, body in _png_chunks(png) if kind == b"IDAT")


def _png_chunks(png: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at = 8
    while at + 8 <= len(png):
        length, kind = struct.unpack_from("!I4s", png, at)
        yield kind, memoryview(png)[at + 8 : at + 8 + length]
        at += length + 12
