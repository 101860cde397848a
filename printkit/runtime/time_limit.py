"""Stop users' code and templates that run for ever, in any thread and on any system."""

import ctypes
import threading
from types import TracebackType


class TookTooLong(BaseException):
    """Not an Exception, so that an `except Exception` in the endless loop cannot swallow it."""


_running = threading.local()


def still_working() -> None:
    """Restart this thread's time limit, from long work that has no hold of it."""
    if limit := getattr(_running, "limit", None):
        limit.restart()


def stop_if_overdue() -> None:
    """For loops that may have caught TookTooLong."""
    if (limit := getattr(_running, "limit", None)) and limit.is_overdue:
        raise TookTooLong


class TimeLimit:
    """Raises TookTooLong inside the `with` block after `seconds` without a call of `restart`."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._done = threading.Event()
        self._restarted = self.is_overdue = False

    def restart(self) -> None:
        self._restarted, self.is_overdue = True, False

    def __enter__(self) -> "TimeLimit":
        self._outer, _running.limit = getattr(_running, "limit", None), self
        self._watcher = threading.Thread(target=self._watch, args=(threading.get_ident(),), daemon=True)
        self._watcher.start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        _running.limit = self._outer
        self._done.set()
        self._watcher.join()

    def _watch(self, thread: int) -> None:
        # Counting short waits, not reading a clock, means that a laptop's sleep is not taken for a loop.
        step, waited = min(0.25, self.seconds / 4), 0.0
        while not self._done.wait(step):
            waited = 0.0 if self._restarted else waited + step
            self._restarted = False
            if waited >= self.seconds:
                waited, self.is_overdue = 0.0, True
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(TookTooLong)
                )
