"""Filters that read a number. Jinja's own turn 1,200 into 0."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from typing import Any

from jinja2 import pass_environment
from jinja2.filters import do_float, do_int, sync_do_sum

from printkit.render.templating.cell import Cell, as_number, has_digits, in_column, last_number
from printkit.render.templating.figures import figure
from printkit.render.templating.numerals import Column

_ROUNDINGS = {"common": ROUND_HALF_UP, "ceil": ROUND_CEILING, "floor": ROUND_FLOOR}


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

    def rounded(value: Any, precision: int = 0, method: str = "common") -> Any:
        """Jinja's rounds 2.5 to 2, and 1.1 up to 1.11. A spreadsheet does neither."""
        if method not in _ROUNDINGS:
            raise ValueError("round's method must be 'common', 'ceil' or 'floor'")
        exact = Decimal(repr(as_number(cell(value)) if isinstance(value, str) else value + 0))
        whole = exact.scaleb(int(precision)).to_integral_value(_ROUNDINGS[method])
        return figure(float(whole.scaleb(-int(precision))))

    def decimal(value: Any, default: Any = None) -> Any:
        return figure(do_float(read(value, default), default or 0.0))

    @pass_environment
    def total(*arguments: Any, **named: Any) -> Any:
        return figure(sync_do_sum(*arguments, **named))

    return {
        "sum": total,
        "number": lambda value: figure(as_number(cell(value))),
        "last_number": lambda value: figure(last_number(cell(value))),
        "int": whole,
        "float": decimal,
        "round": rounded,
    }
