"""A bare spreadsheet gets a tidy card that drops nothing."""

import json
import re
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest

from printkit import api
from tests.render.decks import RED, draw_game, font, picture, words, write_game

DECKS = Path(__file__).parents[3] / "shared" / "decks"
REAL = json.loads((DECKS / "index.json").read_text("utf-8")) if DECKS.is_dir() else []
AWKWARD = f"""ID,Name,Copies,Cost,Power,Effect,Picture,Link,🔥
1,Żółw  Wodny,2,3,-1,"Draw **two** {{cards}}, then
discard.",img\\gone.png,https://example.org/{"long/" * 20}a.svg,★
2,Unaussprechlichkeitsverordnungsentwurf,1,,,,,,
3,,1,3,3,3,,,
4,Essay,1,10,+2,{words(130)},,,💪
"""


def assert_every_cell_is_printed(path, quantity=None):
    drawn, column = draw_game(path, quantity=quantity), api.load(path, quantity=quantity).quantity_column
    assert set(drawn.codes) <= {"picture-as-text"}
    for piece in drawn.pieces:
        with pypdfium2.PdfDocument(piece.front.pdf) as pdf:
            printed = pdf[piece.front.page].get_textpage().get_text_range()
        cells = "".join(cell for header, cell in piece.card.fields.items() if header != column)
        assert not Counter(re.findall(r"\w", cells)) - Counter(printed), piece.card.where
    return drawn


@pytest.mark.parametrize("deck", REAL, ids=lambda deck: deck["file"])
def test_real_decks(deck):
    drawn = assert_every_cell_is_printed(DECKS / deck["file"], deck["quantity_column"])
    assert sum(piece.copies for piece in drawn.pieces) == deck["cards"]


def test_an_awkward_deck(write):
    drawn = assert_every_cell_is_printed(write("deck.csv", AWKWARD))
    assert drawn.text().count("Wodny") == 1
    assert "Copies" not in drawn.text()
    assert "gone.png" in drawn.only("picture-as-text").message


def test_pictures_are_shown_and_a_lone_one_fills_the_card(write):
    write("a.png", picture(size=(700, 950)))
    drawn = draw_game(write("deck.csv", "name,art\nAda,a.png\n,a.png\n"))
    assert (drawn.text(0), drawn.colour(31, 40, 0), drawn.colour(-3, -3, 1)) == ("Ada", RED, RED)


def test_a_crowded_card_says_that_its_text_is_small(write):
    columns = range(24)
    path = write("deck.csv", ",".join(f"c{n}" for n in columns) + "\n" + ",".join(f"v{n}" for n in columns))
    drawn = draw_game(path)
    assert drawn.codes == ["small-text"]
    assert "c23 v23" in drawn.text()


@pytest.mark.parametrize("size", ["mini", "poker landscape", "tarot"])
def test_other_sizes(draw, size):
    assert not draw(None, cards=f"name,cost,text\nAda,3,{words(30)}\n", toml=f'size = "{size}"').findings


def test_a_games_style_wins(draw):
    assert draw(None, "h1 { color: red }").letters()[0]["non_stroking_color"] == (1, 0, 0)


def box_findings(folder, **parts):
    report = api.check(write_game(folder, **parts), only=("box",), jobs=1)
    return [finding for finding in report.findings if finding.severity != "note"]


def test_the_plain_box_takes_the_cards_fonts_and_not_their_styles(tmp_path):
    css = "@font-face { font-family: Own; src: url(own.ttf) } .fit, div { margin: 9mm; font-family: Absent }"
    assert not box_findings(tmp_path, css=css, toml='name = "牌"', files={"own.ttf": font("牌")})


@pytest.mark.parametrize("size", ["10x10mm", "25x25mm", "mini"])
def test_the_plain_box_has_room_for_any_name(tmp_path, size):
    assert not box_findings(tmp_path, toml=f'name = "{"my_card_list_" * 9}"\nsize = "{size}"')
