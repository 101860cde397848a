"""Play a built-in game from a small deck in a known order."""

from collections import Counter
from functools import cache

from printkit.core.findings import errors_in
from printkit.engine.replay import Replay
from printkit.engine.table import Box
from printkit.load import load_game, vary
from printkit.rules.loading import load_rules

built_in = cache(load_game)


class Stacked:
    """`deck` is every card, top first. A shuffle changes nothing, unless `shuffles` gives its outcome."""

    def __init__(self, name, deck, players, supply=None, shuffles=(), **settings):
        game, cards = built_in(name), deck.replace("|", " ").split()
        kinds = list(game.editions.values())[-1].quantities("deck")
        game = vary(
            game, settings, {**dict.fromkeys(kinds, 0), **Counter(cards), **(supply or {})}, judge=False
        )
        assert not errors_in(game.findings)
        self.orders = [cards, *(order.split() for order in shuffles)]
        self.replay = Replay(Box(game.manifest()), players, ())
        self.replay.table.shuffler = lambda pile: self.orders.pop(0) if self.orders else list(pile)
        self.replay.deal(load_rules(game))
        self.rules = self.replay.rules

    def play(self, moves):
        for move in moves.split(", "):
            self.replay.play(move)
        return self

    def __getitem__(self, pile):
        return " ".join(self.rules.position().piles[pile])

    def sorted(self, pile):
        return " ".join(sorted(self[pile].split()))

    def legal(self, start=""):
        return sorted(move for move in self.replay.legal_moves() if move.startswith(start))

    @property
    def seat(self):
        return self.rules.seat

    @property
    def shuffled(self):
        return len(self.replay.table.shuffles)

    @property
    def result(self):
        """The scores and winners; None while the game goes on."""
        outcome = self.replay.outcome()
        return (outcome["scores"], outcome["winners"]) if outcome["over"] else None
