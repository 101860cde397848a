"""Stop users' code and templates that run for ever, in any thread and on any system.

Limits count processor time, so that a busy or sleeping computer gives the same verdict as an idle one.
"""

import ctypes
import hashlib
import signal
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Self

from printkit.runtime.thread_clock import clock_of_this_thread

# Windows counts processor time in steps of a third of this.
_PROBE_SECONDS = 0.05
# A thread that takes less than this share of the processor time on offer is waiting for something.
_IDLE_SHARE = 0.1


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


class Limit(ABC):
    """A second thread asks `_is_passed` at intervals, and if so raises `error` inside the `with` block.

    The error never comes from the block's own ending, or after it.
    """

    def __init__(self, interval: float, error: type[BaseException]) -> None:
        self._interval, self._error = interval, error
        self._is_watched = self._is_in_block = self._restarted = False
        self._firing, self._own_watch = threading.Lock(), ExitStack()

    def restart(self) -> None:
        self._restarted = True

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Let one thread watch many short `with` blocks, which would each start their own."""
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(threading.get_ident(), done), daemon=True)
        watcher.start()
        self._is_watched = True
        try:
            yield
        finally:
            self._is_watched = False
            done.set()
            watcher.join()

    def __enter__(self) -> Self:
        self.restart()
        if not self._is_watched:
            self._own_watch.enter_context(self.watching())
        self._is_in_block = True
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            with self._firing:
                self._is_in_block = False
        except self._error:
            # It was on its way as the work ended.
            self._is_in_block = False
        finally:
            self._own_watch.close()

    def _watch(self, thread: int, done: threading.Event) -> None:
        is_due = False
        while not done.wait(self._interval):
            if self._restarted or not self._is_in_block:
                self._restarted = is_due = False
                self._begin()
            elif is_due or self._is_passed():
                is_due = not self._fire(thread)
                self._begin()

    def _fire(self, thread: int) -> bool:
        with self._firing:
            if self._restarted or not self._is_in_block or _is_between_blocks(thread):
                return False
            self._raise_in(thread)
            return True

    def _raise_in(self, thread: int) -> None:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(self._error))

    @abstractmethod
    def _begin(self) -> None:
        """Start to count afresh."""

    @abstractmethod
    def _is_passed(self) -> bool: ...


def _is_between_blocks(thread: int) -> bool:
    """Whether the thread is entering or leaving a `with` block, where an error would skip the tidying-up."""
    frame = sys._current_frames()[thread]
    is_machinery = frame.f_globals.get("__name__") in (__name__, "contextlib")
    return is_machinery and frame.f_code.co_name in ("__enter__", "__exit__")


class TimeLimit(Limit):
    """Raises TookTooLong inside the `with` block after `seconds` of work without a call of `restart`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(min(0.25, seconds / 4), TookTooLong)
        self.seconds, self.is_overdue = seconds, False

    def restart(self) -> None:
        self._restarted, self.is_overdue = True, False

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._clock, outer = clock_of_this_thread(), getattr(_running, "limit", None)
        self._begin()
        _running.limit = self
        try:
            with super().watching():
                yield
        finally:
            _running.limit = outer

    def _begin(self) -> None:
        self._start = self._clock()

    def _is_passed(self) -> bool:
        return self._clock() - self._start >= self.seconds

    def _raise_in(self, thread: int) -> None:
        super()._raise_in(thread)
        self.is_overdue = True


class AnswerLimit(TimeLimit):
    """A time limit that also ends `patience` seconds of waiting, which uses no processor time."""

    def __init__(self, seconds: float, patience: float) -> None:
        super().__init__(seconds)
        self._patience, self._can_wake = patience, False

    @contextmanager
    def watching(self) -> Iterator[None]:
        with _wakeable() as self._can_wake, super().watching():
            yield

    def _begin(self) -> None:
        super()._begin()
        self._last, self._waited = self._start, 0.0

    def _is_passed(self) -> bool:
        before, self._last = self._last, self._clock()
        is_waiting = self._last - before < _IDLE_SHARE * self._interval and self._declines_work()
        # Counting short waits, not reading a clock, means that a laptop's sleep is not counted.
        self._waited = self._waited + self._interval if is_waiting else 0.0
        return self._waited >= self._patience or super()._is_passed()

    def _declines_work(self) -> bool:
        """Work for a moment. A thread that is only starved gets as much time meanwhile as this one."""
        before, end, block = self._clock(), time.thread_time() + _PROBE_SECONDS, bytes(2**20)
        while time.thread_time() < end and self._is_in_block and not self._restarted:
            # Hashing lets other threads run.
            hashlib.sha256(block)
        return self._clock() - before < _IDLE_SHARE * _PROBE_SECONDS

    def _raise_in(self, thread: int) -> None:
        super()._raise_in(thread)
        if sys.platform != "win32" and self._can_wake:
            signal.pthread_kill(thread, signal.SIGURG)


@contextmanager
def _wakeable() -> Iterator[bool]:
    """Let SIGURG bring this thread out of a blocking call, to meet its error. Says whether it can."""
    if sys.platform != "win32":
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGURG) is signal.SIG_DFL:
            signal.signal(signal.SIGURG, lambda number, frame: None)
            try:
                yield True
            finally:
                signal.signal(signal.SIGURG, signal.SIG_DFL)
            return
    yield False
