import pytest

from printkit.engine.replay import Replay
from printkit.engine.table import Box
from printkit.load import load_game
from printkit.rules.loading import load_rules
from tests.rules.generated import game_in

SUITS = ("hearts", "spades", "clubs")
CARDS = "kind,type,suit,number,quantity,effect\n" + "".join(
    [f"{number}-{suit},plain,{suit},{number},1,\n" for number in range(1, 9) for suit in SUITS]
    + ["joker,,,,2,\n", "owl,creature,,5,3,Score 2 points.\n", "fox,creature,,4,3,\n"]
)


class Dealt:
    """A game whose shuffles change nothing, so that the deck is in the card list's order, or in `order`."""

    def __init__(self, game, players, rules=None, order=None):
        self.replay = Replay(Box(game.manifest()), players, ())
        orders = [order] * bool(order)
        self.replay.table.shuffler = lambda cards: orders.pop() if orders else list(cards)
        self.replay.deal(rules or load_rules(game))
        self.rules, self.notes = self.replay.rules, self.replay.table.notes

    def play(self, moves):
        for move in moves.split(", "):
            self.replay.play(move)
        return self

    def __getitem__(self, pile):
        return " ".join(self.rules.position().piles[pile])

    def legal(self):
        return sorted(self.replay.legal_moves())


@pytest.fixture
def plain_game(write):
    def load(rules, cards=CARDS):
        write("rules.txt", rules)
        write("cards.csv", cards)
        settings = "[settings]\nhand_limit = 5\npassing = true\n"
        return load_game(write("game.toml", f'cards = "cards.csv"\nrules = "rules.txt"\n{settings}'))

    return load


@pytest.fixture
def deal():
    return Dealt


@pytest.fixture(scope="session")
def sampler(tmp_path_factory):
    """The card list and settings of the generated games."""
    return game_in(tmp_path_factory.mktemp("generated"))
