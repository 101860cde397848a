"""The slow checks: rulebook, box, guide and play. They run in a process that the next save can end."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Literal, NamedTuple

from printkit.core.findings import Finding, PrintkitError, errors_in
from printkit.core.model import Game, Manifest
from printkit.core.raster import opened
from printkit.core.sizes import PT_PER_MM, Size
from printkit.kit.prepare import Preparer
from printkit.kit.resources import Resources, disk_errors_explained
from printkit.kit.rules_check import checked_rules
from printkit.press.options import Options
from printkit.render.problems import DAMAGED_SVG, LOST_SEMICOLON, WRECKING
from printkit.runtime.cache import Cache
from printkit.runtime.libraries import claim_process
from printkit.runtime.processes import starting_processes
from printkit.runtime.unexpected import explain
from printkit.runtime.workers import Workers

Stage = Literal["wording", "rulebook", "print", "play"]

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
    pdf: Path
    pages: list[Size]


class Job(NamedTuple):
    game: Game
    manifest: Manifest
    cache: Cache
    scratch: Path


class TaskResult(NamedTuple):
    """Of one stage. `broken` holds the findings that left it without a result."""

    stage: Stage
    findings: list[Finding]
    broken: Sequence[Finding] = ()
    book: Book | None = None


class BackgroundCheck:
    """Starts at once. `deliver` is called from another thread, and never after `cancel` has returned."""

    def __init__(self, job: Job, deliver: Callable[[TaskResult], None]) -> None:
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
        waiting = list(_CHECKS)
        with ours:
            try:
                with theirs, starting_processes("spawn"):
                    process.start()
                while waiting and not self._cancelled.is_set():
                    if ours.poll(_POLL_SECONDS):
                        self._deliver(outcome := ours.recv())
                        waiting.remove(outcome.stage)
            except (EOFError, OSError):
                for stage in waiting:
                    self._deliver(TaskResult(stage, [], [_DIED]))
            finally:
                if process.pid:
                    process.kill()
                    process.join()


def drawing_failures(findings: list[Finding]) -> list[Finding]:
    """Those after which the drawing is a placeholder or badly broken, and other findings on it mislead."""
    return [
        finding
        for finding in findings
        if (finding.code in WRECKING and finding.severity == "error")
        or any(cause in finding.message for cause in (LOST_SEMICOLON, DAMAGED_SVG))
    ]


def _check(job: Job, connection: Connection) -> None:
    claim_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    # Being killed, this process cannot tidy up after itself.
    tempfile.tempdir = str(job.scratch)
    resources = Resources(job.cache, Workers(jobs=1))
    with suppress(BrokenPipeError):
        for stage, check in _CHECKS.items():
            try:
                with disk_errors_explained():
                    outcome = check(job, resources)
            except PrintkitError as error:
                outcome = TaskResult(stage, list(error.findings), errors_in(error.findings))
            except Exception as error:
                outcome = TaskResult(stage, [failure := explain(error)], [failure])
            connection.send(outcome)


def _check_rulebook(job: Job, resources: Resources) -> TaskResult:
    if not job.game.look.rulebook:
        return TaskResult("rulebook", [])
    prepared = Preparer(job.game, Options(only=["rulebook"]), resources).prepare(job.manifest)
    book = None
    if pdf := prepared.rulebook:
        with opened(pdf) as document:
            book = Book(pdf, [Size(*(side / PT_PER_MM for side in page.get_size())) for page in document])
    return TaskResult("rulebook", prepared.findings, drawing_failures(prepared.findings), book)


def _check_print(job: Job, resources: Resources) -> TaskResult:
    findings = Preparer(job.game, Options(only=["guide", "box"]), resources).prepare(job.manifest).findings
    return TaskResult("print", findings, drawing_failures(findings))


def _check_play(job: Job, resources: Resources) -> TaskResult:
    findings = checked_rules(job.game, [job.manifest], job.scratch, deep=False, resources=resources)
    return TaskResult("play", findings, errors_in(findings))


_CHECKS: dict[Stage, Callable[[Job, Resources], TaskResult]] = {
    "rulebook": _check_rulebook,
    "print": _check_print,
    "play": _check_play,
}
