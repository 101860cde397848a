"""CSS properties that WeasyPrint lacks and printkit draws. Importing this makes them known."""

from collections.abc import Callable, Iterator
from typing import Any

from tinycss2.color5 import parse_color
from weasyprint.css import computed_values
from weasyprint.css.properties import INHERITED, INITIAL_VALUES, KNOWN_PROPERTIES, Dimension
from weasyprint.css.tokens import InvalidValues, get_keyword, get_length, get_single_keyword
from weasyprint.css.validation import expanders
from weasyprint.css.validation import properties as validators
from weasyprint.layout.percent import percentage

from printkit.render.weasy.paint.shapes import read_shape

_SYNTHESES = ("weight", "style")
_WIDTHS = {"thin": 1, "medium": 3, "thick": 5}
# Those of ours that WeasyPrint has too. A test holds that there are none.
ALREADY_KNOWN: list[str] = []


def clip_to_text(validate: Any, tokens: Any) -> Any:
    return ("text",) if get_single_keyword(tokens) == "text" else validate(tokens)


def _add(name: str, initial: Any, validate: Callable[[Any], Any], compute: Any = None) -> None:
    if name in validators.PROPERTIES:
        ALREADY_KNOWN.append(name)
        return
    key = name.replace("-", "_")
    INITIAL_VALUES[key] = initial
    KNOWN_PROPERTIES.add(name)
    if name != "clip-path":
        INHERITED.add(key)
    validators.property(name)(validate)
    if compute:
        computed_values.COMPUTER_FUNCTIONS[key] = compute


def _pixels(style: Any, name: str, value: Any) -> float:
    return float(percentage(computed_values.length(style, name, value), style, 0))


def _shadows(tokens: Any) -> Any:
    shadows = validators.box_shadow(tokens)
    if shadows is None or any(inset or getattr(spread, "value", 1) for *_, spread, _, inset in shadows):
        return None
    # A list, in which WeasyPrint leaves calc() for us to work out.
    return list(shadows)


def _computed_shadows(style: Any, name: str, shadows: Any) -> Any:
    return [
        (*(_pixels(style, name, length) for length in lengths), parse_color(colour))
        for *lengths, _, colour, _ in shadows
    ]


def _stroke_width(tokens: Any) -> Any:
    if len(tokens) != 1:
        return None
    keyword = get_keyword(tokens[0])
    return Dimension(_WIDTHS[keyword], "px") if keyword in _WIDTHS else get_length(tokens[0], negative=False)


def _colour_property() -> Callable[[Any], Any]:
    return lambda tokens: parse_color(tokens[0]) if len(tokens) == 1 else None


def _syntheses(tokens: Any) -> Any:
    words = tuple(map(get_keyword, tokens))
    return words if words == ("none",) or set(words) <= {*_SYNTHESES, "small-caps", "position"} else None


def strokes_first(style: Any) -> bool:
    """inline_svg.py passes paint-order down as a variable."""
    words = (get_keyword(token) for token in style["__svg_paint_order"] or ())
    return next((word for word in words if word in ("fill", "stroke")), "") == "stroke"


@expanders.generic_expander("-width", "-color")  # type: ignore[untyped-decorator]
def _stroke(tokens: Any, name: str) -> Iterator[Any]:
    for token in tokens:
        if parse_color(token):
            yield "-color", [token]
        elif _stroke_width([token]) is not None:
            yield "-width", [token]
        else:
            raise InvalidValues


_add("text-shadow", (), _shadows, _computed_shadows)
_add("text-stroke-width", 0, _stroke_width, _pixels)
_add("text-stroke-color", "currentcolor", _colour_property())
_add("text-fill-color", "currentcolor", _colour_property())
_add("clip-path", False, read_shape)
_add("font-synthesis", _SYNTHESES, _syntheses)
expanders.EXPANDERS.setdefault("text-stroke", _stroke)


def colour_of(style: Any, value: Any) -> Any:
    return style["color"] if isinstance(value, str) else value
