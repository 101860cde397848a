"""Dice, counters on cards, triggers and bonuses: in moves, records and stories."""

import json
from pathlib import Path

import pytest

from printkit.engine.faults import Fault, explained
from printkit.engine.record import BadRecord
from printkit.engine.replay import Replay
from printkit.engine.table import Box
from printkit.load import load_game
from printkit.rules.loading import load_rules

DUEL = Path(__file__).parent / "games" / "duel"
HANDS = ["guard", "guard", "spark", "spark", "captain", "scout", "rally", "totem", "scout", "scout", "scout"]


def duel(moves, rolls):
    game = load_game(DUEL)
    deck = list((box := Box(game.manifest())).deck)
    for kind in HANDS:
        deck.remove(kind)
    replay = Replay(box, 2, [HANDS + deck], rolls)
    replay.deal(load_rules(game))
    for move in moves.split(", "):
        replay.play(move)
    return replay


def test_a_damaged_card_can_be_told_from_its_twin():
    start = "play guard, play guard, attack, attack, play spark, choose 1 guard, play spark"
    assert sorted(duel(start, [1, 2]).legal_moves()) == ["choose 1 guard", "choose 1 guard#2"]
    assert duel(f"{start}, choose 1 guard", [1, 2]).table.piles["tableau 1"] == ["guard"]
    assert duel(f"{start}, choose 1 guard#2", [1, 2]).table.piles["tableau 1"] == ["guard", "guard"]


def test_bonuses_add_up_and_the_one_for_a_turn_ends():
    first = "attack, play captain, play scout, attack, attack"
    assert duel(first, []).table.notes["life 1"] == 20 - 4
    assert duel(f"{first}, play rally, attack, attack, attack", []).table.notes["life 1"] == 20 - 4 - 8 - 4


@pytest.mark.parametrize(("rolls", "said"), [([], "Roll 1 is missing"), ([4], "the die has 3 sides")])
def test_a_record_must_hold_its_rolls(rolls, said):
    with pytest.raises(BadRecord, match=said):
        duel("play spark", rolls)


def test_a_demo_tells_the_dice_and_its_record_replays(cli, tmp_path):
    told = cli("demo", str(DUEL), "--seed", "2", "--save", str(file := tmp_path / "game.json")).stdout
    first = json.loads(file.read_text())["rolls"][0]
    assert f"rolls {first}." in told and f"takes {first} damage" in told
    again = cli("replay", str(file))
    assert again.returncode == 0 and told.splitlines()[-1] in again.stdout


def test_triggers_that_feed_each_other_are_stopped_at_their_line(plain_game, deal):
    rules = """there is a deck, holding the deck
each player has a counter called coins
on your turn
  choose one
    - go
      whenever you gain coins, gain 1 coin
      gain 1 coin
"""
    with pytest.raises(Fault) as caught, explained():
        deal(plain_game(rules), 2).play("go")
    assert caught.value.code == "endless-loop" and caught.value.where.endswith("rules.txt:6")


def test_a_trigger_is_done_whole_before_the_next(write):
    write(
        "cards.csv",
        "name,effect\n"
        'Mint,"At the end of your turn, gain 1 coin. Then double your coins."\n'
        'Well,"At the end of your turn, gain 3 coins."\n',
    )
    write(
        "rules.txt",
        "there is a stock, holding the deck\neach player has a tableau\n"
        "each player has a counter called coins\non your turn\n"
        "  for each card in the stock, put it in your tableau and do its effect\n"
        "  choose one\n    - wait\n",
    )
    game = load_game(write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n'))
    replay = Replay(Box(game.manifest()), 2, [])
    replay.deal(load_rules(game))
    replay.play("wait")
    assert replay.table.notes["coins 1"] == 1 * 2 + 3
