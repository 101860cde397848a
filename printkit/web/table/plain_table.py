"""The table for a game without rules: the players move the cards as they please."""

from printkit.engine.rules import Move, Rules

MOST_DEALT = 10


class PlainTable(Rules):
    moves_keep_their_order = True

    def set_up(self) -> None:
        table = self.table
        self.deck, self.discards = table.deck(), table.pile("discard")
        self.middle, self.hands = table.pile("table"), table.hands()
        self.reserve = table.supply()
        table.shuffle(self.deck)

    def legal_moves(self) -> list[Move]:
        players = self.table.players
        held, played = dict.fromkeys(self.hands[self.seat]), dict.fromkeys(self.middle)
        moves: list[Move] = [("draw",)] if self.deck else []
        moves += [("deal", count) for count in range(1, min(MOST_DEALT, len(self.deck) // players) + 1)]
        moves += [("play", card) for card in held]
        moves += [("discard", card) for card in held]
        for pile in (self.middle, self.discards, self.reserve):
            moves += [("take", card, "from", pile.name) for card in dict.fromkeys(pile)]
        moves += [("discard", card, "from", "table") for card in played]
        moves += [("shuffle",), ("shuffle_in_the_discards",)] if self.discards else [("shuffle",)]
        return [*moves, ("end_turn",)] if players > 1 else moves

    def scores(self) -> list[int]:
        return [0] * self.table.players

    def draw(self) -> None:
        self.hands[self.seat] += self.deck.take(1)

    def deal(self, count: int) -> None:
        for hand in self.hands.values():
            hand += self.deck.take(count)

    def play(self, card: str) -> None:
        self.hands[self.seat].remove(card)
        self.middle.append(card)

    def discard(self, card: str, _from: str = "", pile: str = "") -> None:
        (self.middle if pile else self.hands[self.seat]).give(card, self.discards)

    def take(self, card: str, _from: str, pile: str) -> None:
        self.table.piles[pile].remove(card)
        self.hands[self.seat].append(card)

    def shuffle(self) -> None:
        self.table.shuffle(self.deck)

    def shuffle_in_the_discards(self) -> None:
        self.deck += self.discards.take()
        self.shuffle()

    def end_turn(self) -> None:
        self.pass_turn()
