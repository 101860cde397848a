"""Pictures of every kind and name, their resolution, and the limits."""

import random
import struct
import unicodedata
import zlib
from io import BytesIO

import pikepdf
import pytest
from PIL import Image

from printkit import api
from printkit.core.findings import CheckFailed, InputError
from printkit.render.cards import sides
from printkit.render.images.jpeg import without_metadata
from tests.render.decks import BLUE, NAME, RED, is_near, picture, saved, svg, write_game

IMG = '<img src="{{ card.art }}" style="width: 48mm">'
GROUND = '<div style="width: 48mm; height: 36mm; background: url({{ card.art }}) center / cover"></div>'
ONE = "name,art\nAda,art\n"


def noise(size):
    return Image.frombytes("RGB", size, random.Random(0).randbytes(size[0] * size[1] * 3))


def see_through():
    image = Image.new("RGBA", (400, 300), (0, 0, 0, 0))
    image.paste((255, 0, 0, 255), (0, 0, 200, 300))
    return image


KINDS = {
    "png": (picture(), RED),
    "jpeg": (picture(form="JPEG"), RED),
    "progressive": (picture(form="JPEG", progressive=True), RED),
    "cmyk": (picture((0, 255, 255, 0), form="JPEG", mode="CMYK"), RED),
    "webp": (picture(form="WEBP"), RED),
    "palette": (saved(Image.new("RGB", (400, 300), RED).quantize(2)), RED),
    "grey": (picture(128, mode="L"), (128,) * 3),
    "16 bits": (picture(0x8080, mode="I;16"), (128,) * 3),
    "svg": (svg(), RED),
    "utf-16 svg": (svg().encode("utf-16"), RED),
}


def test_every_kind_of_picture_keeps_its_colour(draw):
    cards = "art\n" + "\n".join(KINDS)
    drawn = draw(IMG, cards=cards, files={name: data for name, (data, _) in KINDS.items()})
    wrong = [name for n, name in enumerate(KINDS) if not is_near(drawn.colour(9, 9, n), KINDS[name][1], 8)]
    assert (wrong, drawn.findings) == ([], [])


def test_transparency_is_kept(draw):
    drawn = draw(IMG, "body { background: blue }", ONE, files={"art": saved(see_through())})
    assert (drawn.colour(9, 9), drawn.colour(40, 9)) == (RED, BLUE)


def test_an_svg_is_right_at_its_second_use(draw):
    gradient = (
        '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
    )
    files = {"art": svg(gradient + '<rect width="10" height="10" fill="url(#g)"/>')}
    drawn = draw(IMG.replace("48", "30") * 2, cards=ONE, files=files)
    assert all(map(is_near, (drawn.colour(x, 9) for x in (1, 29, 31, 59)), (RED, BLUE, RED, BLUE)))


@pytest.mark.parametrize("template", [IMG, GROUND, GROUND.replace("{{ card.art }}", "'{{ card.art }}'")])
def test_a_picture_is_found_however_its_name_is_typed(draw, template):
    names = ["a b.png", "no #1.png", "100%.png", "a%20c.png", "it's (1) & more.png", "img/new.png"]
    typed = [*names, "a%20b.png", "img\\new.png", "IMG/New.PNG", "./img/new.png", "Éclair.png"]
    files = dict.fromkeys([*names, unicodedata.normalize("NFD", "Éclair.png")], picture())
    drawn = draw(template, cards="art\n" + "\n".join(typed), files=files)
    assert not drawn.findings
    assert {drawn.colour(9, 9, number) for number in range(len(typed))} == {RED}


@pytest.mark.parametrize(
    ("template", "css"),
    [
        (GROUND.replace("{{ card.art }}", "gone.png"), None),
        (NAME, "p { background: url(gone.png) }"),
        (NAME, "p::before { content: url(gone.png) }"),
        (NAME, "body { background: url(gone.png) }"),
        ('<svg width="9" height="9"><image href="gone.png" width="9" height="9"/></svg>', None),
        ('<img src="link.svg" width="9">', None),
    ],
)
def test_a_missing_picture_is_an_error_wherever_it_is_named(draw, template, css):
    finding = draw(template, css, files={"link.svg": svg('<image href="gone.png"/>')}).only("missing-picture")
    assert "gone.png" in finding.message


