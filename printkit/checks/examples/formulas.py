"""The small sums of worked examples, such as "set_size - 1". They are read, never run as Python."""

import ast
import operator
from collections.abc import Callable, Mapping
from typing import Any

from printkit.core.findings import suggest

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
LONGEST = 200


class BadFormula(Exception):
    """The text is not a formula over the known names."""


def evaluate(formula: object, names: Mapping[str, object]) -> int:
    """A whole number; a comparison gives 1 or 0. `names` may hold functions, beside min and max."""
    known: dict[str, Any] = {"min": min, "max": max, **names}

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=int(number)):
                return number
            case ast.Name(id=name) if name in known:
                return known[name]
            case ast.Name(id=name):
                raise BadFormula(
                    f"'{formula}' uses '{name}', which is no setting, role or kind. {suggest(name, known)}"
                )
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -whole(operand)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](whole(left), whole(right))
            case ast.Compare(left, [comparison], [right]) if type(comparison) in _OPERATORS:
                return _OPERATORS[type(comparison)](whole(left), whole(right))
            case ast.Call(function, arguments, []):
                return value(function)(*map(value, arguments))
        raise ValueError

    def whole(node: ast.expr) -> int:
        if not isinstance(number := value(node), int):
            raise TypeError
        return int(number)

    if len(str(formula)) > LONGEST:
        raise BadFormula(f"a formula is longer than {LONGEST} characters.")
    try:
        return whole(ast.parse(str(formula).strip(), mode="eval").body)
    except (SyntaxError, ValueError, TypeError, ZeroDivisionError):
        raise BadFormula(
            f"'{formula}' is not a sum of whole numbers and settings, such as 'set_size - 1'."
        ) from None
