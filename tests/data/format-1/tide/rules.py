from printkit.engine import (
    EVERYONE,
    NOBODY,
    TOP_ONLY,
    Box,
    Move,
    Pile,
    Position,
    PracticeHand,
    Problem,
    Rules,
    Step,
    Table,
    TooFewCards,
    View,
    best_seats,
    card_list,
    of_kinds,
)


def points(box: Box):
    return {card: int(box.cell(card, "points")) for card in box.deck}


class Tide(Rules):
    def set_up(self):
        table: Table = self.table
        self.stock: Pile = table.deck("stock")
        self.markers = table.supply("markers")
        self.hands, self.beaches = table.hands(), table.spreads("beach")
        self.sea = table.pile("sea", TOP_ONLY)
        self.last = table.tally("last")
        self.dives = {seat: [] for seat in table.seats}
        table.shuffle(self.stock)
        if len(self.stock) < table.players * self.box.number("hand"):
            raise TooFewCards("the hands cannot be dealt")
        for hand in self.hands.values():
            hand += self.stock.take(self.box.number("hand"))

    def legal_moves(self) -> list[Move]:
        return [(verb, card) for card in set(self.hands[self.seat]) for verb in ("play", "dive")]

    def play(self, card):
        self.hands[self.seat].give(card, self.beaches[self.seat])
        self.finish(card)

    def dive(self, card):
        self.hands[self.seat].remove(card)
        self.sea.put(card)
        self.dives[self.seat].append(card)
        self.stock.seen_by = EVERYONE if card == "whale" else NOBODY
        self.finish(card)

    def finish(self, card):
        self.last[:] = [card]
        if any(self.hands.values()):
            self.pass_turn()
        else:
            self.ending = "the hands ran out"

    def scores(self):
        worth = self.box.derive(points)
        return [sum(worth[card] for card in beach) for beach in self.beaches.values()]

    def winners(self):
        return best_seats(list(zip(self.scores(), map(len, self.dives.values()), strict=True)))

    @staticmethod
    def keen(view: View, moves, random):
        assert None not in view[f"hand {view.seat}"] and "sea" in view.names()
        assert not view.cards(f"hand {view.seat % view.players + 1}")
        return max(moves, key=lambda move: (move[0] == "play", view.box.derive(points)[move[1]]))

    @staticmethod
    def review(box, players):
        if players * box.number("hand") == len(box.deck):
            yield Problem("warning", "no-stock", "Every card is dealt.", ("settings.hand", *of_kinds("crab")))

    @staticmethod
    def narrate(step: Step):
        before: Position = step.before
        held = len(before.piles[f"hand {step.seat}"])
        return f"Seat {step.seat} parts with {card_list(step.lost(f'hand {step.seat}'))}, of {held}."

    @staticmethod
    def practice(box, random):
        return PracticeHand(("whale", "crab"), (True, False), "Play the whale.")
