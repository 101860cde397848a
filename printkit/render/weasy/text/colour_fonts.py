"""Emoji fonts of coloured layers (COLR), which WeasyPrint draws only with a very new HarfBuzz."""

from functools import lru_cache
from io import BytesIO
from typing import Any

from weasyprint.logger import LOGGER

# The fonts that are being drawn with, by their HarfBuzz face.
_layered: dict[Any, Any] = {}


def adopt(font: Any) -> None:
    """Makes WeasyPrint take the font for one of SVG drawings, and ask `glyph_drawing` for each."""
    if "COLR" in font.tables and not (font.svg or font.png):
        font.svg, font.colr = True, False
        _layered[font.hb_face] = font


def forget_all() -> None:
    _layered.clear()


def glyph_drawing(read: Any, face: Any, kind: str | None = None, glyph: int = 0) -> Any:
    if kind != "svg" or face not in _layered:
        return read(face, kind, glyph)
    from fontTools.pens.svgPathPen import SVGPathPen

    font = _opened(_layered[face].file_content, _layered[face].index)
    if font["COLR"].version:
        LOGGER.warning("COLRv1 font %s", _layered[face].family)
        return None
    name, shapes, paths = font.getGlyphName(glyph), font.getGlyphSet(), []
    layers = [(layer.name, layer.colorID) for layer in font["COLR"].ColorLayers.get(name, ())]
    palette = dict(enumerate(font["CPAL"].palettes[0]))
    for shape, entry in layers or [(name, None)]:
        pen = SVGPathPen(shapes)
        shapes[shape].draw(pen)
        # A layer outside the palette has the colour of the text.
        fill = palette[entry].hex() if entry in palette else "currentColor"
        paths.append(f'<path fill="{fill}" d="{pen.getCommands()}"/>')
    drawing = f'<g transform="scale(1 -1)">{"".join(paths)}</g>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" id="glyph{glyph}">{drawing}</svg>'.encode()


@lru_cache(2)
def _opened(content: bytes, index: int) -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(BytesIO(content), fontNumber=index, lazy=True)
