"""printkit's own fonts, and telling them and a game's from the system's."""

import os
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

from weasyprint.text.ffi import ffi, fontconfig, harfbuzz, pangoft2
from weasyprint.text.fonts import FontConfiguration

from printkit.core.findings import unusable
from printkit.core.paths import FONTS
from printkit.render.problems import Defect
from printkit.render.weasy.text import colour_fonts
from printkit.render.weasy.text.font_paths import new_folder, own_fonts
from printkit.render.weasy.text.system_fonts import (
    ARABIC,
    SUPPLIED_FIRST,
    as_default,
    best_family,
    kept,
    offer_for_emoji,
    supplied_families,
    without_rules,
)
from printkit.runtime.cache import digest

_DEFAULT = "Nunito"
_SANS = {"sans-serif", "system-ui", "ui-sans-serif", "ui-rounded", "-apple-system"}
# We have no font of these kinds, so they are left to the system.
_OTHER_KINDS = {"serif", "monospace", "cursive", "fantasy"}
_SYMBOLS = ("Noto Sans Symbols 2", "Noto Emoji", "Noto Sans Math")
# Our fonts have some Greek letters, as symbols. Greek text needs them all from one font.
_GREEK = ("Noto Sans", "Segoe UI", "Helvetica Neue", "DejaVu Sans")
_DESCRIBED = (
    "font_style",
    "font_stretch",
    "font_weight",
    "font_size",
    "font_variant_caps",
    "font_variation_settings",
)


class Fonts(FontConfiguration):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._system, self._config = kept(self._config), without_rules(self._config)  # type: ignore[has-type]
        for path in sorted(FONTS.glob("*.ttf")):
            if not fontconfig.FcConfigAppFontAddFile(self._config, os.fsencode(own_fonts() / path.name)):
                message = (
                    "This font of printkit's cannot be loaded. Install printkit again, as its README says."
                )
                raise unusable("broken-library", message, str(path))
        # A family that loses only to one that the system really has.
        fontconfig.FcConfigAppFontAddFile(self._system, os.fsencode(own_fonts() / "Nunito_400Regular.ttf"))
        pangoft2.pango_fc_font_map_set_config(ffi.cast("PangoFcFontMap *", self.font_map), self._config)
        self._on_system: dict[str, str] = {}
        self._judged: dict[tuple[str, ...], Defect | None] = {}
        self._games_own: dict[str, None] = {}

    def add_font_face(self, descriptors: dict[str, Any], url_fetcher: Any) -> None:
        family = descriptors["font_family"]
        self._games_own[family] = None
        offer_for_emoji(self._config, family)
        # local() would take the system's version of the font where there is one.
        files = [source for source in descriptors["src"] if source[0] != "local"]
        self._folder: Path | None = self._folder or new_folder()
        before = len(supplied_families(self._config))
        super().add_font_face(descriptors | {"src": files}, url_fetcher)
        # WeasyPrint reports a file that it cannot add, but not one that is added under another name.
        if (added := supplied_families(self._config)[before:]) and family.strip() not in added:
            message = f"The font '{family}' was read, but Fontconfig would not give it that name."
            raise unusable("font-folder", f"{message} Set TEMP to another folder.", str(self._folder.parent))

    def in_use(self) -> AbstractContextManager[None]:
        return as_default(self._config)

    def with_fallbacks(self, describe: Any, style: Any) -> Any:
        """Ours and the game's stand behind the fonts that a style names, ahead of the system's.

        So ★ prints alike everywhere, and declaring a font is enough to supply the characters that ours lack.
        """
        named = [found for family in style["font_family"] if (found := self._family_for(family))]
        wants_the_systems = bool(named) and not self._is_supplied_family(named[0])
        if (style["lang"] or "").partition("-")[0] == "el":
            chosen = [family for family in named if family.casefold() not in ("nunito", "baloo 2")]
            named = [*chosen, *self._games_own, *_GREEK, *named]
            wants_the_systems = True
        named += [_DEFAULT, *self._games_own, *_SYMBOLS, *([] if wants_the_systems else [SUPPLIED_FIRST])]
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
            found = [self._family_for(family) or family.casefold() in _OTHER_KINDS for family in families]
            code = "font-replaced" if any(found) else "missing-font"
            self._judged[families] = None if found[0] else Defect(code, families[0])
        return self._judged[families]

    def _is_supplied_family(self, family: str) -> bool:
        return family.casefold() in map(str.casefold, (_DEFAULT, "Baloo 2", *_SYMBOLS, *self._games_own))

    def _family_for(self, asked: str) -> str:
        """Nothing, if there is no such font."""
        if asked.casefold() in _SANS:
            return _DEFAULT
        if self._is_supplied_family(asked):
            return asked
        if asked not in self._on_system:
            own = best_family(self._config, asked, _DEFAULT, SUPPLIED_FIRST)
            last_resort = () if asked.casefold() in _OTHER_KINDS else (_DEFAULT,)
            found = best_family(self._system, asked, *last_resort) if own == _DEFAULT else own
            # The system may have a font in a folder that cannot be named to our own set-up.
            is_usable = found != _DEFAULT and best_family(self._config, found, _DEFAULT) == found
            self._on_system[asked] = found if is_usable else ""
        return self._on_system[asked]


class _Widths(dict[int, int]):
    """WeasyPrint would measure a glyph at the first size that it meets, which may be on another card."""

    def __init__(self, font: Any) -> None:
        super().__init__(font.widths)
        self._unscaled = ffi.gc(harfbuzz.hb_font_create(font.hb_face), harfbuzz.hb_font_destroy)
        self._scale = 1000 / font.upem

    def __contains__(self, glyph: Any) -> bool:
        if dict.__contains__(self, glyph):
            return True
        if glyph:
            self[glyph] = round(harfbuzz.hb_font_get_glyph_h_advance(self._unscaled, glyph) * self._scale)
        return bool(glyph)


class FontLog(dict[int, Any]):
    """A document's fonts. WeasyPrint looks one up each time it draws with it, which shows who uses which."""

    def __init__(self, fonts: Fonts) -> None:
        colour_fonts.forget_all()
        self._fonts = fonts
        self._known: dict[int, tuple[str, str]] = {}
        self.used: set[int] = set()

    def __setitem__(self, key: int, font: Any) -> None:
        colour_fonts.adopt(font)
        if not (font.bitmap or font.png):
            font.widths = _Widths(font)
        super().__setitem__(key, font)

    def __getitem__(self, key: int) -> Any:
        self.used.add(key)
        return super().__getitem__(key)

    def take_used(self) -> list[tuple[str, str]]:
        """Each font drawn with since the last call: its digest, and its name if it is the system's."""
        for key in self.used - self._known.keys():
            font = super().__getitem__(key)
            content = bytes(font.file_content)
            self._known[key] = digest(content), "" if self._fonts.is_supplied(content) else font.family
        used, self.used = self.used, set()
        return sorted(self._known[key] for key in used)

    def finish(self) -> None:
        """Once all is drawn, a glyph has a width only if it was used."""
        for font in self.values():
            font.widths = dict(font.widths)


def is_cut_short(font: bytes) -> bool:
    """Such a file may load, and then have no characters."""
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
            return frozenset(font.getBestCmap() or ()).difference(ARABIC if path.parent == FONTS else ())
    except TTLibError:
        return frozenset()
