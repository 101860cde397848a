"""Which cards each move uses, found by watching the table, so that rules need not say."""

from collections import Counter

from printkit.engine.playout import Playout
from printkit.engine.table import Box, Pile, Table


class CardWatch:
    """A move uses the cards that it takes out of the seat's own piles; with no hands, those that it names."""

    def __init__(self, playout: Playout) -> None:
        self.playout = playout
        self.own = _own_piles(playout.table)
        self.has_hands = any(pile.seen_by == seat for seat, piles in self.own.items() for pile in piles)
        self._used: list[tuple[str, str | int]] = []

    def play_one(self, bot: str) -> None:
        playout = self.playout
        shuffles, piles = playout.table.shuffles, self.own.get(playout.rules.seat, [])
        shuffled, before = len(shuffles), list(map(list.copy, piles))
        playout.play_one(bot)
        # A new deal empties a hand without anyone playing its cards.
        if len(shuffles) > shuffled or not self.has_hands:
            name, *words = playout.moves[-1]
            kinds = playout.table.box.derive(_kinds)
            self._used += [(word, name) for word in map(str, words) if word in kinds]
        elif before != piles:
            name = playout.moves[-1][0]
            for gone, pile in zip(before, piles, strict=True):
                if gone != pile:
                    for card in pile:
                        if card in gone:
                            gone.remove(card)
                    self._used += [(card, name) for card in gone]

    def uses(self) -> Counter[tuple[str, str]]:
        """By card and move."""
        return Counter({(card, str(move)): count for (card, move), count in Counter(self._used).items()})


def _kinds(box: Box) -> frozenset[str]:
    return frozenset(box.deck + box.supply)


def _own_piles(table: Table) -> dict[int, list[Pile]]:
    """The piles that Table.hands and Table.spreads make: one for each seat, named "hand 1", "hand 2", …"""
    stems = [name.removesuffix(" 1") for name in table.piles if name.endswith(" 1")]
    stems = [
        stem
        for stem in stems
        if not stem[-1:].isdigit() and all(f"{stem} {seat}" in table.piles for seat in table.seats)
    ]
    return {seat: [table.piles[f"{stem} {seat}"] for stem in stems] for seat in table.seats}
