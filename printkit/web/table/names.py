"""What seats and moves are called at the table, where people play with bots."""

from collections.abc import Iterable

from printkit.core.findings import capital
from printkit.engine.interface import engine_of
from printkit.engine.rules import Move, Rules
from printkit.engine.story import names
from printkit.engine.table import ALL_BUT


class Names(names.Names):
    def __init__(self, rules: Rules, people: int) -> None:
        super().__init__(rules)
        self._people = people

    def seat(self, seat: int) -> str:
        if seat > self._people:
            return f"Bot {seat}"
        return "You" if self._people == 1 else f"Player {seat}"

    def does(self, seat: int, verb: str) -> str:
        """'You score', or 'Bot 2 scores'."""
        who = self.seat(seat)
        return f"{who} {verb}{'s' * (who != 'You')}"

    def whose(self, owner: int, subject: int = 0) -> str:
        return "your" if self.seat(owner) == "You" else super().whose(owner, subject)

    def move(self, move: Move) -> str:
        """Call it while the move is legal."""
        rules = self._rules
        label = engine_of(rules).label(
            rules, move, self.card, lambda seat: self.seat(seat).replace("You", "you")
        )
        if (slot := " ".join(map(str, move[-3:]))) in self._rules.table.piles and self.place(slot).slot:
            label = label.replace(slot, f"slot {move[-1]} of {self.pile(slot)}")
        elif (slot := " ".join(map(str, move[-4:-1]))) in rules.table.piles and self.place(slot).slot:
            label = label.replace(slot, self.pile(slot))
        return capital(label)

    def with_slot(self, label: str, piles: Iterable[str]) -> str:
        """'Flip 2' is 'Flip slot 2', if the move touches such a slot."""
        verb, _, number = label.partition(" ")
        for pile in piles:
            if self.place(pile).slot and number == str(self.slot_word(pile)):
                return f"{verb} {self.pile(pile) if self.is_one_of_several(pile) else self.slot(pile)}"
            if (
                number.isdigit()
                and pile in self._rules.table.piles
                and self._rules.table.piles[pile].seen_by < ALL_BUT
            ):
                return f"{verb} card {number}"
        return label

    def spelt(self, move: str) -> str:
        """A move as a record writes it, with its cards' names."""
        return " ".join(map(self.card, move.split()))
