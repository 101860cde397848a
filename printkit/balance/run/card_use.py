"""Which cards each move uses, found by watching the table, so that rules need not say."""

from functools import lru_cache

from printkit.engine.interface import engine_of
from printkit.engine.players.simple import Player
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.runtime.time_limit import TimeLimit


class CardWatch:
    """A move uses the cards that it takes out of the seat's own piles; with no hands, those that it names."""

    def __init__(self, playout: Playout) -> None:
        self.playout = playout
        table = playout.table
        names = _own_piles(tuple(table.piles), table.players)
        self.own = names
        self.has_hands = any(table.piles[name].seen_by == seat for seat, own in names.items() for name in own)
        # Each card that was used, with the name of the move.
        self.used: list[tuple[str, str]] = []
        if self.has_hands and engine_of(playout.rules).tells_events:
            table.uses = self.used

    def play(self, count: int, bot: Player, limit: TimeLimit) -> None:
        self.playout.play(count, bot, limit, self._play_one if self.playout.table.uses is None else None)

    def _play_one(self, bot: Player) -> None:
        playout = self.playout
        shuffles = playout.table.shuffles
        piles = [playout.table.piles[name] for name in self.own.get(playout.rules.seat, ())]
        shuffled, before = len(shuffles), list(map(list.copy, piles))
        playout.play_one(bot)
        # A new deal empties a hand without anyone playing its cards.
        if len(shuffles) > shuffled or not self.has_hands:
            name, *words = playout.moves[-1]
            kinds = playout.table.box.derive(kinds_in_play)
            self.used += [(word, str(name)) for word in map(str, words) if word in kinds]
        elif before != piles:
            name = str(playout.moves[-1][0])
            for gone, pile in zip(before, piles, strict=True):
                if gone != pile:
                    for card in pile:
                        if card in gone:
                            gone.remove(card)
                    self.used += [(card, name) for card in gone]


def kinds_in_play(box: Box) -> frozenset[str]:
    return frozenset(box.deck + box.supply)


@lru_cache(64)
def _own_piles(piles: tuple[str, ...], players: int) -> dict[int, list[str]]:
    """The piles that Table.hands and Table.spreads make: one for each seat, named "hand 1", "hand 2", …"""
    seats = range(1, players + 1)
    stems = [name.removesuffix(" 1") for name in piles if name.endswith(" 1")]
    stems = [
        stem for stem in stems if not stem[-1:].isdigit() and all(f"{stem} {seat}" in piles for seat in seats)
    ]
    return {seat: [f"{stem} {seat}" for stem in stems] for seat in seats}
