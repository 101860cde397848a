"""Teams, secrets, hints, answers and melds have the outcomes that a rulebook's reader would work out."""

from dataclasses import replace
from random import Random

import pytest

from printkit import api
from printkit.engine.faults import Fault, RulesMistakes, explained
from printkit.engine.observation import Observation
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.render.also_needed import also_needed
from printkit.rules.loading import load_rules

TABLE = """there is a draw pile, face down, holding the deck
there is a discard pile
"""
HANDS = f"{TABLE}each player has a hand\n"
DEAL = "set up\n  shuffle the deck\n  deal 3 cards to each player\n"


def watched(game, players, moves):
    playout = Playout(Box(game.manifest()), players, "seed", with_history=True)
    playout.table.shuffler = list
    playout.deal(load_rules(game))
    for move in moves:
        playout.history.apply(playout.rules, move)
    return playout


def imagined(playout, seat):
    seen = Observation(playout.rules, seat, playout.history)
    return [seen.imagine(Random(seed)) for seed in range(30)]


def test_partners_share_a_score_and_a_win_and_one_who_sits_out_has_no_turn(plain_game, deal):
    rules = """partners sit opposite each other
on your turn
  choose one
    - solo: your partner sits out
    - gain: score 2 points
    - stop: end the game
"""
    game = deal(plain_game(TABLE + rules), 4).play("solo, gain")
    assert game.rules.seat == 4
    game.play("gain, gain, stop")
    assert (list(game.rules.scores()), list(game.rules.winners())) == ([2, 4, 2, 4], [2, 4])


@pytest.mark.parametrize(("move", "winners"), [("win", [1, 2, 3]), ("lose", []), ("stop", [])])
def test_players_who_play_together_win_only_as_the_rules_say(plain_game, deal, move, winners):
    rules = "the players play together\non your turn\n  choose one\n    - win: everyone wins\n"
    rules += "    - lose: everyone loses\n    - stop: end the game\n"
    game = deal(plain_game(TABLE + rules), 3).play(move)
    assert (bool(game.rules.ending), list(game.rules.winners())) == (True, winners)


def test_a_player_knows_of_their_unseen_hand_only_what_they_were_told(plain_game):
    rules = f"""{TABLE}each player has a hand, seen by everyone else
{DEAL}on your turn
  choose one
    - tell another player a suit in their hand
"""
    playout = watched(plain_game(rules), 2, [("tell", 2, "spades")])
    assert playout.table.piles["hand 2"] == ["2-hearts", "2-spades", "2-clubs"]
    hands = [list(each.table.piles["hand 2"]) for each in imagined(playout, 2)]
    assert {tuple("spades" in kind for kind in hand) for hand in hands} == {(False, True, False)}
    assert len({hand[1] for hand in hands}) > 3


def test_a_secret_counter_gives_the_others_nothing_away(plain_game):
    rules = f"""{TABLE}each player has a counter called chips, kept secret
on your turn
  secretly choose a number from 1 to 9, then gain that many chips
your score is your chips
"""
    guesses = []
    for number in (2, 8):
        playout = watched(plain_game(rules), 2, [("choose", number)])
        assert {each.scores()[0] for each in imagined(playout, 1)} == {number}
        guesses.append([each.scores()[0] for each in imagined(playout, 2)])
    assert guesses[0] == guesses[1]


@pytest.mark.parametrize(
    ("answers", "score"),
    [
        ("allow, allow", 5),
        ("allow, cancel, allow, allow", 0),
        ("cancel, cancel, allow, allow", 5),
    ],
)
def test_a_cancel_can_be_cancelled(plain_game, deal, answers, score):
    rules = """on your turn
  choose one
    - boast
        any other player may discard a joker to cancel it, which can be cancelled in the same way
        score 5 points
"""
    game = plain_game(HANDS + DEAL + rules, "kind,quantity\njoker,9\n")
    played = deal(game, 3).play(f"boast, {answers}")
    assert (played.rules.scores()[0], played.rules.seat, played.legal()) == (score, 2, ["boast"])


MELDS = """a meld is a set of 3 or more cards by number or a run of 3 or more cards by number of the same suit
on your turn
  choose one
    - count
  score the total number of the cards left over after your best melds
"""


def test_the_best_melds_share_no_card_and_leave_the_least(plain_game, deal):
    hand = ["7-hearts", "7-spades", "7-clubs", "5-hearts", "6-hearts", "2-clubs"]
    game = plain_game(f"{HANDS}set up\n  shuffle the deck\n  deal 6 cards to seat 1\n{MELDS}")
    order = hand + [kind for kind in Box(game.manifest()).deck if kind not in hand]
    assert deal(game, 2, order=order).play("count").rules.scores()[0] == 5 + 6 + 2


