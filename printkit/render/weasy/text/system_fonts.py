"""A fontconfig set-up that has the system's font files, last, and none of the system's rules."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from weasyprint.text.ffi import ffi, fontconfig

from printkit.render.weasy.text.font_paths import reachable

# As the last family of a list, this puts every font of ours or the game's ahead of all the system's.
SUPPLIED_FIRST = "printkit supplied"
_GAMES_EMOJI = "printkit emoji"
# Our mathematical font has these letters, but only as symbols that do not join.
ARABIC = range(0x600, 0x700)
# Fontconfig ranks the foundry above the family, so even a system font of the same name loses.
# For an emoji, Pango asks for the family "emoji" instead of those in the style.
# A font of bitmaps would keep the size that they were made in.
_RULES = f"""<?xml version="1.0"?><fontconfig>
<match target="scan">
  <edit name="foundry" mode="assign_replace"><string>printkit</string></edit>
</match>
<match target="scan">
  <test name="family"><string>Noto Sans Math</string></test>
  <edit name="charset" mode="assign"><minus><name>charset</name>
    <charset><range><int>{ARABIC[0]}</int><int>{ARABIC[-1]}</int></range></charset>
  </minus></edit>
</match>
<match target="pattern">
  <test name="family" qual="first"><string>emoji</string></test>
  <edit name="family" mode="assign" binding="strong">
    <string>{_GAMES_EMOJI}</string><string>Noto Emoji</string><string>{SUPPLIED_FIRST}</string>
  </edit>
</match>
<match target="pattern">
  <test name="family"><string>{SUPPLIED_FIRST}</string></test>
  <edit name="foundry" mode="assign_replace" binding="strong"><string>printkit</string></edit>
</match>
<match target="pattern"><edit name="color" mode="delete_all"/></match>
<match target="font">
  <test name="outline"><bool>false</bool></test>
  <edit name="pixelsize" mode="assign"><name target="pattern">pixelsize</name></edit>
  <edit name="size" mode="assign"><name target="pattern">size</name></edit>
</match>
</fontconfig>""".encode()


def kept(config: Any) -> Any:
    return ffi.gc(fontconfig.FcConfigReference(config), fontconfig.FcConfigDestroy)


def without_rules(system: Any) -> Any:
    """A font that is added to the result counts as supplied."""
    folders = Element("fontconfig")
    for tag, find, in_the_account in (
        ("dir", fontconfig.FcConfigGetFontDirs, "WINDOWSUSERFONTDIR"),
        ("cachedir", fontconfig.FcConfigGetCacheDirs, "LOCAL_APPDATA_FONTCONFIG_CACHE"),
    ):
        for folder in _folders(find(system), in_the_account):
            SubElement(folders, tag).text = folder
    config = ffi.gc(fontconfig.FcConfigCreate(), fontconfig.FcConfigDestroy)
    fontconfig.FcConfigParseAndLoadFromMemory(config, tostring(folders, encoding="utf-8"), False)
    fontconfig.FcConfigBuildFonts(config)
    # Only now, or the system's fonts would be marked too.
    fontconfig.FcConfigParseAndLoadFromMemory(config, _RULES, True)
    return config


@contextmanager
def as_default(config: Any) -> Iterator[None]:
    """Pango applies the rules of the process's default set-up, whichever one it was given."""
    before = kept(ffi.NULL)
    fontconfig.FcConfigSetCurrent(config)
    try:
        yield
    finally:
        fontconfig.FcConfigSetCurrent(before)


def offer_for_emoji(config: Any, family: str) -> None:
    """It is tried after those offered earlier, and before Noto Emoji."""
    rules = Element("fontconfig")
    match = SubElement(rules, "match", target="pattern")
    SubElement(SubElement(match, "test", name="family"), "string").text = _GAMES_EMOJI
    SubElement(
        SubElement(match, "edit", name="family", mode="prepend", binding="strong"), "string"
    ).text = family
    fontconfig.FcConfigParseAndLoadFromMemory(config, tostring(rules, encoding="utf-8"), True)


def best_family(config: Any, *families: str) -> str:
    """The family that the system's rules choose, such as Liberation Sans for Arial; or nothing."""
    pattern = ffi.gc(fontconfig.FcPatternCreate(), fontconfig.FcPatternDestroy)
    for name in families:
        fontconfig.FcPatternAddString(pattern, b"family", name.encode())
    fontconfig.FcConfigSubstitute(config, pattern, fontconfig.FcMatchPattern)
    fontconfig.FcDefaultSubstitute(pattern)
    found = fontconfig.FcFontMatch(config, pattern, ffi.new("FcResult *"))
    if found == ffi.NULL:
        return ""
    # The name lies in the match's memory, so the match must outlive the reading of it.
    return _family_of(ffi.gc(found, fontconfig.FcPatternDestroy))


def supplied_families(config: Any) -> list[str]:
    """The family of each font that has been added, in order."""
    fonts = fontconfig.FcConfigGetFonts(config, fontconfig.FcSetApplication)
    return [_family_of(fonts.fonts[index]) for index in range(fonts.nfont)]


def _family_of(font: Any) -> str:
    family = ffi.new("FcChar8 **")
    fontconfig.FcPatternGetString(font, b"family", 0, family)
    return bytes(ffi.string(family[0])).decode(errors="replace") if family[0] else ""


def _folders(strings: Any, in_the_account: str) -> Iterator[str]:
    """`in_the_account` is Fontconfig's word for such a folder of a Windows account, whatever its name."""
    while (string := fontconfig.FcStrListNext(strings)) != ffi.NULL:
        text = bytes(ffi.string(string)).decode("mbcs" if sys.platform == "win32" else "utf-8", "replace")
        if not text.isprintable():
            continue
        if sys.platform != "win32" or text.isascii():
            yield text
        else:
            yield folder.as_posix() if (folder := reachable(Path(text))) else in_the_account
    fontconfig.FcStrListDone(strings)
