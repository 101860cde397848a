"""Drawing jobs and their results, and keeping the results for as long as they hold."""

import json
from pathlib import Path
from typing import NamedTuple

from printkit.core.sizes import Size
from printkit.render.context import Studio, StyleSheet
from printkit.render.files import Reads
from printkit.render.preflight.problems import Problem


class Batch(NamedTuple):
    studio: Studio
    size: Size
    sheets: tuple[StyleSheet, ...]
    head: str
    bodies: tuple[str, ...]


class Drawn(NamedTuple):
    """A page of a PDF in the cache. `shape` is its look without its `colours`."""

    file: str
    problems: tuple[Problem, ...]
    reads: Reads
    page: int = 0
    look: str = ""
    shape: str = ""
    colours: tuple[str, ...] = ()
    blank: bool = False
    # False for a failure that might not happen again.
    lasting: bool = True


class Store:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._files: dict[str, Path | None] = {}

    def recall(self, key: str) -> Drawn | None:
        stored = self._studio.cache.get(key)
        if stored is None:
            return None
        drawn = Drawn(*json.loads(stored))
        if not self._studio.files.unchanged(drawn.reads):
            return None
        if drawn.file not in self._files:
            self._files[drawn.file] = self._studio.cache.file(drawn.file)
        if self._files[drawn.file] is None:
            return None
        return drawn._replace(
            problems=tuple(Problem(*row) for row in drawn.problems), colours=tuple(drawn.colours)
        )

    def keep(self, key: str, drawn: Drawn) -> None:
        if drawn.lasting:
            self._studio.cache.put(key, json.dumps(drawn).encode())

    def path(self, drawn: Drawn) -> Path:
        return self._studio.cache.folder / drawn.file
