"""printkit's own fonts, and telling them and a game's from the system's."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from weasyprint.text.ffi import ffi, fontconfig, pangoft2
from weasyprint.text.fonts import FontConfiguration

from printkit.assets import FONTS
from printkit.cache import digest
from printkit.render.problems import Problem

_DEFAULT = "Nunito"
_GENERIC = {"sans-serif", "serif", "monospace", "cursive", "fantasy", "system-ui", "emoji"}
# Ours stand behind every font that a style names, ahead of the system's, so that ★ and emoji print alike
# everywhere. A request for a serif or monospaced font is left to the system, as we have none.
_FALLBACKS = f"""<?xml version="1.0"?><fontconfig><match target="pattern">
<test qual="all" name="family" compare="not_eq"><string>serif</string></test>
<test qual="all" name="family" compare="not_eq"><string>monospace</string></test>
<edit name="family" mode="append_last" binding="strong">
<string>{_DEFAULT}</string><string>Noto Sans Symbols 2</string><string>Noto Emoji</string></edit>
<edit name="color" mode="assign_replace"><bool>false</bool></edit>
</match></fontconfig>""".encode()


class Fonts(FontConfiguration):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        fontconfig.FcConfigParseAndLoadFromMemory(self._config, _FALLBACKS, True)
        for path in sorted(FONTS.glob("*.ttf")):
            fontconfig.FcConfigAppFontAddFile(self._config, os.fsencode(path))
        pangoft2.pango_fc_font_map_config_changed(ffi.cast("PangoFcFontMap *", self.font_map))
        self._judged: dict[tuple[str, ...], Problem | None] = {}

    @property
    def holds_a_games_fonts(self) -> bool:
        return self._folder is not None

    def supplied_files(self) -> list[Path]:
        return [*FONTS.glob("*.ttf"), *(self._folder.iterdir() if self._folder else ())]

    def is_supplied(self, content: bytes) -> bool:
        same_size = (path for path in self.supplied_files() if path.stat().st_size == len(content))
        return any(path.read_bytes() == content for path in same_size)

    def judge(self, families: tuple[str, ...]) -> Problem | None:
        """What is wrong with a font-family list, if anything."""
        if families not in self._judged:
            found = [self._has(family) for family in families]
            code = "font-replaced" if any(found) else "missing-font"
            self._judged[families] = None if found[0] else Problem(code, families[0])
        return self._judged[families]

    def _has(self, family: str) -> bool:
        if family.casefold() in _GENERIC or family.casefold() == _DEFAULT.casefold():
            return True
        return self._file_for(family) != self._file_for(_DEFAULT)

    def _file_for(self, family: str) -> bytes:
        pattern = ffi.gc(fontconfig.FcPatternCreate(), fontconfig.FcPatternDestroy)
        fontconfig.FcPatternAddString(pattern, b"family", family.encode())
        fontconfig.FcConfigSubstitute(self._config, pattern, fontconfig.FcMatchPattern)
        fontconfig.FcDefaultSubstitute(pattern)
        match = fontconfig.FcFontMatch(self._config, pattern, ffi.new("FcResult *"))
        file = ffi.new("FcChar8 **")
        fontconfig.FcPatternGetString(ffi.gc(match, fontconfig.FcPatternDestroy), b"file", 0, file)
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
        """For each font drawn with since the last call: its file's digest, and its name if it is the system's."""
        for key in self._used - self._known.keys():
            font = super().__getitem__(key)
            content = bytes(font.file_content)
            self._known[key] = digest(content), "" if self._fonts.is_supplied(content) else font.family
        used, self._used = self._used, set()
        return sorted(self._known[key] for key in used)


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
