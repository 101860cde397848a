"""The grammar, gathered from the patterns that `resolve/phrases/` declares beside their meanings.

In a pattern, `a|b` is either word and `{a|b}` also hands that word to the function; `<part>` is another
part of speech, `[ … ]` may be left out, and `( … | … )` is one of several ways to put it.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

from printkit.rules.syntax.words import stem

Meaning = TypeVar("Meaning", bound=Callable[..., Any])


class Convention(IntEnum):
    """What decides between readings that all make sense. The manual states each; an earlier one goes first.

    A reading's rank is the sum of those that it meets, and the lowest wins. A tie is put to the author.
    """

    NONE = 0
    # For each word of a name after its first.
    WHOLE_NAME = -(1000**4)
    OWN_WORD = -(1000**3)
    SET_PHRASE = -(1000**2)
    # A short way to say something counts only where the words cannot be read in full.
    SHORTHAND = 1000
    # For each word that a describing clause takes in.
    RUNS_ON = -1


@dataclass(frozen=True, eq=False)
class Pattern:
    part: str
    text: str
    meaning: Callable[..., Any]
    convention: Convention
    # A lazy meaning gets its parts unread, to read them in a scope of its own.
    lazy: bool


@dataclass(frozen=True)
class Symbol:
    """Another part of speech, or any of some words. `slot` is its place among the meaning's arguments."""

    name: str
    is_word: bool
    slot: int | None


@dataclass(frozen=True, eq=False)
class Parse:
    """Every way to read some words of a line as one part of speech. An int is the number of a word."""

    start: int
    end: int
    ways: list[tuple[Pattern, tuple["Parse | int | None", ...]]]


PATTERNS: list[Pattern] = []


def phrase(
    part: str, *texts: str, by: Convention = Convention.NONE, lazy: bool = False
) -> Callable[[Meaning], Meaning]:
    """Declare that these words are a `part` of speech, and that the function gives their meaning."""

    def declare(meaning: Meaning) -> Meaning:
        PATTERNS.extend(Pattern(part, text, meaning, by, lazy) for text in texts)
        return meaning

    return declare


def same(part: str, *texts: str, by: Convention = Convention.NONE) -> None:
    """Words that mean just what their one part means."""
    phrase(part, *texts, by=by)(itself)


def itself(_scope: object, meant: object) -> object:
    return meant


def expansions(text: str) -> tuple[list[tuple[Symbol, ...]], int]:
    """Every way to spell a pattern out, and the number of its arguments."""
    return _sequence(iter(re.findall(r"<\w+>|\{[^}]+\}|'[()]'|[\[\]()]|[^\s\[\]()]+", text)), 0)


def _sequence(items: Iterator[str], first_slot: int) -> tuple[list[tuple[Symbol, ...]], int]:
    finished: list[tuple[Symbol, ...]] = []
    ways: list[tuple[Symbol, ...]] = [()]
    slot = most = first_slot
    for item in items:
        if item in ("]", ")"):
            break
        if item == "|":
            finished, ways, slot = finished + ways, [()], first_slot
            continue
        if item in ("[", "("):
            tails, slot = _sequence(items, slot)
            tails += [()] * (item == "[")
        elif re.fullmatch(r"<\w+>", item):
            tails, slot = [(Symbol(item[1:-1], False, slot),)], slot + 1
        elif item.startswith("{"):
            tails, slot = [(Symbol(_words(item[1:-1]), True, slot),)], slot + 1
        else:
            tails = [(Symbol(_words(item), True, None),)]
        ways, most = [way + tail for way in ways for tail in tails], max(most, slot)
    return finished + ways, most


def _words(item: str) -> str:
    """A word in capitals is a class of words, such as NUMERAL."""
    words = (word[1] if word in ("'('", "')'") else word for word in item.split("|"))
    return "|".join(word if word.isupper() else stem(word) for word in words)
