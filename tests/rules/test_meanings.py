"""Lines that could be taken for something else, house rules, and two whole games of other families."""

from pathlib import Path

import pytest

from printkit.engine.faults import RulesMistakes
from printkit.engine.interface import engine_of
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.load import load_game
from printkit.rules.loading import load_rules

GAMES = Path(__file__).parent / "games"
TABLE = """
there is a draw pile, face down, holding the deck
there is a discard pile
each player has a hand
set up
  deal 2 cards to each hand. deal a card to the discard pile
"""
WAIT = "on your turn\n  choose one\n    - wait\n"


def test_between_turns_you_is_each_player_in_turn(plain_game, deal):
    lines = "in each round\n  for each player, score the total number in your hand\n"
    assert deal(plain_game(TABLE + lines + WAIT), 3).rules.scores() == [2, 3, 4]


def test_in_a_choice_made_at_once_you_is_the_chooser(plain_game, deal):
    lines = "on your turn\n  each player chooses one at once\n    - discard a card in your hand\n"
    table = deal(plain_game(TABLE + lines), 2).play("discard 1-hearts")
    assert table.legal() == ["discard 1-clubs", "discard 2-hearts"]


def test_the_lines_of_a_round_may_say_who_leads(plain_game, deal):
    table = deal(plain_game(f"{TABLE}in each round\n  seat 3 leads\n{WAIT}"), 3)
    assert [table.rules.seat, table.play("wait").rules.seat] == [3, 1]


@pytest.mark.parametrize(
    ("option", "move", "hand"),
    [
        ("draw a card: score 1", "draw", "1-hearts 1-spades 2-clubs"),
        ("draw a card: draw a card. score 1", "draw", "1-hearts 1-spades 2-clubs"),
        ("discard a card: score 1", "discard 1-hearts", "1-spades"),
        ("discard a card: discard it. score 1", "discard 1-hearts", "1-spades"),
        ("take the top card of the discard pile: score 1", "take top discard", "1-hearts 1-spades 2-spades"),
        ("take a card from the draw pile: score 1", "take draw", "1-hearts 1-spades 2-clubs"),
        ("take a card from the next player: score 1", "take next player", "1-hearts 1-spades 2-hearts"),
        ("draw a card to the discard pile: score 1", "draw discard", "1-hearts 1-spades"),
    ],
)
def test_an_option_does_what_it_says_once(plain_game, deal, option, move, hand):
    table = deal(plain_game(f"{TABLE}{WAIT}    - {option}\n"), 2).play(move)
    assert (table["hand 1"], table.rules.scores()) == (hand, [1, 0])


def test_nobody_can_be_said_to_have_done_something(plain_game, deal):
    lines = "remember whether each player has passed\n" + WAIT + "    - pass: now you have passed\n"
    lines += "    - reset: nobody has passed\n    - cheer, if no one has passed\n"
    table = deal(plain_game(TABLE + lines), 2)
    assert ["cheer" in table.play(move).legal() for move in ("wait", "pass", "reset")] == [True, False, True]


@pytest.fixture
def house(plain_game, write):
    def load(text):
        base = f'{TABLE}there is a list called log\n{WAIT}  rest\nto rest\n  add "base" to log\n'
        plain_game(base + "your score is 1\n")
        write("mine/house.txt", text)
        return load_game(write("mine/game.toml", 'extends = ".."\nrules = "house.txt"\n'))

    return load


@pytest.mark.parametrize(
    ("prefix", "log"), [("instead,", ["house"]), ("also,", ["base", "house"]), ("First", ["house", "base"])]
)
def test_a_house_rule_replaces_follows_or_goes_before(house, deal, prefix, log):
    table = deal(house(f'{prefix} to rest\n  add "house" to log\nyour score is 7'), 2).play("wait")
    assert (table.replay.table.tallies["log"], table.rules.scores()) == (log, [7, 7])


@pytest.mark.parametrize(
    ("heading", "said"),
    [
        ("to rest", "start this line with 'instead,'"),
        ("instead, to rets", "for example:.*  to rest"),
    ],
)
def test_a_house_rule_must_say_what_it_changes(house, heading, said):
    with pytest.raises(RulesMistakes, match=said):
        load_rules(house(f"{heading}\n  draw a card\n"))


def test_rummy_melds_lays_off_and_keeps_what_was_taken(deal):
    game = load_game(GAMES / "rummy")
    top = ["2-clubs", "3-clubs", "4-clubs", "5-clubs", "9-clubs", "9-hearts", "king-spades"]
    rest = [kind for kind in game.manifest().quantities() if kind not in (*top, "9-spades")]
    table = deal(game, 3, order=[*top, *rest[:14], "9-spades", *rest[14:]]).play("take top discard")
    assert [move for move in table.legal() if not move.startswith("discard")] == [
        "meld 2-clubs 3-clubs 4-clubs",
        "meld 2-clubs 3-clubs 4-clubs 5-clubs",
        "meld 3-clubs 4-clubs 5-clubs",
        "meld 9-clubs 9-hearts 9-spades",
    ]
    assert "discard 9-spades" not in table.legal()
    table.play("meld 2-clubs 3-clubs 4-clubs, meld 9-clubs 9-hearts 9-spades")
    assert table.legal() == ["add 5-clubs 1", "discard 5-clubs", "discard king-spades"]
    table.play("add 5-clubs 1, discard king-spades")
    assert (table.rules.ending, table.rules.scores()) == ("a player went out", [83, 0, 0])


