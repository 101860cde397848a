"""Pictures: opened within limits, and turned once into the streams that a PDF holds."""

import json
import math
import posixpath
import struct
import warnings
from base64 import b64decode
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from PIL import Image, ImageOps, UnidentifiedImageError

from printkit.core.limits import MOST_PICTURE_PIXELS
from printkit.render.files import URL_SCHEME, Files, Reads, Unreadable
from printkit.render.images import svg
from printkit.runtime.cache import Cache, digest

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_EXIF_ORIENTATION = 0x0112
_MOST_SVG_PIXELS = 30_000_000
_DEEPEST_LINK = 3


@dataclass(frozen=True)
class SourcePicture:
    """`source` is a raster file's bytes, or the text of a self-contained SVG."""

    name: str
    source: bytes | str
    key: str
    width: float
    height: float
    opaque: bool

    @property
    def is_vector(self) -> bool:
        return isinstance(self.source, str)


class Pixels(NamedTuple):
    """JPEG data, or else PNG-predicted Flate data; `alpha` is the latter, or empty."""

    width: int
    height: int
    channels: int
    jpeg: bool
    colour: bytes
    alpha: bytes


def open_picture(name: str, files: Files, reads: Reads, depth: int = 0) -> SourcePicture:
    """Raises Unreadable."""
    inline = name.startswith("data:")
    label = "a data: address" if inline else name

    def linked_png(link: str) -> bytes:
        if depth >= _DEEPEST_LINK:
            raise ValueError("its linked pictures are nested too deep")
        if not URL_SCHEME.match(link):
            link = posixpath.join("" if inline else posixpath.dirname(name.replace("\\", "/")), unquote(link))
        linked = open_picture(link, files, reads, depth + 1)
        return _png(decode(linked, 1600 if linked.is_vector else None))

    try:
        data = data_address(name) if inline else files.read(name, reads)
        try:
            image = _open(data)
        except UnidentifiedImageError:
            text, width, height = svg.self_contained(data, linked_png)
            return SourcePicture(label, text, digest(text), width, height, opaque=False)
        if image.width * image.height > MOST_PICTURE_PIXELS:
            raise Image.DecompressionBombError
        size = image.size[::-1] if _orientation(image) > 4 else image.size
        return SourcePicture(label, data, digest(data), *size, opaque=not image.has_transparency_data)
    except Unreadable as error:
        raise Unreadable(error.code.replace("missing-file", "missing-picture"), error.subject) from None
    except Image.DecompressionBombError:
        raise Unreadable("picture-too-big", label) from None
    except (OSError, ValueError, SyntaxError) as error:
        raise Unreadable("bad-picture", f"{label} ({error})") from None


def pixels(picture: SourcePicture, width: int | None, cache: Cache, recipe: str) -> Pixels:
    """The picture at `width` pixels across, or as it is. Raises Unreadable."""
    key = digest("pixels", picture.key, width, recipe)
    if stored := cache.get(key):
        head, _, body = stored.partition(b"\n")
        across, down, channels, jpeg, split = json.loads(head)
        return Pixels(across, down, channels, jpeg, body[:split], body[split:])
    try:
        made = _encode(picture, width)
    except (OSError, ValueError, SyntaxError) as error:
        raise Unreadable("bad-picture", f"{picture.name} ({error})") from None
    cache.put(key, json.dumps([*made[:4], len(made.colour)]).encode() + b"\n" + made.colour + made.alpha)
    return made


def decode(picture: SourcePicture, width: int | None = None) -> Image.Image:
    """Upright, in sRGB or grey, with an alpha channel only where it is used."""
    if isinstance(picture.source, str):
        widest = math.sqrt(_MOST_SVG_PIXELS * picture.width / picture.height)
        image = _open(svg.rasterise(picture.source, max(1, round(min(width or picture.width, widest)))))
    else:
        image = _in_srgb(ImageOps.exif_transpose(_open(picture.source)))
        if width:
            height = max(1, round(image.height * width / image.width))
            image = image.resize((width, height), Image.Resampling.LANCZOS)
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        return image.convert("RGB")
    return image


def _encode(picture: SourcePicture, width: int | None) -> Pixels:
    image = decode(picture, width)
    channels = 1 if image.mode == "L" else 3
    if isinstance(picture.source, bytes):
        original = _open(picture.source)
        as_it_is = not width and original.mode == image.mode and _orientation(original) == 1
        as_it_is = as_it_is and not _foreign_profile(original)
        if original.format in ("JPEG", "MPO"):
            data = picture.source if as_it_is else _saved(image, "JPEG", quality=95, subsampling=0)
            return Pixels(*image.size, channels, True, data, b"")
        eight_bit_flat_png = original.format == "PNG" and picture.source[24] == 8 and picture.source[28] == 0
        if as_it_is and eight_bit_flat_png and image.mode != "RGBA":
            return Pixels(*image.size, channels, False, _png_stream(picture.source), b"")
    if image.mode != "RGBA":
        return Pixels(*image.size, channels, False, _png_stream(_png(image)), b"")
    colour, alpha = _png(image.convert("RGB")), _png(image.getchannel("A"))
    return Pixels(*image.size, channels, False, _png_stream(colour), _png_stream(alpha))


def _open(data: bytes) -> Image.Image:
    with warnings.catch_warnings():
        # Pillow warns from 89 megapixels; our own limit is higher.
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        return Image.open(BytesIO(data), formats=_FORMATS)


def _orientation(image: Image.Image) -> int:
    # Without the test, Pillow decodes a whole PNG to look for EXIF data.
    orientation = image.getexif().get(_EXIF_ORIENTATION) if "exif" in image.info else 1
    return orientation if isinstance(orientation, int) and 1 <= orientation <= 8 else 1


def _foreign_profile(image: Image.Image) -> bytes | None:
    profile: bytes | None = image.info.get("icc_profile")
    return profile if profile and b"sRGB" not in profile and image.mode in ("RGB", "RGBA", "CMYK") else None


def _in_srgb(image: Image.Image) -> Image.Image:
    if profile := _foreign_profile(image):
        from PIL import ImageCms

        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        try:
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
        except ImageCms.PyCMSError:
            raise ValueError("its colour profile is damaged") from None
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 257).convert("L")
    return image.convert(
        "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    )


def data_address(address: str) -> bytes:
    head, _, body = address.partition(",")
    return b64decode(unquote(body)) if head.endswith(";base64") else unquote_to_bytes(body)


def _png(image: Image.Image) -> bytes:
    return _saved(image, "PNG", compress_level=4)


def _saved(image: Image.Image, form: str, **options: int) -> bytes:
    buffer = BytesIO()
    image.save(buffer, form, **options)
    return buffer.getvalue()


def _png_stream(png: bytes) -> bytes:
    """A PNG's IDAT chunks, which a PDF can hold as they are."""
    at, parts = 8, []
    while at + 8 <= len(png):
        length, kind = struct.unpack_from("!I4s", png, at)
        if kind == b"IDAT":
            parts.append(png[at + 8 : at + 8 + length])
        at += length + 12
    return b"".join(parts)