def test_a_missing_picture_fails_the_build_but_not_a_draft(tmp_path):
    game = write_game(tmp_path, IMG, cards="name,art\nAda,a.png\nBob,nope.png\n", files={"a.png": picture()})
    options = {"out": tmp_path / "out", "only": ["cards"], "paper": ["a4"], "jobs": 1}
    with pytest.raises(CheckFailed, match=r"cards\.csv:3: A picture is missing.*nope\.png.*Bob"):
        api.build(game, **options)
    api.build(game, draft=True, **options)
    assert len(list(tmp_path.glob("out/*/cards-a4.pdf"))) == 1


def test_a_damaged_picture_is_an_error(draw):
    whole = {form: saved(noise((400, 300)), form) for form in ("PNG", "JPEG", "WEBP")}
    files = {form: data[: len(data) // 2] for form, data in whole.items()}
    files |= {
        "empty": b"",
        "page": "<html>404</html>",
        "open": svg()[:-9],
        "use": svg('<use href="a.svg#b"/>'),
    }
    finding = draw(IMG, cards="art\n" + "\n".join(files), files=files).only("bad-picture")
    assert len(finding.cards) == len(files)


def test_text_in_an_svg_is_drawn_and_a_foreign_font_is_a_warning(draw):
    text = '<text y="9" font-size="14" fill="red" font-family="{}">I</text>'
    files = {"ours": svg(text.format("Nunito")), "other": svg(text.format("Zorp"))}
    drawn = draw(IMG, cards="art\nours\nother\n", files=files)
    assert drawn.only("picture-text").cards == ("other",)
    assert drawn.colour(9, 20, 0) == drawn.colour(9, 20, 1) == RED


@pytest.mark.parametrize(
    "template",
    [
        IMG,
        GROUND,
        f'<div style="opacity: 0.9">{GROUND}</div>',
        IMG.replace("48mm", "24mm; transform: scale(2); opacity: 0.9"),
    ],
)
def test_a_coarse_picture_is_a_warning_with_its_dpi(draw, template):
    finding = draw(template, cards=ONE, files={"art": picture(size=(40, 30))}).only("low-dpi")
    assert finding.severity == "warning"
    assert "art at 21 dpi" in finding.message


@pytest.mark.parametrize(("max_dpi", "widths"), [(None, {1200}), (300, range(300, 333))])
def test_one_fine_picture_on_ninety_cards_is_stored_once(tmp_path, max_dpi, widths):
    cards = "name,art\n" + "".join(f"Card {number},art.png\n" for number in range(90))
    write_game(
        tmp_path, NAME + IMG.replace("48mm", "1in"), cards=cards, files={"art.png": picture(size=(1200, 900))}
    )
    api.build(tmp_path, out=tmp_path / "out", only=["cards"], paper=["a4"], max_dpi=max_dpi, jobs=1)
    with pikepdf.open(next(tmp_path.glob("out/*/cards-a4.pdf"))) as pdf:
        streams = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
        (width,) = (int(item.Width) for item in streams if item.get("/Subtype") == "/Image")
    assert width in widths


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_a_picture_over_the_limit_is_refused_by_its_header(draw, side):
    header = b"IHDR" + struct.pack("!2I5B", side, side, 8, 2, 0, 0, 0)
    data = picture()[:12] + header + struct.pack("!I", zlib.crc32(header)) + picture()[33:]
    assert "100 megapixels" in draw(IMG, cards=ONE, files={"art": data}).only("picture-too-big").message


def test_too_many_faces_are_refused_before_any_is_drawn(draw, monkeypatch):
    monkeypatch.setattr(sides, "MOST_FACES", 3)
    assert len(draw("{{ number }}", cards="name,qty\nAda,3\n").pieces) == 3
    with pytest.raises(InputError, match="limit of 3 distinct faces"):
        draw(None, cards="name\na\nb\nc\nd\n")
    with pytest.raises(InputError, match="limit of 3 distinct faces"):
        draw(cards="name,qty\nAda,9\n", toml='back = "b.html"', files={"b.html": "{{ number }}"})


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_loses_its_details_and_keeps_its_pixels(options):
    photo = saved(Image.effect_mandelbrot((64, 64), (-2, -1, 1, 1), 50), "JPEG", comment="private", **options)
    bare = without_metadata(photo + b"a private video")
    assert (
        b"private" not in bare and Image.open(BytesIO(bare)).tobytes() == Image.open(BytesIO(photo)).tobytes()
    )
