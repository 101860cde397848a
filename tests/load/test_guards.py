"""Limits, and files that a downloaded game may not read."""

import pytest

from printkit.core.findings import InputError
from printkit.core.limits import MOST_CARDS, MOST_LIST_BYTES
from printkit.load import load_game, vary

SHEET = "xl/worksheets/sheet1.xml"


def test_the_limit_of_cards_is_exact(load, refusal):
    assert load(f"name,qty\nA,{MOST_CARDS}\n").game.manifest().total() == MOST_CARDS
    finding = refusal(f"name,qty\nA,1\nB,{MOST_CARDS}\n")
    assert (finding.code, finding.where) == ("over-limit", "cards.csv:3")
    assert "100,000" in finding.message


def test_a_variant_is_held_to_the_limit_too(refusal):
    finding = refusal('extends = "cloudfin"\n[quantities]\nreef = 1000000000000', "mine.toml")
    assert (finding.code, finding.where) == ("over-limit", "mine.toml:3")
    assert [f.code for f in vary(load_game("cloudfin"), {}, {"reef": 10**12}).findings] == ["over-limit"]


@pytest.mark.parametrize(
    ("line", "times", "name", "limit"),
    [
        ("A\n", 1_000_000, "cards.csv", "100,000 cards"),
        ("a," * 1001 + "\n", 2, "cards.csv", "1,000 columns"),
        ("x", MOST_LIST_BYTES + 1, "cards.xlsx", "50 MB"),
        ("#\n", 600_000, "game.toml", "1 MB"),
    ],
    ids=["rows", "columns", "bytes", "game file"],
)
def test_too_large_a_file_is_refused_by_its_limit(refusal, line, times, name, limit):
    finding = refusal(line * times, name)
    assert finding.code == "over-limit"
    assert limit in finding.message


def test_an_endless_line_of_variants_is_refused(refusal, write):
    for number in range(60):
        write(f"{number}.toml", f'extends = "{number + 1}.toml"')
    assert refusal('extends = "0.toml"', "mine.toml").code == "over-limit"


@pytest.mark.parametrize(
    "swell",
    [
        lambda xml: xml.replace(b"<sheetData>", b"<sheetData>" + b" " * 30_000_000),
        lambda xml: xml.replace(b"<sheetData>", b"<sheetData>" + b"<a>" * 200_000),
        lambda xml: b'<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>' + xml,
    ],
    ids=["spaces", "depth", "entities"],
)
def test_a_zip_bomb_is_refused(refusal, xlsx, repack, swell):
    assert refusal(repack(xlsx([["name"], ["A"]]), SHEET, swell)).code == "over-limit"


def test_an_ods_row_repeated_without_end_is_refused(refusal, data, repack):
    rows = (
        b'<table:table-row table:number-rows-repeated="999999999"><table:table-cell>'
        b"<text:p>A</text:p></table:table-cell></table:table-row></table:table>"
    )
    ods = (data / "heist.ods").read_bytes()
    assert (
        refusal(repack(ods, "content.xml", lambda x: x.replace(b"</table:table>", rows))).code == "over-limit"
    )


@pytest.fixture
def private(write, tmp_path):
    """A file beside the downloaded game's folder, and links to it from inside."""
    path = write("private.csv", "name\nhunter2\n")
    write("game/cards.csv", "name\nA\n")
    (tmp_path / "game/link.csv").symlink_to(path)
    (tmp_path / "game/up").symlink_to(tmp_path)
    return path


@pytest.mark.parametrize(
    "name", ["../private.csv", "..\\private.csv", "{path}", "link.csv", "up/private.csv"]
)
def test_cards_come_from_inside_the_folder_only(refusal, private, name):
    assert refusal(f"cards = '{name.format(path=private)}'", "game/game.toml").code == "outside-folder"


@pytest.mark.parametrize("key", ["front", "style", "rulebook", "rules", "examples", "icons.coin"])
def test_no_other_key_leads_outside(load, private, key):
    [problem] = load(f'cards = "cards.csv"\n{key} = "link.csv"', "game/game.toml").problems
    assert (problem.code, problem.where) == ("outside-folder", "game/game.toml:2")


@pytest.mark.parametrize("game", ["game", "game/game.toml"])
@pytest.mark.usefixtures("symlinks")
def test_a_game_file_that_is_a_link_to_something_private_is_not_read(private, tmp_path, game):
    (tmp_path / "game/game.toml").symlink_to(private)
    with pytest.raises(InputError) as caught:
        load_game(game)
    assert [finding.code for finding in caught.value.findings] == ["outside-folder"]


def test_extending_a_file_that_is_no_game_opens_no_folder(refusal, private, write):
    write("settings.toml", "")
    assert refusal('extends = "../settings.toml"\ncards = "private.csv"', "game/game.toml").code == "no-cards"


@pytest.mark.usefixtures("symlinks")
def test_a_link_that_stays_inside_is_followed(load, private, tmp_path):
    (tmp_path / "game/latest.csv").symlink_to("cards.csv")
    assert load('cards = "latest.csv"', "game/game.toml").copies == {"A": 1}