def test_too_long_a_search_for_melds_names_its_line(plain_game, deal):
    cards = "kind,suit,number\n" + "".join(f"{n}-{s},{s},{n}\n" for n in range(1, 14) for s in "wxyz")
    game = deal(plain_game(f"{HANDS}set up\n  deal 52 cards to seat 1\n{MELDS}", cards), 2)
    with pytest.raises(Fault, match="too many ways to meld") as caught, explained():
        game.play("count")
    assert caught.value.where.endswith("rules.txt:10")


@pytest.mark.parametrize(
    ("start", "teams", "is_rate"),
    [
        ("partners sit opposite each other", [[1, 3], [2, 4]], False),
        ("the players play together", [[1, 2, 3, 4]], True),
    ],
)
def test_simulate_judges_by_team(plain_game, start, teams, is_rate):
    end = "everyone wins" if is_rate else "your team wins"
    rules = (
        f"{start}\non your turn\n  choose one\n    - wait\n  roll a die\n "
        f" if you roll a 1, {end}\n  otherwise end the game\n"
    )
    found = api.simulate(
        plain_game(TABLE + rules, "kind\nrock\n"), players=4, games=600, bot="random", jobs=1
    ).to_json()
    assert found["teams"] == teams
    assert found["win_rate"] == (pytest.approx(1 / 6, abs=0.04) if is_rate else None)
    assert is_rate or found["win_share"] == pytest.approx([7 / 12, 5 / 12] * 2, abs=0.04)


def test_the_dice_and_counters_that_the_rules_use_are_listed(plain_game):
    rules = """each player has a counter called life, starting at hand_limit
on your turn
  roll 2 dice
  roll a d8 and gain that much life
"""
    game = plain_game(TABLE + rules)
    assert also_needed(game, game.manifest()) == (
        "You also need: 2 dice with 6 sides; 1 die with 8 sides; counters for life (5 each to start)."
    )


def test_the_set_is_still_the_one_that_was_picked_after_other_cards_have_moved(plain_game, deal):
    rules = """there is a stage
on your turn
  choose one
    - climb with a set of 3 cards by number
        clear the stage
        put the set on the stage
"""
    game = deal(plain_game(HANDS + DEAL + rules), 2)
    game.play("climb 1-hearts 1-spades 1-clubs, climb 2-hearts 2-spades 2-clubs")
    assert (game["stage"], game["hand 2"]) == ("2-hearts 2-spades 2-clubs", "")


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        ("  if no other player is out, score 5\n  you are out", [5, 0, 0]),
        ("  if nobody is out, score 5\n  you are out", [5, 0, 0]),
        ("  you are out\n  each player who is out scores 1", [2, 1, 0]),
        ("  you are out\nwhenever a player goes out, they score 3", [3, 3, 0]),
        ("  you are out\nat the end of each round\n  each player who is out scores 1", [1, 1, 0]),
        (
            "  you are out\nat the end of each round\n  if only one player is left, that player scores 4",
            [0, 0, 4],
        ),
    ],
)
def test_questions_about_who_is_out_reach_those_players(plain_game, deal, lines, scores):
    rules = "the game lasts 1 round\nat the end of each turn\n  if only one player is left, end the round\n"
    game = deal(plain_game(f"{TABLE}{rules}on your turn\n  choose one\n    - go\n{lines}"), 3).play("go, go")
    assert list(game.rules.scores()) == scores


def test_nothing_is_asked_about_a_player_who_could_not_be_chosen(plain_game, deal):
    rules = """remember whether each player is safe
on your turn
  choose one
    - hide: you are safe until your next turn
    - spy: choose another unsafe player. If they hold no joker, score 1
"""
    game = deal(plain_game(HANDS + DEAL + rules), 2).play("hide, spy, spy, choose 2, spy, choose 1")
    assert list(game.rules.scores()) == [1, 1]


def test_each_players_own_lane_is_counted(plain_game, deal):
    rules = """each player has 2 lanes
on your turn
  choose one
    - play a card to one of your lanes
  if the turn number is 4, end the game
at the end of the game
  for each lane, the player with the highest total number in that lane scores 1. On a tie, nobody does
"""
    game = deal(plain_game(HANDS + DEAL + rules), 2)
    game.play("play 1-hearts 1, play 2-hearts 2, play 1-clubs 2, play 2-clubs 2")
    assert list(game.rules.scores()) == [1, 1]


