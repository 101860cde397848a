"""A list that its designer works in prints its cards, and none of the paperwork."""

import pytest

from printkit import api
from printkit.kit.scaffold import start_project
from printkit.render.cards.doubtful_cells import doubtful_cells
from printkit.render.templating.comparisons import misspelt_comparisons
from tests.render.decks import draw_game, picture, write_game

LINK = "https://drive.google.com/file/d/1AbC/view"


@pytest.mark.parametrize(
    ("header", "cell"),
    [("Art link", LINK), ("Deadline", "March 3"), ("À faire", "revoir"), ("Por hacer", "dibujo")],
)
def test_paperwork_is_left_off(draw, header, cell):
    assert draw(None, cards=f"Name,Text,{header}\nBolt,Zap.,{cell}\n").text().split() == [
        "Bolt",
        "Text",
        "Zap.",
    ]


def test_a_deadline_in_turns_is_printed(draw):
    assert "3 turns" in draw(None, cards="Name,Deadline\nBolt,3 turns\n").text()


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (f"See {LINK}", ["shared-link"]),
        ("Block 2. [NOTE: was 3]", ["unfinished-text"]),
        ("Bite. // too strong", ["unfinished-text"]),
        ("Fire // Ice (Note: once a turn)", []),
    ],
)
def test_what_seems_private_within_a_text_is_named(draw, text, codes):
    drawn = draw(None, cards=f"Name,Text\nBolt,{text}\n")
    assert [finding.code for finding in doubtful_cells(api.load("."), drawn.pieces)] == codes


def test_a_picture_that_is_missing_among_others_is_named(draw):
    drawn = draw(None, cards="Name,Art\nImp,imp\nOrc,orc\n", files={"imp.png": picture(size=(900, 900))})
    assert drawn.only("picture-as-text").where.endswith(":3")


def test_what_a_program_left_in_a_cell_is_mended_or_named(write):
    game = api.load(write("c.csv", "Name,Cost,Text\nA,nan,Zap._x000D_Hit.\n"))
    assert game.manifest().cards[0].fields["Text"] == "Zap.\nHit."
    assert "error-cell" in [finding.code for finding in game.findings]


@pytest.mark.parametrize("total", ["Total cards,3,", ",,"])
def test_a_cost_below_the_total_is_no_card(write, total):
    game = api.load(write("c.csv", f"Name,Qty,Text\nA,1,Zap\nB,2,Hit\n{total}\nCost per deck,,$4 quote\n"))
    assert [card.name for card in game.manifest().cards] == ["A", "B"]
    assert [f.where[-2:] for f in game.findings if f.severity == "warning"] == [":5"]


@pytest.mark.parametrize(("header", "heading"), [("Hero", "Ann"), ("Answer", "Draw two cards.")])
def test_names_that_follow_the_text_head_the_cards(draw, header, heading):
    assert (
        draw(None, cards=f"Text,{header}\nDraw two cards.,Ann\nGain one coin.,Bo\n")
        .text()
        .startswith(heading)
    )


@pytest.mark.parametrize(
    ("cell", "printed"),
    [("0.30000000000000004", "0.3"), ("2.9999999999999996", "3"), ("1.00000001", "1.00000001")],
)
def test_a_programs_rounding_error_is_not_printed(draw, cell, printed):
    assert draw(None, cards=f"Name,Odds\nBolt,{cell}\n").text().split()[-1] == printed


@pytest.mark.parametrize(("cell", "count"), [("imp", 1), ("imp.png; elf.png", 2), ('"imp, elf"', 2)])
def test_pictures_are_shown_without_an_ending_and_in_pairs(draw, tmp_path, cell, count):
    files = {"imp.png": picture(size=(900, 900)), "elf.png": picture((0, 0, 255), (900, 900))}
    drawn = draw(None, cards=f"Name,Text,Image\nImp,elf,{cell}\n", files=files)
    assert (len(drawn.pictures()), drawn.text().split()) == (count, ["Imp", "Text", "elf"])
    start_project(tmp_path / "new", "cards.csv")
    assert len(draw_game(tmp_path / "new").pictures()) == count


@pytest.mark.parametrize(
    ("test", "is_named"),
    [
        ('card.type == "Spell"', True),
        ('card.type in ["Spell", "Unit"]', True),
        ('"Spell" == card.type', True),
        ('"Spell" in card.type', True),
        ('cards | selectattr("type", "eq", "Spell") | list', True),
        ('card.type in ["Spell", "spell"]', False),
        ('card.type | lower == "spell"', False),
    ],
)
def test_a_test_that_misses_one_spelling_names_the_cell(tmp_path, test, is_named):
    game = write_game(tmp_path, f"{{% if {test} %}}!{{% endif %}}", cards="name,type\nA,Spell\nB,spell\n")
    assert ["cards.csv:3" in f.message for f in misspelt_comparisons(api.load(game))] == [True] * is_named
