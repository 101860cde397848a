"""All that touches WeasyPrint, including its private box tree; hence the pinned version."""

import ctypes.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO

from PIL import ImageFile

from printkit.core.findings import unusable
from printkit.runtime.libraries import offer_environment_libraries

_INSTALL_PANGO = {
    "darwin": "Start printkit with pixi, as its README says, or run: brew install pango",
    "win32": "Start printkit with pixi, as its README says: pixi run printkit …",
}
_INSTALL_ON_LINUX = "On Debian or Ubuntu, run: sudo apt install libpangoft2-1.0-0 libharfbuzz-subset0"


@contextmanager
def _finding_libraries() -> Iterator[None]:
    search = ctypes.util.find_library
    if sys.platform == "linux":
        # Python would run ldconfig and a compiler for each name that fails; those with .so need no search.
        ctypes.util.find_library = lambda name: None
    offer_environment_libraries()
    try:
        yield
    finally:
        ctypes.util.find_library = search


try:
    # Without Pango, WeasyPrint prints a banner of its own before it raises.
    with _finding_libraries(), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        import weasyprint
except OSError:
    _remedy = _INSTALL_PANGO.get(sys.platform, _INSTALL_ON_LINUX)
    raise unusable(
        "no-pango", f"Drawing needs the Pango library, which pip cannot supply. {_remedy}"
    ) from None

# WeasyPrint turns this on, and half a picture would then print in silence.
ImageFile.LOAD_TRUNCATED_IMAGES = False


def pango_version() -> int:
    return int(weasyprint.text.ffi.pango.pango_version())