def test_a_fallback_is_for_when_no_option_is_open(plain_game, deal):
    rules = "on your turn\n  choose one\n    - discard a heart: draw 99 cards\n  if you cannot, score 1\n"
    rules += "  choose one\n    - wait\n"
    game = deal(plain_game(f"{HANDS}set up\n  deal a card to each player\n{rules}"), 2)
    assert list(game.play("discard 1-hearts, wait").rules.scores()) == [0, 1]


def test_mistakes_in_cells_are_reported_with_those_of_the_rules(plain_game):
    game = plain_game(
        f"{HANDS}on your turn\n  drow a card\n  play a card and do its effect", "kind,effect\nimp,Frob it.\n"
    )
    with pytest.raises(RulesMistakes) as caught:
        load_rules(game)
    assert "cards.csv:2" in [each.where[-11:] for each in caught.value.findings]


def test_a_bid_is_closed_when_no_number_fits_and_is_paid_in_coins(plain_game, deal):
    rules = """each player has a counter called coins, starting at 3
each player has a counter called bid
the high bid is the highest bid of any player
on your turn
  choose one
    - bid a number above the high bid and at most your coins
    - pass: pay half your bid, rounded up
"""
    game = deal(plain_game(TABLE + rules), 2).play("bid 3")
    assert game.legal() == ["pass"]
    assert (game.play("pass, pass").notes["coins 1"], game.notes["bid 1"]) == (1, 3)


def test_an_option_picks_from_each_pile_that_it_names(plain_game, deal):
    rules = (
        "there is a market\nthere is a shop\nset up\n  deal a card to the market\n  deal a card to the shop\n"
    )
    rules += "on your turn\n  choose one\n    - discard a card in the market or the shop\n"
    assert deal(plain_game(TABLE + rules), 2).legal() == ["discard 1-hearts", "discard 1-spades"]


def test_their_is_the_other_player_in_a_line_that_gives_an_order(plain_game, deal):
    rules = (
        "in each round\n  the first player\n    choose another "
        "player\n    discard their hand\n  end the game\n"
    )
    game = deal(plain_game(HANDS + DEAL + rules), 2).play("choose 2")
    assert (bool(game["hand 1"]), game["hand 2"]) == (True, "")


@pytest.mark.parametrize("option", ["discard a card", "play a card in an empty space in your park"])
def test_putting_counters_under_an_option_does_not_stand_for_its_move(plain_game, deal, option):
    rules = "each player has a park of 2 by 2\n" + DEAL
    rules += f"on your turn\n  choose one\n    - {option}\n        put 2 charge counters on it\n"
    game = deal(plain_game(HANDS + rules), 2)
    assert game.play(game.legal()[0])["hand 1"].count(" ") == 1


def test_your_lane_is_the_one_that_faces_the_lane_in_hand(plain_game, deal):
    rules = """each player has 3 lanes
on your turn
  choose one
    - play a card to one of your lanes
  for each lane, if your lane holds more cards than the next player's lane, score 1 point
"""
    game = deal(plain_game(HANDS + DEAL + rules), 2).play("play 1-hearts 1, play 2-hearts 1")
    assert list(game.rules.scores()) == [1, 0]


@pytest.mark.parametrize("loop", ["for each player", "each player"])
def test_you_is_each_player_in_lines_that_speak_of_nobody_else(plain_game, deal, loop):
    rules = (
        f"on your turn\n  choose one\n    - discard a card\n  {loop}\n "
        "   score the number of cards in your hand\n"
    )
    assert list(deal(plain_game(HANDS + DEAL + rules), 2).play("discard 1-hearts").rules.scores()) == [2, 3]


def test_a_rule_is_given_a_kind_of_card_held_or_not(plain_game, deal):
    rules = "to claim a kind of card\n  if you hold that kind, score 1\n  otherwise lose 1\n"
    rules += "on your turn\n  choose one\n    - boast: claim a 1-hearts\n"
    assert list(deal(plain_game(HANDS + DEAL + rules), 2).play("boast, boast").rules.scores()) == [1, -1]


def test_a_card_is_laid_off_only_where_it_fits(plain_game, deal):
    rules = """there are 2 rows
a meld is a set of 3 or more cards by number or a run of 3 or more cards by number of the same suit
set up
  deal 24 cards to seat 1
on your turn
  choose one
    - lay a meld to an empty row, then choose again
    - add a card to a row, if you hold a card and that row and that card make a meld
        score 1 point
"""
    game = deal(plain_game(HANDS + rules), 2).play("lay 2-clubs 3-clubs 4-clubs 1")
    assert [move for move in game.legal() if move.startswith("add")] == ["add 1-clubs 1", "add 5-clubs 1"]


