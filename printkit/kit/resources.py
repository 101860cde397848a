"""The cache and the workers that one call uses, and messages for disk errors."""

import errno
import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from printkit.core.findings import Finding, InputError, unusable
from printkit.runtime.cache import Cache, cache_folder
from printkit.runtime.standby import claim_standby
from printkit.runtime.unexpected import raise_if_not_the_games
from printkit.runtime.workers import Progress, Workers

LONGEST_WINDOWS_PATH = 259


class Resources(NamedTuple):
    cache: Cache
    workers: Workers
    findings: tuple[Finding, ...] = ()


@contextmanager
def open_resources(
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    *,
    empty_cache: bool = False,
) -> Iterator[Resources]:
    with (
        disk_errors_explained(),
        _open_cache(empty_cache) as (cache, findings),
        claim_standby(jobs, progress) or Workers(jobs, executor, progress) as workers,
    ):
        yield Resources(cache, workers, findings)


@contextmanager
def _open_cache(empty: bool) -> Iterator[tuple[Cache, tuple[Finding, ...]]]:
    cache = Cache(cache_folder())
    if not empty and cache.is_writable():
        yield cache, ()
        cache.prune_if_due()
        return
    from tempfile import TemporaryDirectory

    message = "The cache cannot be written, so all is drawn afresh. Set PRINTKIT_CACHE to another folder."
    findings = () if empty else (Finding("note", "no-cache", message, str(cache.folder)),)
    # Windows will not delete a font that Pango still has open.
    with TemporaryDirectory(prefix="printkit-", ignore_cleanup_errors=True) as folder:
        yield Cache(Path(folder)), findings


@contextmanager
def disk_errors_explained(place: Path | None = None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise_if_not_the_games(error)
        raise cannot_write(error, place) from error


def cannot_write(error: OSError, place: Path | None) -> InputError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        remedy = "Free some space (`printkit cache --clear` may help), or use another disk"
    elif error.errno == errno.ENAMETOOLONG or (
        isinstance(error, FileNotFoundError) and len(os.fsdecode(error.filename or "")) > LONGEST_WINDOWS_PATH
    ):
        remedy = "The path is too long for this system: choose a folder with a shorter one"
    else:
        remedy = "Close any program that has a file there open, or choose a folder that you can write in"
    where = str(place) if place else os.fsdecode(error.filename or "")
    message = f"Cannot write here: {error.strerror or error}. {remedy}. What was there before is unchanged."
    return unusable("cannot-write", message, where)
