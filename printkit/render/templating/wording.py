"""Filters that keep a sentence right whatever number a setting has."""

import re
from collections.abc import Iterable

_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)


def in_words(number: int | str) -> str:
    return _NUMBERS[int(number)] if 0 <= int(number) < len(_NUMBERS) else str(number)


def plural(number: int | str, singular: str, many: str = "") -> str:
    return singular if int(number) == 1 else many or f"{singular}s"


def count_of(number: int | str, singular: str, many: str = "") -> str:
    return f"{number} {plural(number, singular, many)}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def without(items: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Each of `taken` removes one item, so a hand with two of a kind keeps the other."""
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return left


def last_number(text: str) -> int:
    numbers = re.findall(r"\d{1,9}", text)
    return int(numbers[-1]) if numbers else 0


FILTERS = {
    "last_number": last_number,
    "without": without,
    "words": in_words,
    "plural": plural,
    "of": count_of,
    "a": with_article,
}