def test_a_card_for_another_player_must_be_held(plain_game, deal):
    rules = (
        "each player has a castle\non your turn\n  choose one\n    - "
        "wait\n    - play a joker to another player's castle\n"
    )
    assert deal(plain_game(HANDS + DEAL + rules), 2).legal() == ["wait"]


def test_a_card_is_not_swapped_with_itself(plain_game, deal):
    rules = "there is a market\nset up\n  deal 2 cards to the market\non your turn\n"
    rules += "  swap a card in the market with another card in the market\n  choose one\n    - wait\n"
    assert deal(plain_game(TABLE + rules), 2).play("give 1-hearts").legal() == ["take 1-spades"]


def test_a_card_that_changes_lane_stays_on_its_side(plain_game, deal):
    rules = "each player has 2 lanes\nset up\n  deal a card to slot 1 of seat 2's lanes\non your turn\n"
    rules += "  move a card in the next player's lanes to another lane\n  choose one\n    - wait\n"
    game = deal(plain_game(TABLE + rules), 2)
    while game.legal() != ["wait"]:
        game.play(game.legal()[0])
    assert game["lane 2 2"] == "1-hearts"


WAIT = "  choose one\n    - wait\n"


@pytest.mark.parametrize("words", ["a card in every lane", "a card in each of their lanes", "no empty lane"])
def test_every_lane_is_each_one_of_them(plain_game, deal, words):
    rules = "each player has 2 lanes\nset up\n"
    rules += "".join(f"  deal a card to slot {n} of seat {m}'s lanes\n" for n, m in ("11", "21", "12"))
    rules += f"on your turn\n  each player who has {words} scores 1 point\n{WAIT}"
    assert list(deal(plain_game(TABLE + rules), 2).rules.scores()) == [1, 0]


def test_the_rest_after_the_lowest_card_are_all_the_others(plain_game, deal):
    rules = "each player has a field\nset up\n  deal 5 cards to seat 1's field\non your turn\n"
    rules += f"  keep the lowest number card in your field and discard the rest\n{WAIT}"
    assert deal(plain_game(HANDS + rules), 2).play("choose 1-clubs")["field 1"] == "1-clubs"


def test_a_pronoun_after_another_player_and_for_each_is_asked_about(plain_game):
    rules = "each player has a counter called coins\non your turn\n  the next player chooses one\n"
    rules += "    - open\n        pay the active player 1 coin for each card in their hand\n"
    with pytest.raises(RulesMistakes, match="each card in the active player"):
        load_rules(plain_game(HANDS + rules))


@pytest.mark.parametrize("to", ["the left", "the field of the player on their left"])
def test_cards_that_are_passed_round_are_picked_before_any_moves(plain_game, deal, to):
    rules = "each player has a field\nset up\n  deal a card to seat 1's field\non your turn\n"
    rules += f"  each player passes a card from their field to {to}\n{WAIT}"
    game = deal(plain_game(HANDS + rules), 3).play("choose 1-hearts")
    assert [game[f"field {seat}"] for seat in (1, 2, 3)] == ["", "1-hearts", ""]


def test_having_a_sort_of_card_that_also_lies_in_play_is_asked_about(plain_game):
    rules = "each player has a field\non your turn\n  if you have no creatures, score 1 point\n"
    rules += f"  score 1 point for each creature in your field\n  discard a card\n{WAIT}"
    findings = load_rules(plain_game(HANDS + rules)).program.findings
    assert [f.where[-5:] for f in findings if f.code == "which-pile"] == ["txt:6"]


def test_players_with_no_hands_have_what_lies_in_front_of_them(plain_game, deal):
    rules = "each player has a chest\nthere is a haul\nset up\n  deal 4 cards to the haul\non your turn\n"
    rules += "  put the hearts in the haul into your chest and discard the rest\n"
    rules += "  if this is turn 1 and you have 2 hearts, score the total number on your chest\n"
    game = deal(plain_game(TABLE + rules + WAIT), 2)
    assert (game["chest 1"], game["haul"], game.rules.scores()[0]) == ("1-hearts 2-hearts", "", 3)


