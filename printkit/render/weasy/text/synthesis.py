"""Make the italics, bold, superscripts and subscripts that a font lacks, as a browser does."""

from io import BytesIO
from typing import Any

from fontTools.ttLib import TTFont
from weasyprint.formatting_structure import boxes
from weasyprint.text.ffi import ffi

from printkit.render.weasy.paint.paths import letters, trace
from printkit.render.weasy.paint.properties import colour_of
from printkit.render.weasy.paint.shadows import set_stroke
from printkit.render.weasy.text.shaping import glyphs_of

_BOLD = 600
# The tangent of 12°, and a share of the font size.
_SLANT, _THICKENING = 0.21, 0.04
# As shares of the font size around them.
_SCRIPT_SIZE, _SCRIPT_RISE = 0.65, {"super": 0.34, "sub": -0.14}


def emphasised(draw: Any, stream: Any, box: Any, *rest: Any) -> None:
    style = box.style
    if "emphasis" not in vars(style):
        style.emphasis = _asked_for(style, box.element_tag)
    # An icon font's signs in an <i> are no italics.
    if not (style.emphasis and any(map(str.isalnum, box.text))) or style["visibility"] != "visible":
        draw(stream, box, *rest)
        return
    if not (lacking := _lacking(stream, box)):
        draw(stream, box, *rest)
        return
    with stream.stacked():
        if "style" in lacking:
            stream.transform(c=-_SLANT, e=_SLANT * (box.position_y + box.baseline))
        draw(stream, box, *rest)
        if "weight" in lacking and (outline := letters(stream, box)):
            set_stroke(stream, colour_of(style, style["text_fill_color"]), _THICKENING * style["font_size"])
            trace(stream, outline)
            stream.stroke()


def _asked_for(style: Any, tag: str) -> set[str]:
    """Bold counts only where it sets words apart. A heading is bold by default, whatever its font."""
    asked = {"style"} if style["font_style"] != "normal" else set()
    if style["font_weight"] >= _BOLD:
        block = style.parent_style
        while block.parent_style and block["display"] == ("inline", "flow"):
            block = block.parent_style
        if tag in ("b", "strong") or block["font_weight"] < _BOLD:
            asked.add("weight")
    return asked.intersection(style["font_synthesis"])


def _lacking(stream: Any, box: Any) -> set[str]:
    """Return what the font that draws most of the text lacks. All of ASCII is taken to be in one font."""
    style, is_ascii = box.style, box.text.isascii()
    if is_ascii and "lacking" in vars(style):
        return set(style.lacking)
    box.pango_layout.reactivate(style)
    run, items = box.pango_layout.get_first_line()[0].runs, []
    while run != ffi.NULL:
        items.append(run.data.item)
        run = run.next
    font, _ = stream.add_font(max(items, key=lambda item: item.length).analysis.font)
    box.pango_layout.deactivate()
    lacking: set[str] = set(style.emphasis)
    if font.weight >= _BOLD:
        lacking.discard("weight")
    if "style" in lacking and (font.style or _leans(font)):
        lacking.discard("style")
    if is_ascii:
        style.lacking = lacking
    return lacking


def _leans(font: Any) -> bool:
    """An italic file may have been declared without saying so."""
    if not hasattr(font, "leans"):
        file = TTFont(BytesIO(font.file_content), fontNumber=font.index & 0xFFFF, lazy=True)
        font.leans = "post" in file and bool(file["post"].italicAngle)
    return bool(font.leans)


def with_scripts(build: Any, *arguments: Any) -> Any:
    """For font-variant-position. Most fonts have raised forms of digits at best."""
    root = build(*arguments)
    waiting = [root]
    while waiting:
        box = waiting.pop()
        waiting += (child for child in box.children if type(child) is not boxes.TextBox)
        if type(box) in (boxes.LineBox, boxes.InlineBox) and box.style["font_variant_position"] != "normal":
            box.children = [_as_script(c) if type(c) is boxes.TextBox else c for c in box.children]
    return root


def _as_script(text: Any) -> Any:
    style, plain = text.style, text.style.copy()
    plain["font_variant_position"] = "normal"
    signs = "".join(text.text.split())
    if set(glyphs_of(signs, style)).isdisjoint(glyphs_of(signs, plain)):
        return text
    plain["font_size"] = _SCRIPT_SIZE * style["font_size"]
    plain["vertical_align"] = _SCRIPT_RISE[style["font_variant_position"]] * style["font_size"]
    plain["line_height"] = 0.0
    text.style = plain.anonymous_style
    return boxes.InlineBox("sup", plain, text.element, [text])
