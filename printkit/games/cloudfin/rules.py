"""The rules of Cloudfin Club, in the rulebook's order."""

from itertools import permutations, product

from printkit.engine import Move, Pile, TooFewCards, best_seats

from . import narration
from .config import SHOWER, SPOTTER, WILD, CloudfinConfig
from .hooks import Hooks

# Unlike a set, this keeps its order, so that a seed gives the same game every time.
kinds_in = dict.fromkeys


class Cloudfin(Hooks):
    moves_keep_their_order = True
    narrate = staticmethod(narration.narrate)

    # Set-up

    def set_up(self) -> None:
        table = self.table
        self.club = self.box.derive(CloudfinConfig)
        self.hands = table.hands()
        self.market = table.pile("market")
        self.draw = table.deck("draw")
        self.discards = table.pile("discard")
        self.wilds = table.supply()
        self.showers_aside = table.pile("aside")
        self.spotted = table.pile("spotted", self.seat)
        # Each badge is noted by the habitat that earned it, as on the club card.
        self.badges = {seat: table.tally(f"badges {seat}") for seat in table.seats}
        self.has_acted = self.has_spotted = self.is_ordering = False
        self.last_seat: int | None = None

        table.shuffle(self.draw)
        for hand in self.hands.values():
            self.deal_in_full(hand, self.club.starting_hand)
        self.deal_in_full(self.market, self.club.market_size)
        if self.showers_aside:
            self.draw += self.showers_aside.take()
            table.shuffle(self.draw)

    def deal_in_full(self, pile: Pile, size: int) -> None:
        self.deal(pile, size)
        if len(pile) < size:
            raise TooFewCards(f"the deck runs out while '{pile.name}' is dealt")

    def deal(self, pile: Pile, size: int) -> None:
        """A shower that turns up in a deal has no effect."""
        while len(pile) < size and (card := self.next_card()):
            (self.showers_aside if card == SHOWER else pile).append(card)

    # A turn

    def legal_moves(self) -> list[Move]:
        if self.is_ordering:
            return [("order", *cards) for cards in kinds_in(permutations(self.spotted))]
        hand, club = self.hands[self.seat], self.club
        moves: list[Move]
        if not self.has_acted:
            moves = self.actions(hand)
            if SPOTTER in hand and self.draw and not self.has_spotted:
                moves.append(("spot",))
        elif len(hand) > club.hand_limit:
            moves = [*product(("discard",), kinds_in(hand))]
        else:
            moves = [("end",)]
        if club.price_of_a_wild.issubset(hand) and club.marks and WILD in self.wilds:
            moves.append(("exchange",))
        return moves

    def actions(self, hand: Pile) -> list[Move]:
        moves: list[Move] = [("cast",), *product(("trade",), kinds_in(hand), kinds_in(self.market))]
        set_size, has_wild = self.club.set_size, WILD in hand
        for habitat in self.club.habitats:
            fish = hand.count(habitat)
            if fish >= set_size:
                moves.append(("showcase", habitat))
            if has_wild and fish >= set_size - 1:
                moves.append(("showcase", habitat, WILD))
        return moves

    def cast(self) -> None:
        hand = self.hands[self.seat]
        full = len(hand) + self.club.cast_draw
        while len(hand) < full and (card := self.next_card()):
            if card == SHOWER:
                self.shower()
            else:
                hand.append(card)
        self.discards[:0] = self.showers_aside.take()
        self.has_acted = True

    def trade(self, give: str, take: str) -> None:
        hand, market = self.hands[self.seat], self.market
        hand[hand.index(give)] = take
        market[market.index(take)] = give
        self.has_acted = True

    def showcase(self, habitat: str, *wild: str) -> None:
        for card in (*wild, *[habitat] * (self.club.set_size - len(wild))):
            self.discard(card)
        self.badges[self.seat].append(habitat)
        self.has_acted = True

    def exchange(self) -> None:
        for mark in self.club.marks:
            self.discard(mark)
        self.wilds.remove(WILD)
        self.hands[self.seat].append(WILD)

    def spot(self) -> None:
        self.discard(SPOTTER)
        self.spotted.seen_by = self.seat
        self.spotted += self.draw.take(min(self.club.spotter_looks, len(self.draw)))
        self.has_spotted = self.is_ordering = True

    def order(self, *cards: str) -> None:
        self.spotted.clear()
        self.draw[:0] = cards
        self.is_ordering = False

    def discard(self, card: str) -> None:
        self.hands[self.seat].remove(card)
        self.put_away(card)

    def put_away(self, card: str) -> None:
        """A wild goes back to the supply, never to the discard pile."""
        (self.wilds if card == WILD else self.discards).put(card)

    def end(self) -> None:
        seat = self.seat
        if self.last_seat is None and len(self.badges[seat]) >= self.club.badges_to_end:
            # Every other member plays once more, and nothing extends that.
            self.last_seat = seat - 1 or self.table.players
        if seat == self.last_seat:
            self.ending = self.how_it_was_won()
        else:
            self.has_acted = self.has_spotted = False
            self.pass_turn()

    # Showers

    def shower(self) -> None:
        self.showers_aside.append(SHOWER)
        for card in self.market.take():
            self.put_away(card)
        self.deal(self.market, self.club.market_size)

    # An empty draw pile

    def next_card(self) -> str | None:
        """The discards are shuffled only when a card is needed. With both piles empty, there is none."""
        if not self.draw and self.discards:
            self.draw += self.discards.take()
            self.table.shuffle(self.draw)
        return self.draw.pop(0) if self.draw else None

    # The end

    def scores(self) -> list[int]:
        return [len(badges) for badges in self.badges.values()]

    def winners(self) -> list[int]:
        return best_seats([(len(badges), len(set(badges))) for badges in self.badges.values()])

    def how_it_was_won(self) -> str:
        if len(self.winners()) > 1:
            return "a tie in badges and in habitats"
        return (
            "most badges"
            if len(best_seats(self.scores())) == 1
            else "most different habitats, after a tie in badges"
        )