def test_any_card_of_a_lane_can_be_picked_though_its_owner_is_out(plain_game, deal):
    rules = (
        "each player has 2 lanes\nset up\n  repeat 3 times, move "
        "the top card of the deck to slot 1 of seat 2's lanes\n"
    )
    rules += f"on your turn\n  the next player is out\n  destroy an enemy card with number 1\n{WAIT}"
    game = deal(plain_game(HANDS + rules), 3)
    assert game.legal() == [f"destroy lane 2 1 1-{suit}" for suit in ("clubs", "hearts", "spades")]
    assert game.play("destroy lane 2 1 1-hearts")["discard"] == "1-hearts"


def test_a_space_of_a_grid_is_picked_once(plain_game, deal):
    rules = f"each player has a park, a grid of 2 by 2\n{DEAL}on your turn\n  choose one\n"
    game = deal(plain_game(f"{HANDS}{rules}    - place a card in an empty space in your park\n"), 2)
    assert game.play("place 1-hearts b2")["park 1 4"] == "1-hearts"


def test_a_named_player_is_the_same_while_they_choose(plain_game, deal):
    rules = "each player has a counter called coins\nthe inspector is the player to your right\n"
    rules += "on your turn\n  the inspector chooses one\n    - wave: the inspector gains 1 coin\n"
    assert deal(plain_game(HANDS + rules), 3).play("wave").notes["coins 3"] == 1


@pytest.mark.parametrize(
    ("line", "is_asked"),
    [
        ("the player with the most creatures scores 1 point. On a tie, nobody does", True),
        ("choose one\n    - bake, if you have a creature: score 1 point\n    - rest", True),
        ("score 1 point for each creature", True),
        ("score 1 point for each creature in your hand", False),
        ("you may discard a creature to score 1 point", False),
    ],
)
def test_counting_a_sort_of_card_without_its_pile_is_asked_about(plain_game, line, is_asked):
    rules = f"each player has a field\non your turn\n  put a card in your field\n  {line}\n{WAIT}"
    findings = load_rules(plain_game(HANDS + rules)).program.findings
    assert sum(f.code == "which-pile" for f in findings) == is_asked


TOWN = f"""{HANDS}each player has a town
each player has a counter called coins, starting at 9
set up
  deal 2 cards to each player
on your turn
  choose one
    - build a card, paying its cost
        put it in your town
        do its effect
    - rest
at the end of each turn
  if you have no coins, end the game
your score is the total prestige in your town
"""


def town(plain_game, effect):
    return plain_game(
        TOWN, (f"kind,type,cost,prestige,quantity,effect\nmason,civic,2,0,1,{effect}\nfield,farm,3,0,3,\n")
    )


@pytest.mark.parametrize(
    ("effect", "coins"), [("Your farms cost 1 less.", (5, 6)), ("Enemy farms cost 1 more.", (4, 5))]
)
def test_what_farms_cost_is_changed_for_those_still_to_be_built(plain_game, deal, effect, coins):
    game = deal(town(plain_game, effect), 2)
    game.play("build mason, build field, build field")
    assert (game.notes["coins 1"], game.notes["coins 2"]) == coins


def test_a_bonus_may_count_different_words(plain_game, deal):
    game = town(plain_game, "This card gets +1 prestige for each different type in your town.")
    played = deal(game, 2).play("build mason, rest, build field")
    assert list(played.rules.scores()) == [2, 0]


def test_a_trigger_that_no_line_can_set_off_is_an_effect_that_is_not_played(plain_game):
    findings = load_rules(
        town(plain_game, '"Whenever an opponent plays a farm, gain 1 coin."')
    ).program.findings
    assert [f.code for f in findings if "no line of the rules says 'play'" in f.message] == [
        "effect-not-played"
    ]


def test_a_deal_that_runs_short_in_play_is_reported(plain_game):
    rules = (
        f"{HANDS}{DEAL}on your turn\n  discard a card\nat the end of each turn\n  if all hands are empty\n"
    )
    rules += "    if the deck is empty, end the game\n    deal {} cards to each player\n"

    def warnings(count):
        game = replace(plain_game(rules.format(count)), players=(2,))
        return [f.where[-6:] for f in api.check(game, only=["cards"]).findings if f.code == "uneven-deal"]

    assert (warnings(13), warnings(4)) == ([], ["txt:12"])


def test_everyone_has_had_their_turns(plain_game, deal):
    rules = f"on your turn\n{WAIT}at the end of each turn\n  if everyone has had 2 turns, end the game\n"
    game = deal(plain_game(TABLE + rules), 2).play("wait, wait, wait")
    assert not game.rules.ending and game.play("wait").rules.ending
    with pytest.raises(RulesMistakes, match="if play simply goes round"):
        load_rules(plain_game(TABLE + rules + "  skip the next player\n"))
