"""What to click for each move, going by the piles that it touches when it is tried."""

from collections.abc import Sequence
from itertools import takewhile

from printkit.engine.events import Event
from printkit.engine.interface import engine_of
from printkit.engine.rules import Move, Rules
from printkit.engine.table import ALL_BUT
from printkit.engine.view import View
from printkit.web.table.names import Names

# Any one of these will do: "card/PILE/KIND’S NUMBER", "card/PILE/#2", "pile/PILE", "seat/N" or "die/N".
Click = list[str]


class Clicks:
    def __init__(self, world: Rules, names: Names, moves: Sequence[Move]) -> None:
        """`world` is the game as the seat that decides imagines it."""
        self._world, self._seat, self._names = world, world.seat, names
        self._verbs = [move[0] for move in moves]
        self._view, piles = View(world.table, world.seat), world.table.piles
        self._held = [name for name, pile in piles.items() if pile.seen_by == world.seat]
        self._visible = {name: self._view.cards(name) for name in [*self._held, *piles]}

    def of(self, move: Move, tried: Sequence[Event]) -> list[Click]:
        if move[0] in ("reroll", "spend") and all(
            die in engine_of(self._world).dice(self._world) for die in move[1:]
        ):
            return [[f"die/{die}"] for die in move[1:]]
        events, seats = [each for each in tried if each.pile], self._seats_in(move)
        cards = self._cards(move, events) or self._unseen_card(move, events)
        clicks = (
            cards + self._named_slots(move, events)
            or self._piles(move, events, seats)
            # A lone suit or rank is no reason to pick up a card.
            or self._values(move, seats) * (self._verbs.count(move[0]) > 1 or len({*self._verbs}) == 1)
        )
        return clicks + [[f"seat/{seat}"] for seat in seats]

    def _seats_in(self, move: Move) -> list[int]:
        seats: list[int] = []

        def note(seat: int) -> str:
            seats.append(seat)
            return ""

        engine_of(self._world).label(self._world, move, str, note)
        return seats

    def _cards(self, move: Move, events: list[Event]) -> list[Click]:
        picked = [event.pile for event in events if event.what == "pick"]
        clicks, spent = [], self._spent(events)
        for word in (each for each in move[1:] if str(each).partition("#")[0] in self._names.kinds):
            kind = str(word).partition("#")[0]
            moved = [event.pile for event in events if event.card == kind]
            piles = (name for name in (*picked, *moved, *self._held) if kind in self._visible.get(name, ()))
            if pile := next(piles, ""):
                # A trio is picked up card by card.
                times = spent.count((pile, kind)) if move.count(word) == 1 else 1
                clicks += [self._targets(pile, word)] * max(times, 1)
                if pile in picked[:-1]:
                    picked.remove(pile)
        return clicks

    def _targets(self, pile: str, word: object) -> Click:
        """Of cards of one kind that have different things on them, a move names just one."""
        world, kind = self._world, str(word).partition("#")[0]
        cards = world.table.piles[pile]
        alike = {at: engine_of(world).showing(world, pile, at) for at, e in enumerate(cards) if e == kind}
        named = (at for at in alike if getattr(cards[at], "number", 0) == getattr(word, "number", None))
        if (at := next(named, None)) is not None and any(each != alike[at] for each in alike.values()):
            return [f"card/{pile}/#{other + 1}" for other in alike if alike[other] == alike[at]]
        return [self._names.target(pile, kind)]

    def _spent(self, events: list[Event]) -> list[tuple[str, str]]:
        """Return the cards that a move begins by taking out of the hand."""
        deeds = (each for each in events if each.what != "pick")
        first = takewhile(lambda each: each.what == "move" and each.pile in self._held, deeds)
        return [(each.pile, each.card) for each in first]

    def _unseen_card(self, move: Move, events: list[Event]) -> list[Click]:
        """In a hand that only the others see, a move names a card by its place."""
        piles = self._world.table.piles
        picked = (
            e.pile for e in events if e.what == "pick" and piles[e.pile].seen_by == ALL_BUT - self._seat
        )
        return [[f"card/{pile}/#{move[1]}"] for pile in picked if isinstance(move[1], int)][:1]

    def _named_slots(self, move: Move, events: list[Event]) -> list[Click]:
        """Return the spaces of a grid, or the piles for a value, that the move names."""
        names = self._names
        piles = dict.fromkeys(pile for event in events for pile in (event.pile, event.target) if pile)
        named = (
            pile for pile in piles if isinstance(word := names.slot_word(pile), str) and word in move[1:]
        )
        return [[f"pile/{pile}"] for pile in named]

    def _piles(self, move: Move, events: list[Event], seats: list[int]) -> list[Click]:
        words = [str(word) for word in move[1:]]
        for start in range(len(words)):
            for name in (" ".join(words[start:]), f"{words[start]} {self._seat}"):
                if name in self._visible:
                    return [[f"pile/{name}"]]
        for event in events if not seats else ():
            if (slot := self._names.place(event.pile).slot) and slot in move:
                return [[f"pile/{event.pile}"]]
        # A move of one word that begins by drawing is made by clicking the pile.
        first = next((event for event in events if event.what == "move"), None)
        if first and not words and self._view[first.pile][:1] == (None,):
            owners = {self._names.place(name).owner for name in (first.pile, first.target)}
            if owners <= {0, self._seat}:
                return [[f"pile/{first.pile}"]]
        # One that begins by spending certain cards, as "spot" does a spotter.
        spent = [] if words else self._spent(events)
        is_whole_hand = any(len(spent) == len(self._visible[pile]) > 1 for pile, _ in spent)
        return [] if is_whole_hand else [[self._names.target(pile, kind)] for pile, kind in spent]

    def _values(self, move: Move, seats: list[int]) -> list[Click]:
        """'Ask seat 2 for kings' is made by clicking any king in the hand."""
        words = list(move[1:])
        for seat in seats:
            words.remove(seat)
        if not self._names.layout or len(words) != 1:
            return []
        held = {(name, kind) for name in self._held for kind in self._visible[name]}
        cards = self._view.box.manifest.cards
        for column in ("rank", "suit", "colour", "color", "type"):
            kinds = {card.kind for card in cards if card.cell(column).casefold() == str(words[0]).casefold()}
            if targets := sorted(self._names.target(name, kind) for name, kind in held if kind in kinds):
                return [targets]
        return []
