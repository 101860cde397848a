"""Crazy Eights: be first to get rid of your cards, by following suit or rank."""

from collections.abc import Sequence
from random import Random

from printkit.engine import TOP_ONLY, Box, Move, Rules, View

WILD_RANK = "8"


class Pack:
    """What the card list says of each card."""

    def __init__(self, box: Box) -> None:
        self.rank = {card: box.cell(card, "rank") for card in box.deck}
        self.suit = {card: box.cell(card, "suit") for card in box.deck}
        self.points = {card: int(box.cell(card, "points")) for card in box.deck}
        self.suits = sorted(set(self.suit.values()))


class CrazyEights(Rules):
    def set_up(self) -> None:
        table = self.table
        self.pack = self.box.derive(Pack)
        self.hands = table.hands()
        self.stock = table.deck("stock")
        self.played = table.pile("played", TOP_ONLY)
        self.suit_to_follow = table.tally("suit to follow")
        self.passes = 0

        table.shuffle(self.stock)
        for hand in self.hands.values():
            hand += self.stock.take(self.box.number("starting_hand"))
        self.played += self.stock.take(1)
        self.suit_to_follow.append(self.pack.suit[self.played[0]])

    def legal_moves(self) -> list[Move]:
        """Follow suit or rank, or play an eight and name a suit. If you cannot, draw until you can."""
        pack = self.pack
        moves: list[Move] = []
        for card in set(self.hands[self.seat]):
            if pack.rank[card] == WILD_RANK:
                moves += [("play", card, suit) for suit in pack.suits]
            elif pack.suit[card] in self.suit_to_follow or pack.rank[card] == pack.rank[self.played[0]]:
                moves.append(("play", card))
        return moves or [("draw",) if self.stock else ("knock",)]

    def play(self, card: str, named_suit: str = "") -> None:
        hand = self.hands[self.seat]
        hand.give(card, self.played)
        self.suit_to_follow[:] = [named_suit or self.pack.suit[card]]
        self.passes = 0
        if hand:
            self.pass_turn()
        else:
            self.ending = "a hand was played out"

    def draw(self) -> None:
        self.hands[self.seat] += self.stock.take(1)

    def knock(self) -> None:
        """With the stock gone, a player who cannot play passes. If all do, the game is blocked."""
        self.passes += 1
        if self.passes < self.table.players:
            self.pass_turn()
        else:
            self.ending = "nobody could play"

    def scores(self) -> list[int]:
        """The cards left in a hand count against it."""
        return [-sum(self.pack.points[card] for card in hand) for hand in self.hands.values()]

    @staticmethod
    def keen(view: View, moves: Sequence[Move], random: Random) -> Move:
        """Save the eights, and lead to the suit of which you hold most."""
        pack = view.box.derive(Pack)
        held = [pack.suit[card] for card in view.cards(f"hand {view.seat}")]

        def merit(move: Move) -> tuple[bool, int]:
            card = str(move[1])
            is_eight = pack.rank[card] == WILD_RANK
            return not is_eight, held.count(str(move[2]) if is_eight else pack.suit[card])

        return max(moves, key=merit)
