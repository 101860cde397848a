"""The fonts that a layout can name without a [[font]] entry."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from printkit.core.paths import DATA, FONTS

MORE_FONTS = FONTS / "more"
# These are always loaded.
USUAL = ("Nunito", "Baloo 2")
# Their own 1 looks like a small I, and their 0 like an o.
OLD_STYLE_FIGURES = ("Alegreya", "Playfair Display", "Grenze Gotisch")


@cache
def _files() -> dict[str, list[Path]]:
    """By family. A file is named like PlayfairDisplay_700Bold.ttf."""
    families: dict[str, list[Path]] = {}
    for path in sorted(MORE_FONTS.glob("*.ttf")):
        families.setdefault(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", path.stem.split("_")[0]), []).append(path)
    return families


def families() -> list[str]:
    return [*USUAL, *_files()]


def files_of(family: str) -> list[Path]:
    return next((files for name, files in _files().items() if name.casefold() == family.casefold()), [])


def font_faces(family: str) -> Iterator[str]:
    for path in files_of(family):
        style = "italic" if "Italic" in path.stem else "normal"
        yield (
            f'@font-face {{ font-family: "{family}"; src: url("{path.relative_to(DATA).as_posix()}"); '
            f"font-weight: {path.stem.split('_')[1][:3]}; font-style: {style} }}"
        )


def licences_in(template: str) -> list[Path]:
    """Return the licence of each of these fonts that a template uses."""
    names = dict.fromkeys(re.findall(r"art/fonts/more/(\w+?)_", template))
    return [path for name in names if (path := MORE_FONTS / f"{name}-OFL.txt").is_file()]
