"""Random play takes a short cut through the rules. It must give the games that the long way gives."""

import pytest

from printkit.engine.faults import guarded
from printkit.engine.interface import fingerprint
from printkit.engine.players.seating import BOTS
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.rules.loading import load_rules

RULES = """
there is a draw pile, face down, holding the deck
there is a discard pile
each player has a hand
each player has a pond of 3 slots, face down
each player has a counter called tries, starting at 2, reset each turn
set up
  shuffle the draw pile
  deal 3 cards to each hand. deal 3 cards to each pond
at the start of each turn
  you may draw a card
on your turn
  choose one
    - flip a face-down card in your pond: turn it face up
    - point a face-up card in any other pond: score tries
    - bid, once a round, then choose again
    - rest: end your turn
    - rest: score 100
    - hop: skip the next player
    - haggle
        repeat 2 times
          lose 1 tries
          if tries is 1, choose again
    - send another player
        they bid
  discard down to 3 cards
to bid
  each other player
    choose one
      - pass
      - raise
          score 1
          stop
  score 2
at the end of each turn
  if the turn number is above 30, end the game
"""
FIRST_CHOICE = "at the first choice of your turn, you may also\n  - wave: score 3\n"
NESTED = "".join(f"{'  ' * depth}repeat 1 times\n" for depth in range(1, 11)) + "  " * 11


def dealt_twice(game, seed):
    rules, box = load_rules(game), Box(game.manifest())
    playouts = Playout(box, 3, seed), Playout(box, 3, seed)
    for playout in playouts:
        playout.deal(rules)
    return playouts


@pytest.mark.parametrize("more", ["", FIRST_CHOICE], ids=["plain", "first choice"])
def test_wherever_play_pauses_the_game_is_the_same(plain_game, more):
    game, made = plain_game(RULES + more), set()
    with guarded() as limit:
        for stride in range(1, 14):
            quick, careful = dealt_twice(game, str(stride))
            assert quick.rules.layout.has_random_turns
            while not quick.rules.ending:
                assert fingerprint(quick.rules) == fingerprint(careful.rules)
                quick.play(stride, BOTS["random"], limit)
                careful.play(stride, BOTS["random"], limit, careful.play_one)
                assert quick.moves == careful.moves
            assert quick.rules.position() == careful.rules.position()
            made |= {move[0] for move in quick.moves}
    assert made >= {"flip", "point", "bid", "raise", "hop", "haggle", "send", "discard"}
    assert ("wave" in made) == bool(more)


def test_play_stops_at_the_first_choice_after_a_given_turn(plain_game):
    quick, careful = dealt_twice(plain_game(RULES), "seed")
    quick.pause_after = careful.pause_after = 7
    with guarded() as limit:
        quick.play(200, BOTS["random"], limit)
        careful.play(200, BOTS["random"], limit, careful.play_one)
    assert (quick.rules.turn, quick.moves) == (8, careful.moves)


def test_rules_too_deep_for_the_short_cut_are_played_without_it(plain_game):
    turn = f"on your turn\n{NESTED}dig\nto dig\n{NESTED}you may score 1\n"
    start, _, rest = RULES.partition("on your turn\n")
    game = plain_game(start + turn + rest[rest.index("at the end") :])
    playout, _ = dealt_twice(game, "seed")
    with guarded() as limit:
        playout.play(200, BOTS["random"], limit)
    assert not playout.rules.layout.has_random_turns
    assert (playout.rules.turn, len(playout.moves)) == (31, 62)
