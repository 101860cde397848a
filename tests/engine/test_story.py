"""printkit demo, and the stories that it and `replay` tell."""

import json
import re
import shutil
from pathlib import Path

import pytest

from printkit import api
from printkit.checks.records import RecordPlayer
from tests.engine.own_rules import plant
from tests.games.starters.test_starters import STARTERS

STORIES = Path(__file__).parent / "stories"
RECORDS = Path(__file__).parents[1] / "games" / "records"
TABLE = "there is a draw pile, face down, holding the deck\nthere is a discard pile\neach player has a hand\n"
TELLER = RecordPlayer(tell=True)


@pytest.fixture
def game(write):
    def write_game(rules):
        write("cards.csv", "name,quantity\nWolf,6\nFox,6\n")
        write("rules.txt", TABLE + rules)
        return write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n')

    return write_game


def committed(name):
    return (STORIES / f"{name}.txt").read_text("utf-8").splitlines()


def test_a_record_is_told_as_committed():
    assert TELLER.replay(RECORDS / "fishin-two-rounds.json").story == committed("fishin-two-rounds")


@pytest.mark.parametrize("folder", [STORIES / "brawl", STARTERS / "goofspiel"], ids=lambda each: each.name)
def test_a_demo_is_told_as_committed(folder):
    assert list(api.demo(folder, seed=3).story) == committed(folder.name)


@pytest.mark.parametrize("name", ["cloudfin", "fishin", *sorted(each.name for each in STARTERS.iterdir())])
def test_every_game_ends_is_told_without_bookkeeping_and_replays_alike(name, tmp_path):
    source = shutil.copytree(STARTERS / name, tmp_path / name) if (STARTERS / name).is_dir() else name
    played = api.demo(source, players=api.load(source).players[-1], seed=1, save=tmp_path / "out" / "a.json")
    assert (played.findings, played.story[-1].startswith("The game is over")) == ((), True)
    assert TELLER.replay(tmp_path / "out" / "a.json").story == list(played.story)
    assert (
        re.findall(
            r"chooses ‘(?!alone|partner)|\b(?:hand|pond|place) \d|\b(?:ends|allows)\b",
            "\n".join(played.story),
        )
        == []
    )


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("hearts", r"Turn 4\. Seat \d plays the \w+ of \w+(\. Seat \d| and) takes the trick\.\n"),
        ("hearts", r"Seat 1 receives the .* from seat 4\."),
        ("deck-building", r"buys Rocket for 5 fuel"),
        ("deck-building", r"shuffles their discard pile into their deck"),
        ("deck-building", r"buys Moon .* Seat \d’s score is now 6\.\n"),
        ("drafting", r"End of round 1\. .* Scores: seat 1 has \d+, seat 2 has \d+\.\nRound 2\."),
    ],
)
def test_a_starter_is_told_in_its_own_terms(name, told):
    assert re.search(told, "\n".join(api.demo(STARTERS / name, seed=1).story))


@pytest.mark.parametrize(
    ("sentence", "told"),
    [
        ("swap a card with a card in the market", "Wolf in seat 1’s hand is swapped with Fox in the market."),
        ("look at the top 2 cards of the deck, then put them back in any order", "looks at Fox ×2"),
        ("look at another player's hand and take a card from it", "looks at Wolf ×3 in seat 2’s hand."),
        (
            "look at the next player's hand and swap a card in your hand with a card in it",
            "at Wolf ×3 in seat 2’s hand.",
        ),
        ("put a card on the bottom of the deck", "puts Wolf at the bottom of the draw pile."),
        ("show a card to the next player", "Seat 1 waits and shows Wolf to seat 2."),
        ("each player passes a card to the left", "passes Wolf to seat 2. Seat 2 passes Wolf to seat 1."),
    ],
)
def test_a_deed_is_told_once_and_truly(game, sentence, told):
    set_up = "there is a market\nset up\n  deal 3 cards to each player\n  deal a card to the market\n"
    rules = f"{set_up}on your turn\n  choose one\n    - wait\n  {sentence}\n  end the game\n"
    assert told in api.demo(game(rules), seed=1).story[-3]


