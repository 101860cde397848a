"""All that touches WeasyPrint, including its private box tree; hence the pinned version."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from importlib import import_module
from io import StringIO
from types import ModuleType
from typing import Any

from PIL import ImageFile

from printkit.core.findings import unusable
from printkit.render.weasy.bindings import OUR_DECLARATIONS, Compiled, compiled_bindings
from printkit.render.weasy.start_up import own_sheets_restored
from printkit.runtime.libraries import is_own_process, offer_environment_libraries

_INSTALL_PANGO = {
    "darwin": "Start printkit with pixi, as its README says, or run: brew install pango",
    "win32": "Start printkit with pixi, as its README says: pixi run printkit …",
}
_INSTALL_ON_LINUX = "On Debian or Ubuntu, run: sudo apt install libpangoft2-1.0-0 libharfbuzz-subset0"

# A third of WeasyPrint's start-up, and needed only for some fonts, an old HarfBuzz or @color-profile.
_SELDOM_USED = ("fontTools.subset", "fontTools.varLib.instancer", "fontTools.ttLib.woff2", "PIL.ImageCms")


class _Deferred(ModuleType):
    """Stands in for a module, and imports it when one of its functions or classes is called."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *given, **named: getattr(import_module(self.__name__), name)(*given, **named)


@contextmanager
def _deferring_imports() -> Iterator[None]:
    names = [name for name in _SELDOM_USED if name not in sys.modules]
    sys.modules.update({name: _Deferred(name) for name in names})
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]


@contextmanager
def _quick_start() -> Iterator[None]:
    """Import WeasyPrint sooner. It keeps our stand-ins for good, so this is not for a caller's process."""
    with compiled_bindings(), own_sheets_restored(), _deferring_imports():
        yield


offer_environment_libraries()
_was_lenient = ImageFile.LOAD_TRUNCATED_IMAGES
try:
    # Without Pango, WeasyPrint prints a banner of its own before it raises.
    with (
        _quick_start() if is_own_process() and "weasyprint" not in sys.modules else nullcontext(),
        redirect_stdout(StringIO()),
        redirect_stderr(StringIO()),
    ):
        import weasyprint
except OSError:
    _remedy = _INSTALL_PANGO.get(sys.platform, _INSTALL_ON_LINUX)
    raise unusable(
        "no-pango", f"Drawing needs the Pango library, which pip cannot supply. {_remedy}"
    ) from None

# WeasyPrint turns this on for the whole program.
ImageFile.LOAD_TRUNCATED_IMAGES = _was_lenient


if not isinstance(weasyprint.text.ffi.ffi, Compiled):
    weasyprint.text.ffi.ffi.cdef(OUR_DECLARATIONS, override=True)


def pango_version() -> int:
    return int(weasyprint.text.ffi.pango.pango_version())
