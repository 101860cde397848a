"""The names that one game's rules may use: its own, its settings, and the words of its card list."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from printkit.rules.syntax.words import Stems, Word

LONGEST_NAME = 8


@dataclass
class Vocabulary:
    """What each name stands for, by its sort: "pile", "setting", "noun", …"""

    meanings: dict[str, dict[Stems, Any]] = field(default_factory=dict)
    spellings: dict[Stems, str] = field(default_factory=dict)

    def add(self, sort: str, name: Stems, meaning: object, spelling: str) -> None:
        if 0 < len(name) <= LONGEST_NAME:
            self.meanings.setdefault(sort, {})[name] = meaning
            self.spellings.setdefault(name, spelling)

    def get(self, sort: str, name: Stems) -> Any:
        return self.meanings.get(sort, {}).get(name)

    def names_at(self, words: tuple[Word, ...], start: int) -> Iterator[tuple[str, int]]:
        """The sort and length of each name that starts at a word."""
        ahead = tuple(word.stem for word in words[start : start + LONGEST_NAME])
        for length in range(1, len(ahead) + 1):
            if ahead[:length] in self.spellings:
                yield from (
                    (sort, length) for sort, names in self.meanings.items() if ahead[:length] in names
                )

    def spelt(self, sort: str) -> list[str]:
        return [self.spellings[name] for name in self.meanings.get(sort, {})]
