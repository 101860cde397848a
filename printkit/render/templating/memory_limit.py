"""Stop a template that takes too much memory, in the same way on every system."""

import re
from collections.abc import Sized
from typing import Any

from printkit.runtime.time_limit import Limit

MOST_MEGABYTES = 500
_POLL_SECONDS = 0.02
_LONGEST_VALUE = 10_000_000
# Filters and methods whose result grows with a number that they are given.
_PADDING = {"center", "ljust", "rjust", "zfill", "to_bytes", "batch", "slice", "round"}
_INDENTING = {"indent", "expandtabs", "tojson"}
GROWING = {*_PADDING, *_INDENTING, "replace", "join", "format", "wordwrap"}
_WIDTH = re.compile(r"(?:%[-+ #0]*|\{[^{}]*:[^{}\d]*)\d*?\.?(\d{8,})")


class MemoryLimit(Limit):
    """Raises MemoryError inside the `with` block when the process has grown too much since `restart`."""

    def __init__(self) -> None:
        super().__init__(_POLL_SECONDS, MemoryError)
        self._start = 0

    def _begin(self) -> None:
        self._start = 0

    def _is_passed(self) -> bool:
        # Only now, since it is slow to import and most templates are done in a moment.
        import psutil

        used: int = psutil.Process().memory_info().rss
        self._start = self._start or used
        return used - self._start > MOST_MEGABYTES * 1_000_000


def refuse_if_too_large(name: str, subject: Any, *arguments: Any) -> None:
    """One call can fill the memory before the watcher has its turn, so its result is estimated first."""
    number = max((abs(given) for given in arguments if isinstance(given, int)), default=0)
    longest = max((len(given) for given in arguments if isinstance(given, Sized)), default=0)
    length = len(subject) if isinstance(subject, Sized) else 1
    if name in _PADDING:
        size = number
    elif name in _INDENTING:
        size = max(number, longest) * (1 + sum(map(str(subject).count, "\n\t,")))
    elif name == "format":
        size = max(map(int, _WIDTH.findall(str(subject))), default=0)
        if re.search(r"%[-+ #0.]*\*|:[^{}]*\{", str(subject)):
            size = max(size, number)
    elif name == "replace" and arguments:
        size = str(subject).count(str(arguments[0])) * longest
    else:
        size = length * longest
    if size > _LONGEST_VALUE:
        raise MemoryError
