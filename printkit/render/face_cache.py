"""Drawing jobs and their results, and keeping the results for as long as they hold."""

import json
from pathlib import Path
from typing import NamedTuple

from printkit.core.shapes import Shape
from printkit.core.sizes import Size
from printkit.render.context import RenderContext, StyleSheet
from printkit.render.files import Reads
from printkit.render.problems import Defect


class FaceBatch(NamedTuple):
    context: RenderContext
    size: Size
    sheets: tuple[StyleSheet, ...]
    head: str
    bodies: tuple[str, ...]
    shape: Shape = "rectangle"


class Drawn(NamedTuple):
    """A page of a PDF in the cache. `shape` is its look without its `colours`."""

    file: str
    problems: tuple[Defect, ...]
    reads: Reads
    page: int = 0
    look: str = ""
    shape: str = ""
    colours: tuple[str, ...] = ()
    blank: bool = False
    # False for a failure that might not happen again.
    lasting: bool = True
    # For text that runs on: after how many words each part ends, and whether backs are used.
    breaks: tuple[int, ...] = ()
    to_back: bool = False
    text: str = ""


class FaceCache:
    def __init__(self, context: RenderContext) -> None:
        self._context = context
        self._files: dict[str, Path | None] = {}

    def recall(self, key: str) -> Drawn | None:
        stored = self._context.cache.get(key)
        if stored is None:
            return None
        drawn = Drawn(*json.loads(stored))
        if not self._context.files.unchanged(drawn.reads):
            return None
        if drawn.file not in self._files:
            self._files[drawn.file] = self._context.cache.file(drawn.file)
        if self._files[drawn.file] is None:
            return None
        return drawn._replace(
            problems=tuple(Defect(*row) for row in drawn.problems),
            colours=tuple(drawn.colours),
            breaks=tuple(drawn.breaks),
        )

    def keep(self, key: str, drawn: Drawn) -> None:
        if drawn.lasting:
            self._context.cache.put(key, json.dumps(drawn).encode())

    def path(self, drawn: Drawn) -> Path:
        return self._context.cache.folder / drawn.file
