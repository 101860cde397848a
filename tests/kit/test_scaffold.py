"""printkit new"""

import re
from pathlib import Path

import pytest

from printkit import api
from printkit.core.findings import InputError
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.kit.scaffold import GAMES, SAMPLES, start_project
from printkit.rules.loading import load_rules
from tests.render.decks import RED, draw_game, picture, words, write_game


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def complaints(game, **options):
    return [finding for finding in api.check(game, jobs=1, **options).findings if finding.severity != "note"]


@pytest.mark.parametrize("look", SAMPLES)
def test_a_sample_checks_clean_as_it_is_and_as_it_is_edited(look):
    start_project(Path("night-market"), look=look)
    assert api.load("night-market").name == "Night Market"
    assert not complaints("night-market")
    cards, game = Path("night-market/cards.csv"), Path("night-market/game.toml")
    headers = cards.read_text("utf-8").partition("\n")[0].split(",")
    row = {"name": "Keeper of the Seven Lanterns", "quantity": "1", "cost": "10", "text": words(40)}
    with cards.open("a") as file:
        file.write(",".join(row.get(header, "") for header in headers))
    game.write_text(re.sub(r"(?m)^# (?=\[\[|\w+ =)", "", game.read_text("utf-8")), "utf-8")
    assert api.load("night-market").expectations
    assert not complaints("night-market", only=["cards"], ink_saver=True)


@pytest.mark.parametrize("base", ["cloudfin", "fishin"])
def test_a_variants_lines_change_nothing_until_they_are_edited(base):
    start_project(Path(base), base)
    path = Path(base, "game.toml")
    text, switched = re.subn(r"(?m)^# (?=\S+ = )", "", path.read_text("utf-8"))
    path.write_text(text, "utf-8")
    variant, original = api.load(path), api.load(base)
    assert switched > len(original.manifest().settings)
    assert (variant.slug, variant.findings) == (f"my-{base}", ())
    for name, manifest in original.editions.items():
        assert variant.manifest(name).settings == manifest.settings
        assert variant.manifest(name).quantities() == manifest.quantities()


@pytest.mark.parametrize("base", ["cloudfin", "fishin"])
def test_a_variants_house_rules_change_nothing_until_they_are_edited(base):
    start_project(Path("mine"), base)
    assert api.load("mine").rule_files == api.load(base).rule_files
    path = Path("mine/house-rules.txt")
    path.write_text(re.sub(r"(?m)^# ", "", path.read_text("utf-8").partition("\n\n")[2]), "utf-8")
    assert len(api.load("mine").rule_files) == 2
    played = []
    for game in map(api.load, ("mine", base)):
        played.append(playout := Playout(Box(game.manifest()), 3, "seed"))
        playout.deal(load_rules(game))
        while not playout.rules.ending and len(playout.moves) < 300:
            playout.play_one("random")
    assert played[0].moves == played[1].moves


def test_a_row_in_a_variants_list_is_an_action_card():
    start_project(Path("mine"), "fishin")
    with Path("mine/more-cards.csv").open("a") as file:
        file.write(",Lucky Cast,2,Draw 2 cards.\n")
    game = api.load("mine")
    assert (game.manifest().quantities()["lucky-cast"], load_rules(game).program.findings) == (2, ())
    assert "EFFECTS['lucky-cast']" in load_rules(game).program.source


@pytest.mark.parametrize(
    "name", [each if each == "duel" else pytest.param(each, marks=pytest.mark.slow) for each in GAMES]
)
def test_a_starter_has_its_own_files_and_prints_without_a_warning(name, monkeypatch):
    project = start_project(Path("mine"), game=name)
    assert {"rules.txt", "rulebook.md", "card.html", "card.css"} < set(project.files)
    assert "templates/" not in Path("mine/game.toml").read_text("utf-8")
    # The search of the rules takes seconds, and tests/games/starters plays them.
    monkeypatch.setattr("printkit.kit.prepare.checked_rules", lambda *_: [])
    assert not complaints("mine", only=["cards", "rulebook"])


def test_a_starters_book_says_when_its_rules_have_changed(monkeypatch):
    start_project(Path("mine"), game="duel")
    rules = Path("mine/rules.txt")
    rules.write_text(rules.read_text("utf-8").replace("seat 2 gains 1", "seat 2 gains 3"), "utf-8")
    monkeypatch.setattr("printkit.kit.prepare.checked_rules", lambda *_: [])
    (finding,) = complaints("mine", only=["rulebook"])
    assert "'set-up' have changed" in str(finding) and "3 sunshine" in str(finding)


def test_an_unknown_starter_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'hearts'"):
        start_project(Path("mine"), game="harts")


def test_a_variant_of_a_path_moves_with_it(tmp_path):
    write_game(tmp_path / "a/base", cards="name,kind\nAda,Old Boot\n", toml='[settings]\n"my word" = "a\\"b"')
    start_project(Path("a/mine"), "a/base")
    Path("a").rename("b")
    assert api.load("b/mine").manifest().quantities() == {"Old Boot": 1}
    assert '# "Old Boot" = 1' in Path("b/mine/game.toml").read_text("utf-8")


def test_a_spreadsheet_is_copied_with_its_pictures_and_every_column_shows(write):
    sheet = write("old/deck.csv", 'Name,Many,"a ""b"" {{c}} <d> $e",Art\nAda,3,{x},img\\a.png\n')
    write("old/img/a.png", picture())
    start_project(Path("mine"), str(sheet), quantity="Many")
    assert Path("mine/deck.csv").read_bytes() == sheet.read_bytes()
    drawn = draw_game("mine")
    assert (drawn.text(), drawn.pieces[0].copies, drawn.findings) == ('Ada\na "b" {{c}} <d> $e {x}', 3, [])
    assert drawn.colour(31, 35) == RED


def test_a_project_can_be_made_around_a_spreadsheet(write):
    write("cards.csv", "name\nAda\n")
    assert "cards.csv" not in start_project(Path(), "cards.csv").files
    assert draw_game(".").text() == "Ada"


@pytest.mark.parametrize("name", ["mine", "mine/card.css", "mine/icons"])
def test_nothing_is_overwritten_and_nothing_left_half_made(write, tmp_path, name):
    own = write(name, "precious")
    with pytest.raises(InputError):
        start_project(Path("mine"))
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [own]
    assert own.read_text() == "precious"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"look": "modren"}, "Did you mean 'modern'"),
        ({"look": "modern", "source": "fishin"}, "is for a card list"),
        ({"source": "nope"}, "no built-in game"),
        ({"quantity": "Many"}, "spreadsheet"),
    ],
)
def test_a_wrong_call_makes_no_folder(options, said):
    with pytest.raises(InputError, match=said):
        start_project(Path("mine"), **options)
    assert not Path("mine").exists()


def test_the_command_says_what_to_run_next(cli):
    done = cli("new", "my game")
    assert done.returncode == 0
    assert 'printkit build "my game"' in done.stdout
    assert cli("new", "my game").returncode == 2
