"""The rules play the cards that are printed."""

import pytest

from printkit.engine.faults import RulesMistakes
from printkit.engine.interface import engine_of
from printkit.rules.loading import load_rules

RULES = """there is a deck, face down, holding the deck
each player has a hand
on your turn
  deal out the deck
  {}
  choose one
    - wait
"""


@pytest.mark.parametrize(
    ("cards", "line", "points"),
    [
        ("name,type\nGoblin,Goblin\nGoblin King,Goblin\nElf,Elf", "score 1 for each goblin", 2),
        (
            'name,type\nGolem,"Creature, Artifact"\nBear,Creature\nRing,Artifact',
            "score 1 for each creature",
            2,
        ),
        ("name,type\nGolem,Artifact Creature\nBear,Creature\nRing,Artifact", "score 1 for each artifact", 2),
        (
            "name,type\nGolem,Creature / Relic\nBear,Creature",
            "score 1 for each card whose type is creature",
            2,
        ),
        (
            "name,type\nGolem,Creature; Relic\nBear,Creature",
            "score the number of different types in your hand",
            2,
        ),
        ("name,grade\nAce,A+\nAlso,A-\nMore,A-", "score 1 for each A- in your hand", 2),
        ("name,grade\nAce,A+\nAlso,A-", "score the number of different grades in your hand", 2),
        ("name,rank\nOne,A\nTwo,K", "score 1 for each A. If you hold a K, score 5", 6),
        ("name,quantity\nWolf,2\nElf,1", "score 2 for each of your wolves", 4),
    ],
)
def test_a_word_takes_in_every_card_that_it_fits(plain_game, deal, cards, line, points):
    assert deal(plain_game(RULES.format(line), cards), 1).rules.scores() == [points]


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        ("score the total value in your hand", ["mixed-cells"]),
        ("score 1 for each gold", ["mixed-cells"]),
        ("score 1 for each coin", []),
    ],
)
def test_rows_of_one_kind_may_differ_only_in_what_the_rules_do_not_read(plain_game, line, codes):
    cards = "id,kind,metal,value\na,coin,gold,5\nb,coin,tin,1\n"
    findings = engine_of(load_rules(plain_game(RULES.format(line), cards))).findings
    assert [(each.code, each.severity) for each in findings] == [(code, "error") for code in codes]
    assert all(each.where.endswith("cards.csv:3") and "cards.csv:2" in each.message for each in findings)


def test_a_name_that_is_the_type_of_other_cards_is_asked_about(plain_game):
    with pytest.raises(RulesMistakes) as caught:
        load_rules(plain_game(RULES.format("score 1 for each goblin"), "name,type\nGoblin,Spy\nKing,Goblin"))
    assert caught.value.code == "ambiguous"


@pytest.mark.parametrize(
    ("line", "effect", "said"),
    [
        ("do nothing", "Draw a card.", "no line of the rules does it"),
        ("for each elf, do its effect", "Draw a card.", "no line of the rules does it"),
        ("for each card, do its effect", "Draw a card #2", "cannot be played"),
    ],
)
@pytest.mark.slow
def test_a_printed_effect_that_is_not_played_stops_the_build(plain_game, write, cli, line, effect, said):
    game = plain_game(RULES.format(line) + "  score 1\n  end the game\n", f"name,effect\nElf,\nOwl,{effect}")
    done = cli("build", ".", "--only", "cards", "--jobs", "1")
    assert (done.returncode, said in " ".join(done.stderr.split()), "cards.csv:3" in done.stderr) == (
        1,
        True,
        True,
    )
    write("game.toml", 'accept = ["effect-not-played"]\n' + game.file.read_text())
    assert said not in " ".join(cli("check", ".", "--only", "cards", "--jobs", "1").stderr.split())
