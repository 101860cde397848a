"""printkit explain"""

import json

import pytest

from printkit import api
from tests.engine.own_rules import CRAZY_EIGHTS
from tests.rules.test_fuzz import FILES

RULES = """\
# A comment alone is no rule.
the table
  there is a draw pile, face down, holding the deck
  there is a discard pile
  each player has a hand

the lowest score wins
on your turn
\tdraw a card   # every turn
\tsay "We are #1"
\tif you hold an owl, or
\t  you hold a creature, discard a card and do its effect
\tthe player with the most cards scores 1 point
\tOn a tie, nobody does.
at the end of each turn
  if the draw pile is empty, end the game
"""
CARDS = (
    "name,kind,type,effect\nOwl,owl,creature,Draw a card.\nFox,fox,creature,\nOwl,owl,creature,Draw a card.\n"
)


def entries(explanation):
    return {each.where.rpartition("/")[2].rpartition("\\")[2]: each for each in explanation.lines}


def test_each_line_and_cell_has_an_entry_in_order(plain_game, cli):
    plain_game(RULES, CARDS)
    done = cli("explain", ".", "--json")
    told = json.loads(done.stdout)
    lines = {each["where"]: each for each in told["lines"]}
    assert list(lines) == [
        *(f"rules.txt:{n}" for n in (2, 3, 4, 5, *range(7, 17))),
        "cards.csv:2",
        "cards.csv:4",
    ]
    drawing = "the active player draws 1 card from the top of the draw pile into the active player's hand"
    assert lines["rules.txt:9"] == {"where": "rules.txt:9", "text": "draw a card", "meaning": drawing}
    assert lines["rules.txt:7"]["meaning"] == "the lowest score wins"
    assert lines["rules.txt:10"]["text"] == 'say "We are #1"'
    assert "\n  the active player discards" in lines["rules.txt:11"]["meaning"]
    for rest, start in ((12, 11), (14, 13)):
        assert lines[f"rules.txt:{rest}"]["meaning"] == lines[f"rules.txt:{start}"]["meaning"]
    assert lines["cards.csv:4"]["meaning"].startswith("the acting player draws 1 card")
    assert (told["words"], done.returncode) == ({"owl": ["Owl"], "creature": ["Owl", "Fox"]}, 0)


def test_the_text_has_each_meaning_under_its_line(plain_game, cli):
    plain_game(RULES, CARDS)
    page = cli("explain", ".").stdout
    assert "   9    draw a card\n          = the active player draws 1 card" in page
    assert "   2  Owl: Draw a card.\n        = the acting player draws" in page
    assert page.endswith("  creature: Owl, Fox\n")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
def test_every_line_of_every_game_has_a_meaning(file):
    typed = [line for line in file.read_text("utf-8").splitlines() if line.partition("#")[0].strip()]
    explanation = api.explain(file.parent)
    assert [each.text for each in explanation.rules] == [line.partition("#")[0].strip() for line in typed]
    assert [
        each for each in explanation.lines if not each.meaning or each.meaning.startswith("nothing")
    ] == []


def test_a_variant_has_its_own_lines_and_those_of_its_base_that_still_hold(plain_game, write):
    plain_game(RULES, CARDS)
    write("house.txt", "the highest score wins\ninstead, at the end of each turn\n  end the game\n")
    lines = entries(api.explain(write("house.toml", 'extends = "game.toml"\nrules = "house.txt"\n')))
    assert list(lines)[-6:] == [
        "rules.txt:14",
        *(f"house.txt:{n}" for n in (1, 2, 3)),
        "cards.csv:2",
        "cards.csv:4",
    ]
    assert "rules.txt:7" not in lines


def test_a_changed_line_is_not_taken_from_the_cache(plain_game):
    for count in (2, 3):
        game = plain_game(RULES.replace("draw a card", f"draw {count} cards"), CARDS)
        assert f"draws {count} cards" in entries(api.explain(game))["rules.txt:9"].meaning


def test_a_cell_that_is_not_understood_is_shown_with_its_finding(plain_game, cli):
    plain_game(RULES, CARDS + "Bat,bat,creature,Drow a card.\n")
    done = cli("explain", ".", "--json")
    *_, good, bad = json.loads(done.stdout)["lines"]
    assert (done.returncode, bool(good["meaning"]), bad["meaning"]) == (1, True, "")
    assert (bad["finding"]["code"], bad["finding"]["where"]) == ("effect-not-played", "cards.csv:5")
    assert "Bat: Drow a card.\n        ! " in cli("explain", ".").stdout


def test_an_effect_that_the_game_file_accepts_is_no_error(plain_game, write):
    plain_game(RULES, CARDS + "Bat,bat,creature,Drow a card.\n")
    accepting = write("mine.toml", 'extends = "game.toml"\naccept = ["effect-not-played"]\n')
    assert (api.explain(accepting).ok, api.explain(accepting).cells[-1].finding.severity) == (True, "note")


def test_a_mistake_in_the_rules_gives_the_usual_finding(plain_game, cli):
    plain_game(RULES.replace("draw a card", "drow a card"), CARDS)
    done = cli("explain", ".", "--json")
    assert (done.returncode, json.loads(done.stdout)["findings"][0]["where"]) == (1, "rules.txt:9")


def test_python_rules_and_no_rules_are_refused(write, cli):
    for game, said in ((CRAZY_EIGHTS, "are in Python"), (write("bare.csv", "name\nOwl\n"), "has no rules")):
        done = cli("explain", game)
        assert (done.returncode, said in done.stderr) == (2, True)
