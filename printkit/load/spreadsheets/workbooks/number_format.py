"""Show a number as Excel's format code does: 007, +2, 25%, $1.50, 3 Jan."""

import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from printkit.load.spreadsheets.formatting import Font, Stretch
from printkit.load.spreadsheets.sheet import Sheet

# Files refer to these by number alone. 14 and 22 follow the reader's country, so they get the ISO form.
BUILT_IN_FORMATS = {
    0: "",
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
    47: "mm:ss.0",
    48: "##0.0E+0",
    49: "@",
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    41: '#,##0;(#,##0);"-"',
    43: '#,##0.00;(#,##0.00);"-"',
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
}
# These follow the reader's country too. An xls file spells them out, and an xlsx file may.
CURRENCY_FORMATS = {
    **dict.fromkeys((5, 6), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8), "$#,##0.00;($#,##0.00)"),
    42: '$#,##0;$(#,##0);$"-"',
    44: '$#,##0.00;$(#,##0.00);$"-"',
}
# Stands for a format's number that is in neither table.
UNKNOWN_FORMAT = "[unknown]General"
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-][0#]+|(?<=s)\.0+|y+|m+|d+|h+|s+|.', re.I | re.S
)
_TIME_UNIT = re.compile(r"y+|m+|d+|h+|s+|\[(h+|m+|s+)\]", re.IGNORECASE)
_CONDITION = re.compile(r"\[(<>|[<>]?=|[<>]) *(-?\d*\.?\d+)\]")
_COMPARISONS = {"<": "lt", "<=": "le", "=": "eq", "<>": "ne", ">=": "ge", ">": "gt"}
# What may stand in brackets, besides conditions and times: a colour, or a currency and its country.
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.IGNORECASE)
_KNOWN_BRACKETS = re.compile(
    rf"{_COLOUR.pattern}|"
    r"\[(\$[^-]*(-(0*[\da-f]{1,4}|[a-z]{1,3}-.*))?)\]",
    re.IGNORECASE,
)
_OTHER_LANGUAGE = re.compile(r"\[\$-(?![\da-f]*09\]|en\b)", re.IGNORECASE)
_GENERAL_WIDTH = 11
_DIGITS = ("0", "#", "?")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def show_cell(value: float, code: str, from_1904: bool, sheet: Sheet, position: tuple[int, int]) -> str:
    """A numeric cell's text. The sheet is told what lies behind it."""
    if not _can_follow(code):
        sheet.odd_formats.append(position)
    if _is_date(code):
        sheet.dates.append(position)
        return _show_date(value, code, from_1904)
    if code and "%" not in code:
        sheet.numbers[position] = value
    shown = _show_number(value, code)
    # Colours are not read, so a number that only red shows to be negative gets its sign.
    is_by_colour = value < 0 and _COLOUR.search(code) and re.search("[1-9]", shown)
    return f"-{shown}" if is_by_colour and shown.strip() == _show_number(-value, code).strip() else shown


def show_text(text: str, code: str) -> str:
    """A format's last section may be for text, as in "Level "@."""
    sections = _sections(code)
    if not text or (len(sections) < 4 and "@" not in sections[-1]):
        return text
    return "".join(text if t.lower() in ("@", "general") else _literal(t) for t in sections[-1])


def show_stretches(stretches: list[Stretch], code: str, font: Font) -> list[Stretch]:
    """As `show_text`, for text in several fonts. What the format adds is in the cell's own font."""
    text = "".join(text for text, _ in stretches)
    shown = show_text(text, code)
    if shown == text:
        return stretches
    before, found, after = shown.partition(text)
    return [(before, font), *(stretches if found else ()), (after, font)]


@lru_cache(maxsize=256)
def _can_follow(code: str) -> bool:
    """Not so for other numerals, calendars and eras, or for the names of months in other languages."""
    tokens = [token for section in _sections(code) for token in section]
    if _OTHER_LANGUAGE.search(code) and any(re.match("mmm|ddd", token.lower()) for token in tokens):
        return False
    return not any(
        token.lower() in ("a", "b", "e", "g")
        or (
            token[0] == "[" and not any(r.fullmatch(token) for r in (_CONDITION, _TIME_UNIT, _KNOWN_BRACKETS))
        )
        for token in tokens
    )


@lru_cache(maxsize=256)
def _is_date(code: str) -> bool:
    return any(_TIME_UNIT.fullmatch(token) for token in _sections(code)[0])


