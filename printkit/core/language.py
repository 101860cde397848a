"""The language that a kit is printed in: its phrases, plurals and lists, and the names of translations."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from gettext import c2py
from pathlib import PurePath
from typing import TYPE_CHECKING

from printkit.core.findings import listing

if TYPE_CHECKING:
    from babel import Locale

_CODE = r"[a-z]{2,3}(?:[-_][a-z\d]{2,4}){0,2}"
_TRANSLATED_HEADER = re.compile(rf"(.*\S)\s*[(\uff08]\s*({_CODE})\s*[)\uff09]", re.IGNORECASE)
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_plural_rule = cache(c2py)


@dataclass(frozen=True)
class Phrase:
    """A catalogue's entry: one form, or one for each number that the gettext expression `rule` gives."""

    forms: tuple[str, ...]
    rule: str = "0"


@dataclass(frozen=True)
class Language:
    """`phrases` is keyed by the English text. What it lacks stays English."""

    code: str = "en"
    phrases: Mapping[str, Phrase] = field(default_factory=dict, hash=False, repr=False)

    @property
    def codes(self) -> list[str]:
        """The code, then more general ones: pt-BR, pt."""
        parts = self.code.split("-")
        return ["-".join(parts[:count]) for count in range(len(parts), 0, -1)]

    @property
    def is_english(self) -> bool:
        return self.codes[-1] == "en"

    @property
    def direction(self) -> str:
        return "ltr" if self.is_english else _locale(self.code).text_direction

    @property
    def decimal_mark(self) -> str:
        return "," if "," in self.number(0.5) else "."

    def say(self, text: str, /, **values: object) -> str:
        return _filled(self.phrases[text].forms[0] if text in self.phrases else text, values)

    def count(self, number: int, singular: str, plural: str, /, **values: object) -> str:
        """A phrase in which {n} is the number."""
        if phrase := self.phrases.get(singular):
            text = phrase.forms[min(_plural_rule(phrase.rule)(abs(number)), len(phrase.forms) - 1)]
        else:
            text = singular if number == 1 else plural
        return _filled(text, {"n": self.number(number), **values})

    def number(self, number: float) -> str:
        if self.is_english:
            return f"{number:,}"
        from babel.numbers import format_decimal

        return format_decimal(number, locale=_locale(self.code))

    def measures(self, size: object) -> str:
        """A size as it prints itself, with this language's decimal mark."""
        return re.sub(r"\d+\.\d+", lambda found: self.number(float(found[0])), str(size))

    def number_word(self, number: int) -> str:
        words = _NUMBERS.split() if self.is_english or _NUMBERS in self.phrases else []
        words = self.say(_NUMBERS).split()[: len(words)]
        return words[number] if 0 <= number < len(words) else str(number)

    def plural(self, number: int, forms: Sequence[str]) -> str:
        """`forms` are in the order of the language's plural categories. The last stands for the rest."""
        if self.is_english:
            return forms[0] if number == 1 else forms[-1]
        rule = _locale(self.code).plural_form
        categories = [name for name in _PLURAL_CATEGORIES if name in rule.tags or name == "other"]
        return forms[min(categories.index(rule(number)), len(forms) - 1)]

    def listing(self, items: Iterable[object], last: str = "and") -> str:
        words = [str(item) for item in items]
        if self.is_english or last not in ("and", "or"):
            return listing(words, most=100, last=last)
        from babel.lists import format_list

        return format_list(words, "standard" if last == "and" else "or", _locale(self.code))

    def file_names(self, name: str) -> list[str]:
        """What a file's translations are called: rulebook.de.md for rulebook.md."""
        suffix = PurePath(name).suffix
        return [f"{name.removesuffix(suffix)}.{code}{suffix}" for code in self.codes]


ENGLISH = Language()


def known_code(typed: str) -> str | None:
    """A language's code in its usual spelling, such as pt-BR; None if there is no such language."""
    if typed == "en":
        return typed
    if not re.fullmatch(_CODE, typed.strip(), re.IGNORECASE):
        return None
    from babel import UnknownLocaleError

    first, *rest = re.split("[-_]", typed.strip().lower())
    code = "-".join([first, *(part.title() if len(part) == 4 else part.upper() for part in rest)])
    try:
        _locale(code)
    except (UnknownLocaleError, ValueError):
        return None
    return code


@lru_cache(maxsize=16)
def translation_columns(headers: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    """Each header like 'name (de)', with the column that it translates and its language."""
    spellings = {header.casefold(): header for header in headers}
    found = {}
    for header in headers:
        match = _TRANSLATED_HEADER.fullmatch(header)
        if match and match[1].casefold() in spellings and (code := known_code(match[2])):
            found[header] = spellings[match[1].casefold()], code
    return found


def _filled(text: str, values: Mapping[str, object]) -> str:
    # Not str.format, with which a catalogue could reach into the values.
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


@cache
def _locale(code: str) -> "Locale":
    from babel import Locale

    return Locale.parse(code, sep="-")
