"""Rules files of a user's own: the manual's Crazy Eights, and a tiny game in which to plant faults."""

from functools import cache
from pathlib import Path
from textwrap import dedent, indent

from printkit.core.paths import built_in_games
from printkit.load import load_game

CRAZY_EIGHTS = Path(__file__).parents[2] / "docs" / "examples" / "crazy-eights"
ANY_GAME = [*built_in_games(), CRAZY_EIGHTS.name]

SOUND_RULES = """\
import random
import sys

from printkit.engine import Problem, Rules


class Sound(Rules):
    def set_up(self):
        self.deck = self.table.deck()
        self.hands = self.table.hands()
        self.table.shuffle(self.deck)

    def legal_moves(self):
        return [("take",), ("wait",)]

    def take(self):
        self.hands[self.seat] += self.deck.take(1)
        if not self.deck:
            self.ending = "the deck ran out"
        self.pass_turn()

    def wait(self):
        self.pass_turn()

    def scores(self):
        return [hand.count("gold") for hand in self.hands.values()]
"""


@cache
def load_any(name):
    return load_game(CRAZY_EIGHTS if name == CRAZY_EIGHTS.name else name, trust=True)


def plant(write, methods="pass", rules=None):
    """Write the tiny game with these methods overridden, or with other rules, and return its game file."""
    planted = f"{SOUND_RULES}\n\nclass Planted(Sound):\n{indent(dedent(methods).strip(), '    ')}\n"
    write("tiny/rules.py", planted if rules is None else rules)
    write("tiny/cards.csv", "kind,name,quantity\ngold,Gold,3\nlead,Lead,5\n")
    game = 'name = "Tiny"\ncards = "cards.csv"\nrules = "rules.py"\nplayers = [2, 3]\n'
    return write("tiny/game.toml", f'{game}accept = ["unusable-card lead"]\n')
