"""The slow checks: rulebook, box, guide and play. They run in a process that the next save can end."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from printkit.build.prepare import Preparer
from printkit.build.resources import Resources, disk_errors_explained
from printkit.build.rules_check import checked_rules
from printkit.core.findings import Finding, PrintkitError
from printkit.core.model import Game, Manifest
from printkit.core.sizes import PT_PER_MM, Size
from printkit.press.options import Options
from printkit.runtime.cache import Cache
from printkit.runtime.workers import Workers

# The page gets its new faces first.
_HEAD_START_SECONDS = 0.4
_POLL_SECONDS = 0.05
_NICENESS = 10
_DIED = Finding(
    "error",
    "worker-died",
    "The checks of the rulebook and the rules stopped before their end. `printkit check` may say why.",
)


class Book(NamedTuple):
    """A rulebook. If its template `failed`, the pages say only that."""

    pdf: Path
    pages: list[Size]
    failed: bool


class Job(NamedTuple):
    game: Game
    manifest: Manifest
    cache: Cache
    scratch: Path


class Outcome(NamedTuple):
    """There are two: one for what is printed, and the `last` for play."""

    findings: list[Finding]
    book: Book | None = None
    last: bool = False


class BackgroundCheck:
    """Starts at once. `deliver` is called from another thread, and never after `cancel` has returned."""

    def __init__(self, job: Job, deliver: Callable[[Outcome], None]) -> None:
        self._job, self._deliver, self._cancelled = job, deliver, threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()
        self._thread.join()

    def _supervise(self) -> None:
        if self._cancelled.wait(_HEAD_START_SECONDS):
            return
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_check, args=(self._job, theirs), daemon=True)
        with ours:
            try:
                with theirs:
                    process.start()
                self._listen(ours)
            except (EOFError, OSError):
                self._deliver(Outcome([_DIED], last=True))
            finally:
                if process.pid:
                    process.kill()
                    process.join()

    def _listen(self, connection: Connection) -> None:
        while not self._cancelled.is_set():
            if connection.poll(_POLL_SECONDS):
                self._deliver(outcome := connection.recv())
                if outcome.last:
                    return


def template_failures(findings: list[Finding]) -> list[Finding]:
    """Those after which only a placeholder is drawn."""
    return [finding for finding in findings if finding.code in ("template-error", "layout-failed")]


def keep_interrupts_from_children() -> None:
    """For processes that this thread starts: Ctrl-C during their start-up would print a traceback."""
    if sys.platform != "win32":
        # Starting the tracker later would undo the mask.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _check(job: Job, connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    # Being killed, this process cannot tidy up after itself.
    tempfile.tempdir = str(job.scratch)
    resources = Resources(job.cache, Workers(jobs=1))
    with suppress(BrokenPipeError):
        for check in (_check_print, _check_play):
            try:
                with disk_errors_explained():
                    outcome = check(job, resources)
            except PrintkitError as error:
                outcome = Outcome(list(error.findings))
            connection.send(outcome._replace(last=check is _check_play))


def _check_print(job: Job, resources: Resources) -> Outcome:
    prepared = Preparer(job.game, Options(), resources).prepare(job.manifest)
    return Outcome(
        prepared.findings, _book(prepared.rulebook, prepared.findings) if prepared.rulebook else None
    )


def _check_play(job: Job, resources: Resources) -> Outcome:
    return Outcome(checked_rules(job.game, [job.manifest], job.scratch, deep=False, resources=resources))


def _book(pdf: Path, findings: list[Finding]) -> Book:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        pages = [Size(*(side / PT_PER_MM for side in page.get_size())) for page in document]
    return Book(pdf, pages, len(pages) == 1 and bool(template_failures(findings)))
