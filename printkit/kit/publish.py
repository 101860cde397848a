"""Replace a kit's files together or not at all, and never lose a file that printkit did not write."""

import hashlib
import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from printkit.core.findings import Finding
from printkit.kit.resources import cannot_write, disk_errors_explained
from printkit.runtime.interrupts import uninterrupted

KIT_RECORD, EXPORT_RECORD = "manifest.json", ".printkit-files"
_STAGE = ".printkit-unfinished"


class KitFolder:
    """New files go in `stage`. The JSON file `record` lists ours, with their digests, under "files"."""

    def __init__(self, home: Path, record: str = EXPORT_RECORD) -> None:
        self.home, self._record = home, record
        self.stage = home.parent / _STAGE / "new" / home.name
        self._spare = home.parent / _STAGE / "old" / home.name
        self.stage.mkdir(parents=True)
        self.previous = read_record(home / record)
        self._ours: dict[str, str] = self.previous.get("files", {})
        self._leaving: list[str] = []
        self._new: dict[str, str] = {}
        self._copy: list[tuple[Path, Path]] = []

    def keep_a_copy(self) -> Path:
        """Our earlier files will also be found in a new folder beside `home`, which is returned."""
        kept = _free_name(self.home)
        copy = self.stage.with_name(kept.name)
        copy.mkdir()
        for path in self.home.iterdir():
            if path.name in (*self._ours, self._record) and path.is_file():
                shutil.copyfile(path, copy / path.name)
        self._copy.append((copy, kept))
        return kept

    def keep_the_record(self) -> Path:
        """The earlier record will also be found under a new name in `home`, which is returned."""
        kept = _free_name(self.home / self._record)
        copy = self.stage.with_name(f"{self.home.name}.{kept.name}")
        shutil.copyfile(self.home / self._record, copy)
        self._copy.append((copy, kept))
        return kept

    def write_record(
        self,
        contents: Mapping[str, object],
        stays: Callable[[str], bool] = lambda name: False,
        digests: Mapping[str, str] | None = None,
    ) -> None:
        """Write the record. Our earlier files will go, unless `stays` says otherwise.

        New files that are in `digests` are not read again.
        """
        known = digests or {}
        self._new = {
            name: known.get(name) or file_digest(self.stage / name) for name in _files_in(self.stage)
        }
        present = set(_files_in(self.home)) if self._ours else set()
        earlier = {
            name: mark for name, mark in self._ours.items() if name in present and name not in self._new
        }
        self._leaving = [name for name in earlier if not stays(name) and self._is_ours(name)]
        files = dict(sorted(({name: earlier[name] for name in earlier if stays(name)} | self._new).items()))
        text = json.dumps({**contents, "files": files}, indent=1, ensure_ascii=False)
        (self.stage / self._record).write_bytes(f"{text}\n".encode())

    def _is_ours(self, name: str) -> bool:
        path = self.home / name
        if name == self._record:
            return bool(self.previous)
        plain = path.is_file() and not path.is_symlink()
        return plain and file_digest(path) in (self._ours.get(name), self._new.get(name))

    def moves(self) -> tuple[list[tuple[Path, Path]], list[Finding]]:
        """The renames that put the new files in place, the record last."""
        if not self.home.exists():
            return [(self.stage, self.home)], []
        moves = self._copy + [(self.home / name, self._spare / name) for name in self._leaving]
        findings = []
        for name in (*self._new, self._record):
            path = self.home / name
            if os.path.lexists(path):
                if self._is_ours(name):
                    moves.append((path, self._spare / name))
                else:
                    moves.append((path, aside := _free_name(path)))
                    message = f"This was not as printkit wrote it, so it is kept, as {aside.name}."
                    findings.append(Finding("note", "file-kept", message, str(path)))
            moves.append((self.stage / name, path))
        return moves, findings


@contextmanager
def staging(out: Path) -> Iterator[None]:
    """Waits for any other build into `out`, and leaves no unfinished work there."""
    with disk_errors_explained(out):
        out.mkdir(parents=True, exist_ok=True)
        with _locked(out):
            shutil.rmtree(out / _STAGE, ignore_errors=True)
            try:
                yield
            finally:
                shutil.rmtree(out / _STAGE, ignore_errors=True)


def replace_together(folders: list[KitFolder]) -> list[Finding]:
    plans = [folder.moves() for folder in folders]
    moves = [move for its_moves, _ in plans for move in its_moves]
    for _, target in moves:
        target.parent.mkdir(parents=True, exist_ok=True)
    with uninterrupted():
        for done, (source, target) in enumerate(moves):
            try:
                _rename(source, target)
            except OSError as error:
                for before, after in reversed(moves[:done]):
                    _rename(after, before)
                raise cannot_write(error, target if _STAGE in source.parts else source) from error
    return [finding for _, findings in plans for finding in findings]


def _rename(source: Path, target: Path) -> None:
    """On Windows a virus scanner holds a new file open for a moment."""
    for pause in (0.05, 0.2, 0.5):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def read_record(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        record = json.loads(path.read_bytes())
        if isinstance(record, dict) and isinstance(record.get("files"), dict):
            return record
    return {}


def _files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.kept-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(folder / f"{_STAGE}.lock"):
            yield
    else:
        import fcntl

        # Locking the folder itself leaves no lock file behind.
        handle = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # Some network drives have no locks.
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            with suppress(OSError):  # A forked worker shares the handle, so closing is not enough.
                fcntl.flock(handle, fcntl.LOCK_UN)
            os.close(handle)
