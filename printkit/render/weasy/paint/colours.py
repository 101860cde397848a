"""Every colour that a browser knows, as sRGB; and the gradient stops that WeasyPrint cannot read."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import tinycss2
from tinycss2.ast import FunctionBlock
from tinycss2.color4 import Color
from tinycss2.color5 import parse_color
from weasyprint.css.tokens import remove_whitespace, split_on_comma
from weasyprint.logger import LOGGER

_MODERN = {"lab", "lch", "oklab", "oklch", "color", "color-mix"}
_STEPS = 8


def as_srgb(parse: Any, token: Any) -> Any:
    """Otherwise a gradient fails on it, and preflight cannot judge it."""
    if getattr(token, "type", "") != "function" or token.lower_name not in _MODERN:
        return parse(token)
    try:
        colour = _mix(token) if token.lower_name == "color-mix" else _read(token)
    except (ValueError, IndexError, ZeroDivisionError):
        return parse(token)
    return Color("srgb", _channels(colour), colour.alpha(nans=False))


def read_gradient(read: Any, token: Any, base_url: str) -> Any:
    """Adds stops with two positions, and blending in a space other than sRGB."""
    if token.type != "function" or not token.lower_name.endswith(("linear-gradient", "radial-gradient")):
        return read(token, base_url)
    parts = [list(part) for part in split_on_comma(remove_whitespace(token.arguments))]
    if not all(parts):
        return None
    shape = [] if parse_color(parts[0][0]) else parts.pop(0)
    shape, method = _split_method(shape)
    stops = [stop for part in parts for stop in _single_stops(part)]
    if any(parse_color(stop[0]) == "currentcolor" for stop in stops):
        _warn(token, "currentColor in a gradient is drawn as black")
    if any(getattr(parse_color(stop[0]), "space", "") == "device-cmyk" for stop in stops):
        return None
    if not method and any(getattr(stop[0], "lower_name", "") in _MODERN for stop in stops):
        method = {"space": "oklab"}
    texts = [_text(stop) for stop in stops]
    if method and method["space"] != "srgb":
        try:
            texts = list(_blended(stops, method))
        except (ValueError, IndexError):
            _warn(token, "it is blended in sRGB unless its stops are at percentages")
    arguments = tinycss2.parse_component_value_list(",".join([_text(shape)] * bool(shape) + texts))
    return read(FunctionBlock(token.source_line, token.source_column, token.name, arguments), base_url)


def _warn(token: Any, reason: str) -> None:
    LOGGER.warning("`%s` at %d:1, %s.", token.serialize(), token.source_line, reason)


def _text(tokens: list[Any]) -> str:
    return " ".join(token.serialize() for token in tokens)


def _single_stops(part: list[Any]) -> list[list[Any]]:
    return [part[:2], part[::2]] if len(part) == 3 else [part]


def _split_method(tokens: list[Any]) -> tuple[list[Any], dict[str, str]]:
    """Takes `in oklch longer hue` out."""
    words = [getattr(token, "lower_value", "") for token in tokens]
    if "in" not in words[:-1]:
        return tokens, {}
    start = words.index("in")
    method = {"space": words[start + 1]}
    if words[start + 3 : start + 4] == ["hue"]:
        method["hue"] = words[start + 2]
    return tokens[:start] + tokens[start + 2 * len(method) :], method


def _blended(stops: list[list[Any]], method: dict[str, str]) -> Iterator[str]:
    """So many stops that blending between them in sRGB looks the same."""
    if any(stop[1].type != "percentage" and stop[1].serialize() != "0" for stop in stops if stop[1:]):
        raise ValueError
    known = {0: 0.0, len(stops) - 1: 100.0} | {n: stop[1].value for n, stop in enumerate(stops) if stop[1:]}
    places = [known[0]]
    for before, after in pairwise(sorted(known)):
        start, span = places[-1], max(0, known[after] - places[-1])
        places += (start + span * step / (after - before) for step in range(1, after - before + 1))
    for (one, start), (other, end) in pairwise(zip((_read(stop[0]) for stop in stops), places, strict=True)):
        for step in range(_STEPS + 1):
            colour = one.mix(other, step / _STEPS, **method)
            channels = " ".join(f"{255 * channel:.2f}" for channel in _channels(colour))
            place = start + (end - start) * step / _STEPS
            yield f"rgb({channels} / {colour.alpha(nans=False):.3f}) {place:.3f}%"


def _mix(token: Any) -> Any:
    method, *parts = split_on_comma(remove_whitespace(token.arguments))
    one, other = (_read(part[part[0].type == "percentage"]) for part in parts)
    first, second = (next((p.value for p in part if p.type == "percentage"), None) for part in parts)
    if first is None:
        first = 50 if second is None else 100 - second
    second = 100 - first if second is None else second
    how: dict[str, Any] = _split_method(list(method))[1]
    mixed = one.mix(other, second / (first + second), **how)
    return mixed.set("alpha", mixed.alpha(nans=False) * min(1, (first + second) / 100))


def _read(token: Any) -> Any:
    from coloraide import Color as AnyColour

    return _mix(token) if getattr(token, "lower_name", "") == "color-mix" else AnyColour(token.serialize())


def _channels(colour: Any) -> list[float]:
    """Clipped, as browsers do."""
    return [round(channel, 5) for channel in colour.convert("srgb").clip().coords(nans=False)]
