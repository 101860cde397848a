"""A finished picture, which is a whole side of a card: how it lies, and the bleed that it lacks."""

import math
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from printkit.core.raster import padded
from printkit.core.shapes import Shape, corners
from printkit.core.sizes import BLEED, MM_PER_INCH, Size
from printkit.render.images.colours import spread_colours

# The share of a picture's width or height that may be cut away without a warning.
SLIVER = 0.02
# An eighth of an inch, 36 pixels at 300 dpi, and 3 mm.
_USUAL_BLEEDS = (BLEED, 3.048, 3.0)
_USUAL_DPIS = (300, 600, 1200)
_SAME_SHAPE, _SAME_SIZE = 0.006, 0.003
_SOLID = 250
_EDGE_PIXELS, _OVERLAP_PIXELS = 1, 4
_LARGEST_RADIUS = 0.15
_RIM_STEPS = 2


class Fit(NamedTuple):
    """`size` is the picture's on the card, in mm, before any quarter turn. `lost` is the share cut away."""

    size: Size
    turned: bool
    lost: float


def fit_to_card(shape: Size, dpi: float | None, card: Size, bleed: float | None) -> Fit:
    """`shape` is in pixels, and `dpi` what the file states. With no `bleed`, these tell how much it has."""
    upright, turned = (_fit(shape, dpi, way, bleed) for way in (card, card.turned()))
    return turned._replace(turned=True) if turned.lost <= SLIVER < upright.lost else upright


def _fit(shape: Size, dpi: float | None, card: Size, bleed: float | None) -> Fit:
    covered = _grown(card, _guess_bleed(shape, dpi, card) if bleed is None else bleed)
    scale = max(covered.width / shape.width, covered.height / shape.height)
    return Fit(Size(shape.width * scale, shape.height * scale), False, _lost(shape, covered))


def _guess_bleed(shape: Size, dpi: float | None, card: Size) -> float:
    fitting = [bleed for bleed in (0, *_USUAL_BLEEDS) if _lost(shape, _grown(card, bleed)) <= _SAME_SHAPE]
    # A square has one shape with and without bleed, so its size has to tell.
    for dots in filter(None, (dpi, *_USUAL_DPIS)):
        for bleed in fitting:
            if abs(shape.width / dots * MM_PER_INCH / _grown(card, bleed).width - 1) <= _SAME_SIZE:
                return bleed
    return fitting[0] if fitting else 0


def _grown(card: Size, bleed: float) -> Size:
    return Size(card.width + 2 * bleed, card.height + 2 * bleed)


def _lost(shape: Size, covered: Size) -> float:
    ratio = shape.width * covered.height / (shape.height * covered.width)
    return 1 - min(ratio, 1 / ratio)


def extended_edges(image: Image.Image, margin: int) -> Image.Image:
    """What goes under the picture: its edges carried `margin` pixels outward, and round corners filled."""
    image = image.convert("RGBA")
    width, height = image.size
    radius = _corner_radius(image.getchannel("A"))
    if radius is None:
        colours = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    else:
        colours = spread_colours(image, _SOLID, steps=(radius + _OVERLAP_PIXELS).bit_length() + 1)
    # The outermost pixels are often blended with whatever the picture was cut from.
    inset = min(_EDGE_PIXELS, (min(image.size) - 1) // 2)
    extended = padded(colours.crop((inset, inset, width - inset, height - inset)), margin + inset)
    # The middle stays white, as the paper is behind any transparent part of the picture.
    near = margin + _OVERLAP_PIXELS
    middle = (near, near, extended.width - 1 - near, extended.height - 1 - near)
    if min(image.size) > 3 * _OVERLAP_PIXELS:
        ImageDraw.Draw(extended).rounded_rectangle(middle, radius or 0, fill="white")
    return extended


def extended_rim(image: Image.Image, margin: int, shape: Shape, rim: Size) -> Image.Image:
    """Return what goes under a round or hexagonal picture: the colours along `rim`, carried straight outward.

    `rim` is the size of an outline around the picture's centre, in pixels.
    """
    image = image.convert("RGBA")
    # A disc may stop a little short of its picture's edge.
    colours = spread_colours(image, _SOLID, _RIM_STEPS)
    extended = Image.new("RGB", (image.width + 2 * margin, image.height + 2 * margin), "white")
    draw, outline = ImageDraw.Draw(extended), corners(shape, rim, (0, 0))
    far = math.hypot(*extended.size) / min(rim)
    near = max(0, 1 - 2 * _OVERLAP_PIXELS / min(rim))
    points = [
        (x + (next_x - x) * step / steps, y + (next_y - y) * step / steps)
        for (x, y), (next_x, next_y) in pairwise([*outline, outline[0]])
        for steps in [math.ceil(math.dist((x, y), (next_x, next_y)))]
        for step in range(steps)
    ]
    for one, other in pairwise([*points, points[0]]):
        pixel = [min(side - 1, max(0, int(side / 2 + at))) for side, at in zip(image.size, one, strict=True)]
        wedge = ((one, near), (one, far), (other, far), (other, near))
        draw.polygon(
            [(extended.width / 2 + x * out, extended.height / 2 + y * out) for (x, y), out in wedge],
            colours.getpixel((pixel[0], pixel[1])),
        )
    return extended


def _corner_radius(alpha: Image.Image) -> int | None:
    """In pixels. None unless the picture is solid out to the middle of each edge."""
    width, height = alpha.size
    levels = alpha.tobytes()

    def is_solid(x: int, y: int) -> bool:
        return levels[y % height * width + x % width] >= _SOLID

    near = _OVERLAP_PIXELS - 1
    middles = ((width // 2, near), (width // 2, ~near), (near, height // 2), (~near, height // 2))
    depth = next(
        (n for n in range(min(alpha.size) // 2) if all(is_solid(x, y) for x in (n, ~n) for y in (n, ~n))),
        width,
    )
    radius = math.ceil(depth / (1 - math.sqrt(0.5)))
    is_card = all(is_solid(*middle) for middle in middles) and radius <= _LARGEST_RADIUS * min(alpha.size)
    return radius if is_card else None
