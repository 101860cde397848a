"""Keep what a rules file prints out of standard output, which may be promised to JSON."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

Listener = Callable[[str], object]

_listeners: dict[int, Listener] = {}
_lock = threading.Lock()


class _PerThreadOutput:
    """Standard output, by thread. `redirect_stdout` would also take what other threads print."""

    def __init__(self, real: TextIO) -> None:
        self.real = real

    def write(self, text: str) -> int:
        _listeners.get(threading.get_ident(), self.real.write)(text)
        return len(text)

    def __getattr__(self, name: str) -> object:
        return getattr(self.real, name)


@contextmanager
def prints_diverted(listener: Listener | None = None) -> Iterator[None]:
    """Send this thread's output to `listener`; without one, to an outer block's, or to standard error."""
    thread = threading.get_ident()
    with _lock:
        outer = _listeners.get(thread)
        _listeners[thread] = listener or outer or sys.stderr.write
        if not isinstance(sys.stdout, _PerThreadOutput):
            sys.stdout = _PerThreadOutput(sys.stdout)
    try:
        yield
    finally:
        with _lock:
            if outer:
                _listeners[thread] = outer
            else:
                del _listeners[thread]
            if not _listeners and isinstance(sys.stdout, _PerThreadOutput):
                sys.stdout = sys.stdout.real
