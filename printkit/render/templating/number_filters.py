"""Filters that read a number. Jinja's own turn 1,200 into 0."""

from collections.abc import Callable
from typing import Any

from jinja2.filters import do_float, do_int, do_round

from printkit.render.templating.cell import Cell, as_number, has_digits, in_column, last_number
from printkit.render.templating.numerals import Column


def number_filters(mark: str) -> dict[str, Callable[..., object]]:
    """`mark` is the decimal mark of the game's language."""
    # Text that is no cell may be cut from one, or be typed in the template with a point.
    loose = Column(mark="." if mark == "." else "", has_decimal_comma=mark == ",")

    def cell(value: Any) -> Any:
        is_text = isinstance(value, str) and not isinstance(value, Cell)
        return in_column(Cell(value), lambda: loose) if is_text else value

    def read(value: Any, default: Any = None) -> Any:
        if not isinstance(value, str):
            return value
        return as_number(cell(value), default if default is not None or has_digits(value) else 0)

    def whole(value: Any, default: Any = None, base: int = 10) -> Any:
        return do_int(read(value, default) if base == 10 else value, default or 0, base)

    return {
        "number": lambda value: as_number(cell(value)),
        "last_number": lambda value: last_number(cell(value)),
        "int": whole,
        "float": lambda value, default=None: do_float(read(value, default), default or 0.0),
        "round": lambda value, *how, **named: do_round(
            as_number(cell(value)) if isinstance(value, str) else value, *how, **named
        ),
    }
