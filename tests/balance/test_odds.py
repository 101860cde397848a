import json
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.balance.odds import Alike, Want, chances
from printkit.core.model import Card

ROWS = st.tuples(st.sampled_from(["a", "b", "c", ""]), st.sampled_from("12"), st.integers(0, 2))
WANTS = st.builds(
    Want, st.integers(0, 2), st.sampled_from(["suit", "rank"]), st.sampled_from([("a", "1"), ("2",)])
)


@given(st.lists(ROWS, min_size=3, max_size=5), st.lists(WANTS, max_size=3), st.integers(0, 3))
def test_the_chances_are_those_of_trying_every_hand(rows, wants, alike):
    cards = [Card("c", "c", "deck", copies, {"suit": suit, "rank": rank}) for suit, rank, copies in rows]
    deck = [card for card in cards for _ in range(card.quantity)]

    def will_do(hand):
        suits = Counter(card.cell("suit") for card in hand if card.cell("suit"))
        met = all(sum(card.cell(w.column) in w.values for card in hand) >= w.least for w in wants)
        return met and max(suits.values(), default=0) >= alike

    draws = range(len(deck) + 1)
    tried = [list(map(will_do, combinations(deck, draw))) for draw in draws]
    expected = [Fraction(sum(hands), len(hands)) for hands in tried]
    assert chances(cards, draws, wants, Alike(alike, "suit") if alike else None) == expected


def test_a_trio_among_five_of_cloudfins_fish(cli):
    done = cli("odds", "cloudfin", "--draw", "3..5", "--alike", "3:kind", "--among", "type=fish", "--json")
    result = json.loads(done.stdout)
    assert (result["deck"], round(result["probability"], 5)) == (45, 0.23565)
    assert [row["draw"] for row in result["table"]] == [3, 4, 5]


def test_a_bare_list_needs_no_rules_and_only_its_deck_is_drawn(cli, write):
    write("a.csv", "name,Cost,qty,pile\nA,1,1,\nB,2,1,\nC,3,2,\nD,1,9,supply\n")
    assert "83.333 %" in cli("odds", "a.csv", "--draw", "2", "--want", "1:cost=1,2").stdout


@pytest.mark.parametrize(
    ("draw", "want", "words"),
    [
        ("5", "1:kind=reeef", "'reef'"),
        ("5", "1:knd=reef", "'kind'"),
        ("5", "reef", "how many"),
        ("61", "1:kind=reef", "only 60"),
    ],
)
def test_a_slip_is_refused_and_not_given_no_chance(cli, draw, want, words):
    done = cli("odds", "cloudfin", "--draw", draw, "--want", want)
    assert done.returncode == 2
    assert words in done.stderr
