"""Ask Pango how it would set some text in a style."""

from typing import Any, NamedTuple

from weasyprint.text.ffi import ffi, pango
from weasyprint.text.line_break import Layout


class Run(NamedTuple):
    """Letters of one font and direction. `start` and `length` count UTF-8 bytes."""

    start: int
    length: int
    level: int
    glyphs: list[int]
    width: int


def runs_of(text: str, style: Any) -> list[Run]:
    layout = Layout(style)
    layout.set_text(text)
    pango.pango_layout_set_single_paragraph_mode(layout.layout, True)
    run, runs = layout.get_first_line()[0].runs, []
    while run != ffi.NULL:
        item, shaped = run.data.item, run.data.glyphs.glyphs[0 : run.data.glyphs.num_glyphs]
        glyphs = [info.glyph for info in shaped if info.glyph != pango.PANGO_GLYPH_EMPTY]
        # The level is one byte, and WeasyPrint reads the three after it too.
        level = item.analysis.level & 0xFF
        runs.append(Run(item.offset, item.length, level, glyphs, sum(info.geometry.width for info in shaped)))
        run = run.next
    return runs


def glyphs_of(text: str, style: Any) -> list[int]:
    return [glyph for run in runs_of(text, style) for glyph in run.glyphs]
