"""Read the number that a reader sees in a cell: 1,200, $50, 15%, or 1.500 and 1,5 in German."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_CURRENCY = r"(?:[a-z]{0,2}[$¢-¥₠-⃀฿]|zł|kč|kr\.?|ft|lei|chf|eur|usd|gbp|руб\.?|円|元|원)"
_SPACES = "'’\u00a0\u202f\u2009"
DIGITS = re.compile(rf"\d+(?:[.,{_SPACES}]\d+| \d{{3}}(?!\d))*")
_NUMERAL = re.compile(
    rf"(?P<sign>[-−–+]?)(?:{_CURRENCY}\s?(?P<late_sign>[-−–+]?))?"
    rf"(?P<digits>{DIGITS.pattern}\.?|\.\d+)(?P<power>e[-+]?\d\d?)?(?:\s?(?:%|{_CURRENCY}))?",
    re.IGNORECASE,
)
# By decimal mark. India groups by two above the thousands.
_WRITTEN = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?:[{group} {_SPACES}]\d{{2,3}})*[{group} {_SPACES}]\d{{3}})(?:[{mark}](\d*))?"
    )
    for mark, group in (".,", ",.")
}


class Column(NamedTuple):
    """What a cell's column says of it. `mark` is the decimal mark, or blank if the signs of it disagree."""

    header: str = ""
    mark: str = "."
    holds_numbers: bool = False
    has_decimal_comma: bool = False

    def naming(self, text: str) -> str:
        return f"'{text}' in the column '{self.header}'" if self.header else f"'{text}'"


def column_of(header: str, cells: Iterable[str], mark: str, may_have_points: bool) -> Column:
    """`mark` is the language's. A workbook's or a JSON file's numbers have a point in every language."""
    readings = [_readings(cell) for cell in cells if not is_blank(cell)]
    marks = {mark, *(next(iter(own)) for own in readings if len(own) == 1), *("." if may_have_points else "")}
    holds_numbers = 2 * sum(map(bool, readings)) >= len(readings) > 0
    return Column(header, mark if len(marks) == 1 else "", holds_numbers, mark == ",")


def is_blank(text: str) -> bool:
    """A spreadsheet's accounting format shows 0 as a dash."""
    return text.strip() in ("", "-", "–", "—", "$-")


def is_numeral(text: str) -> bool:
    return bool(_readings(text))


def read_number(text: str, column: Column) -> float | None:
    """Return None for what is no number. Raises ValueError for what may be either of two."""
    readings = _readings(text)
    if not readings:
        return None
    # Where decimals have a point, 1,5 may be a list.
    if set(readings) == {","} and not column.has_decimal_comma and "." not in text:
        raise ValueError(
            f"{column.naming(text)} may be a decimal or a list. Write a decimal with a point, "
            'or give the game its language, as in language = "de"'
        )
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if column.mark:
        return readings[column.mark]
    small, large = sorted(readings.values(), key=abs)
    raise ValueError(
        f"{column.naming(text)} may be {large} or {small}. "
        "Write it with no mark between thousands, or with more or fewer than three decimals"
    )


def _readings(text: str) -> dict[str, float]:
    """Return the number by each decimal mark that makes sense of the text."""
    found = _NUMERAL.fullmatch(text.strip()) if len(text) < 100 else None
    if not found:
        return {}
    sign = "-" if (found["sign"] or found["late_sign"] or "+") != "+" else ""
    readings: dict[str, float] = {}
    for mark, pattern in _WRITTEN.items():
        if parts := pattern.fullmatch(found["digits"]):
            whole = re.sub(r"\D", "", parts[1])
            number = float(f"{sign}{whole}.{parts[2] or 0}{found['power'] or ''}")
            readings[mark] = int(number) if number.is_integer() else number
    return readings
