"""One table of a game file, read key by key. A bad value becomes a finding, and reads as absent."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from printkit.core.findings import Finding, Severity, shortened, suggest

KeyPath = tuple[str | int, ...]
# TOML puts a key in the table above it, which surprises whoever adds a line at the end of a file.
MOVE_IT_UP = "If it is meant for the whole game, move it above the first [heading]."


@dataclass(frozen=True)
class Section:
    values: Mapping[str, object]
    file: str
    findings: list[Finding]
    lines: Mapping[KeyPath, int] = field(default_factory=dict)
    path: KeyPath = ()

    def place(self, key: str | None = None) -> str:
        """file:line of a key, or else of the nearest table around it."""
        path = self.path if key is None else (*self.path, key)
        while path and path not in self.lines:
            path = path[:-1]
        return f"{self.file}:{self.lines[path]}" if path else self.file

    def report(self, key: str | None, code: str, message: str, severity: Severity = "error") -> None:
        self.findings.append(Finding(severity, code, message, self.place(key)))

    def wrong_type(self, key: str, wanted: str) -> None:
        self.report(key, "wrong-type", f"'{key}' is {spelled(self.values[key])}, but must be {wanted}.")

    def allow_only(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                self.unknown(key, "key", known)

    def unknown(self, key: str, what: str, known: Collection[str]) -> None:
        hint = MOVE_IT_UP if self.path and key in PLAIN_KEYS else suggest(key, known)
        self.report(key, f"unknown-{what}", f"There is no {what} '{key}' here. {hint}")

    def text(self, key: str) -> str | None:
        value = self.values.get(key)
        if isinstance(value, str):
            return value.strip()
        if key in self.values:
            self.wrong_type(key, "text in quotes")
        return None

    def texts(self, key: str) -> list[str]:
        """One text or a list of them."""
        value = self.values.get(key, [])
        items: list[Any] = value if isinstance(value, list) else [value]
        if all(isinstance(item, str) for item in items):
            return [item.strip() for item in items if item.strip()]
        self.wrong_type(key, 'text in quotes, or a list like ["one", "two"]')
        return []

    def count(self, key: str) -> int | None:
        """A whole number that is not negative."""
        if key not in self.values:
            return None
        number = as_whole(self.values[key])
        if number is None:
            self.wrong_type(key, "a whole number, without quotes")
        elif number < 0:
            self.report(key, "out-of-range", f"'{key}' is {number}. Make it 0 or more.")
            return None
        return number

    def table(self, key: str) -> "Section":
        value = self.values.get(key, {})
        if not isinstance(value, Mapping):
            self.wrong_type(key, "a table of names and values")
            value = {}
        return replace(self, values=value, path=(*self.path, key))

    def tables(self, key: str) -> list["Section"]:
        """The entries of [[key]]. A lone [key] can only mean one entry."""
        value = self.values.get(key, [])
        if isinstance(value, Mapping):
            return [self.table(key)]
        if isinstance(value, list) and all(isinstance(item, Mapping) for item in value):
            return [replace(self, values=item, path=(*self.path, key, n)) for n, item in enumerate(value)]
        self.wrong_type(key, f"written as a [[{key}]] heading with its keys below")
        return []


PLAIN_KEYS = (
    *("more_cards", "source", "accept", "encoding"),
    *("format", "name", "extends", "cards", "sheet", "quantity", "editions", "players", "rules", "examples"),
    *("size", "front", "back", "style", "rulebook_style", "guide_style", "box", "rulebook", "practice"),
    *("description", "picture_bleed", "shape", "paper", "box_style", "contact", "language"),
    *("author", "version", "year", "licence", "license"),
)
TABLE_KEYS = ("settings", "ranges", "quantities", "supplies", "icons", "font", "design", "expect")


def as_number(value: object) -> int | float | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    # TOML's own integers end at 64 bits; the comparison also turns away inf and nan.
    return value if abs(value) < 2**63 else None


def as_whole(value: object) -> int | None:
    number = as_number(value)
    return int(number) if number is not None and number == int(number) else None


def spelled(value: object) -> str:
    """A value much as its author typed it."""
    if isinstance(value, Mapping):
        return "a table"
    try:
        return shortened(json.dumps(value, ensure_ascii=False, default=str))
    except (ValueError, RecursionError):
        return "too large"
