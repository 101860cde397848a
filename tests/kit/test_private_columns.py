"""What a list holds beside its cards is not printed."""

import pytest

from printkit import api
from printkit.core.findings import InputError
from printkit.kit.scaffold import start_project
from tests.render.decks import draw_game, picture

LIST = "Name,Qty,Text{}\nBolt,1,Zap{}\nRope,1,Climb{}\n"


def printed(path):
    return " ".join(piece.text for piece in draw_game(path).pieces)


@pytest.mark.parametrize(
    "more",
    [
        (",Artist,Contact", ",Ann,+44 7700 900123", ",Bo,+44 7700 900456"),
        (",Mobile", ",07700900123", ","),
        (",Text v1,Previous cost,Alt name ideas,Questions for Bo", ",900,900,900,900", ",,,,"),
        (",Artist,Discord", ",Ann,ann900", ",Bo,bo900"),
        (",Artist,Reach at", ",Ann,(415) 900-0123", ",Bo,415-900-0456"),
        (",,Budget,", ",,Art,400", ",,Printing,900"),
        (",,Budget,Sum due", ",,Art,$400", ",,Printing,$900"),
    ],
)
def test_contacts_and_budgets_stay_off_the_cards(write, more):
    text = printed(write("cards.csv", LIST.format(*more)))
    assert "Climb" in text and "900" not in text


def test_a_contact_in_the_game_prints(write):
    assert "Boris" in printed(write("cards.csv", LIST.format(",Contact", ",Boris", ",Olga")))


@pytest.mark.parametrize("heading", ["OLD VERSIONS", "Previous designs (2023)", "Archive"])
def test_old_versions_are_refused(write, heading):
    path = write("cards.csv", f"{LIST.format('', '', '')},,\n{heading},,\nWhip,1,Crack\n")
    try:
        findings = api.load(path).findings
    except InputError as error:
        findings = error.findings
    assert ("error", "section-rows") in [(f.severity, f.code) for f in findings]


def test_a_new_project_uses_its_copy_of_a_picture_named_in_full(write, tmp_path):
    (art := tmp_path / "Art" / "rope.png").parent.mkdir()
    art.write_bytes(picture(size=(900, 1200)))
    start_project(tmp_path / "g", str(write("m.csv", f"Name,Image,Back\nRope,{art},{art}\n")))
    art.unlink()
    drawn = draw_game(tmp_path / "g" / "game.toml")
    assert "png" not in drawn.pieces[0].text
    assert not [f for f in drawn.findings if "rope.png" in f.message and f.severity != "note"]


def test_a_new_project_prints_bold_words_and_icons(write, tmp_path):
    write("icons/coin.png", picture(size=(200, 200)))
    start_project(tmp_path / "g", str(write("m.csv", "Name,Text\nBolt,Deal **3** and gain {coin}.\n")))
    assert not set("*{") & set(printed(tmp_path / "g" / "game.toml"))