def _choose_section(value: float, code: str) -> tuple[list[str], bool]:
    """The section for this value, and whether it needs a minus sign: one for negative numbers has its own."""
    sections = _sections(code)[:3]
    if len(sections) > 1 and "@" in sections[-1]:
        sections.pop()
    conditions = [next(filter(None, map(_CONDITION.fullmatch, tokens)), None) for tokens in sections]
    # Without conditions, the sections are for positive numbers, negative numbers and zero.
    usual = {2: [(">=", 0)], 3: [(">", 0), ("<", 0)]}.get(len(sections), [])
    negatives_only = False
    for n, (tokens, condition) in enumerate(zip(sections, conditions, strict=True)):
        if not condition and n >= len(usual):
            return tokens, value < 0 and not negatives_only
        sign, bound = (condition[1], float(condition[2])) if condition else usual[n]
        if getattr(operator, _COMPARISONS[sign])(value, bound):
            return tokens, value < 0 and not (sign in ("<", "<=", "=") and bound <= 0)
        negatives_only |= sign in (">", ">=") and bound <= 0
    return ["General"], value < 0


def _show_number(value: float, code: str) -> str:
    if not code or not math.isfinite(value):
        return show_general(value)
    tokens, negative = _choose_section(value, code)
    sign = "-" if negative else ""
    size = abs(value) * 100 ** tokens.count("%")
    if not math.isfinite(size):
        return show_general(value)
    places = [n for n, token in enumerate(tokens) if token in _DIGITS or re.match("[eE][+-]", token)]
    if not places:
        return sign + "".join(
            show_general(size) if t.lower() in ("general", "@") else _literal(t) for t in tokens
        )
    first = places[0] - (tokens[places[0] - 1 : places[0]] == ["."])
    last = places[-1] + 1
    # A fraction's fixed denominator, as in ?/8.
    while "/" in tokens[first : last + 1] and last < len(tokens) and tokens[last] in "/123456789":
        last += 1
    pattern = tokens[first:last]
    # Each comma after the last digit, or just before the point, divides by a thousand.
    while tokens[last : last + 1] == [","]:
        size, last = size / 1000, last + 1
    while "." in pattern[1:] and pattern[pattern.index(".") - 1] == ",":
        size /= 1000
        del pattern[pattern.index(".") - 1]
    before, after = ("".join(map(_literal, part)) for part in (tokens[:first], tokens[last:]))
    digits = _digits(size, pattern)
    return (sign if re.search("[1-9]", digits) else "") + before + digits + after


def _show_date(serial: float, code: str, from_1904: bool) -> str:
    # Excel counts a 29 February 1900, so the days before it are one out.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    tokens = _sections(code)[0]
    decimals = next((len(token) - 1 for token in tokens if token.startswith(".0")), 0)
    try:
        seconds, fraction = divmod(round(serial * 86400 * 10**decimals), 10**decimals)
        moment = epoch + timedelta(seconds=seconds)
    except (OverflowError, ValueError):
        return show_general(serial)
    lowered = [token.lower() for token in tokens]
    units = [n for n, token in enumerate(tokens) if _TIME_UNIT.fullmatch(token)]
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in lowered or "a/p" in lowered else moment.hour
    numbers = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    elapsed = {"h": seconds // 3600, "m": seconds // 60, "s": seconds}
    names = {"m": _MONTHS.split()[moment.month - 1], "d": _DAYS.split()[moment.weekday()]}
    half = "AM" if moment.hour < 12 else "PM"
    words = {"AM/PM": half, "am/pm": half, "A/P": half[0], "a/p": half[0].lower()}
    shown = [
        f".{fraction:0{decimals}}" if token.startswith(".0") else words.get(token, _literal(token))
        for token in tokens
    ]
    letters = " " + "".join(lowered[n].lstrip("[")[0] for n in units) + " "
    for order, n in enumerate(units, 1):
        letter, width = letters[order], len(tokens[n])
        if tokens[n].startswith("["):
            shown[n] = str(elapsed[letter]).zfill(width - 2)
        elif letter == "y":
            shown[n] = str(moment.year)[-2 if width <= 2 else 0 :]
        elif letter in names and width > 2:
            shown[n] = names[letter][: 3 if width == 3 else 1 if (letter, width) == ("m", 5) else None]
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


def show_general(value: float) -> str:
    """Excel shows 11 characters and a sign. A whole number may be an id, so it keeps all its 15 digits."""
    text = f"{value + 0:.15g}"
    if not abs(value) < 1e21:
        return text.upper()
    number = Decimal(text)
    if number.adjusted() < -4 and len(f"{abs(number):f}") > _GENERAL_WIDTH:
        return re.sub(r"\.?0*E", "E", f"{value:.5E}")
    decimals = max(0, _GENERAL_WIDTH - 1 - len(str(int(abs(number)))))
    return f"{number.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP).normalize():f}"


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
    if exponent := re.fullmatch("([eE])([+-])([0#]+)", tokens[-1]):
        # With ##0.0E+0, the power is a multiple of 3.
        step = max(1, sum(token in _DIGITS for token in whole))
        power = Decimal(f"{size:.{len(decimals) + step - 1}E}").adjusted() // step * step if size else 0
        sign = "-" if power < 0 else exponent[2].strip("-")
        mantissa = _digits(float(Decimal(size).scaleb(-power)), tokens[:-1])
        return f"{mantissa}{exponent[1]}{sign}{abs(power):0{len(exponent[3])}}"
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
