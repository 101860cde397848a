"""Let Pillow read a PNG with megabytes of XMP, as Photoshop writes. Its own limit is 1 MB."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LOCK = threading.Lock()
# The limit that each open block found. Threads may end theirs in any order, so the last restores the first.
_earlier: list[int] = []


@contextmanager
def large_metadata_allowed() -> Iterator[None]:
    from PIL import PngImagePlugin

    with _LOCK:
        _earlier.append(PngImagePlugin.MAX_TEXT_CHUNK)
        PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
    try:
        yield
    finally:
        with _LOCK:
            PngImagePlugin.MAX_TEXT_CHUNK = _earlier.pop()
