"""A cell as templates see it: text, which counts as a number beside a number if it is a numeral."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from typing import Any

from printkit.load.spreadsheets.header_words import NO, YES, answer_in
from printkit.render.templating.numerals import DIGITS, Column, is_blank, is_numeral, read_number

# 007 is a label beside another cell.
_LABEL = re.compile(r"0\d+")
_ICON_OR_TAG = re.compile(r"\{[^{}]*\}|<[^<>]*>|&#?\w+;")

# These say no only in a column of yes and no. Elsewhere N is north, and 0 a cost.
SHORT_NO = ("n", "N", "0", "-", "–", "—")


def says_no(cell: str) -> bool:
    # A cross may be the bullet of a sentence.
    is_word = len(cell) < 3 or (cell[0].isalpha() and len(cell.partition("(")[0]) < 20)
    return is_word and str(cell) not in SHORT_NO and answer_in(str(cell)) in NO


def are_answers(cells: Iterable[str]) -> bool:
    """Return whether a column holds only yes and no, or 1 and 0. The X of a cost is no tick beside 0."""
    words = {str(cell) for cell in cells} - {""}
    if words & {"0", "1"}:
        return words <= {"0", "1"}
    return all(word in SHORT_NO or answer_in(word) in YES + NO for word in words)


def _source(value: object) -> tuple[str, Column]:
    """Return the text to compute with, which a translation does not change, and its column."""
    return str(untranslated(value)), value.column if isinstance(value, Cell) else Column()


def as_number(cell: object, default: float | None = None) -> float:
    """Blank is 0. Unlike Jinja's `int`, this does not turn other text into 0 in silence."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return int(cell) if float(cell).is_integer() else cell
    text, column = _source(cell)
    if (number := read_number(text, column)) is not None:
        return number
    if default is not None or is_blank(text):
        return default or 0
    raise ValueError(
        f"{column.naming(text)} is not a number. Leave only a number in the cell, "
        "or test it first with `is number`"
    )


def comparable(cell: str) -> float:
    """A blank, or a cost of X, equals no number."""
    return as_number(cell, math.nan)


def has_digits(cell: object) -> bool:
    return bool(DIGITS.search(_source(cell)[0]))


def is_number(value: object) -> bool:
    return is_numeral(_source(value)[0]) if isinstance(value, Cell) else isinstance(value, int | float)


def last_number(cell: object) -> float:
    text, column = _source(cell)
    if not (found := DIGITS.findall(text)):
        return 0
    number = read_number(found[-1], column)
    return int(re.findall(r"\d{1,9}", found[-1])[-1]) if number is None else number


def factors(left: Any, right: Any) -> tuple[Any, Any]:
    """What `left * right` multiplies. A symbol is repeated, but not `3 gold`, or an X among numbers."""
    if isinstance(left, Cell):
        repeats_right = isinstance(right, str | list | tuple) and not isinstance(right, Cell)
        is_amount = left.column.holds_numbers or DIGITS.search(_ICON_OR_TAG.sub("", left))
        left = as_number(left) if repeats_right or (len(left) and is_amount) else str(left)
    return left, plain(right)


def plain(value: Any) -> Any:
    return as_number(value) if isinstance(value, Cell) else value


def _amount(cell: str) -> tuple[float, str] | None:
    """Return the number that a cell like `900 gold` starts with, and the rest."""
    text, column = _source(cell)
    if is_numeral(text):
        return as_number(cell), ""
    found = DIGITS.match(text)
    number = read_number(found[0], column) if found and " " not in found[0] and len(text) < 20 else None
    return None if found is None or number is None else (number, text[found.end() :])


def _comparison(compare: Callable[[Any, Any], bool], orders: bool = True) -> Any:
    def method(cell: "Cell", other: object) -> bool:
        if isinstance(other, bool) and (answer := answer_in(cell)) in YES + NO:
            return compare(answer in YES, other)
        if isinstance(other, int | float):
            return compare(as_number(cell) if orders and has_digits(cell) else comparable(cell), other)
        if orders and isinstance(other, str):
            # Within a column this is a sort, in which words may stand among numbers.
            if isinstance(other, Cell) and cell.column.header != other.column.header:
                sides = (cell, other)
                if any(map(is_number, sides)) and not any(map(is_blank, sides)):
                    return compare(as_number(cell), as_number(other))
            if (own := _amount(cell)) and (others := _amount(other)):
                return compare(own, others)
        return compare(str(cell), str(other) if isinstance(other, Cell) else other)

    return method


def _are_amounts(*sides: object) -> bool:
    return all(isinstance(side, Cell) and not _LABEL.fullmatch(side) and _amount(side) for side in sides)


def _arithmetic(work: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    def result(left: Any, right: Any) -> Any:
        beside_a_number = isinstance(left, int | float) or isinstance(right, int | float)
        if work is not operator.add or beside_a_number or _are_amounts(left, right):
            return work(plain(left), plain(right))
        return work(*(str(side) if isinstance(side, Cell) else side for side in (left, right)))

    return result, lambda cell, other: result(other, cell)


class Cell(str):
    """The sandbox does `*` and `**` itself, since their results may be very large."""

    # Few cells are computed with, so a column is looked through only when one is.
    find_column: Callable[[], Column] = staticmethod(Column)
    __hash__ = str.__hash__
    __eq__, __ne__ = (_comparison(compare, orders=False) for compare in (operator.eq, operator.ne))
    __lt__, __le__, __gt__, __ge__ = map(_comparison, (operator.lt, operator.le, operator.gt, operator.ge))
    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv)

    @property
    def column(self) -> Column:
        return self.find_column()

    def __bool__(self) -> bool:
        return len(self) > 0 and not says_no(self)

    def __mod__(self, other: Any) -> Any:
        if "%" in self and not is_number(self):
            return str(self) % other
        return as_number(self) % plain(other)

    def __pos__(self) -> float:
        return as_number(self)

    def __neg__(self) -> float:
        return -as_number(self)

    def __abs__(self) -> float:
        return abs(as_number(self))

    def __round__(self, digits: int = 0) -> float:
        return round(as_number(self), digits)

    def __float__(self) -> float:
        return float(as_number(self))

    def __index__(self) -> int:
        number = as_number(self)
        if not isinstance(number, int):
            raise TypeError(f"{self.column.naming(self)} is not a whole number. Round it with `| int`")
        return number

    __int__ = __index__

    def lower(self) -> str:
        """Jinja's `sort`, `min` and `max` compare this, and must put 9 before 10."""
        text = super().lower()
        if not (is_number(self) or DIGITS.match(self)):
            return text
        is_translated = isinstance(self, TranslatedCell)
        return in_column(
            TranslatedCell(text, _source(self)[0].lower()) if is_translated else Cell(text), self.find_column
        )


def in_column(cell: Cell, find_column: Callable[[], Column]) -> Cell:
    cell.find_column = find_column
    return cell


class NoCell(Cell):
    """An N or a 0 that its column shows to mean no."""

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
        if isinstance(other, int | float) and not isinstance(other, bool):
            return comparable(self) == other
        return bool(Cell(self) == other or Cell(self.original) == other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def untranslated(text: object) -> object:
    if not isinstance(text, TranslatedCell):
        return text
    return in_column(
        text.original if isinstance(text.original, NoCell) else Cell(text.original), text.find_column
    )
