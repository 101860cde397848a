"""Every file that a template uses is read here. Each read is noted, so that a stale cache entry shows."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from printkit.core.paths import OutsideFolders, locate, shown
from printkit.render.problems import DAMAGED_SVG, Defect
from printkit.runtime.cache import digest

# Two letters at least, so that C:\ is not taken for a scheme.
URL_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9.+-]+:")
# The names that some work asked for, each with the state in which it was found.
Reads = dict[str, str]


class Unreadable(Exception):
    """`code` is a key of problems._WORDS."""

    def __init__(self, code: str, subject: str) -> None:
        super().__init__(code, subject)
        self.code, self.subject = code, subject


class Files:
    """The files of one game, as they are during one run. `supplied` adds files of printkit's own making."""

    def __init__(self, folders: tuple[Path, ...], supplied: Mapping[str, Path] | None = None) -> None:
        self.folders = folders
        self._supplied = supplied or {}
        self._states: dict[str, str] = {}

    def find(self, name: str) -> Path:
        if name in self._supplied:
            return self._supplied[name]
        if URL_SCHEME.match(name):
            raise Unreadable("outside-file", name)
        try:
            # Someone used to the web may write a space as %20.
            path = locate(name, self.folders) or locate(unquote(name), self.folders)
        except OutsideFolders:
            raise Unreadable("outside-file", name) from None
        if path is None:
            raise Unreadable("missing-file", name)
        return path

    def read(self, name: str, reads: Reads) -> bytes:
        try:
            data = self.find(name).read_bytes()
        except OSError as error:
            reads[name] = "missing-file"
            raise Unreadable("missing-file", f"{name} ({error.strerror})") from None
        except Unreadable as error:
            reads[name] = error.code
            raise
        reads[name] = digest(data)
        return data

    def placed(self, defect: Defect) -> Defect:
        """A damaged SVG is blamed on its own line. The cache cannot hold that: it serves any folder."""
        if found := re.match(rf"(.+) \({DAMAGED_SVG} (\d+)", defect.subject):
            with suppress(Unreadable):
                return defect._replace(element="", where=f"{shown(self.find(found[1]))}:{found[2]}")
        return defect

    def unchanged(self, reads: Reads) -> bool:
        if reads.items() <= self._states.items():
            return True
        for name in reads.keys() - self._states.keys():
            try:
                self.read(name, self._states)
            except Unreadable:
                continue
        return all(self._states[name] == state for name, state in reads.items())
