"""The files of the game that is being edited: read with a version, saved whole, and undone."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath

from printkit.core.findings import InputError, unusable
from printkit.core.paths import PICTURE_SUFFIXES, file_stem
from printkit.core.user_files import EARLIER_VERSIONS, UserFile, UserText
from printkit.runtime.cache import digest

TEXT_SUFFIXES = (".toml", ".txt", ".md", ".html", ".css", ".csv", ".tsv")
_FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
_MOST_STEPS, _MOST_BYTES, _MOST_FOLDERS = 200, 200_000_000, 1_000
# Saves of one thing that follow each other as closely as this are undone together.
_SAME_STEP_SECONDS = 1.5
# By a file's name: the version that the change was made to, and the new content.
Saves = dict[str, tuple[str, bytes]]


def version_of(data: bytes | None) -> str:
    return "" if data is None else digest(data)


def changed_elsewhere(name: str) -> InputError:
    message = "This file has just been changed somewhere else, so your last change was not saved."
    return unusable("file-changed", message, name)


def is_safe_name(name: str) -> bool:
    """Return whether a relative path stays in its folder, and is an ordinary name on every system."""
    parts = name.split("/")
    return len(name) < 240 and all(
        part
        and part == part.strip(". ")
        and part.isprintable()
        and not set(part) & set('\\:*?"<>|')
        and file_stem(stem := part.partition(".")[0].casefold()) == stem
        for part in parts
    )


@dataclass
class _Step:
    """By each file's name, what it held before and after. None is no file."""

    label: str
    files: dict[str, tuple[bytes | None, bytes | None]]
    time: float = 0


class GameFolder:
    """Each browser tab has its own history."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._done: defaultdict[str, list[_Step]] = defaultdict(list)
        self._undone: defaultdict[str, list[_Step]] = defaultdict(list)
        # Any other version is somebody else's work, and a copy is kept before it is replaced.
        self._own_versions: set[str] = set()

    def path(self, name: str) -> Path:
        """Raises InputError for any file that the editor may not touch."""
        path = (self.root / name).resolve() if is_safe_name(name) else self.root
        suffixes = (*TEXT_SUFFIXES, *PICTURE_SUFFIXES, *_FONT_SUFFIXES)
        is_inside = path != self.root and path.is_relative_to(self.root) and not path.is_dir()
        if not is_inside or {path.suffix.casefold(), PurePosixPath(name).suffix.casefold()} - {*suffixes}:
            raise unusable(
                "outside-file", "The editor changes only a game's own text files and pictures.", name
            )
        return path

    def name_of(self, path: Path | None) -> str:
        """Return blank for a file that lies elsewhere, such as an inherited one."""
        is_own = path and path.resolve().is_relative_to(self.root)
        return path.resolve().relative_to(self.root).as_posix() if path and is_own else ""

    def read(self, name: str, version: str | None = None) -> bytes | None:
        data = UserFile.read(self.path(name)).data
        if version not in (None, version_of(data)):
            raise changed_elsewhere(name)
        return data

    def text(self, name: str, version: str | None = None) -> tuple[UserText, str]:
        data = self.read(name, version)
        return UserText.of(data or b"", name), version_of(data)

    def unused_name(self, name: str) -> str:
        folder, slash, file = name.rpartition("/")
        stem, dot, ending = file.partition(".") if file.endswith(".toml") else file.rpartition(".")
        names = (f"{folder}{slash}{stem}{f'-{n}' * (n > 1)}{dot}{ending}" for n in range(1, 10_000))
        return next(each for each in names if not os.path.lexists(self.root / each))

    def _files(self) -> Iterator[Path]:
        """The designer's own, and no more than a game would have."""
        for folder, inner, names in islice(os.walk(self.root), _MOST_FOLDERS):
            inner[:] = sorted(e for e in inner if e[0] != "." and e not in (EARLIER_VERSIONS, "output"))
            yield from (Path(folder, name) for name in sorted(names) if name[0] not in ".~")

    def pictures(self, most: int = 2_000) -> list[str]:
        found = (self.name_of(each) for each in self._files() if each.suffix.lower() in PICTURE_SUFFIXES)
        return list(islice(filter(None, found), most))

    def stamp(self) -> str:
        """It differs once any program has saved a file."""
        stamps = []
        for path in self._files():
            with suppress(OSError):
                stamps.append(f"{path!r} {(found := path.stat()).st_mtime_ns} {found.st_size}")
        return digest(stamps)

    def save(self, saves: Saves, tab: str, label: str, may_join: bool = False) -> None:
        """All of the files, or none. Raises InputError. Typing and nudging `may_join` the last step."""
        files = {name: (self.read(name, version), data) for name, (version, data) in saves.items()}
        step = _Step(
            label, {name: pair for name, pair in files.items() if pair[0] != pair[1]}, time.monotonic()
        )
        if not step.files:
            return
        self._write(step.files)
        done = self._done[tab]
        if may_join and done and self._continues(done[-1], step):
            step.files = {
                name: (before, step.files[name][1]) for name, (before, _) in done.pop().files.items()
            }
        done.append(step)
        self._undone[tab].clear()
        while len(done) > _MOST_STEPS or (done[1:] and _size(done) > _MOST_BYTES):
            del done[0]

    @staticmethod
    def _continues(last: _Step, step: _Step) -> bool:
        ended, began = (
            {name: pair[at] for name, pair in each.files.items()} for at, each in ((1, last), (0, step))
        )
        return last.label == step.label and ended == began and step.time - last.time < _SAME_STEP_SECONDS

    def history(self, tab: str) -> dict[str, str]:
        stacks = {"undo": self._done[tab], "redo": self._undone[tab]}
        return {name: steps[-1].label if steps else "" for name, steps in stacks.items()}

    def undo(self, tab: str, is_redo: bool = False) -> None:
        source, target = (self._done[tab], self._undone[tab])[:: -1 if is_redo else 1]
        if not source:
            return
        step = source[-1]
        for name, (_, after) in step.files.items():
            if self.read(name) != after:
                source.pop()
                message = (
                    "This file has been changed somewhere else since, so that step cannot be taken back."
                )
                raise unusable("file-changed", message, name)
        back = {name: (after, before) for name, (before, after) in reversed(step.files.items())}
        self._write(back)
        source.pop()
        target.append(_Step(step.label, back))

    def _write(self, files: Mapping[str, tuple[bytes | None, bytes | None]]) -> None:
        written: list[str] = []
        try:
            for name, (before, after) in files.items():
                self._replace(name, before, after)
                written.append(name)
        except InputError:
            for name in reversed(written):
                with suppress(InputError):
                    self._replace(name, *files[name][::-1])
            raise

    def _replace(self, name: str, before: bytes | None, after: bytes | None) -> None:
        file = UserFile(self.path(name), before)
        if after is not None:
            file.replace(after, keep=version_of(before) not in self._own_versions)
            self._own_versions.add(version_of(after))
            return
        try:
            file.path.unlink()
        except OSError as error:
            raise unusable("cannot-write", f"The file cannot be removed: {error.strerror}.", name) from None


def _size(steps: list[_Step]) -> int:
    return sum(len(each or b"") for step in steps for pair in step.files.values() for each in pair)
