"""A cell as templates see it: text, which counts as a number beside a number if it is a numeral."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from typing import Any

from printkit.load.spreadsheets.header_words import NO, YES, answer_in

# Not 007, which is a label.
_NUMERAL = re.compile(r"[-−+]?(?:(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+)")

# These say no only in a column of yes and no. Elsewhere N is north, and 0 a cost.
SHORT_NO = ("n", "N", "0", "-", "–", "—")


def says_no(cell: str) -> bool:
    # A cross may be the bullet of a sentence.
    is_word = len(cell) < 3 or cell[0].isalpha()
    return is_word and str(cell) not in SHORT_NO and answer_in(str(cell)) in NO


def are_answers(cells: Iterable[str]) -> bool:
    """Return whether a column holds only yes and no, or 1 and 0. The X of a cost is no tick beside 0."""
    words = {str(cell) for cell in cells} - {""}
    if words & {"0", "1"}:
        return words <= {"0", "1"}
    return all(word in SHORT_NO or answer_in(word) in YES + NO for word in words)


def as_number(cell: object) -> float:
    """Blank is 0. Unlike Jinja's `int`, this does not turn other text into 0 in silence."""
    try:
        number = float(str(cell).replace("−", "-") or 0)
    except ValueError:
        raise ValueError(f"'{cell}' is not a number") from None
    return int(number) if number.is_integer() else number


def comparable(cell: str) -> float:
    """A blank, or a cost of X, is neither less than, equal to nor more than any number."""
    try:
        return as_number(cell) if cell else math.nan
    except ValueError:
        return math.nan


def factors(left: Any, right: Any) -> tuple[Any, Any]:
    """What `left * right` multiplies. Text that is not a number is repeated, as usual."""
    if isinstance(left, Cell):
        if not math.isnan(number := comparable(left)):
            left = number
        elif isinstance(right, str | list | tuple) and not isinstance(right, Cell):
            left = as_number(left)
    return str(left) if isinstance(left, Cell) else left, plain(right)


def plain(value: Any) -> Any:
    return as_number(value) if isinstance(value, Cell) else value


def _is_numeral(value: object) -> bool:
    return isinstance(value, Cell) and _NUMERAL.fullmatch(value) is not None


def _comparison(compare: Callable[[Any, Any], bool], between_cells: bool = True) -> Any:
    def method(cell: "Cell", other: object) -> bool:
        if isinstance(other, bool) and (answer := answer_in(cell)) in YES + NO:
            return compare(answer in YES, other)
        if isinstance(other, int | float):
            return compare(comparable(cell), other)
        if between_cells and _is_numeral(cell) and isinstance(other, str) and _NUMERAL.fullmatch(other):
            return compare(as_number(cell), as_number(other))
        return compare(str(cell), str(other) if isinstance(other, Cell) else other)

    return method


def _arithmetic(work: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    def result(left: Any, right: Any) -> Any:
        beside_a_number = isinstance(left, int | float) or isinstance(right, int | float)
        if work is not operator.add or beside_a_number or (_is_numeral(left) and _is_numeral(right)):
            return work(plain(left), plain(right))
        return work(*(str(side) if isinstance(side, Cell) else side for side in (left, right)))

    return result, lambda cell, other: result(other, cell)


class Cell(str):
    """The sandbox does `*` and `**` itself, since their results may be very large."""

    __slots__ = ()
    __hash__ = str.__hash__
    __eq__, __ne__ = (_comparison(compare, between_cells=False) for compare in (operator.eq, operator.ne))
    __lt__, __le__, __gt__, __ge__ = map(_comparison, (operator.lt, operator.le, operator.gt, operator.ge))
    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv)

    def __bool__(self) -> bool:
        return len(self) > 0 and not says_no(self)

    def __mod__(self, other: Any) -> Any:
        if math.isnan(number := comparable(self)):
            return str(self) % other
        return number % plain(other)

    def __neg__(self) -> float:
        return -as_number(self)

    def __abs__(self) -> float:
        return abs(as_number(self))

    def __round__(self, digits: int = 0) -> float:
        return round(as_number(self), digits)

    def __float__(self) -> float:
        return float(self.replace("−", "-"))

    def __index__(self) -> int:
        number = comparable(self) if self else 0
        if not isinstance(number, int):
            raise TypeError(f"'{self}' is not a {'number' if math.isnan(number) else 'whole number'}")
        return number

    def __int__(self) -> int:
        return int(str(self))

    def lower(self) -> str:
        """Jinja's `sort`, `min` and `max` compare this, and must put 9 before 10."""
        return self if _is_numeral(self) else super().lower()


class NoCell(Cell):
    """An N or a 0 that its column shows to mean no."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return False


class TranslatedCell(Cell):
    """Prints its translation, and equals its original too, so that `if card.type == "Spell"` still holds."""

    original: str
    __hash__ = str.__hash__

    def __new__(cls, text: str, original: str = "") -> "TranslatedCell":
        cell = super().__new__(cls, text)
        cell.original = original
        return cell

    def __bool__(self) -> bool:
        if isinstance(self.original, NoCell) or says_no(self.original):
            return False
        return len(self) > 0

    def __eq__(self, other: object) -> bool:
        return bool(Cell(self) == other or Cell(self.original) == other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def untranslated(text: object) -> object:
    if not isinstance(text, TranslatedCell):
        return text
    return text.original if isinstance(text.original, NoCell) else Cell(text.original)
