"""Colour-coded faces, and ways to find them again in rasterised output."""

from colorsys import hsv_to_rgb
from typing import NamedTuple

import pdfplumber
import pikepdf
from reportlab.pdfgen.canvas import Canvas

from printkit.core.model import Card, Face, Piece
from printkit.core.raster import page_image
from printkit.core.sizes import BLEED, PT_PER_MM, Size

POKER = Size(63.5, 88.9)
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def colour(number):
    """Far from its neighbours in the series, and never black or white."""
    rgb = hsv_to_rgb(number * 0.381966 % 1, 0.9 - number % 3 * 0.2, 0.95 - number % 4 * 0.12)
    return tuple(round(255 * part) for part in rgb)


def coded_faces(path, colours, size=POKER, flag=True):
    """Solid faces. The flag, a black block in the top left quarter, shows any turn or mirroring."""
    width, height = (side + 2 * BLEED for side in size)
    canvas = Canvas(str(path), pagesize=(width * PT_PER_MM, height * PT_PER_MM), invariant=True)
    for rgb in colours:
        canvas.scale(PT_PER_MM, PT_PER_MM)
        canvas.setFillColorRGB(*(part / 255 for part in rgb))
        canvas.rect(0, 0, width, height, stroke=0, fill=1)
        if flag:
            canvas.setFillColorRGB(0, 0, 0)
            x, y = BLEED + size.width * 0.15, BLEED + size.height * 0.65
            canvas.rect(x, y, size.width * 0.2, size.height * 0.2, stroke=0, fill=1)
        canvas.showPage()
    canvas.save()
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        # ReportLab names a Helvetica on every page, which no real face does.
        for page in pdf.pages:
            drawing = page.Contents.read_bytes()
            page.Contents.write(drawing[drawing.index(b"ET") + 2 :])
            page.obj.Resources = pikepdf.Dictionary()
        pdf.save(path, deterministic_id=True)
    return [Face(f"{rgb} {size}", size, path, page) for page, rgb in enumerate(colours)]


def card(name, *, id=None, kind="card", pile="deck"):
    return Card(id or name.lower().replace(" ", "-"), kind, pile, 1, {}, name, "cards.csv:2")


def coded_deck(path, count, size=POKER, backs=True, first=0, flag=True):
    """Card n has colour(2n) on its front and colour(2n + 1) on its back."""
    faces = coded_faces(path, [colour(n) for n in range(2 * first, 2 * (first + count))], size, flag)
    return [
        Piece(card(f"Card {first + n}"), faces[2 * n], faces[2 * n + 1] if backs else None, 1)
        for n in range(count)
    ]


def near(this, that):
    return all(abs(a - b) <= 2 for a, b in zip(this, that, strict=True))


class Scan:
    """A page as a picture, asked about in millimetres from its top left."""

    def __init__(self, pdf, page, dpi=100):
        self.image = page_image(pdf, page, dpi)
        self.per_mm = dpi / 25.4

    def at(self, x, y):
        return self.image.getpixel((int(x * self.per_mm), int(y * self.per_mm)))

    def crop(self, x, y, w, h):
        return self.image.crop([round(edge * self.per_mm) for edge in (x, y, x + w, y + h)])

    def shades(self, x, y, w, h):
        """The darkest and the lightest grey in an area."""
        return self.crop(x, y, w, h).convert("L").getextrema()

    def shows(self, rgb, x, y, w, h, turn=0):
        """Whether a coded face fills this trim box, to within 0.7 mm, turned so many degrees clockwise."""
        edges = [
            (x + 0.7, y + h / 2),
            (x + w - 0.7, y + h / 2),
            (x + w / 2, y + 0.7),
            (x + w / 2, y + h - 0.7),
        ]
        quarters = {0: (0.25, 0.25), 90: (0.75, 0.25), 180: (0.75, 0.75), 270: (0.25, 0.75)}
        return all(near(self.at(*edge), rgb) for edge in edges) and all(
            near(self.at(x + across * w, y + down * h), BLACK if angle == turn else rgb)
            for angle, (across, down) in quarters.items()
        )


class Letter(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


def letters(pdf, page):
    """Each printed character, with its box in millimetres."""
    with pdfplumber.open(pdf) as opened:
        return [
            Letter(char["text"], *(char[edge] / PT_PER_MM for edge in ("x0", "top", "x1", "bottom")))
            for char in opened.pages[page].chars
        ]


def words(pdf, page):
    return "".join(letter.text for letter in letters(pdf, page))


def page_count(pdf):
    with pikepdf.open(pdf) as opened:
        return len(opened.pages)


def fonts_are_embedded(pdf):
    with pikepdf.open(pdf) as opened:
        fonts = [o for o in opened.objects if isinstance(o, pikepdf.Dictionary) and o.get("/Type") == "/Font"]
        simple = [font for font in fonts if font.Subtype != "/Type0"]
        return bool(simple) and all("/FontFile2" in font.get("/FontDescriptor", {}) for font in simple)
