"""Mistakes that a variant of any built-in game can make, and that no play would show."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from printkit.engine import Box, Problem, of_kinds

# 'wilds' is this near to 'wild', and 'shelf' is further from 'shell'.
ALIKE = 0.85


def misspelt_kinds(box: Box, fish: Iterable[str], special: Iterable[str]) -> Iterator[Problem]:
    """A new kind with no type counts as a fish, so a typing mistake would print a card that nobody meant."""
    typed = [kind for kind in box.manifest.quantities() if box.cell(kind, "type") or box.cell(kind, "effect")]
    known = {*special, *typed}
    for kind in fish:
        # Kinds that differ in their digits, such as one more number of a colour, are meant.
        candidates = [other for other in known if _digits(other) == _digits(kind)]
        if kind not in known and (meant := get_close_matches(kind.casefold(), candidates, 1, ALIKE)):
            message = (
                f"The rules take '{kind}' for a new kind of fish. Did you mean '{meant[0]}'? "
                "If it is a fish of its own, put 'fish' in a column named type."
            )
            yield Problem("warning", "misspelt-kind", message, of_kinds(kind))


def _digits(kind: str) -> list[str]:
    return [letter for letter in kind if letter.isdecimal()]


def playing_alone(players: int) -> Iterator[Problem]:
    if players < 2:
        message = (
            "The rules and the rulebook need an opponent: a player alone always wins. Start players at 2."
        )
        yield Problem("warning", "too-few-players", message, ("players",))