def test_a_climbing_game_beats_a_pair_with_a_higher_pair_or_a_joker(deal):
    game = load_game(GAMES / "climbing")
    hands = [["n9", "n9"], ["n10", "joker"], ["n10", "n10"]]
    top = [hand[nth] for nth in (0, 1) for hand in hands]
    rest = [f"n{number}" for number in range(1, 9) for _ in range(4)]
    table = deal(game, 3, order=[*top, "n9", "n9", "n10", "joker", *rest]).play("lead n9 n9")
    assert table.legal() == ["pass", "play n10 joker"]
    table.play("play n10 joker, pass, pass")
    assert (table.rules.seat, table["trick"], "pass" in table.legal()) == (2, "", False)


def test_a_mark_that_has_come_off_does_not_return_when_the_card_moves_on(plain_game):
    lines = """    - show a card in your hand
        mark it as spent
        discard it
        put it in the draw pile
"""
    game = plain_game(TABLE + WAIT + lines)
    playout = Playout(Box(game.manifest()), 2, "seed")
    playout.deal(load_rules(game))
    playout.apply(("show", "1-hearts"))
    top = playout.table.piles["draw"][0]
    assert (top, getattr(top, "marks", None)) == ("1-hearts", None)


def test_a_card_that_could_not_be_named_is_no_card(plain_game, deal):
    lines = "    - tidy\n        name a creature in your hand\n        discard it\n"
    assert deal(plain_game(TABLE + WAIT + lines), 2).play("tidy")["hand 1"] == "1-hearts 1-spades"


ROUNDS = """there is a draw pile, face down, holding the deck
each player has a hand
the game lasts 2 rounds
set up
  deal {} cards to each player
on your turn
  choose one
    - rest
    - claim: you start the next round
    - finish: end the round
at the end of the game
  each player with the highest number in their hand scores 1 point
"""


def test_whoever_starts_the_next_round_waits_for_it(plain_game, deal):
    game = deal(plain_game(ROUNDS.format(1)), 4).play("rest, rest, claim")
    assert game.rules.seat == 4
    assert game.play("finish").rules.seat == 3


@pytest.mark.parametrize(("cards", "is_asked"), [(1, False), (2, True)])
def test_the_highest_of_several_cards_is_asked_about(plain_game, deal, cards, is_asked):
    rules = deal(plain_game(ROUNDS.format(cards)), 2).play("finish, finish").rules
    engine = engine_of(rules)
    asked = [each.message for each in engine.met_in_play(engine.reached(rules.box))]
    assert ["write 'total number'" in each for each in asked] == [True] * is_asked


def test_a_revealed_card_is_needed_like_a_drawn_one(plain_game, deal):
    rules = """there is a draw pile, face down, holding the deck
there is a discard pile
each player has a hand
set up
  move the draw pile to the discard pile
when a card is needed from the empty draw pile
  shuffle the discard pile into the draw pile
on your turn
  choose one
    - wait
    - peek: reveal the top card of the deck and put it in your hand
"""
    assert len(deal(plain_game(rules), 2).play("peek")["hand 1"].split()) == 1


def test_this_lane_is_kept_when_the_card_removes_itself(plain_game, deal):
    rules = """there is a draw pile, face down, holding the deck
there is a discard pile
each player has a hand
each player has 2 lanes
set up
  deal 2 cards to each player
on your turn
  choose one
    - wait
    - play a card to one of your lanes: do its effect
"""
    cards = (
        "name,quantity,strength,effect\nPlague,2,5,Each player discards their strongest card in this lane.\n"
    )
    game = deal(plain_game(rules, cards + "Knight,2,1,\n"), 2).play("wait, play knight 1, play plague 1")
    for _ in range(2):
        game.play(game.legal()[0])
    assert sorted(game["discard"].split()) == ["knight", "plague"]


def test_a_card_that_rolls_may_not_hide_the_turns_roll(plain_game):
    rules = """there is a draw pile, face down, holding the deck
on your turn
  roll 2 dice
  choose one
    - wait
    - run: reveal the top card of the deck and do its effect
  if you rolled doubles, score 1 point
"""
    game = plain_game(rules, "name,effect\nDash,Roll a die. Score that many points.\n")
    found = engine_of(load_rules(game)).findings
    assert [(each.code, each.where[-11:]) for each in found] == [("ambiguous", "rules.txt:7")]
