"""A bounded store of finished work. A damaged or missing entry is only a miss."""

import hashlib
import os
import re
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from printkit.core.paths import write_whole

MOST_BYTES = 1_000_000_000
_BLOCK = 4096
_SECONDS_BETWEEN_PRUNINGS = 60
# Only files named like this are ever deleted, so the folder may hold other things too.
_OUR_NAME = re.compile(r"\.?[0-9a-f]{32}(-[0-9a-f]{8}\.[a-z]+|\.entry)(\.[0-9a-f]{8}\.part)?")
# Gives what the function makes, perhaps from a cache. The first argument's repr says all that goes into it.
Remembered = Callable[[object, Callable[[], bytes]], bytes]


def afresh(order: object, make: Callable[[], bytes]) -> bytes:
    return make()


def digest(*parts: object) -> str:
    """A key for bytes, and for values whose repr says all about them."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode()
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:32]


def cache_folder() -> Path:
    if named := os.environ.get("PRINTKIT_CACHE"):
        return Path(named).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("printkit")


def remembered(key: str, make: Callable[[], bytes]) -> bytes:
    """Return what `make` gives, from the user's cache if it is there. That need not be writable."""
    store = Cache(cache_folder())
    if (data := store.get(key)) is None:
        data = make()
        with suppress(OSError):
            store.folder.mkdir(parents=True, exist_ok=True)
            store.put(key, data)
    return data


@dataclass(frozen=True)
class Cache:
    folder: Path

    def get(self, key: str) -> bytes | None:
        stored = self._read(f"{key}.entry")
        if stored is None or stored[:8] != _checksum(stored[8:], key).encode():
            return None
        return stored[8:]

    def put(self, key: str, data: bytes) -> None:
        entry = _checksum(data, key).encode() + data
        try:
            # A new entry needs no rename, which would take three times as long: half of one is a miss.
            with open(f"{self.folder}{os.sep}{key}.entry", "xb") as file:  # noqa: PTH123
                file.write(entry)
        except OSError:
            self._write(f"{key}.entry", entry)

    def get_or_make(self, key: str, make: Callable[[], bytes]) -> bytes:
        if (data := self.get(key)) is None:
            self.put(key, data := make())
        return data

    def put_file(self, data: bytes, suffix: str) -> str:
        """Store a file that other programs can open, and return its name."""
        name = f"{digest(data)}-{_checksum(data)}{suffix}"
        self._write(name, data)
        return name

    def file(self, name: str) -> Path | None:
        """A file from put_file, if it is still whole."""
        data = self._read(name)
        return self.folder / name if data is not None and name[33:41] == _checksum(data) else None

    def is_writable(self) -> bool:
        try:
            self.put(digest("probe"), b"")
        except OSError:
            return False
        return True

    def size(self) -> int:
        return sum(size for _, size, _ in self._entries())

    def prune(self, most_bytes: int = MOST_BYTES) -> None:
        """Delete the entries that were used longest ago until the rest fit."""
        kept = 0
        for _, size, path in sorted(self._entries(), reverse=True):
            kept += size
            if kept > most_bytes:
                with suppress(OSError):
                    Path(path).unlink()

    def prune_if_due(self) -> None:
        """Looking at every file of a full cache takes longer than a rebuild."""
        if not 0 <= time.time() - float(self.get(key := digest("pruned")) or 0) < _SECONDS_BETWEEN_PRUNINGS:
            self.prune()
            with suppress(OSError):
                self.put(key, str(time.time()).encode())

    def _entries(self) -> Iterator[tuple[float, int, str]]:
        with suppress(OSError), os.scandir(self.folder) as entries:
            for entry in entries:
                if _OUR_NAME.fullmatch(entry.name):
                    with suppress(OSError):
                        status = entry.stat()
                        yield status.st_mtime, max(status.st_size, _BLOCK), entry.path

    def _read(self, name: str) -> bytes | None:
        # A Path would double the time, and there is an entry for each face.
        path = f"{self.folder}{os.sep}{name}"
        try:
            os.utime(path)
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123
                return file.read()
        except OSError:
            return None

    def _write(self, name: str, data: bytes) -> None:
        try:
            write_whole(path := self.folder / name, data)
        except OSError as error:
            # Windows cannot replace a file that is open. Another worker has then stored the same thing.
            if isinstance(error, PermissionError) and path.is_file():
                return
            raise OSError(error.errno, error.strerror, str(self.folder)) from error


def _checksum(data: bytes, key: str = "") -> str:
    return f"{zlib.crc32(data, zlib.crc32(key.encode())):08x}"
