"""Open a RenderContext, whose recipe is a digest of the code, libraries and fonts that will draw."""

import os
from functools import cache
from pathlib import Path

from printkit.core.paths import FONTS, PACKAGE
from printkit.render.context import RenderContext
from printkit.render.files import Files
from printkit.runtime.cache import Cache, digest
from printkit.runtime.libraries import file_stamps, library_stamps, pango_version

_LIBRARIES = ("weasyprint", "pydyf", "tinyhtml5", "tinycss2", "PIL", "resvg_py", "fontTools", "pypdfium2")
_SYSTEM_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.fonts",
    "~/.local/share/fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
)


def open_context(
    folders: tuple[Path, ...],
    cache: Cache,
    max_dpi: int | None = None,
    ink_saver: bool = False,
    language: str = "en",
) -> RenderContext:
    return RenderContext(
        Files(folders), cache, digest(_tools(), _system_fonts()), max_dpi, ink_saver, language=language
    )


@cache
def _tools() -> str:
    """Changes with this package's drawing code, its fonts, and the libraries beneath."""
    ours = [file_stamps(PACKAGE / folder, ".py") for folder in ("core", "render")]
    return digest(ours, file_stamps(FONTS, ".ttf"), library_versions())


def library_versions() -> list[str]:
    pango = pango_version()
    if pango is None:
        from printkit.render.weasy import pango_version as as_loaded

        pango = as_loaded()
    return [*map(repr, library_stamps(_LIBRARIES)), str(pango)]


def _system_fonts() -> list[tuple[str, int]]:
    """Installing or removing a font touches its folder."""
    folders = (folder for top in _SYSTEM_FONT_FOLDERS for folder, _, _ in os.walk(os.path.expanduser(top)))  # noqa: PTH111
    return [(folder, Path(folder).stat().st_mtime_ns) for folder in folders]
