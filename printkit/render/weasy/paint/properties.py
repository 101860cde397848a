"""CSS properties that WeasyPrint lacks and printkit draws."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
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


def clip_to_text(validate: Any, tokens: Any) -> Any:
    return ("text",) if get_single_keyword(tokens) == "text" else validate(tokens)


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


def _colour(tokens: Any) -> Any:
    return parse_color(tokens[0]) if len(tokens) == 1 else None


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


# Each one's initial value, its validator, and what computes its value.
ADDED: dict[str, tuple[Any, Callable[[Any], Any], Any]] = {
    "text-shadow": ((), _shadows, _computed_shadows),
    "text-stroke-width": (0, _stroke_width, _pixels),
    "text-stroke-color": ("currentcolor", _colour, None),
    "text-fill-color": ("currentcolor", _colour, None),
    "clip-path": (False, read_shape, None),
    "font-synthesis": (_SYNTHESES, _syntheses, None),
}


@contextmanager
def added_properties() -> Iterator[None]:
    """Make them known to WeasyPrint for the length of the block."""
    with ExitStack() as undo:

        def put(table: dict[str, Any], key: str, value: Any) -> None:
            table[key] = value
            undo.callback(table.pop, key)

        def include(names: set[str], name: str) -> None:
            names.add(name)
            undo.callback(names.remove, name)

        for name, (initial, validate, compute) in ADDED.items():
            key = name.replace("-", "_")
            put(INITIAL_VALUES, key, initial)
            include(KNOWN_PROPERTIES, name)
            validators.property(name)(validate)
            undo.callback(validators.PROPERTIES.pop, name)
            if name != "clip-path":
                include(INHERITED, key)
            if compute:
                put(computed_values.COMPUTER_FUNCTIONS, key, compute)
        put(expanders.EXPANDERS, "text-stroke", _stroke)
        yield


def colour_of(style: Any, value: Any) -> Any:
    return style["color"] if isinstance(value, str) else value
