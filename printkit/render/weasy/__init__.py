"""All that touches WeasyPrint, including its private box tree; hence the pinned version."""

import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from PIL import ImageFile

from printkit.findings import unusable

_INSTALL_PANGO = {
    "darwin": "Run: brew install pango",
    "win32": "Install MSYS2 from msys2.org, and in its shell run: pacman -S mingw-w64-x86_64-pango",
}
_INSTALL_ON_LINUX = "On Debian or Ubuntu, run: sudo apt install libpangoft2-1.0-0 libharfbuzz-subset0"

try:
    # Without Pango, WeasyPrint prints a banner of its own before it raises.
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        import weasyprint  # noqa: F401
except OSError:
    _remedy = _INSTALL_PANGO.get(sys.platform, _INSTALL_ON_LINUX)
    raise unusable(
        "no-pango", f"Drawing needs the Pango library, which pip cannot supply. {_remedy}"
    ) from None

# WeasyPrint turns this on, and half a picture would then print in silence.
ImageFile.LOAD_TRUNCATED_IMAGES = False
