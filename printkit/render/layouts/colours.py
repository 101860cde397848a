"""Colours in a layout, and the template filters that work them out."""

import re
from functools import lru_cache

# "accent, 40% black" is that colour with so much of another mixed in.
SHADE = re.compile(r"(?P<base>.+?),\s*(?P<percent>\d{1,3})\s*%\s+(?P<other>[^,()]+)")


@lru_cache(maxsize=1024)
def _channels(text: str) -> tuple[float, ...] | None:
    from tinycss2.color3 import parse_color

    found = parse_color(text.strip())
    return tuple(found) if isinstance(found, tuple) else None


def _spelled(channels: tuple[float, ...]) -> str:
    digits = "".join(f"{round(255 * min(1, max(0, each))):02x}" for each in channels)
    return f"#{digits.removesuffix('ff') if channels[3] >= 1 else digits}"


def colour(cell: object, otherwise: str = "") -> str:
    """Return the colour that a text names, like #1f2933, or else `otherwise`."""
    return _spelled(channels) if (channels := _channels(str(cell))) else otherwise


def shade(base: object, other: str, percent: float) -> str:
    one, two = _channels(str(base)), _channels(other)
    if not (one and two):
        return colour(base, "transparent")
    # Transparent is black that cannot be seen, and must not darken.
    two = two if two[3] else (*one[:3], 0)
    return _spelled(tuple(a + (b - a) * min(percent, 100) / 100 for a, b in zip(one, two, strict=True)))


def framing(cell: object) -> str:
    """Return the style of a picture that a cell like "150 20 50" zooms to 150%, 20% across and 50% down."""
    figures = [float(each) for each in re.findall(r"\d{1,4}(?:\.\d+)?", str(cell))[:3]]
    zoom, across, down = figures + [100.0, 50.0, 50.0][len(figures) :]
    point = f"{min(across, 100):g}% {min(down, 100):g}%"
    return f"object-position: {point}; transform-origin: {point}; transform: scale({max(zoom, 10) / 100:g})"
