"""printkit's own fonts, and telling them and a game's from the system's."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from weasyprint.text.ffi import ffi, fontconfig, pangoft2
from weasyprint.text.fonts import FontConfiguration

from printkit.core.paths import FONTS
from printkit.render.preflight.problems import Defect
from printkit.runtime.cache import digest

_DEFAULT = "Nunito"
_SANS = {"sans-serif", "system-ui", "ui-sans-serif", "ui-rounded", "-apple-system"}
# We have no font of these kinds, so they are left to the system.
_OTHER_KINDS = {"serif", "monospace", "cursive", "fantasy"}
_SYMBOLS = ("Noto Sans Symbols 2", "Noto Emoji", "Noto Sans Math")
# For an emoji, Pango asks for this family instead of those in the style.
_OUR_EMOJI = b"""<?xml version="1.0"?><fontconfig><match target="pattern">
<test name="family"><string>emoji</string></test>
<edit name="family" mode="prepend_first" binding="strong"><string>Noto Emoji</string></edit>
<edit name="color" mode="assign_replace"><bool>false</bool></edit>
</match></fontconfig>"""
_DESCRIBED = (
    "font_style",
    "font_stretch",
    "font_weight",
    "font_size",
    "font_variant_caps",
    "font_variation_settings",
)
_BOLD = 600


class Fonts(FontConfiguration):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        fontconfig.FcConfigParseAndLoadFromMemory(self._config, _OUR_EMOJI, True)
        for path in sorted(FONTS.glob("*.ttf")):
            fontconfig.FcConfigAppFontAddFile(self._config, os.fsencode(path))
        pangoft2.pango_fc_font_map_config_changed(ffi.cast("PangoFcFontMap *", self.font_map))
        self._judged: dict[tuple[str, ...], Defect | None] = {}
        self._games_own: dict[str, None] = {}
        # The kinds of emphasis that a family's files can show. One that is not listed is taken to have all.
        self._emphases: dict[str, set[str]] = {"baloo 2": {"bold"}}

    def add_font_face(self, descriptors: dict[str, Any], url_fetcher: Any) -> None:
        family = descriptors["font_family"]
        self._games_own[family] = None
        super().add_font_face(descriptors, url_fetcher)
        if "font_weight" in descriptors and family.casefold() != _DEFAULT.casefold():
            emphases = self._emphases.setdefault(family.casefold(), set())
            if descriptors["font_weight"] == "bold" or descriptors["font_weight"] in range(_BOLD, 1001):
                emphases.add("bold")
            if descriptors.get("font_style", "normal") != "normal":
                emphases.add("italic")

    def with_fallbacks(self, describe: Any, style: Any) -> Any:
        """Ours and the game's stand behind the fonts that a style names, ahead of the system's.

        So ★ prints alike everywhere, and declaring a font is enough to supply the characters that ours lack.
        """
        named = [_DEFAULT if family.casefold() in _SANS else family for family in style["font_family"]]
        if _OTHER_KINDS.isdisjoint(map(str.casefold, named)):
            named += [_DEFAULT, *self._games_own, *_SYMBOLS]
        return describe({key: style[key] for key in _DESCRIBED} | {"font_family": named})

    @property
    def holds_a_games_fonts(self) -> bool:
        return self._folder is not None

    def supplied_files(self) -> list[Path]:
        return [*FONTS.glob("*.ttf"), *(self._folder.iterdir() if self._folder else ())]

    def is_supplied(self, content: bytes) -> bool:
        same_size = (path for path in self.supplied_files() if path.stat().st_size == len(content))
        return any(path.read_bytes() == content for path in same_size)

    def judge(self, families: tuple[str, ...]) -> Defect | None:
        """What is wrong with a font-family list, if anything."""
        if families not in self._judged:
            found = [self._has(family) for family in families]
            code = "font-replaced" if any(found) else "missing-font"
            self._judged[families] = None if found[0] else Defect(code, families[0])
        return self._judged[families]

    def judge_emphasis(self, families: tuple[str, ...], emphasis: frozenset[str]) -> Defect | None:
        """WeasyPrint neither thickens nor slants a font that has no such face."""
        lacking = emphasis - self._emphases.get(families[0].casefold(), emphasis)
        return Defect("no-emphasis", f"{families[0]} {' '.join(sorted(lacking))}") if lacking else None

    def _has(self, family: str) -> bool:
        if family.casefold() in {*_SANS, *_OTHER_KINDS, _DEFAULT.casefold()}:
            return True
        return self._file_for(family) != self._file_for(_DEFAULT)

    def _file_for(self, family: str) -> bytes:
        pattern = ffi.gc(fontconfig.FcPatternCreate(), fontconfig.FcPatternDestroy)
        for name in (family, _DEFAULT):
            fontconfig.FcPatternAddString(pattern, b"family", name.encode())
        fontconfig.FcConfigSubstitute(self._config, pattern, fontconfig.FcMatchPattern)
        fontconfig.FcDefaultSubstitute(pattern)
        found = fontconfig.FcFontMatch(self._config, pattern, ffi.new("FcResult *"))
        # The file's name lies in the match's memory, so the match must outlive the reading of it.
        match, file = ffi.gc(found, fontconfig.FcPatternDestroy), ffi.new("FcChar8 **")
        fontconfig.FcPatternGetString(match, b"file", 0, file)
        return bytes(ffi.string(file[0]))


class FontLog(dict[int, Any]):
    """A document's fonts. WeasyPrint looks one up each time it draws with it, which shows who uses which."""

    def __init__(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._known: dict[int, tuple[str, str]] = {}
        self._used: set[int] = set()

    def __getitem__(self, key: int) -> Any:
        self._used.add(key)
        return super().__getitem__(key)

    def take_used(self) -> list[tuple[str, str]]:
        """Each font drawn with since the last call: its digest, and its name if it is the system's."""
        for key in self._used - self._known.keys():
            font = super().__getitem__(key)
            content = bytes(font.file_content)
            self._known[key] = digest(content), "" if self._fonts.is_supplied(content) else font.family
        used, self._used = self._used, set()
        return sorted(self._known[key] for key in used)


def is_cut_short(font: bytes) -> bool:
    """Such a file may load, and then lend no character."""
    if not font.startswith((b"\0\1\0\0", b"OTTO", b"true")):
        return False
    tables = range(12, 12 + 16 * int.from_bytes(font[4:6]), 16)
    ends = (int.from_bytes(font[at + 8 : at + 12]) + int.from_bytes(font[at + 12 : at + 16]) for at in tables)
    return max(ends, default=0) > len(font)


def characters_in(paths: list[Path]) -> set[int]:
    return set().union(*map(_characters_in, paths))


@cache
def _characters_in(path: Path) -> frozenset[int]:
    from fontTools.ttLib import TTFont, TTLibError

    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except TTLibError:
        return frozenset()
