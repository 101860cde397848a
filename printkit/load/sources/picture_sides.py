"""Other ways in which pictures' names say front and back. Each counts only where both sides are there."""

import re
from collections.abc import Sequence
from pathlib import Path

_PAIRS = (
    ("front", "back"),
    ("face", "back"),
    ("front", "rear"),
    ("front", "reverse"),
    ("recto", "verso"),
    ("anverso", "reverso"),
    ("fronte", "retro"),
    ("vorderseite", "rückseite"),
    ("vorne", "hinten"),
    ("f", "b"),
)
_WORDS = "|".join({word: 0 for pair in _PAIRS for word in pair})
# The word stands apart, in brackets, or as in AxeFront. A number or a count may follow it.
_SIDE = re.compile(
    rf"(?P<name>.+?)(?:[ _.-]+|(?=[(\[])|(?<=[a-z\d])(?=[A-Z][a-z]))[(\[]?(?P<side>(?i:{_WORDS}|[a-z]))[)\]]?"
    r"(?P<number>[ _-]?\d+)?(?P<copies>[ _-]+[x×]\d+)?"
)


def usual_stems(paths: Sequence[Path]) -> dict[Path, str]:
    """Return each name without its ending, with `Axe_F` beside `Axe_B` as `Axe front` and `Axe back`."""
    stems = {path: path.stem for path in paths}
    cards: dict[tuple[Path, str, str], dict[str, tuple[Path, re.Match[str]]]] = {}
    for path in paths:
        # X2 is a count, and no side.
        if (found := _SIDE.fullmatch(path.stem)) and not (found["side"] in "xX" and found["number"]):
            key = path.parent, found["name"].casefold(), found["number"] or ""
            cards.setdefault(key, {})[found["side"].lower()] = path, found
    # Beside Key_A, Key_B and Key_F are cards. So is a lone pair of them among other cards.
    lettered = [own for own in cards.values() if own.keys() == {"f", "b"}]
    has_letters = 4 * len(lettered) > len(paths)
    for own in cards.values():
        for pair in _PAIRS:
            if own.keys() == set(pair) and (has_letters or pair != ("f", "b")):
                for word, side in zip(pair, ("front", "back"), strict=True):
                    path, found = own[word]
                    stems[path] = f"{found['name']}{found['number'] or ''}{found['copies'] or ''} {side}"
    return stems
