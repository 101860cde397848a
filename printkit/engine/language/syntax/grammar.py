"""The grammar, gathered from the patterns that `phrases/` declares beside their meanings.

In a pattern, `a|b` is either word and `{a|b}` also hands that word to the function; `<part>` is another
part of speech, `[ … ]` may be left out, and `( … | … )` is one of several ways to put it.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from printkit.engine.language.syntax.words import Word, stem

Meaning = TypeVar("Meaning", bound=Callable[..., Any])


@dataclass(frozen=True)
class Pattern:
    """Of two readings of a line, the one whose patterns cost less is tried first."""

    part: str
    text: str
    meaning: Callable[..., Any]
    cost: float
    # A lazy meaning gets its parts unread, to read them in a scope of its own.
    lazy: bool
    # A greedy pattern takes in as many words as it can.
    greedy: bool


@dataclass(frozen=True)
class Symbol:
    """Another part of speech, or any of some words. `slot` is its place among the meaning's arguments."""

    name: str
    is_word: bool
    slot: int | None


@dataclass(frozen=True, eq=False)
class Node:
    """A reading of some words of a line."""

    pattern: Pattern
    arguments: tuple["Node | Word | None", ...]
    words: tuple[Word, ...]


PATTERNS: list[Pattern] = []


def phrase(
    part: str, *texts: str, cost: float = 0, lazy: bool = False, greedy: bool = False
) -> Callable[[Meaning], Meaning]:
    """Declare that these words are a `part` of speech, and that the function gives their meaning."""

    def declare(meaning: Meaning) -> Meaning:
        PATTERNS.extend(Pattern(part, text, meaning, cost, lazy, greedy) for text in texts)
        return meaning

    return declare


def same(part: str, *texts: str, cost: float = 0) -> None:
    """Words that mean just what their one part means."""
    phrase(part, *texts, cost=cost)(_itself)


def _itself(_scope: object, meant: object) -> object:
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
