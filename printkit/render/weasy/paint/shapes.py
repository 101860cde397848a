"""clip-path: polygon(), circle(), ellipse(), inset() and path()."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from weasyprint.css import computed_values
from weasyprint.css.properties import Dimension
from weasyprint.css.tokens import (
    get_keyword,
    get_length,
    get_single_keyword,
    parse_position,
    remove_whitespace,
    split_on_comma,
)
from weasyprint.layout.percent import percentage

from printkit.render.weasy.paint.paths import Outline, OutlinePen, flattened, polygon, rounded, shifted

_MIDDLE = "left", Dimension(50, "%"), "top", Dimension(50, "%")
_SIDES = {"closest-side": min, "farthest-side": max}
# Gives a length in pixels, from the length and what 100% is.
_Measure = Callable[[Any, float], float]
_Draw = Callable[[_Measure, float, float], Outline]


@dataclass(frozen=True)
class Shape:
    draw: _Draw
    even_odd: bool

    def outline(self, box: Any) -> Outline:
        def measure(length: Any, whole: float) -> float:
            return float(percentage(computed_values.length(box.style, "clip_path", length), box.style, whole))

        outline = self.draw(measure, box.border_width(), box.border_height())
        return shifted(outline, box.border_box_x(), box.border_box_y())


def read_shape(tokens: Any) -> Shape | bool | None:
    """False for `none`, and None for what is not understood."""
    if get_single_keyword(tokens) == "none":
        return False
    if len(tokens) != 1 or tokens[0].type != "function" or tokens[0].lower_name not in _READERS:
        return None
    parts = [list(part) for part in split_on_comma(remove_whitespace(tokens[0].arguments))]
    rule = get_single_keyword(parts[0])
    try:
        draw = _READERS[tokens[0].lower_name](parts[1:] if rule in ("evenodd", "nonzero") else parts)
    except (ValueError, IndexError):
        return None
    return Shape(draw, rule == "evenodd")


def holds(outline: Outline, even_odd: bool, x: float, y: float) -> bool:
    turns = 0
    for part in flattened(outline):
        for (x1, y1), (x2, y2) in zip(part, part[1:] + part[:1], strict=True):
            if (y1 <= y) != (y2 <= y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
                turns += 1 if y2 > y1 else -1
    return bool(turns % 2 if even_odd else turns)


def _lengths(tokens: list[Any]) -> list[Any]:
    lengths = [get_length(token, percentage=True) for token in tokens]
    if any(length is None for length in lengths):
        raise ValueError
    return lengths


def _around(tokens: list[Any], word: str) -> tuple[list[Any], list[Any]]:
    at = [*map(get_keyword, tokens), word].index(word)
    return tokens[:at], tokens[at + 1 :]


def _four(lengths: list[Any]) -> list[Any]:
    """As for margins."""
    if not 1 <= len(lengths) <= 4:
        raise ValueError
    return [*lengths, lengths[1]] if len(lengths) == 3 else (lengths * 4)[:4]


def _polygon(parts: list[list[Any]]) -> _Draw:
    corners = [(x, y) for x, y in map(_lengths, parts)]
    if not corners:
        raise ValueError
    return lambda px, width, height: polygon([(px(x, width), px(y, height)) for x, y in corners])


def _inset(parts: list[list[Any]]) -> _Draw:
    (tokens,) = parts
    sides, corners = _around(tokens, "round")
    insets, radii = _four(_lengths(sides)), _four(_lengths(corners) or [Dimension(0, "px")])

    def draw(px: _Measure, width: float, height: float) -> Outline:
        top, right, bottom, left = map(px, insets, (height, width) * 2)
        across, down = max(0, width - left - right), max(0, height - top - bottom)
        a, b, c, d = sizes = [(px(radius, width), px(radius, height)) for radius in radii]
        needs = ((across, a[0] + b[0]), (across, d[0] + c[0]), (down, a[1] + d[1]), (down, b[1] + c[1]))
        scale = min([1, *(room / need for room, need in needs if need)])
        return rounded(left, top, across, down, *((x * scale, y * scale) for x, y in sizes))

    return draw


def _oval(parts: list[list[Any]], axes: int) -> _Draw:
    (tokens,) = parts
    sizes, place = _around(tokens, "at")
    radii = [_SIDES.get(get_keyword(size)) or _lengths([size])[0] for size in sizes] or [min] * axes
    centre = parse_position(place) if place else _MIDDLE
    if len(radii) != axes or centre is None:
        raise ValueError

    def draw(px: _Measure, width: float, height: float) -> Outline:
        x, y = px(centre[1], width), px(centre[3], height)
        x, y = x if centre[0] == "left" else width - x, y if centre[2] == "top" else height - y
        gaps = (abs(x), abs(width - x)), (abs(y), abs(height - y))
        frames: Any = zip(gaps, (width, height), strict=True)
        if axes == 1:
            frames = [(gaps[0] + gaps[1], math.hypot(width, height) / math.sqrt(2))]
        found = [
            r(gap) if callable(r) else px(r, whole) for r, (gap, whole) in zip(radii, frames, strict=True)
        ]
        across, down = found[0], found[-1]
        return rounded(x - across, y - down, 2 * across, 2 * down, *[(across, down)] * 4)

    return draw


def _path(parts: list[list[Any]]) -> _Draw:
    from fontTools.svgLib.path.parser import parse_path

    ((data,),), pen = parts, OutlinePen()
    if data.type == "string":
        parse_path(data.value, pen)
    if not pen.outline:
        raise ValueError
    return lambda *_: pen.outline


_READERS: dict[str, Callable[[list[list[Any]]], _Draw]] = {
    "polygon": _polygon,
    "inset": _inset,
    "circle": lambda parts: _oval(parts, 1),
    "ellipse": lambda parts: _oval(parts, 2),
    "path": _path,
}
