"""Small games for the tests: write one, draw it, and look at what came out."""

from dataclasses import dataclass
from io import BytesIO

import pdfplumber
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.otTables import PaintFormat
from PIL import Image

from printkit import api
from printkit.core.raster import face_image
from printkit.core.sizes import BLEED, MM_PER_INCH
from printkit.render.cards.faces import render_deck
from printkit.render.recipe import open_context
from printkit.runtime.cache import Cache, cache_folder
from printkit.runtime.workers import Workers

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 128, 0), (0, 0, 255), (255, 255, 255)
NAME = '<p style="margin: 8mm">{{ card.name }}</p>'
DPI = 100


@dataclass
class Drawn:
    pieces: list
    findings: list

    @property
    def codes(self):
        return sorted({finding.code for finding in self.findings})

    @property
    def looks(self):
        return [piece.front.look for piece in self.pieces]

    def only(self, code):
        """The one finding that there is."""
        assert [finding.code for finding in self.findings] == [code], self.findings
        return self.findings[0]

    def _read(self, number, side, read):
        face = getattr(self.pieces[number], side)
        with pdfplumber.open(face.pdf) as pdf:
            return read(pdf.pages[face.page])

    def text(self, number=0, side="front"):
        return self._read(number, side, lambda page: page.extract_text())

    def letters(self, number=0):
        return self._read(number, "front", lambda page: [c for c in page.chars if c["text"].strip()])

    def pictures(self, number=0):
        return self._read(number, "front", lambda page: page.images)

    def image(self, number=0, side="front"):
        return face_image(getattr(self.pieces[number], side), DPI, bleed=BLEED)

    def colour(self, x, y, number=0, side="front"):
        """At so many mm from the top left corner of the cut."""
        return self.image(number, side).getpixel([int((mm + BLEED) * DPI / MM_PER_INCH) for mm in (x, y)])


def write_game(folder, front=NAME, css=None, cards="name\nAda\n", toml="", files=None):
    keys = 'cards = "cards.csv"\n' + ('front = "card.html"\n' if front is not None else "")
    keys += 'style = "card.css"\n' if css is not None else ""
    everything = {"game.toml": keys + toml, "cards.csv": cards, "card.html": front, "card.css": css}
    for name, content in (everything | (files or {})).items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def draw_game(path, cache=None, quantity=None, **options):
    game = api.load(path, quantity=quantity)
    assert not [finding for finding in game.findings if finding.severity == "error"]
    store = Cache(cache or cache_folder())
    assert store.is_writable()
    with Workers(1) as workers:
        deck = render_deck(game, game.manifest(), open_context(game.folders, store, **options), workers)
    return Drawn(deck.pieces, deck.findings)


def picture(colour=RED, size=(400, 300), form="PNG", mode="RGB", **options):
    return saved(Image.new(mode, size, colour), form, **options)


def saved(image, form="PNG", **options):
    buffer = BytesIO()
    image.save(buffer, form, **options)
    return buffer.getvalue()


def svg(inside='<rect width="10" height="10" fill="red"/>'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{inside}</svg>'


def font(letters, form="ttf", height=700, name="Blocks", colour=None, version=0):
    """A font in which each of `letters` is a block: black, or a COLR layer of that colour."""
    glyphs = {f"u{ord(letter):04X}": letter for letter in letters + " "}
    is_cff, shapes = form == "otf", {}
    for glyph in (".notdef", *glyphs):
        pen = T2CharStringPen(600, None) if is_cff else TTGlyphPen(None)
        if glyphs.get(glyph, " ") != " ":
            pen.moveTo((50, 0))
            for corner in ((50, height), (550, height), (550, 0)):
                pen.lineTo(corner)
            pen.closePath()
        shapes[glyph] = pen.getCharString() if is_cff else pen.glyph()
    builder = FontBuilder(1000, isTTF=not is_cff)
    builder.setupGlyphOrder(list(shapes))
    builder.setupCharacterMap({ord(letter): glyph for glyph, letter in glyphs.items()})
    if is_cff:
        builder.setupCFF(name, {}, shapes, {})
    else:
        builder.setupGlyf(shapes)
    builder.setupHorizontalMetrics(dict.fromkeys(shapes, (600, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupOS2()
    builder.setupPost()
    if colour:
        builder.setupCPAL([[(*(channel / 255 for channel in colour), 1)]])
        solid = {"Format": PaintFormat.PaintSolid, "PaletteIndex": 0}
        paints = {
            glyph: {"Format": PaintFormat.PaintGlyph, "Glyph": glyph, "Paint": solid} for glyph in glyphs
        }
        builder.setupCOLR(paints if version else {glyph: [(glyph, 0)] for glyph in glyphs}, version=version)
    builder.font.flavor = form if form.startswith("woff") else None
    buffer = BytesIO()
    builder.save(buffer)
    return buffer.getvalue()


def is_near(colour, wanted, slack=24):
    return all(abs(one - other) <= slack for one, other in zip(colour, wanted, strict=True))


def words(count):
    return " ".join((["gain", "two", "coins", "then", "draw", "another", "card"] * count)[:count])
