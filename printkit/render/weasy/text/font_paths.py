"""Paths by which Fontconfig can open a font.

On Windows it opens a path in the system's code page, but compares it with its rules in UTF-8. Only ASCII is
the same in both, and many an account's name is not ASCII.
"""

import ctypes
import locale
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from printkit.core.findings import unusable
from printkit.core.paths import FONTS

_PREFIX = "printkit-fonts-"
_LONGEST_PATH = 32_768


def reachable(folder: Path) -> Path | None:
    """Return a spelling of this folder that Fontconfig can use, if it has one."""
    return next(filter(_is_safe, (folder, _short_form(folder))), None)


@cache
def own_fonts() -> Path:
    """Return the folder of printkit's own fonts, or that of a copy where Fontconfig cannot reach them."""
    if folder := reachable(FONTS):
        return folder
    folder = new_folder()
    for path in FONTS.glob("*.ttf"):
        shutil.copyfile(path, folder / path.name)
    return folder


def new_folder() -> Path:
    """Make a temporary folder that Fontconfig can reach."""
    shared = [*map(os.environ.get, ("PUBLIC", "ProgramData"))] if sys.platform == "win32" else ["/tmp"]
    for place in filter(None, (tempfile.gettempdir(), *shared)):
        if parent := reachable(Path(place)):
            with suppress(PermissionError, FileNotFoundError):
                _remove_leftovers(parent)
                return Path(tempfile.mkdtemp(prefix=f"{_PREFIX}{os.getpid()}-", dir=parent))
    message = (
        "Fonts cannot be loaded from the temporary folder, because of the letters in its path. "
        "Set TEMP to a folder whose path has only the letters A to Z, such as C:\\Temp."
    )
    raise unusable("font-folder", message, tempfile.gettempdir())


@cache
def _remove_leftovers(parent: Path) -> None:
    """Windows will not delete a font that is open, so a process cannot remove its own."""
    if sys.platform == "win32":
        import psutil

        for folder in parent.glob(f"{_PREFIX}*"):
            process = folder.name.removeprefix(_PREFIX).partition("-")[0]
            if process.isdecimal() and not psutil.pid_exists(int(process)):
                shutil.rmtree(folder, ignore_errors=True)


def _is_safe(path: Path) -> bool:
    text = str(path)
    if sys.platform == "win32" or text.isascii():
        return text.isascii()
    with suppress(UnicodeError):
        return os.fsencode(text) == text.encode() == text.encode(locale.getpreferredencoding(False))
    return False


def _short_form(path: Path) -> Path:
    """Windows has a second name for most folders, such as JOS~1 for José."""
    if sys.platform == "win32":
        short = ctypes.create_unicode_buffer(_LONGEST_PATH)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, _LONGEST_PATH):
            return Path(short.value)
    return path
