"""What cards, seats and piles are called, in a story and at the table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from printkit.core.findings import counted, listing
from printkit.core.model import kind_names
from printkit.engine.interface import engine_of
from printkit.engine.rules import Rules

MOST_KINDS_NAMED = 6
_NUMBERED = re.compile(r"(?P<name>.+?) (?P<seat>\d+)(?: (?P<slot>\d+))?")
# These read badly without "pile".
_VERBS = {"draw", "discard", "played", "won", "spent", "aside", "spotted", "prize", "snag", "boots"}


class Place(NamedTuple):
    """A pile's, note's or tally's name, taken apart. Owner 0 is the table, and slot 0 is none."""

    name: str
    owner: int
    slot: int


class Names:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.layout = engine_of(rules).layout(rules)
        self.kinds = kind_names(rules.box.manifest.cards)

    def card(self, kind: str) -> str:
        return self.kinds.get(kind, kind)

    def cards(self, kinds: Iterable[str]) -> str:
        """'Wolf ×2, Fox and a card', where a blank kind is a card that was not seen."""
        counts = Counter(kinds)
        total, hidden = counts.total(), counts.pop("", 0)
        if len(counts) > MOST_KINDS_NAMED:
            return counted(total, "card")
        words = [self.card(kind) + (f" ×{count}" if count > 1 else "") for kind, count in counts.items()]
        unseen = ["a card" if hidden == 1 else f"{hidden} cards"] if hidden else []
        return listing(words + unseen, most=MOST_KINDS_NAMED + 1)

    def seat(self, seat: int) -> str:
        return f"seat {seat}"

    def place(self, name: str) -> Place:
        if not (parts := _NUMBERED.fullmatch(name)):
            return Place(name, 0, 0)
        seat = int(parts["seat"])
        if self.layout and name in self.layout.slot_numbers and not self.layout.owner[name]:
            return Place(parts["name"], 0, seat)
        if seat not in self._rules.table.seats:
            return Place(name, 0, 0)
        return Place(parts["name"], seat, int(parts["slot"] or 0))

    def whose(self, owner: int, subject: int = 0) -> str:
        return "their" if owner == subject else f"{self.seat(owner)}’s"

    def pile(self, name: str, subject: int = 0) -> str:
        """'the draw pile' or 'seat 2’s pond'; 'their pond' if that seat is the `subject`."""
        place, word = self.place(name), self.slot_word(name)
        is_a_pile = place.name in _VERBS or (
            self.layout and self.layout.titles.get(place.name) == f"{place.name} pile"
        )
        title = place.name + (" pile" if is_a_pile else "")
        if self.is_one_of_several(name):
            title = f"{title} {word}" if word == place.slot else f"{word} {title}"
        if self.layout and place.name in self.layout.by_team:
            is_theirs = subject and subject in self.scoring_with(place.owner)
            return f"{self.whose(subject, subject) if is_theirs else self.whose(place.owner)} team’s {title}"
        return (
            f"{self.whose(place.owner, subject)} {title}"
            if place.owner
            else title
            if title[-1:].isdigit()
            else f"the {title}"
        )

    def is_one_of_several(self, name: str) -> bool:
        return (
            self.layout is not None
            and name in self.layout.slot_words
            and self.place(name).name in self.layout.several
        )

    def slot_word(self, name: str) -> str | int:
        """Return the word by which a move names a slot, or 0 if it is none."""
        return self.layout.slot_words.get(name, 0) if self.layout else self.place(name).slot

    def slot(self, name: str) -> str:
        """'slot 2', or in a grid 'space b1'."""
        is_in_a_grid = self.layout and self.place(name).name in self.layout.widths
        return f"{'space' if is_in_a_grid else 'slot'} {self.slot_word(name)}"

    def team(self, seat: int) -> str:
        return f"the team of seats {listing(self.scoring_with(seat))}"

    def scoring_with(self, seat: int) -> Sequence[int]:
        """Return the seats that share this one's score."""
        return self.layout.team_of[seat] if self.layout else (seat,)

    @property
    def teams(self) -> Sequence[tuple[int, ...]]:
        return engine_of(self._rules).teams(self._rules)


class StoryNames(Names):
    """In a sentence, a card of which there is one is "the 9 of clubs"."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._quantities = rules.box.manifest.quantities()

    def card(self, kind: str) -> str:
        name = super().card(kind)
        is_definite = (
            " of " in name and self._quantities.get(kind) == 1 and not name.startswith(("The ", "A "))
        )
        return f"the {name}" if is_definite else name
