"""Where Pango and its companions are looked for, and whether installed code has changed."""

import ctypes
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

_PANGO = ("libpango-1.0.so.0", "libpango-1.0.dylib", "pango-1.0-0.dll", "libpango-1.0-0.dll")
_MSYS2 = (r"C:\msys64\ucrt64\bin", r"C:\msys64\mingw64\bin")
_is_own_process = False


def claim_process() -> None:
    """Note that this process is printkit's own, so that no other code in it uses our libraries."""
    global _is_own_process
    _is_own_process = True


def is_own_process() -> bool:
    return _is_own_process


def file_stamps(folder: Path, ending: str) -> list[tuple[str, int, int]]:
    """Changes when one of these files does. Reading them all would take a tenth of a short build."""
    paths = (f"{parent}{os.sep}{name}" for parent, names in _listings(folder) for name in names)
    return sorted(_stamp(path) for path in paths if path.endswith(ending))


def library_stamps(modules: Iterable[str]) -> list[tuple[str, int, int]]:
    """Changes when one of them is installed anew. None is imported."""
    return [_stamp(spec.origin) for spec in map(find_spec, modules) if spec and spec.origin]


def _listings(folder: Path) -> Iterable[tuple[str, list[str]]]:
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - {"__pycache__", "_data"}
        yield parent, names


def _stamp(path: str) -> tuple[str, int, int]:
    status = os.stat(path)  # noqa: PTH116
    return path, status.st_size, status.st_mtime_ns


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
