"""Find styles that WeasyPrint accepts and then does not draw."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2
from weasyprint.logger import LOGGER

from printkit.render.weasy.text.shaping import runs_of

_SAMPLE = "Quartz jackdaws vex my big fox flap, 1st 1/2 0123456789 &?"
# A font has these without being asked, or has them only for other signs than the sample's.
_USUAL_FEATURES = {"liga", "clig", "calt", "kern", "lnum", "tnum", "pnum", "case", "ccmp", "locl", "mark"}
_USUAL_NUMERALS = {"lining-nums", "tabular-nums", "proportional-nums"}
_OF_FONTS = ("font_stretch", "font_variation_settings", "font_feature_settings", "font_variant_numeric")
_SIDES = ("left", "top", "right", "bottom")
_UNMOVED = {("normal",), ("stretch",), ("start",), ("flex-start",)}


def idle_styles(style: Any, tag: str, pseudo: str | None) -> Iterator[str]:
    """Say which of an element's own declarations do nothing, and why."""
    own = style.cascaded
    for name in own.keys() & _OF_FONTS:
        if _asks_for_a_form(name, style[name]) and not _changes_letters(style, name):
            yield f"`{name.replace('_', '-')}`, as the font {style['font_family'][0]} has no such form"
    if pseudo == "first-line" and "text_decoration_line" in own:
        yield "`text-decoration` on ::first-line"
    if pseudo:
        return
    if "content" in own and any(part[0] == "url" for part in style["content"]):
        yield "`content`, which works only on ::before and ::after"
    is_text = style["display"] == ("inline", "flow") and tag != "img" and "}" not in tag
    if "transform" in own and style["transform"] and is_text:
        yield "`transform`, which needs display: inline-block here"
    is_of_table = style["display"][0] in ("table-row", "table-cell")
    if "position" in own and is_of_table and style["position"] == "relative":
        yield from (f"`{side}` on a table's row or cell" for side in _SIDES if style[side] != "auto")
    if (
        "align_content" in own
        and style["display"] == ("table-cell",)
        and style["align_content"] not in _UNMOVED
    ):
        yield "`align-content` on a table's cell; use vertical-align"
    if "align_items" in own and "grid" in style["display"] and "baseline" in style["align_items"]:
        yield "`align-items: baseline` in a grid"


def _asks_for_a_form(name: str, value: Any) -> bool:
    if value == "normal":
        return False
    if name == "font_feature_settings":
        return any(is_on and feature not in _USUAL_FEATURES for feature, is_on in value)
    return name != "font_variant_numeric" or not _USUAL_NUMERALS.issuperset(value)


def _changes_letters(style: Any, name: str) -> bool:
    plain = style.copy()
    plain[name] = "normal"
    return runs_of(_SAMPLE, style) != runs_of(_SAMPLE, plain)


def note_other_media(parse: Any, tokens: Any) -> Any:
    media = parse(tokens)
    if media and not _is_for_print(media):
        line, asked = tokens[0].source_line, tinycss2.serialize(tokens).strip()
        LOGGER.warning("`@media %s` at %d:1, as this is print", asked, line)
    return media


def idle_sheets(head: Element) -> Iterator[str]:
    for element in head.iterfind("*[@media]"):
        if (media := element.attrib["media"].strip()) and not _is_for_print(media.split(",")):
            yield f'`<{element.tag} media="{media}">`, as this is print'


def _is_for_print(media: list[str]) -> bool:
    return not {"all", "print"}.isdisjoint(name.strip() for name in media)
