"""Every recipe of the manual, with every example beside it, is played as its tree says, and reads back."""

import re
from pathlib import Path

import pytest

from printkit.engine.faults import Fault
from printkit.engine.table import Box
from printkit.rules.card_words import card_words
from printkit.rules.compiler import compile_rules, read_rules
from printkit.rules.loading import rules_class
from printkit.rules.syntax.lines import Source
from tests.rules.generated import game_in
from tests.rules.oracle import assert_plays_as_read
from tests.rules.test_explicit import assert_explicit
from tests.rules.test_secrets import assert_keeps_secrets

PAGE = (Path(__file__).parents[2] / "docs" / "recipes.md").read_text("utf-8")
RECIPES = dict(part.split("\n", 1) for part in PAGE.split("\n## ")[1:])
SUITS = {"hearts": "red", "diamonds": "red", "clubs": "black", "spades": "black"}
TYPES = ("Tree", "Pond", "Creature", "Tree", "Attack", "Shield", "Pond", "Creature", "King")
CARDS = "kind,type,suit,colour,number,cost,power,health,quantity,pile\n" + "".join(
    [
        f"{number}-{suit},{sort},{suit},{colour},{number},{1 + number % 3},2,3,{1 + number % 2},\n"
        for suit, colour in SUITS.items()
        for number, sort in enumerate(TYPES, 1)
    ]
    + ["Joker,,,,,,,,2,\n", "Wolf,,,,,,,,1,roles\n", "Seer,,,,,,,,1,roles\n", "Villager,,,,,,,,2,roles\n"]
)


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    return game_in(tmp_path_factory.mktemp("recipes"), CARDS)


def examples(section, heading):
    tables = re.findall(rf"\| {heading} \| \|\n\|[-|]+\n((?:\|.*\n)+)", section + "\n")
    return [
        each
        for rows in tables
        for row in rows.splitlines()
        for each in re.findall("`(.+?)`", row.split("|")[1])
    ]


def played(text, cards, seeds):
    """Return the last position of each game, and every move that was made."""
    words, sources, box = card_words(cards), [Source("rules.txt", text)], Box(cards.manifest())
    tree, program = read_rules(sources, words)[0], compile_rules(sources, words)
    assert_explicit(tree, words)
    rules, players = rules_class(program), int(re.search(r"(\d) player", text)[1])
    assert_keeps_secrets(rules, box, players, "recipe", 10)
    games = [assert_plays_as_read(rules, tree, words, box, players, seed, 300) for seed in seeds]
    return [last for _, last in games], {move for made, _ in games for move in made}, program.findings


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_is_played_to_its_end(cards, name):
    ends, _, findings = played(RECIPES[name].split("```")[1].removeprefix("txt"), cards, range(2))
    assert findings == (), findings
    assert all(not isinstance(end, Fault) and end["ending"] for end in ends), ends


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, section in RECIPES.items() if "\n|---" in section])
def test_the_examples_beside_a_recipe(cards, name):
    section = RECIPES[name]
    text, lines = section.split("```")[1].removeprefix("txt"), examples(section, "In a rule")
    options = [f"- try-{at}\n      {line}" for at, line in enumerate(lines)] + examples(section, "Option")
    needed = ["there is a discard pile"] * ("discard pile" not in text)
    start = (
        "at the start of each turn"
        if "on your turn" in text
        else "first, in each round\n  choose one\n    - pass\nfirst, in each round"
    )
    trying = "\n    ".join([f"{start}\n  choose one", "- skip", *options])
    if name == "Dice":
        trying = trying.replace("\n  choose one", "\n  roll 5 dice\n  choose one", 1)
    text = "\n".join([text, *needed, *examples(section, "At the margin"), trying])
    ends, made, _ = played(text, cards, range(12))
    assert [end for end in ends if isinstance(end, Fault)] == []
    assert {(f"try-{at}",) for at in range(len(lines))} <= made
