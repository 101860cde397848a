"""All that drawing depends on besides the page itself, in a form that can be sent to a worker."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from printkit.core.encoding import read_text
from printkit.core.findings import unusable
from printkit.core.model import FileName, Font
from printkit.core.paths import TEMPLATES, OutsideFolders, locate, shown
from printkit.core.sizes import SAFE_MARGIN
from printkit.render.files import Files
from printkit.runtime.cache import Cache, digest


@dataclass(frozen=True)
class RenderContext:
    files: Files
    cache: Cache
    recipe: str
    max_dpi: int | None = None
    ink_saver: bool = False
    svg_dpi: int = 400
    language: str = "en"
    safe_margin: float = SAFE_MARGIN

    def key(self, *parts: object) -> str:
        return digest(self.recipe, self.max_dpi, self.svg_dpi, self.language, self.safe_margin, *parts)


class StyleSheet(NamedTuple):
    text: str
    path: Path | None = None
    place: str = ""


def find_file(file: FileName) -> Path:
    try:
        path = locate(file.name, file.folders)
    except OutsideFolders as error:
        raise unusable("outside-file", str(error), file.place) from None
    if path is None:
        raise unusable(
            "missing-file", f"There is no file '{file.name}'. Check its name and folder.", file.place
        )
    return path


def own_template(name: str) -> FileName:
    return FileName(name, (TEMPLATES,))


def style_sheets(files: tuple[FileName, ...], fonts: tuple[Font, ...]) -> tuple[StyleSheet, ...]:
    paths = [find_file(file) for file in files]
    return (
        *(StyleSheet(_font_face(font), place=font.file.place) for font in fonts),
        *(StyleSheet(read_text(path), path, shown(path)) for path in paths),
    )


def fonts_only(sheet: StyleSheet) -> StyleSheet:
    import tinycss2

    rules = tinycss2.parse_stylesheet(sheet.text)
    faces = [rule for rule in rules if rule.type == "at-rule" and rule.lower_at_keyword == "font-face"]
    return sheet._replace(text=tinycss2.serialize(faces))


def _font_face(font: Font) -> str:
    family = "".join(letter for letter in font.family if letter not in '"\\\n')
    weight = min(900, max(100, round(font.weight, -2)))
    return (
        f'@font-face {{ font-family: "{family}"; src: url("{find_file(font.file).as_uri()}"); '
        f"font-weight: {weight}; font-style: {'italic' if font.italic else 'normal'} }}"
    )
