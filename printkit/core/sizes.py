"""Sizes of cards and paper, in millimetres."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from printkit.core.findings import listing, suggest

MM_PER_INCH = 25.4
PT_PER_MM = 72 / MM_PER_INCH
# CSS pixels.
PX_PER_MM, MM_PER_PX = 96 / MM_PER_INCH, MM_PER_INCH / 96
BLEED = 3.175
SAFE_MARGIN = 3.0


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{round(self.width, 2):g} × {round(self.height, 2):g} mm"


CARD_SIZES = {
    "poker": Size(63.5, 88.9),
    "trading": Size(63, 88),
    "bridge": Size(57.15, 88.9),
    "mini": Size(44.45, 63.5),
    "tarot": Size(69.85, 120.65),
}
PAPER_SIZES = {
    "a6": Size(105, 148),
    "a5": Size(148, 210),
    "a4": Size(210, 297),
    "a3": Size(297, 420),
    "letter": Size(215.9, 279.4),
    "legal": Size(215.9, 355.6),
    "tabloid": Size(279.4, 431.8),
}

_UNITS = {"mm": 1.0, "cm": 10.0, "in": MM_PER_INCH, "pt": 1 / PT_PER_MM}
_MEASURED = re.compile(r"(\d*\.?\d+)(mm|cm|in|pt)?(?:[x×*]|by)(\d*\.?\d+)(mm|cm|in|pt)")
_INCHES = re.compile(r'inch(?:es)?|["”″]')
_SHORTEST, _LONGEST = 5, 1200


def parse_size(text: str, names: Mapping[str, Size]) -> Size:
    """Read 'poker', 'poker landscape', '63x88mm' or '2.5x3.5in'. A ValueError says what to type instead."""
    spelled = _INCHES.sub("in", "".join(text.casefold().replace(",", ".").split()))
    for way in ("landscape", "portrait"):
        if spelled.endswith(way) and spelled != way:
            size = parse_size(spelled.removesuffix(way).rstrip("-."), names)
            return Size(*sorted(size, reverse=way == "landscape"))
    if spelled in names:
        return names[spelled]
    if spelled == "square":
        raise ValueError(f"'{text}' is not a size, as squares come in several. Give its sides, like 70x70mm.")
    measured = _MEASURED.fullmatch(spelled)
    if not measured:
        hint = f"Names are {listing(list(names))}." if spelled[:1].isdigit() else suggest(text, names)
        raise ValueError(f"'{text}' is not a size. {hint} Or give it with a unit, like 63x88mm or 2.5x3.5in.")
    width, width_unit, height, unit = measured.groups()
    size = Size(round(float(width) * _UNITS[width_unit or unit], 4), round(float(height) * _UNITS[unit], 4))
    if min(size) < _SHORTEST or max(size) > _LONGEST:
        raise ValueError(f"'{text}' is {size}. Make each side {_SHORTEST} to {_LONGEST} mm.")
    return size
