from io import BytesIO
from zipfile import ZipFile

import pdfplumber
import pikepdf
import pytest
from PIL import Image

from printkit import api
from printkit.press.colour.profile import OWN_PROFILE

CREDITS = 'author = ["Reef <&> Games", "Kelp Press"]\nversion = 1.10\nyear = 2026\nlicense = "CC BY 4.0"\n'
LINE = "© 2026 Reef <&> Games and Kelp Press · v1.10 · CC BY 4.0"


def text_of(data):
    with pdfplumber.open(BytesIO(data)) as pdf:
        return [" ".join(page.extract_text().split()) for page in pdf.pages]


def test_a_download_has_each_paper_and_look_with_credits(small_game, tmp_path, edit, write):
    edit("game.toml", "rulebook =", f"{CREDITS}rulebook =")
    edit("card.html", "{{ card.colour }}", "{{ 'black' if ink_saver else card.colour }}")
    write("small/LICENSE.txt", "Our terms")
    first, second = (api.export(small_game, to="zip", out=tmp_path / out, jobs=1).kits[0] for out in "ab")
    path = first.folder / "small-print-and-play.zip"
    assert path.read_bytes() == (second.folder / path.name).read_bytes()
    with ZipFile(path) as archive:
        files = {name.removeprefix("small/"): archive.read(name) for name in archive.namelist()}
    for paper in ("a4", "letter"):
        colour, saving = (
            files[f"{paper.title()}/cards-{paper}-{look}.pdf"] for look in ("colour", "ink-saving")
        )
        assert colour != saving
    (page,) = text_of(files["what-to-print.pdf"])
    assert "cards-… 1 1 6 cards, two-sided" in page
    assert LINE in text_of(files["rulebook.pdf"])[-1]
    assert "Kelp" in "".join(c["text"] for c in pdfplumber.open(BytesIO(files["A4/box-a4-colour.pdf"])).chars)
    for name in (name for name in files if name.endswith(".pdf")):
        with pikepdf.open(BytesIO(files[name])) as pdf:
            assert (pdf.docinfo.Author, pdf.docinfo.Subject) == ("Reef <&> Games and Kelp Press", LINE)
    assert b"Version: 1.10" in files["credits.txt"] and files["licences/LICENSE.txt"] == b"Our terms"
    assert b"Permission is hereby granted" in files["licences/printkit/MIT.txt"] and "guide.html" in files
    for picture in ("cover", "cards"):
        assert Image.open(BytesIO(files[f"pictures/{picture}.png"])).size == (1260, 1000)


def test_a_download_has_the_same_bytes_whatever_was_built_before(
    small_game, tmp_path, build, edit, monkeypatch
):
    def download(cache):
        monkeypatch.setenv("PRINTKIT_CACHE", str(cache))
        (kit,) = api.export(small_game, to="zip", out=tmp_path, jobs=1).kits
        return (kit.folder / "small-print-and-play.zip").read_bytes()

    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "used"))
    build(only=["cards"])
    edit("cards.csv", "Ant", "Walrus")
    assert download(tmp_path / "used") == download(tmp_path / "empty")


def test_a_shops_profile_serves_cards_box_and_rulebook(small_game, tmp_path, edit):
    edit("game.toml", "rulebook =", 'paper = "a5"\nsize = "mini"\nrulebook =')
    profile, steps = tmp_path / "Shop é.icm", []
    profile.write_bytes(OWN_PROFILE.read_bytes())
    options = {"icc": profile, "ink_limit": 200, "progress": lambda *step: steps.append(step)}
    (kit,) = api.export(small_game, to="pdf", out=tmp_path, jobs=1, **options).kits
    names = [file.name for file in kit.files if file.name.endswith(".pdf")]
    assert names == ["cards-44.45x63.5mm.pdf", "box-a5.pdf", "rulebook.pdf"]
    for name in names:
        with pikepdf.open(kit.folder / name) as pdf:
            assert pdf.docinfo.GTS_PDFXVersion == "PDF/X-1a:2003"
    order = (kit.folder / "order.txt").read_text("utf-8").splitlines()
    assert list(kit.remarks[-4:]) == order and order[1].startswith("  6 mini cards")
    assert ("Converting to CMYK", 4, 4) in steps


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        ({"to": "png", "shop": "dtc"}, "--to pdf"),
        ({"to": "pdf", "shop": "tgc"}, "--to png"),
        ({"to": "zip", "ink_limit": 300}, "--to pdf"),
        ({"to": "pdf", "ink_limit": 0}, "from 150 to 400"),
        ({"to": "pdf", "icc": "absent.icc"}, "not a file"),
    ],
)
def test_flags_that_cannot_be_used_are_refused(small_game, call, remedy):
    with pytest.raises(api.InputError, match=remedy):
        api.export(small_game, **call)


def test_a_variant_inherits_credits_key_by_key(small_game, edit, write):
    edit("game.toml", "rulebook =", f"{CREDITS}rulebook =")
    game = api.load(write("variant.toml", 'extends = "small"\nauthor = "Us"\nversion = ""\nyear = true\n'))
    assert game.credits.line == "© 2026 Us · CC BY 4.0"
    assert [f.where[-2:] for f in game.findings if f.code == "wrong-type"] == [":4"]


def test_credits_share_the_back_cover(build, kit, edit):
    edit("game.toml", "rulebook =", f"{CREDITS}rulebook =")
    edit("rulebook.md", "cards.\n", "cards.\n\n::: summary\n## At a glance\n:::\n")
    build(only=["rulebook"])
    assert text_of((kit / "rulebook.pdf").read_bytes())[1:] == [f"At a glance {LINE}"]


@pytest.mark.parametrize(("to", "shop", "warned"), [("png", None, 0), ("png", "tgc", 1), ("pdf", "dtc", 1)])
def test_text_is_held_to_the_shops_own_safe_zone(write, tmp_path, to, shop, warned):
    write("cards.csv", "name\nAda\n")
    write("card.html", '<p style="margin: 9mm 3mm">{{ card.name }}</p>')
    game = write("game.toml", 'name = "G"\ncards = "cards.csv"\nfront = "card.html"\nback = "card.html"')
    api.check(game, only=("cards",), jobs=1)
    findings = api.export(game, to=to, shop=shop, out=tmp_path / "out", jobs=1).findings
    assert ["3.175 mm" in f.message for f in findings if f.code == "unsafe-text"] == [True] * warned
