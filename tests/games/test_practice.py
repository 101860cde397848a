from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod, sqrt
from random import Random

import pytest

from printkit.engine.table import Box
from printkit.games.cloudfin import practice
from printkit.load import vary
from printkit.rules.practice import practice_hand
from tests.games.stacked import built_in

HABITATS = ("reef", "kelp", "lagoon", "sandbar", "deep")
HANDS, WITH_A_TRIO = 1_221_759, 287_910


def test_exactly_23_565_percent_of_all_hands_hold_a_trio():
    fish = Counter(practice.fish_in(Box(built_in("cloudfin").manifest("expanded"))))
    ways = Counter()
    for hand in combinations_with_replacement(fish, practice.hand_size(3)):
        ready = practice.sentence(hand, 3).startswith("A trio is ready")
        ways[ready] += prod(comb(fish[habitat], held) for habitat, held in Counter(hand).items())
    assert (ways.total(), ways[True]) == (HANDS, WITH_A_TRIO)


def test_dealt_hands_hold_a_trio_that_often():
    box, random, deals = Box(built_in("cloudfin").manifest()), Random(1), 20_000
    share = sum("ready" in practice.deal(box, random).sentence for _ in range(deals)) / deals
    exact = WITH_A_TRIO / HANDS
    # Dealing with replacement would give 29 %, some eighteen of these errors away.
    assert share == pytest.approx(exact, abs=3 * sqrt(exact * (1 - exact) / deals))


def test_fish_that_share_a_habitat_are_highlighted():
    assert practice.highlighted(["reef", "kelp", "reef", "deep"]) == (True, False, True, False)


def test_the_hand_follows_a_variant():
    only_reef = dict.fromkeys(HABITATS[1:], 0)
    hand = practice_hand(vary(built_in("cloudfin"), {"set_size": 4}, only_reef))
    assert (set(hand.cards), hand.sentence) == ({"reef"}, "A set of 4 is ready: reef!")


def test_the_command_deals_five_fish_and_a_seed_repeats_them(cli):
    done = cli("practice", "--seed", 7)
    *cards, sentence = done.stdout.splitlines()
    hand = practice_hand(built_in("cloudfin"), seed=7)
    assert cards == [f"{'*' if hand.cards.count(card) > 1 else ' '} {card}" for card in hand.cards]
    assert (done.returncode, len(cards), sentence) == (0, 5, hand.sentence)
    assert set(hand.cards) <= set(HABITATS)


def test_a_game_without_a_practice_hand_says_so(cli):
    done = cli("practice", "fishin")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no practice hand" in done.stderr