def test_the_command_gives_its_seed_and_saves_a_record_that_replays(cli):
    first = cli("demo", "cloudfin", "--players", "4", "--edition", "expanded", "--save", "game.json")
    seed = re.search(r"--seed (\d+)", first.stderr)[1]
    again = cli("demo", "cloudfin", "--players", "4", "--edition", "expanded", "--seed", seed, "--json")
    assert first.stdout.startswith("Cloudfin Club, expanded edition, 4 players.\n")
    assert first.stdout == cli("replay", "game.json").stdout
    assert first.stdout.splitlines() == json.loads(again.stdout)["story"]


def test_saving_replaces_a_demos_record_and_keeps_any_other_file(write, tmp_path):
    file = write("game.json", "my notes")
    for seed in (1, 2):
        api.demo("fishin", seed=seed, save=file)
    assert [each.read_text() for each in (tmp_path / "earlier-versions").iterdir()] == ["my notes"]
    with pytest.raises(api.InputError, match="folder"):
        api.demo("fishin", save=tmp_path)


def test_a_variant_of_a_built_in_game_is_told_with_its_new_card(write, variant):
    write("more.csv", 'id,name,quantity,effect\nlucky,Lucky Cast,12,"Draw 2 cards, then discard a card."\n')
    story = "\n".join(api.demo(variant("cloudfin", 'more_cards = "more.csv"\n'), seed=1).story)
    assert re.search(r"plays Lucky Cast,? (and )?draws", story)
    assert "played pile" not in story


def test_a_game_that_breaks_is_told_up_to_the_fault(game, cli):
    game("set up\n  deal 1 card to each player\non your turn\n  choose one\n    - discard a card\n")
    done = cli("demo", ".", "--save", "broken.json")
    assert (
        done.returncode,
        "Turn 2. Seat 2 discards Wolf.\nTurn 3. It is seat 1’s turn." in done.stdout,
    ) == (1, True)
    assert "rules.txt:7" in done.stderr
    assert cli("replay", "broken.json").stdout == done.stdout


def test_a_game_that_never_ends_is_cut_short(game, monkeypatch):
    monkeypatch.setattr("printkit.engine.playout.PATIENCE", 400)
    played = api.demo(game("on your turn\n  choose one\n    - wait\n"), seed=1)
    assert [each.code for each in played.findings] == ["unfinished-games"]
    assert any("only repeat earlier positions" in line for line in played.story)
    assert played.story[-1].startswith("This game can never end.")


def test_a_long_game_keeps_its_beginning_and_its_end(game):
    rules = (
        "on your turn\n  choose one\n    - wait\n  score 1 point\n  if the turn number is 500, end the game\n"
    )
    story = api.demo(game(rules), seed=1).story
    assert "(The middle of this long game is left out.)" in story
    assert story[-3] == "Turn 500. Seat 2 waits and scores 1 point (now 250)."


def test_python_rules_are_told_too(write, tmp_path):
    plant(write)
    assert "chooses ‘take’" in "\n".join(api.demo(api.load(tmp_path / "tiny", trust=True), seed=1).story)


@pytest.mark.parametrize(
    ("rules", "flags", "status", "said"),
    [("on your turn\n  drow a card\n", [], 1, "rules.txt:5"), ("", ["--players", "9"], 2, "not 9")],
)
def test_what_cannot_be_played_is_refused(game, cli, rules, flags, status, said):
    done = cli("demo", game(rules), *flags)
    assert (done.returncode, done.stdout, said in done.stderr) == (status, "", True)


def test_an_option_that_goes_on_to_ask_for_its_card_is_told_once(write):
    write("cards.csv", "name,quantity\nFrog,9\nToad,9\n")
    write(
        "rules.txt",
        "there is a draw pile, face down, holding the deck\nthere is a discard pile\neach player has a hand\n"
        "set up\n  shuffle the deck\n  deal 3 cards to each player\non your turn\n  choose one\n"
        "    - discard a card and score 2 points\n    - draw a card\n"
        "  if the draw pile is empty, end the game\n",
    )
    game = write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n')
    turns = [line for line in api.demo(game, seed=1).story if "discards" in line]
    assert turns and all(line.count("discards") == 1 for line in turns)
