"""The size of card that a bare folder's pictures were made for."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from warnings import catch_warnings

from printkit.core.png_metadata import large_metadata_allowed
from printkit.core.sizes import BLEED, CARD_SIZES, MM_PER_INCH, Size

_POKER = CARD_SIZES["poker"]
_SAME_SHAPE, _SAME_SIZE = 0.02, 0.01
# A lower figure is a program's default, and says nothing of the card.
_LEAST_STATED_DPI = 200
_SMALLEST, _LARGEST = 20, 150


def size_for(pictures: Iterable[Path]) -> Size:
    """Upright, since a picture that lies on its side is turned. Poker if nothing tells."""
    shapes = Counter(filter(None, map(_measured, pictures)))
    if not shapes:
        return _POKER
    (short, long, dpi), _ = shapes.most_common(1)[0]
    stated = Size(*(round(side / dpi * MM_PER_INCH, 1) for side in (short, long))) if dpi else None
    printed = stated or Size(short / 300 * MM_PER_INCH, long / 300 * MM_PER_INCH)
    for size in CARD_SIZES.values():
        for outer in (size, _with_bleed(size)):
            if all(abs(side / other - 1) <= _SAME_SIZE for side, other in zip(printed, outer, strict=True)):
                return size
    for size, shape in ((_POKER, _with_bleed(_POKER)), *((size, size) for size in CARD_SIZES.values())):
        if abs(short / long * shape.height / shape.width - 1) <= _SAME_SHAPE:
            return size
    if stated and stated.width >= _SMALLEST and stated.height <= _LARGEST:
        return stated
    scale = min(_POKER.width / short, _POKER.height / long)
    return Size(max(_SMALLEST, round(short * scale, 1)), round(long * scale, 1))


def differ_in_shape(one: Path, other: Path) -> bool:
    a, b = _measured(one), _measured(other)
    return bool(a and b and abs(a[0] * b[1] / (a[1] * b[0]) - 1) > 3 * _SAME_SHAPE)


def _with_bleed(size: Size) -> Size:
    return Size(size.width + 2 * BLEED, size.height + 2 * BLEED)


def _measured(path: Path) -> tuple[int, int, int] | None:
    """Its shorter and longer side in pixels, and its dpi or 0. Drawing it reports any fault."""
    from PIL import Image

    with (
        suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError),
        catch_warnings(action="ignore"),
        large_metadata_allowed(),
        Image.open(path, formats=("PNG", "JPEG", "WEBP")) as image,
    ):
        dpi = round(image.info.get("dpi", (0,))[0])
        return min(image.size), max(image.size), dpi if dpi >= _LEAST_STATED_DPI else 0
    return None
