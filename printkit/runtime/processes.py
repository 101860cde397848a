"""Start processes in the way that is safe on this system, and have them end with their parent."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from printkit.core.findings import InputError, unusable
from printkit.runtime.libraries import claim_process
from printkit.runtime.unexpected import report_stray_errors

_PR_SET_PDEATHSIG = 1


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_method() -> str:
    """Forking saves each worker its imports, but is safe only on Linux and with no other thread."""
    threads = Path("/proc/self/task")
    is_alone = sys.platform == "linux" and threads.is_dir() and len(list(threads.iterdir())) == 1
    return "fork" if is_alone else "spawn"


@contextmanager
def starting_processes(method: str) -> Iterator[None]:
    """Start processes of our own inside this block. `method` is how they will be started."""
    with _main_module_hidden(), _interrupts_kept_from_children(method):
        yield


@contextmanager
def _interrupts_kept_from_children(method: str) -> Iterator[None]:
    """Ctrl-C reaches every process, and one that is still starting would print a traceback."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        if method == "spawn":
            from multiprocessing import resource_tracker

            # Starting it later would undo the mask.
            resource_tracker.ensure_running()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """Keep a spawned worker from running the caller's script again; no task of ours needs it."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def serve_parent(will_fork: bool = False) -> None:
    """Leave Ctrl-C to the parent, and end with it, however it ends."""
    from multiprocessing import parent_process

    claim_process()
    report_stray_errors()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if not (parent := parent_process()):
        return

    def end_with_parent() -> None:
        parent.join()
        os._exit(1)

    if will_fork and sys.platform == "linux":
        # A thread would rule that out, so the kernel is asked to watch.
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if not parent.is_alive():
            os._exit(1)
    else:
        threading.Thread(target=end_with_parent, daemon=True).start()


def worker_died() -> InputError:
    return unusable(
        "worker-died",
        "A worker process died, perhaps for want of memory. Nothing was changed. "
        "Try again, or with --jobs 1.",
    )
