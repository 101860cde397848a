"""A game file's author, version, year and licence."""

import re
from dataclasses import replace
from datetime import date
from typing import Any

from printkit.core.credits import Credits
from printkit.core.encoding import read_text
from printkit.core.findings import listing
from printkit.load.files.game_file import GameFile

_FIELDS = {
    "author": "author",
    "version": "version",
    "year": "year",
    "license": "licence",
    "licence": "licence",
}
_MOST_CHARACTERS = 120


def read_credits(file: GameFile, inherited: Credits) -> Credits:
    """A variant inherits each key that it does not give. A blank takes one away."""
    top = file.top
    given: dict[str, Any] = {}
    for key in (key for key in _FIELDS if key in top.values):
        text = _as_text(file, key)
        if text is None:
            top.wrong_type(key, "text in quotes")
        elif len(text) > _MOST_CHARACTERS:
            message = (
                f"'{key}' must fit on the box, so keep it within {_MOST_CHARACTERS} characters. "
                "Longer terms or credits go in a file LICENSE.txt or CREDITS.txt beside the game file."
            )
            top.report(key, "out-of-range", message)
        else:
            given[_FIELDS[key]] = text
    if file.names("license") and file.names("licence"):
        top.report("license", "unknown-key", "'license' and 'licence' are one key. Take one of them out.")
    if "author" in given:
        names = top.values["author"]
        inherited = replace(inherited, authors=tuple(names) if isinstance(names, list) else ())
    return replace(inherited, **given)


def _as_text(file: GameFile, key: str) -> str | None:
    value = file.top.values[key]
    if isinstance(value, list) and key == "author" and all(isinstance(name, str) for name in value):
        value = listing(value, most=len(value))
    elif isinstance(value, float):
        # TOML reads version 1.10 as the number 1.1.
        typed = re.search(rf"""^\s*["']?{key}["']?\s*=\s*([\d.]+)""", read_text(file.path), re.MULTILINE)
        value = typed[1] if typed else value
    if isinstance(value, bool) or not isinstance(value, str | int | float | date):
        return None
    return " ".join(str(value).split())
