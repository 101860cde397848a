"""Short cuts for drawing plain text. Whatever is in doubt takes the full path."""

from struct import Struct
from typing import Any

from weasyprint import draw
from weasyprint.formatting_structure import boxes
from weasyprint.text.ffi import FROM_UNITS, ffi, pango
from weasyprint.text.fonts import get_pango_font_key

from printkit.render.weasy.short_cuts.repeats import is_bare

# A PangoGlyphInfo: the glyph, its width and its two offsets.
_GLYPH = Struct(f"Iiii{ffi.sizeof('PangoGlyphInfo') - 16}x")
# Before this version, Pango misreports a font's size.
_SIZES_ARE_TRUE = pango.pango_version() >= 14802


def bare_line(draw_line: Any, stream: Any, page: Any, line: Any, *rest: Any, **named: Any) -> None:
    """A line of one run has no background or border to look for."""
    text: Any = line.children[0] if type(line) is boxes.LineBox and len(line.children) == 1 else None
    if type(text) is boxes.TextBox and not (rest or named) and is_bare(line):
        offset = text.position_x - line.position_x
        draw.draw_text(stream, text, offset, line.text_overflow, line.block_ellipsis)
    else:
        draw_line(stream, page, line, *rest, **named)


def shaped_once(draw_text: Any, stream: Any, box: Any, offset: float, overflow: str, *rest: Any) -> None:
    """Text would be shaped again to be drawn, and each glyph's place in the PDF worked out afresh."""
    style, layout = box.style, box.pango_layout
    run = (
        _SIZES_ARE_TRUE
        and (overflow, *rest) == ("clip", "none")
        and style["text_decoration_line"] == "none"
        and style["visibility"] == "visible"
        and not (style["word_spacing"] or layout.justification_spacing)
        and _only_run(layout, box.text)
    )
    if run:
        known = vars(stream._fonts).setdefault("spellings", {})
        pango_font = run.item.analysis.font
        if pango_font not in known:
            known[pango_font] = _Spellings(pango_font, layout)
        spellings = known[pango_font]
        if glyphs := spellings.spell(run.glyphs, box.text, stream._fonts):
            stream.set_color(style["color"])
            stream.begin_text()
            stream.set_text_matrix(1, 0, 0, -1, box.position_x, box.position_y + box.baseline)
            stream.set_font_size(spellings.font.hash, spellings.size)
            stream.show_text(glyphs)
            stream.end_text()
            return
    draw_text(stream, box, offset, overflow, *rest)


def _only_run(layout: Any, text: str) -> Any:
    """The glyphs from layout, if they are in one font and are what shaping the text alone would give."""
    if text != layout.text or text.endswith(" ") or not text.isprintable() or not hasattr(layout, "shaped"):
        return None
    line = pango.pango_layout_get_line_readonly(layout.shaped, 0)
    return line.length == len(text.encode()) and not line.runs.next and line.runs.data


class _Spellings(dict[tuple[int, ...], str]):
    """How each glyph of one font and size is written in a PDF, with its kerning."""

    def __init__(self, pango_font: Any, layout: Any) -> None:
        self._key, _, self.size = get_pango_font_key(pango_font)
        # It holds the font, so that no other can get the same address.
        self._layout = layout
        self.font: Any = None

    def spell(self, glyphs: Any, text: str, fonts: Any) -> str:
        """Nothing if a glyph is odd, or if only the full path can tell what a new one stands for."""
        if self._key not in fonts or self.size < 1:
            return ""
        font = self.font = fonts[self._key]
        if font.bitmap or font.svg or font.png or font.colr:
            return ""
        records = list(_GLYPH.iter_unpack(ffi.buffer(glyphs.glyphs, glyphs.num_glyphs * _GLYPH.size)))
        if new := set(records).difference(self):
            if any(across or down or glyph >= pango.PANGO_GLYPH_EMPTY for glyph, _, across, down in new):
                return ""
            if text.isascii() and len(text) == len(records):
                for (glyph, *_), letter in zip(records, text, strict=True):
                    if glyph in font.widths:
                        font.to_unicode.setdefault(glyph, letter)
            if any(glyph not in font.to_unicode for glyph, *_ in new):
                return ""
            self.update({record: self._spelling(*record[:2]) for record in new})
        spelled = "".join(map(self.__getitem__, records))
        return f"<{spelled[:-1]}" if spelled.endswith("<") else f"<{spelled}>"

    def _spelling(self, glyph: int, width: int) -> str:
        kerning = self.font.widths[glyph] - width * 1000 * FROM_UNITS / self.size
        return f"{glyph:04x}>{int(kerning)}<" if kerning else f"{glyph:04x}"
