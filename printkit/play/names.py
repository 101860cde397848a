"""What cards, seats, piles and moves are called at the table."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from printkit.core.findings import capital
from printkit.engine.interface import engine_of
from printkit.engine.rules import Move, Rules

_NUMBERED = re.compile(r"(?P<name>.+?) (?P<seat>\d+)(?: (?P<slot>\d+))?")
# These read badly without "pile".
_VERBS = {"draw", "discard", "played", "won", "spent", "aside", "spotted", "prize", "snag", "boots"}


class Place(NamedTuple):
    """A pile's, note's or tally's name, taken apart. Owner 0 is the table, and slot 0 is none."""

    name: str
    owner: int
    slot: int


class Names:
    def __init__(self, rules: Rules, people: int) -> None:
        self._rules, self._people = rules, people
        self.layout = engine_of(rules).layout(rules)
        names: dict[str, set[str]] = {}
        for card in rules.box.manifest.cards:
            names.setdefault(card.kind, set()).add(card.title)
        self.kinds = {
            kind: (len(each) == 1 and min(each)) or capital(kind.replace("-", " "))
            for kind, each in names.items()
        }

    def card(self, kind: str) -> str:
        return self.kinds.get(kind, kind)

    def seat(self, seat: int) -> str:
        if seat > self._people:
            return f"Bot {seat}"
        return "You" if self._people == 1 else f"Player {seat}"

    def does(self, seat: int, verb: str) -> str:
        """'You score', or 'Bot 2 scores'."""
        who = self.seat(seat)
        return f"{who} {verb}{'s' * (who != 'You')}"

    def place(self, name: str) -> Place:
        if not (parts := _NUMBERED.fullmatch(name)):
            return Place(name, 0, 0)
        seat = int(parts["seat"])
        if self.layout and name in self.layout.slot_numbers and not self.layout.owner[name]:
            return Place(parts["name"], 0, seat)
        if seat not in self._rules.table.seats:
            return Place(name, 0, 0)
        return Place(parts["name"], seat, int(parts["slot"] or 0))

    def pile(self, name: str, subject: int = 0) -> str:
        """'the draw pile', 'your hand' or 'Bot 2’s pond'; 'their pond' if that seat is the `subject`."""
        place = self.place(name)
        who = self.seat(place.owner)
        theirs = "your" if who == "You" else "their" if place.owner == subject else f"{who}’s"
        whose = theirs if place.owner else "the"
        return f"{whose} {place.name}{' pile' * (place.name in _VERBS)}"

    def move(self, move: Move) -> str:
        """Call it while the move is legal."""
        rules = self._rules
        label = engine_of(rules).label(
            rules, move, self.card, lambda seat: self.seat(seat).replace("You", "you")
        )
        if (slot := " ".join(map(str, move[-3:]))) in self._rules.table.piles and self.place(slot).slot:
            label = label.replace(slot, f"slot {move[-1]} of {self.pile(slot)}")
        return capital(label)

    def with_slot(self, label: str, piles: Iterable[str]) -> str:
        """'Flip 2' is 'Flip slot 2', if the move touches such a slot."""
        verb, _, number = label.partition(" ")
        is_slot = any(number == str(slot) for pile in piles if (slot := self.place(pile).slot))
        return f"{verb} slot {number}" if is_slot else label

    def spelt(self, move: str) -> str:
        """A move as a record writes it, with its cards' names."""
        return " ".join(map(self.card, move.split()))
