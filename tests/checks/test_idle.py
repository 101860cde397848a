"""Games that can be dealt, keep their cards and end, and are broken all the same."""

from pathlib import Path

import pytest

from benchmarks.mutants import caught_by, mutants
from printkit.checks import rules as rules_check
from printkit.checks.rulebook_numbers import check_rulebook_numbers
from printkit.engine import playout
from printkit.load import load_game

PYTHON = """\
from printkit.engine import Rules


class Hoard(Rules):
    def set_up(self):
        self.deck, self.hands = self.table.deck(), self.table.hands()
        self.played = self.table.spreads("played")
        self.table.shuffle(self.deck)
        for hand in self.hands.values():
            hand += self.deck.take(self.box.number("hand"))

    def legal_moves(self):
        return [("play", card) for card in set(self.hands[self.seat])] or [("wait",)]

    def play(self, card):
        self.hands[self.seat].give(card, self.played[self.seat])
        self.wait()

    def wait(self):
        self.hands[self.seat] += self.deck.take(1)
        self.ending = "" if self.deck else "the deck ran out"
        self.pass_turn()

    def scores(self):
        return [pile.count("gold") for pile in self.played.values()]
"""
PLAIN = """\
there is a draw pile, face down, holding the deck
each player has a hand
each player has a tableau
set up
  shuffle the draw pile
  deal hand cards to each player
on your turn
  choose one if you can
    - play a card to your tableau
  draw a card
  if the draw pile is empty, end the game
your score is the number of gold in your tableau
"""
SLIPS = {
    "wrong-case": (PYTHON, 'count("gold")', 'count("Gold")', "cannot-score", "nobody scored"),
    "no-dragon": (PYTHON, "hands[self.seat])]", 'hands[self.seat]) - {"dragon"}]', "unusable-card", "dragon"),
    "two-seats": (
        PYTHON,
        "self.pass_turn()",
        "self.pass_turn(3 - self.seat)",
        "idle-seat",
        "seats 3 and 4 never",
    ),
    "empty-slice": (
        PYTHON,
        "in self.hands.values():",
        "in list(self.hands.values())[:-1]:",
        "empty-deal",
        "no card in the hand of seats 2, 3 and 4",
    ),
    "plain-deal": (
        PLAIN,
        "deal hand cards to each player",
        "seat 1 draws hand cards",
        "empty-deal",
        "seats 2, 3 and 4",
    ),
    "fixed-hand": (PYTHON, 'self.box.number("hand")', "3", "unused-setting", "the setting hand"),
    "empty-pile": (
        PYTHON,
        "self.table.shuffle(",
        'self.table.pile("bank"); self.table.shuffle(',
        "unused-pile",
        "bank",
    ),
    "at-once": (PYTHON, '"" if self.deck else ', "", "over-at-once", "after one move"),
    "all-tied": (PYTHON, 'pile.count("gold")', "1", "always-tied", "scores were equal"),
    "plain-dragon": (PLAIN, "a card to your t", "a gold or rock to your t", "unusable-card", "dragon"),
    "plain-hand": (PLAIN, "deal hand", "deal 3", "unused-setting", "the setting hand"),
    "plain-line": (
        PLAIN,
        "  draw a card",
        "  draw a card\n  if you hold 9 rocks, score 1",
        "never-reached",
        "'if'",
    ),
    "plain-move": (
        PLAIN,
        "  draw a card",
        "    - rest, if you hold 9 cards\n  draw a card",
        "never-reached",
        "never open",
    ),
    "plain-seat": (
        PLAIN,
        "  draw a card",
        "  draw a card\n  seat 1 scores 9",
        "seat-never-wins",
        "never won",
    ),
    "plain-forced": (
        PLAIN,
        "play a card to your tableau",
        "play: put the first card of your hand in your tableau",
        "no-choice",
        "two moves",
    ),
}


@pytest.fixture
def hoard(write):
    def write_game(rules, more=""):
        name = "rules.py" if rules.startswith("from") else "rules.txt"
        write(name, rules)
        write("cards.csv", "kind,quantity\ngold,8\nrock,8\ndragon,4\n")
        return write(
            "game.toml",
            f'cards = "cards.csv"\nrules = "{name}"\nplayers = [2, 4]\n{more}\n[settings]\nhand = 3',
        )

    return write_game


