"""Layout files and looks, judged by what is printed."""

import re
from base64 import b64decode
from io import BytesIO

import pdfplumber
import pytest
from PIL import Image

from printkit import api
from printkit.core.findings import InputError
from printkit.kit.looks.fitting import LOOKS, places_of
from printkit.kit.scaffold import start_project
from printkit.render.layouts.reading import read_layout
from printkit.web.editor.quick import draw

CARDS = "name,type,cost,text\nFox,Beast,3,**Quick** <i>\nZap,Spell,,{{ 7 * 7 }}\n"
LAYOUT = """[[layer]]
kind = "shape"
box = [10, 20, 30, 12]
fill = { column = "type", values = { Spell = "#0000ff" }, otherwise = "#ff0000" }

[[layer]]
kind = "text"
box = [6, 5, 50, 10]
column = "name"
only_if = "cost"

[[layer]]
kind = "text"
box = [6, 50, 50, 10]
column = "text"
"""


@pytest.fixture
def game(write):
    def write_game(layout=LAYOUT, cards=CARDS):
        write("cards.csv", cards)
        write("a.layout.toml", layout)
        return write("game.toml", 'cards = "cards.csv"\nfront = "a.layout.toml"\n')

    return write_game


def printed(game, out):
    (kit,) = api.build(game, out=out, only=["cards"], paper=["a4"], layout="fronts", jobs=1).kits
    with pdfplumber.open(kit.folder / "cards-a4.pdf") as pdf:
        return " ".join(pdf.pages[0].extract_text().split())


def test_layers_lie_where_they_say_and_follow_their_columns(game, tmp_path):
    for card, colour in (("fox", (255, 0, 0)), ("zap", (0, 0, 255))):
        image = Image.open(BytesIO(b64decode(draw(game(), card, pixels=889)["image"].partition(",")[2])))
        for place in ((108, 208), (392, 312)):
            assert image.getpixel(place) == pytest.approx(colour, abs=8)
        for place in ((92, 192), (408, 328)):
            assert image.getpixel(place) == pytest.approx((255, 255, 255), abs=8)
    text = printed(game(), tmp_path)
    assert "Fox" in text and "Zap" not in text and "Quick <i>" in text and "{{ 7 * 7 }}" in text


def test_a_layout_has_the_preflight_of_a_template(game):
    findings = api.check(game(cards=f"name,type,cost,text\nFox,Beast,1,{'Far too much. ' * 40}\n")).findings
    assert any(each.severity == "error" and "overflows" in each.message for each in findings)


def test_a_misspelt_column_names_its_layer(game):
    (finding,) = (
        e for e in api.check(game(LAYOUT.replace('"name"', '"nmae"'))).findings if e.severity == "error"
    )
    assert "a.layout.toml:6" in finding.where and "nmae" in finding.message


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ('"shape"', '"shap"', 2, "shape"),
        ("30, 12]", "30]", 3, "four numbers"),
        ("30, 12]", "30, -1]", 3, "four numbers"),
        ("#0000ff", "bleu", 4, "a colour"),
        ("only_if", "onlyif", 10, "only_if"),
        ('only_if = "cost"', 'size = "big"', 10, "a number"),
        ('only_if = "cost"', 'font = "a}b"', 10, "one font"),
        ('column = "name"', "", 6, "what this layer shows"),
    ],
)
def test_a_slip_is_named_with_its_line(write, old, new, line, said):
    with pytest.raises(InputError, match=rf"a\.layout\.toml:{line}: .*{re.escape(said)}"):
        read_layout(write("a.layout.toml", LAYOUT.replace(old, new)))


def test_columns_find_their_places_in_another_language(write):
    cards = "Anzahl;Name;Kosten;Art;Angriff;Effekt;Zitat\n2;Fuchs;1;Tier;3;Ziehe eine Karte.;Schlau.\n"
    assert places_of(api.load(write("karten.csv", cards))) == {
        "title": ["Name"],
        "cost": ["Kosten"],
        "type": ["Art"],
        "figure1": ["Angriff"],
        "text": ["Effekt"],
        "flavour": ["Zitat"],
    }


@pytest.mark.parametrize("look", LOOKS)
def test_a_look_prints_a_list_whole_with_no_warning(look, write, tmp_path, brief_play):
    cards = "name,type,cost,power,text\nFox,Beast,3,41,Slips away.\nZap,Spell,,,Stings.\n"
    start_project(tmp_path / "mine", str(write("list.csv", cards)), look)
    report = api.check(tmp_path / "mine", only=["cards"], jobs=1)
    assert [each for each in report.findings if each.severity != "note"] == []
    text = printed(tmp_path / "mine", tmp_path).casefold()
    assert all(word in text for word in ("fox", "beast", "3", "41", "slips away.", "zap", "stings."))
