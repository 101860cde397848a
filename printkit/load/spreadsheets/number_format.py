"""Show a number as Excel's format code does: 007, +2, 25%, $1.50, 3 Jan."""

import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from printkit.load.spreadsheets.sheet import Sheet

# Files refer to these by number alone. 14 and 22 follow the reader's country, so they get the ISO form.
BUILT_IN_FORMATS = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    45: "mm:ss",
    46: "[h]:mm:ss",
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    41: '#,##0;(#,##0);"-"',
    43: '#,##0.00;(#,##0.00);"-"',
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
}
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]0+|y+|m+|d+|h+|s+|.', re.I | re.S)
_TIME_UNIT = re.compile(r"y+|m+|d+|h+|s+|\[(h+|m+|s+)\]", re.IGNORECASE)
_DIGITS = ("0", "#", "?")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def show_cell(value: float, code: str, from_1904: bool, sheet: Sheet, position: tuple[int, int]) -> str:
    """A numeric cell's text. The sheet is told what lies behind it."""
    if _is_date(code):
        sheet.dates.append(position)
        return _show_date(value, code, from_1904)
    if code and "%" not in code:
        sheet.numbers[position] = value
    return _show_number(value, code)


@lru_cache(maxsize=256)
def _is_date(code: str) -> bool:
    return any(_TIME_UNIT.fullmatch(token) for token in _sections(code)[0])


def _show_number(value: float, code: str) -> str:
    sections = _sections(code)
    # Formats that choose by a condition, like [>100], are rare enough to be shown plainly.
    if not code or not math.isfinite(value) or re.search(r"\[[<>=]", code):
        return _general(value)
    # The sections are for positive numbers, negative numbers and zero.
    own = 1 if value < 0 else 2 if value == 0 else 0
    tokens = sections[own] if own < len(sections) else sections[0]
    sign = "-" if value < 0 and len(sections) == 1 else ""
    size = abs(value) * (100 if "%" in tokens else 1)
    places = [n for n, token in enumerate(tokens) if token in _DIGITS or re.match("[eE][+-]", token)]
    if not places:
        return sign + "".join(
            _general(size) if t.lower() in ("general", "@") else _literal(t) for t in tokens
        )
    first = places[0] - (tokens[places[0] - 1 : places[0]] == ["."])
    last = places[-1] + 1
    # A fraction's fixed denominator, as in ?/8.
    while "/" in tokens[first : last + 1] and last < len(tokens) and tokens[last] in "/123456789":
        last += 1
    before, after = ("".join(map(_literal, part)) for part in (tokens[:first], tokens[last:]))
    return sign + before + _digits(size, tokens[first:last]) + after


def _show_date(serial: float, code: str, from_1904: bool) -> str:
    # Excel believes in 29 February 1900, so the days before it are one out.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    try:
        seconds = round(serial * 86400)
        moment = epoch + timedelta(seconds=seconds)
    except (OverflowError, ValueError):
        return _general(serial)
    tokens = _sections(code)[0]
    lowered = [token.lower() for token in tokens]
    units = [n for n, token in enumerate(tokens) if _TIME_UNIT.fullmatch(token)]
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in lowered else moment.hour
    numbers = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    elapsed = {"h": seconds // 3600, "m": seconds // 60, "s": seconds}
    names = {"m": _MONTHS.split()[moment.month - 1], "d": _DAYS.split()[moment.weekday()]}
    shown = [f"{moment:%p}" if token.lower() == "am/pm" else _literal(token) for token in tokens]
    letters = " " + "".join(lowered[n].lstrip("[")[0] for n in units) + " "
    for order, n in enumerate(units, 1):
        letter, width = letters[order], len(tokens[n])
        if tokens[n].startswith("["):
            shown[n] = str(elapsed[letter]).zfill(width - 2)
        elif letter == "y":
            shown[n] = str(moment.year)[-2 if width <= 2 else 0 :]
        elif letter in names and width > 2:
            shown[n] = names[letter][: 3 if width == 3 else None]
        else:
            # After hours or before seconds, m means minutes.
            minutes = letter == "m" and (letters[order - 1] == "h" or letters[order + 1] == "s")
            shown[n] = str(moment.minute if minutes else numbers[letter]).zfill(width)
    return "".join(shown)


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _general(value: float) -> str:
    """Excel keeps 15 digits, which is why it shows 0.1 + 0.2 as 0.3."""
    text = f"{value + 0:.15g}"
    return f"{Decimal(text):f}" if 1e-10 < abs(value) < 1e21 else text.upper()


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in "[_*":
        return ""
    return token[1:-1] if token[0] == '"' else token.removeprefix("\\")


def _digits(size: float, tokens: list[str]) -> str:
    if "/" in tokens:
        return _fraction(size, "".join(map(_literal, tokens)))
    point = tokens.index(".") if "." in tokens else len(tokens)
    whole, decimals = tokens[:point], [token for token in tokens[point:] if token in _DIGITS]
    if len(tokens[-1]) > 1:
        return f"{size:.{len(decimals)}E}"
    rounded = Context(700, ROUND_HALF_UP).quantize(Decimal(f"{size:.15g}"), Decimal(10) ** -len(decimals))
    left, _, right = f"{rounded:f}".partition(".")
    left, right = left.lstrip("0").zfill(whole.count("0")), right.rstrip("0").ljust(decimals.count("0"), "0")
    if "," in whole:
        left = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", left)
    else:
        # Text may stand between the digits, as in 000-000.
        for n, token in enumerate(whole):
            if token not in _DIGITS:
                cut = max(0, len(left) - sum(later in _DIGITS for later in whole[n:]))
                left = left[:cut] + _literal(token) + left[cut:]
    return f"{left}.{right}" if right else left


def _fraction(size: float, pattern: str) -> str:
    above, _, below = pattern.partition("/")
    whole = int(size) if " " in above else 0
    if below.isdecimal() and int(below):
        numerator, denominator = round((size - whole) * int(below)), int(below)
    else:
        numerator, denominator = (
            Fraction(size - whole).limit_denominator(10 ** max(1, len(below)) - 1).as_integer_ratio()
        )
    if numerator % denominator == 0:
        return str(whole + numerator // denominator)
    return f"{whole or ''} {numerator}/{denominator}".strip()
