"""What to click for each move. Moves are tried on an imagined deal, to see which piles they touch."""

from contextlib import suppress
from random import Random

from printkit.engine.events import Event
from printkit.engine.history import History
from printkit.engine.interface import clone, engine_of
from printkit.engine.observation import Observation
from printkit.engine.rules import Move
from printkit.engine.table import ALL_BUT, random_shuffler
from printkit.runtime.time_limit import still_working
from printkit.web.table.names import Names

# Any one of these targets will do: "card/PILE/KIND", "card/PILE/#2", "pile/PILE" or "seat/N".
Click = list[str]
MOST_TRIED = 400


def piles_in(clicks: list[Click]) -> list[str]:
    return [
        target.removeprefix("pile/") for click in clicks for target in click if target.startswith("pile/")
    ]


class Clicks:
    def __init__(self, seen: Observation, names: Names) -> None:
        self._seat, self._view, self._names = seen.seat, seen.view, names
        self._world, self._tried = seen.imagine(Random(0)), 0
        piles = self._world.table.piles
        self._held = [name for name, pile in piles.items() if pile.seen_by == seen.seat]
        self._visible = {name: seen.view.cards(name) for name in [*self._held, *piles]}

    def of(self, move: Move) -> list[Click]:
        events = self._trial(move)
        seats = self._seats_in(move)
        cards = self._cards(move, events) or self._unseen_card(move, events)
        clicks = (
            cards + self._named_slots(move, events)
            or self._piles(move, events, seats)
            or self._values(move, seats)
        )
        return clicks + [[f"seat/{seat}"] for seat in seats]

    def _trial(self, move: Move) -> list[Event]:
        self._tried += 1
        if self._tried > MOST_TRIED:
            return []
        still_working()
        rules = clone(self._world, random_shuffler(Random(0)))
        history = History(rules.table)
        # An imagined deal may be one that the rules never meet.
        with suppress(Exception):
            history.apply(rules, move)
        return [event for event in history.events if event.pile]

    def _seats_in(self, move: Move) -> list[int]:
        seats: list[int] = []

        def note(seat: int) -> str:
            seats.append(seat)
            return ""

        engine_of(self._world).label(self._world, move, str, note)
        return seats

    def _cards(self, move: Move, events: list[Event]) -> list[Click]:
        picked = [event.pile for event in events if event.what == "pick"]
        clicks = []
        for kind in (word for word in move[1:] if word in self._names.kinds):
            moved = [event.pile for event in events if event.card == kind]
            piles = (name for name in (*picked, *moved, *self._held) if kind in self._visible.get(name, ()))
            if pile := next(piles, ""):
                clicks.append([f"card/{pile}/{kind}"])
                if pile in picked[:-1]:
                    picked.remove(pile)
        return clicks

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
        # One that begins by spending the card that it is named after, as "spot" does a spotter.
        is_named = first and not words and first.card.startswith(str(move[0]))
        if first and is_named and first.card in self._visible.get(first.pile, ()):
            return [[f"card/{first.pile}/{first.card}"]]
        return []

    def _values(self, move: Move, seats: list[int]) -> list[Click]:
        """'Ask seat 2 for kings' is made by clicking any king in the hand."""
        words = list(move[1:])
        for seat in seats:
            words.remove(seat)
        if not self._names.layout or len(words) != 1 or move[0] in ("reroll", "spend"):
            return []
        held = {(name, kind) for name in self._held for kind in self._visible[name]}
        cards = self._view.box.manifest.cards
        for column in ("rank", "suit", "colour", "color", "type"):
            kinds = {card.kind for card in cards if card.cell(column).casefold() == str(words[0]).casefold()}
            if targets := sorted(f"card/{name}/{kind}" for name, kind in held if kind in kinds):
                return [targets]
        return []
