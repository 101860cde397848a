"""The rules of Fishin', in the rulebook's order."""

from printkit.engine import EVERYONE, NOBODY, TOP_ONLY, Move, TooFewCards

from . import narration
from .config import BOOT, SNAG, WILD, FishinConfig
from .hooks import Hooks

# Where a card lies: its place, seat and slot, and its height in the pile, which covering it does not change.
Hook = tuple[str, int, int, int]
ANSWERS: list[Move] = [("allow",), ("snag",)]


class Fishin(Hooks):
    moves_keep_their_order = True
    narrate = staticmethod(narration.narrate)

    # Setting up a round

    def set_up(self) -> None:
        table = self.table
        self.tackle = self.box.derive(FishinConfig)
        if self.tackle.pond_size > len(self.box.deck):
            raise TooFewCards("the deck is smaller than one pond")
        slots = range(1, self.tackle.pond_size + 1)
        self.hands = table.hands()
        self.ponds = {seat: [table.pile(f"pond {seat} {slot}") for slot in slots] for seat in table.seats}
        self.boots = table.spreads("boots")
        self.catches = table.spreads("catch")
        self.snags = table.spreads("snag")
        self.hole = table.deck("hole")
        self.discards = table.pile("discard", TOP_ONLY)
        self.spare_snags = table.supply()
        self.spent_snags = table.pile("spent")
        # The card that the others are being asked about.
        self.hooked = table.tally("hooked")
        self.earlier_points = [0] * table.players
        self.round = 0
        self.deal_round()

    def deal_round(self) -> None:
        self.round += 1
        for snag in self.snags.values():
            if SNAG in self.spare_snags:
                self.spare_snags.give(SNAG, snag)
        self.table.shuffle(self.hole)
        for hand in self.hands.values():
            hand += self.hole.take(self.tackle.starting_hand)
        for pond in self.ponds.values():
            for slot, card in zip(pond, self.hole.take(len(pond)), strict=True):
                slot.append(card)
                slot.seen_by = NOBODY
        self.discards += self.hole.take(1)
        self.snagged: set[Hook] = set()
        self.last_seat: int | None = None
        self.last_turns_began = ""
        self.seat = (self.round - 1) % self.table.players + 1
        self.resume()

    # A turn. Each step leaves its choices in `moves`; where it has none, it goes on to the next.

    def legal_moves(self) -> list[Move]:
        return self.moves

    def resume(self) -> None:
        self.survey_the_ponds()
        self.begin_turn()

    def survey_the_ponds(self) -> None:
        """Keep notes on the ponds, so that no turn need look through every slot."""
        self.flips: dict[int, list[Move]] = {seat: [] for seat in self.ponds}
        self.face_up: dict[Move, str] = {}
        # A face-down card counts as a fish, since nobody knows what it is.
        self.fish_left = {seat: sum(map(len, pond)) for seat, pond in self.ponds.items()}
        for seat, pond in self.ponds.items():
            for number, slot in enumerate(pond, 1):
                if slot and slot.seen_by == NOBODY:
                    self.flips[seat].append(("flip", number))
                elif slot:
                    self.face_up["fish", "pond", seat, number] = slot[0]

    def begin_turn(self) -> None:
        self.angler = self.seat
        self.closed: tuple[str, ...] = ()
        if flips := self.flips[self.seat]:
            self.moves = flips.copy()
        else:
            self.offer_fishing()

    def flip(self, number: int) -> None:
        seat = self.seat
        slot = self.ponds[seat][number - 1]
        slot.seen_by = EVERYONE
        self.flips[seat].remove(("flip", number))
        if BOOT in slot:
            slot.give(BOOT, self.boots[seat])
            self.fish_left[seat] -= 1
        else:
            self.face_up["fish", "pond", seat, number] = slot[0]
        self.offer_fishing()

    def offer_fishing(self) -> None:
        moves: list[Move] = [("fish", "hole")] if self.hole else []
        if self.discards and "discard" not in self.closed:
            moves.append(("fish", "discard"))
        if "pond" not in self.closed:
            wanted = self.tackle.cards_that_match(self.hands[self.seat])
            for move, card in self.face_up.items():
                if card in wanted:
                    moves.append(move)
        if moves:
            self.moves = moves
        else:
            self.offer_matches()

    def fish(self, place: str, seat: int = 0, number: int = 0) -> None:
        if place == "hole":
            self.hands[self.seat].append(self.hole.pop(0))
            self.offer_matches()
            return
        pile = self.ponds[seat][number - 1] if seat else self.discards
        self.hook = place, seat, number, len(pile)
        self.hooked.append(pile[0])
        if self.hook in self.snagged:
            self.snagged.remove(self.hook)
            self.land_the_catch()
        else:
            self.ask_the_next_player()

    def land_the_catch(self) -> None:
        place, seat, number, _ = self.hook
        card = self.hooked.pop()
        if place == "pond":
            del self.face_up["fish", "pond", seat, number]
            self.fish_left[seat] -= 1
            self.hands[self.seat].append(self.ponds[seat][number - 1].pop())
            self.moves = self.matches_with(card)
        else:
            self.hands[self.seat].append(self.discards.pop(0))
            self.offer_matches()

    def offer_matches(self) -> None:
        self.moves = moves = self.matches()
        moves.append(("keep",))
        if self.boots[self.seat] or BOOT in self.hands[self.seat]:
            moves += [("boot", seat) for seat in self.table.seats if seat != self.seat]

    def matches(self) -> list[Move]:
        hand, any_fish = self.hands[self.seat], self.tackle.any_fish
        has_wild = WILD in hand
        moves: list[Move] = []
        copies: dict[str, int] = {}
        for card in hand:
            if card not in copies:
                copies[card] = 1
                if has_wild and card in any_fish:
                    moves.append(("match", card, WILD))
            elif copies[card] == 1 and card in any_fish:
                copies[card] = 2
                moves.append(("match", card))
        return moves

    def matches_with(self, card: str) -> list[Move]:
        """After a catch from a pond, these are the only choices."""
        if card == WILD:
            return [move for move in self.matches() if move[-1] == WILD]
        hand = self.hands[self.seat]
        moves: list[Move] = [("match", card)] if hand.count(card) > 1 else []
        if WILD in hand:
            moves.append(("match", card, WILD))
        return moves

    def match(self, fish: str, partner: str = "") -> None:
        hand, pair = self.hands[self.seat], (fish, partner or fish)
        for card in pair:
            hand.remove(card)
        self.catches[self.seat][:0] = pair
        self.keep()

    def boot(self, seat: int) -> None:
        """One from your pond goes first."""
        (self.boots[self.seat] or self.hands[self.seat]).give(BOOT, self.boots[seat])
        self.keep()

    def keep(self) -> None:
        hand = self.hands[self.seat]
        if len(hand) > self.tackle.hand_limit:
            self.moves = [("discard", card) for card in dict.fromkeys(hand)]
        else:
            self.end_turn()

    def discard(self, card: str) -> None:
        self.hands[self.seat].give(card, self.discards)
        self.keep()

    # SNAG!

    def ask_the_next_player(self) -> None:
        """Clockwise, each who still has a SNAG! card. When it comes back to the angler, the catch stands."""
        players = self.table.players
        seat = self.seat % players + 1
        while seat != self.angler and not self.snags[seat]:
            seat = seat % players + 1
        self.seat = seat
        if seat == self.angler:
            self.land_the_catch()
        else:
            self.moves = ANSWERS

    def allow(self) -> None:
        self.ask_the_next_player()

    def snag(self) -> None:
        self.snags[self.seat].give(SNAG, self.spent_snags)
        self.snagged.add(self.hook)
        self.hooked.clear()
        self.closed += (self.hook[0],)
        self.seat = self.angler
        self.offer_fishing()

    # The end of a round

    def end_turn(self) -> None:
        if self.last_seat is None and (reason := self.reason_for_last_turns()):
            # Each other player plays once more, and nothing extends that.
            self.last_seat = self.seat - 1 or self.table.players
            self.last_turns_began = reason
        if self.seat != self.last_seat:
            self.pass_turn()
            self.begin_turn()
        elif self.round < self.tackle.rounds:
            self.earlier_points = self.points(with_bonus=True)
            self.gather_the_cards()
            self.pass_turn()
            self.deal_round()
        else:
            self.ending = self.last_turns_began

    def reason_for_last_turns(self) -> str:
        if 0 in self.fish_left.values():
            return "a pond was fished out"
        return "the Hole ran dry" if self.tackle.empty_hole_ends_round and not self.hole else ""

    def gather_the_cards(self) -> None:
        for pile in self.table.piles.values():
            pile.clear()
        self.hole += self.box.deck
        self.spare_snags += self.box.supply

    def scores(self) -> list[int]:
        return self.points(with_bonus=bool(self.ending))

    def points(self, with_bonus: bool) -> list[int]:
        worth, totals = self.tackle.worth.__getitem__, []
        for seat, earlier in enumerate(self.earlier_points, 1):
            earns_bonus = with_bonus and not self.fish_left[seat] and not self.boots[seat]
            totals.append(
                earlier + sum(map(worth, self.catches[seat])) + earns_bonus * self.tackle.empty_pond_bonus
            )
        return totals

    def stuck(self) -> str:
        return "" if self.last_seat else self.stuck_table(self.table)
