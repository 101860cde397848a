"""PDF and Illustrator files as pictures."""

from io import BytesIO

import pikepdf
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from printkit import api
from printkit.core.raster import page_image
from tests.render.decks import BLUE, GREEN, RED, WHITE, draw_game, write_game

IMG = '<img src="{{ card.art }}" style="width: 40mm">'


def pdf(size=(180, 252), margin=0, words="", pages=1, photo=None, edit=None, **saving):
    """Red with a blue top half, on green."""
    width, height = size
    canvas = Canvas(file := BytesIO(), (width + 2 * margin, height + 2 * margin), invariant=True)
    for _ in range(pages):
        canvas.translate(margin, margin)
        areas = ((-margin, -margin, 999, 999), (0, 0, width, height), (0, height / 2, width, height / 2))
        for colour, area in zip((GREEN, RED, BLUE), areas, strict=True):
            canvas.setFillColorRGB(*(part / 255 for part in colour))
            canvas.rect(*area, stroke=0, fill=1)
        if words:
            canvas.drawString(9, 9, words)
        if photo:
            canvas.drawImage(ImageReader(Image.new("RGB", (4, 4), photo)), 0, 0, width, height)
        canvas.showPage()
    canvas.save()
    with pikepdf.open(file) as document:
        if edit:
            edit(document, document.pages[0].obj)
        document.save(edited := BytesIO(), **saving)
    return edited.getvalue()


def with_trim(_, page):
    page.TrimBox, page.BleedBox = [30, 30, 210, 282], [21, 21, 219, 291]


def with_hidden_layer(document, page):
    layer = document.make_indirect(pikepdf.Dictionary(Type=pikepdf.Name.OCG, Name="Guides"))
    document.Root.OCProperties = {"/OCGs": [layer], "/D": {"/OFF": [layer]}}
    page.Resources.Properties = {"/Guides": layer}
    page.Contents.write(page.Contents.read_bytes() + b" /OC /Guides BDC 0 g 0 0 999 999 re f EMC")


def test_a_page_is_a_picture_and_stays_vector_art(write):
    files = {
        "art.pdf": pdf(),
        "marks.AI": pdf(margin=30, edit=with_trim),
        "turned.pdf": pdf((252, 180), edit=lambda _, page: setattr(page, "Rotate", 90)),
        "layers.pdf": pdf(edit=with_hidden_layer),
    }
    for name, data in files.items():
        write(name, data)
    drawn = draw_game(write("deck.csv", "name,art\n" + "".join(f",{n}\n" for n in files) + "A,art.pdf\n"))
    assert not drawn.findings
    corners = [[drawn.colour(*at, n) for at in ((0.5, 0.5), (63, 88.4), (-2, -2))] for n in range(4)]
    assert corners == [[BLUE, RED, BLUE], [BLUE, RED, GREEN], [RED, BLUE, RED], [BLUE, RED, BLUE]]
    assert (drawn.text(4), drawn.pictures(4), drawn.colour(31, 25, 4)) == ("A", [], BLUE)


def test_what_cannot_be_printed_is_reported(draw):
    files = {
        "two.pdf": pdf(pages=2),
        "font.pdf": pdf(words="Hello"),
        "locked.pdf": pdf(encryption=pikepdf.Encryption(user="u", owner="o")),
        "cut.pdf": pdf()[:200],
        "bare.ai": pdf(
            words="This is an Adobe Illustrator File that was saved without PDF Content.", size=(600, 99)
        ),
    }
    drawn = draw(IMG, cards="art\n" + "\n".join(files), files=files)
    assert {finding.code: len(finding.cards) for finding in drawn.findings} == {
        "picture-pages": 1,
        "picture-text": 1,
        "bad-picture": 3,
    }
    assert drawn.text(1) == "Hello"


def test_two_files_whose_pictures_have_one_name_stay_apart_on_a_sheet(tmp_path):
    def renamed(_, page):
        ((name, image),) = page.Resources.XObject.items()
        image.write(image.read_bytes())
        page.Resources.XObject = {"/Im0": image}
        page.Contents.write(page.Contents.read_bytes().replace(name.encode(), b"/Im0"))

    colours = {"a.pdf": GREEN, "b.pdf": WHITE}
    files = {
        name: pdf(photo=colour, edit=renamed, compress_streams=False) for name, colour in colours.items()
    }
    write_game(tmp_path, IMG, cards="art\na.pdf\nb.pdf\n", files=files)
    (kit,) = api.build(tmp_path, out=tmp_path / "out", only=["cards"], paper=["a4"], jobs=1).kits
    sheet = page_image(kit.folder / "cards-a4.pdf", 0, 25.4)
    assert [sheet.getpixel((x, 30)) for x in (30, 93)] == [GREEN, WHITE]
