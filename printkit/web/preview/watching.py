"""Notice saves in a game's folders."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

from watchfiles import watch
from watchfiles._rust_notify import WatchfilesRustInternalError

from printkit.runtime.cache import cache_folder

# A card list may lie in the home folder, whose whole tree no system would watch.
MOST_FOLDERS = 1000
_QUIET_MS, _LONGEST_WAIT_MS, _TICK_MS = 40, 500, 100
# Hidden files, the lock and backup files of editors and spreadsheets, downloads, and what programs write.
# Last, names that are not Unicode, which no game can refer to.
_IGNORED = re.compile(
    r"(\.|~\$).*|#.*#|.*(~|\.(swp|tmp|bak|lck|lock|part|crdownload|log|pyc))|__pycache__|node_modules|earlier-versions"
    r"|.*[\ud800-\udfff].*",
    re.I,
)


class Folders(NamedTuple):
    """`inodes` tells a folder from one that has taken its place."""

    inodes: dict[Path, int]
    complete: bool


def folders_under(roots: Iterable[Path]) -> Folders:
    """The nearest first. Links are not followed, since a game may not read through them."""
    found: dict[Path, int] = {}
    waiting, cache = deque(roots), cache_folder().resolve()
    while waiting and len(found) < MOST_FOLDERS:
        folder = waiting.popleft()
        if folder in found or folder == cache:
            continue
        with suppress(OSError), os.scandir(folder) as entries:
            found[folder] = folder.stat().st_ino
            inner = (e.name for e in entries if e.is_dir(follow_symlinks=False) and matters(e.name))
            waiting += (folder / name for name in sorted(inner))
    return Folders(found, complete=not waiting)


def matters(name: str) -> bool:
    return not _IGNORED.fullmatch(name)


def saves(current: Callable[[], Folders], stop: Event, wake: Event) -> Iterator[None]:
    """Yields after each save, on `wake`, and whenever a watch has begun, so that no save falls between two.

    Folders are watched and not files, because many editors save by renaming a new file over the old.
    """
    polling = None
    while not stop.is_set():
        folders = current()
        if not folders.inodes:
            stop.wait(_LONGEST_WAIT_MS / 1000)
            continue
        try:
            for _ in _changes(folders, polling, stop, wake):
                yield
                if current() != folders:
                    break
        except FileNotFoundError:
            continue
        except WatchfilesRustInternalError:
            # It gives up at a file whose name is not UTF-8.
            stop.wait(_TICK_MS / 1000)
        except OSError:
            # The system has no watches left to give.
            polling = True


def _changes(folders: Folders, polling: bool | None, stop: Event, wake: Event) -> Iterator[None]:
    batches = watch(
        *folders.inodes,
        watch_filter=lambda change, path: matters(Path(path).name),
        step=_QUIET_MS,
        debounce=_LONGEST_WAIT_MS,
        stop_event=stop,
        rust_timeout=_TICK_MS,
        yield_on_timeout=True,
        force_polling=polling,
        recursive=False,
        ignore_permission_denied=True,
    )
    for number, changes in enumerate(batches):
        if changes or number == 0 or wake.is_set():
            wake.clear()
            yield
