"""Where Pango and its companions are looked for."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

_PANGO = ("libpango-1.0.so.0", "libpango-1.0.dylib", "pango-1.0-0.dll", "libpango-1.0-0.dll")
_MSYS2 = (r"C:\msys64\ucrt64\bin", r"C:\msys64\mingw64\bin")


def offer_environment_libraries() -> None:
    """A pixi or conda environment's libraries come first, and then those of MSYS2 or Homebrew."""
    if sys.platform == "win32":
        os.environ.setdefault(
            "WEASYPRINT_DLL_DIRECTORIES", ";".join([str(Path(sys.prefix, "Library", "bin")), *_MSYS2])
        )
    elif sys.platform == "darwin":
        folders = f"{Path(sys.prefix, 'lib')}:/opt/homebrew/lib:/usr/local/lib:/usr/lib"
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", folders)


def pango_version() -> int | None:
    """Without importing WeasyPrint, which takes far longer. None if Pango is not found this way."""
    offer_environment_libraries()
    folders = [""] if sys.platform == "linux" else []
    folders += os.environ.get("WEASYPRINT_DLL_DIRECTORIES", "").split(";")
    folders += os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "").split(":")
    for folder in dict.fromkeys(folders):
        for name in _PANGO:
            with suppress(OSError):
                return int(ctypes.CDLL(str(Path(folder, name))).pango_version())
    return None
