import textwrap

import pytest

from printkit.balance.studies import study
from printkit.load import load_game
from printkit.runtime.workers import Workers

GAME_FILE = """\
name = "High Card"
cards = "cards.csv"
rules = "rules.py"
players = [1, 4]

[settings]
hand = 1
salt = 0
open = true
"""
CARDS = "id,kind,number,quantity\nlow,low,1,2\nhigh,high,2,2\n"
# Small enough to work out on paper: with two seats, each wins 1 deal in 3, and the third is a tie.
RULES = """\
from printkit.engine import Rules


class HighCard(Rules):
    def set_up(self):
        self.hands, self.deck = self.table.hands(), self.table.deck()
        self.shown = self.table.spreads("shown")
        for _ in range(self.box.number("salt") + 1):
            self.table.shuffle(self.deck)
        for hand in self.hands.values():
            hand += self.deck.take(self.box.number("hand"))

    def legal_moves(self):
        return [("show", card) for card in self.hands[self.seat]]

    def show(self, card):
        self.hands[self.seat].give(card, self.shown[self.seat])
        if self.seat == self.table.players:
            self.ending = "all shown"
        else:
            self.pass_turn()

    def wait(self):
        pass

    def scores(self):
        return [self.worth(self.box, pile[0]) if pile else 0 for pile in self.shown.values()]
"""


@pytest.fixture
def high_card(write):
    """Write a tiny game, with `methods` in place of its rules' own, and return its game file."""

    def write_game(methods=""):
        changed = "\n\nclass Changed(HighCard):\n" + textwrap.indent(textwrap.dedent(methods), "    ")
        write("game/cards.csv", CARDS)
        write("game/rules.py", RULES + (changed if methods else ""))
        return write("game/game.toml", GAME_FILE)

    return write_game


@pytest.fixture
def run():
    """Study a game in this process."""

    def run_study(game, players=2, games=200, **options):
        with Workers(1) as workers:
            return study(
                load_game(game, trust=True), players=players, games=games, workers=workers, **options
            )

    return run_study


MARKET = """\
there is a stock, face down, holding the deck
there is a market{slots}
each player has a basket
each player has a counter called coins, starting at 3
set up
  shuffle the stock
  refill the market{size}
on your turn
  choose one
    - work: gain 3 coins
    - buy a card from the market to your basket, paying its cost
  refill the market{size}
at the end of each turn
  if the turn number is 12, end the game
your score is the total points in your basket
"""
# Whoever starts reaches the goal first, unless the other has a start.
RACE = """\
there is a stock, face down, holding the deck
each player has a path
set up
  shuffle the stock
  seat 2 scores head_start points
on your turn
  draw a card to your path
  score its points
  choose one
    - go
  if your score is at least goal, you win
"""


@pytest.fixture
def market(write):
    """Write a game whose cards all cost as much as they score, but for the Rocket."""

    def write_game(rocket_cost, has_slots=False):
        rows = "Ash,8,3,3\nBirch,8,3,3\nCedar,8,3,3\n"
        write("market/cards.csv", f"name,quantity,cost,points\n{rows}Rocket,6,{rocket_cost},4\n")
        blanks = {"slots": " with 4 slots", "size": ""} if has_slots else {"slots": "", "size": " to 4 cards"}
        write("market/rules.txt", MARKET.format(**blanks))
        return write("market/game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n')

    return write_game


@pytest.fixture
def race(write):
    """Write a game with no choices, which needs no learning. A turn scores 2 on average."""

    def write_game(head_start=0):
        write("race/cards.csv", "name,quantity,points\nStep,20,1\nStride,20,2\nLeap,20,3\n")
        write("race/rules.txt", RACE)
        settings = f"[settings]\ngoal = 20\nhead_start = {head_start}\n[ranges]\ngoal = [4, 70]\n"
        return write("race/game.toml", f'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n{settings}')

    return write_game
