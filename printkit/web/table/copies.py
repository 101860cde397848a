"""Rules know only kinds. This follows each printed card, so that it keeps its face as it moves."""

from collections import Counter, defaultdict
from collections.abc import Collection
from random import Random
from typing import NamedTuple

from printkit.core.model import Card
from printkit.engine.table import Table


class Copy(NamedTuple):
    number: int
    card: Card


def deck_of(card: Card) -> tuple[str, str]:
    return card.pile, card.cell("deck").casefold()


class Copies:
    """`piles` matches the table's, card for card."""

    def __init__(self, table: Table, seed: int) -> None:
        cards = [card for card in table.box.manifest.cards for _ in range(card.quantity)]
        Random(f"copies {seed}").shuffle(cards)
        self._table = table
        self._loose: dict[str, list[Copy]] = defaultdict(list)
        for number, card in enumerate(cards):
            self._loose[card.kind].append(Copy(number, card))
        self.piles: dict[str, list[Copy]] = {}
        self.follow()

    def follow(self, clicked: Collection[int] = ()) -> None:
        """Of several cards of a kind, those that were `clicked` are the ones to leave."""
        staying: dict[str, dict[str, list[Copy]]] = defaultdict(lambda: defaultdict(list))
        for name, copies in self.piles.items():
            lost = Counter(copy.card.kind for copy in copies) - Counter(self._table.piles.get(name, ()))
            leaving = set()
            for copy in sorted(copies, key=lambda copy: copy.number not in clicked):
                if lost[copy.card.kind]:
                    lost[copy.card.kind] -= 1
                    leaving.add(copy.number)
                    self._loose[copy.card.kind].append(copy)
            for copy in copies:
                if copy.number not in leaving:
                    staying[name][copy.card.kind].append(copy)
        # From the bottom up, since cards mostly arrive on top.
        self.piles = {
            name: [(staying[name][kind] or self._loose[kind]).pop() for kind in reversed(pile)][::-1]
            for name, pile in self._table.piles.items()
        }

    def mixed_decks(self) -> set[tuple[str, str]]:
        """Those that have been shuffled together. Their backs would give their cards away."""
        cards = [card for card in self._table.box.manifest.cards if card.quantity]
        shuffled = set(map(frozenset, self._table.shuffles))
        together = ({deck_of(card) for card in cards if card.kind in kinds} for kinds in shuffled)
        return {deck for decks in together if len(decks) > 1 for deck in decks}