@pytest.mark.parametrize("rules", [PYTHON, PLAIN], ids=["python", "plain"])
def test_the_sound_game_passes(hoard, check, rules):
    assert check(hoard(rules), moves=12_000) == []


@pytest.mark.parametrize(("rules", "right", "wrong", "code", "said"), SLIPS.values(), ids=SLIPS)
def test_a_slip_is_found_and_can_be_accepted(hoard, check, rules, right, wrong, code, said):
    assert right in rules
    broken = rules.replace(right, wrong)
    [finding] = [each for each in check(hoard(broken), moves=12_000) if each.code == code]
    assert said in finding.message and finding.where
    assert code not in [each.code for each in check(hoard(broken, f'accept = ["{code}"]'), moves=12_000)]


def test_accepting_one_card_leaves_the_others_found(hoard, check):
    game = hoard(PLAIN.replace("a card to your t", "a gold to your t"), 'accept = ["unusable-card rock"]')
    [finding] = [each for each in check(game, moves=12_000) if each.code == "unusable-card"]
    assert ("dragon" in finding.message, "rock" in finding.message) == (True, False)
    assert finding.where.endswith("cards.csv:4")


def test_wilds_that_lie_in_the_supply_are_misplaced(variant, write, check):
    write("wilds.csv", "id,pile\nwild,supply\n")
    [finding] = check(variant("fishin", 'more_cards = "wilds.csv"\n'), moves=8_000)
    assert (finding.code, "wild never left the pile 'supply'" in finding.message) == ("misplaced-card", True)


@pytest.mark.parametrize(
    "rows",
    [
        "kind,pile,quantity\ndeep,aids,9",
        "id,pile\ndeep-1,tokens",
        "id,kind,pile,quantity\nmore,deep,aids,9",
    ],
)
def test_fish_that_stay_in_the_box_are_misplaced(variant, write, check, rows):
    write("more.csv", rows)
    found = check(variant("cloudfin", 'more_cards = "more.csv"\n'), moves=12_000)
    [finding] = [each for each in found if each.code == "misplaced-card"]
    assert "deep never left the pile" in finding.message and "more.csv:2" in finding.where


@pytest.mark.parametrize(
    "start",
    [
        "at the start of each turn\n  draw hand cards",
        "  deal hand cards to each player\nat the start of each turn\n  move your hand to your tableau\n"
        "  choose one\n    - nod\n    - wink",
    ],
    ids=["filled", "emptied"],
)
def test_a_hand_that_changes_as_each_turn_begins_is_no_empty_deal(hoard, check, start):
    rules = PLAIN.replace("  deal hand cards to each player", start)
    found = check(hoard(rules), moves=12_000)
    assert [each.code for each in found if each.code == "empty-deal" or each.severity == "error"] == []


def test_a_game_of_30_000_moves_is_long(hoard, check):
    slow = PYTHON.replace(
        "def wait(self):\n",
        "def wait(self):\n        if self.turn < 30_000:\n            return self.pass_turn()\n",
    )
    assert {(each.severity, each.code) for each in check(hoard(slow))} == {("warning", "long-game")}


def test_numbers_typed_into_the_rulebook_are_held_against_the_game(hoard, write):
    lines = [
        "For 2 to 6 players.",
        "It has 52 cards.",
        "Shuffle the 20 cards, for 2-4 players.",
        "With 2 or 3 players, deal 17 cards.",
        "A game for 2, 3 or 4 players.",
    ]
    write("rulebook.md", "\n".join(lines))
    found = list(check_rulebook_numbers(load_game(hoard(PLAIN, 'rulebook = "rulebook.md"'))))
    assert [each.where[-13:] for each in found] == ["rulebook.md:1", "rulebook.md:2"]
    assert "{{ game.players[0] }} to" in found[0].message and "{{ count() }} cards" in found[1].message


def test_a_sample_of_mutants_is_caught(monkeypatch):
    monkeypatch.setattr(rules_check, "MOVES", 4_000)
    monkeypatch.setattr(playout, "MOST_MOVES", 4_000)
    # Stored games, since a starter that is reworded gives another sample.
    stored = Path(__file__).parents[1] / "data" / "format-1" / "plain"
    sample = [mutant for name in ("hearts", "drafting") for mutant in mutants(stored / name, 6)]
    assert sum(bool(caught_by(mutant)) for mutant in sample) >= 9
