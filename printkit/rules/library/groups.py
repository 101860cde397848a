"""Find the sets and runs among some cards."""

import operator
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from math import comb, prod

from printkit.rules.library.card import NO_CARD, Card
from printkit.rules.library.values import as_number, broken

MOST_GROUPS = 5_000
_SIGNS = {">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le, "==": operator.eq}
Kinds = tuple[str, ...]


def lead(cards: Sequence[Card], wilds: Collection[str]) -> Card:
    return next((card for card in cards if card not in wilds), cards[0] if cards else NO_CARD)


@dataclass
class GroupShape:
    """So many cards that agree in each of `alike`; with an `order`, they also count up in it by ones.

    A wild stands for any card, but a group needs one card that is not wild.
    """

    sign: str
    size: int
    alike: Sequence[Mapping[str, object]]
    order: Mapping[str, int] | None
    wilds: Collection[str]
    # The cards' numbers, and how their total must compare with what.
    total: tuple[Mapping[str, int], str, int] | None = None
    other: "GroupShape | None" = None

    def fits(self, cards: Sequence[str]) -> bool:
        return self._fits(cards) or bool(self.other and self.other.fits(cards))

    def _fits(self, cards: Sequence[str]) -> bool:
        if self.total and not _SIGNS[self.total[1]](
            sum(map(self.total[0].__getitem__, cards)), self.total[2]
        ):
            return False
        plain = [card for card in cards if card not in self.wilds]
        keys = {self._key(card) for card in plain}
        if len(keys) != 1 or None in keys or not _SIGNS[self.sign](len(cards), self.size):
            return False
        if self.order is None:
            return True
        numbers = {self.order[card] for card in plain}
        return len(numbers) == len(plain) and max(numbers) - min(numbers) < len(cards)

    def among(self, cards: Sequence[str], listed: Mapping[str, int]) -> list[Kinds]:
        """Every different group: lowest card first or in the card list's order, with wilds last."""
        cards = sorted(cards, key=listed.__getitem__)
        wilds = [card for card in cards if card in self.wilds]
        most = {"==": self.size, "<=": self.size, "<": self.size - 1}.get(self.sign, len(cards))
        found = (
            plain + extra
            for family in self._families(cards)
            if len(family) + len(wilds) >= self._least
            for plain in self._plain_parts(family, most, len(wilds))
            for extra in _subsets(list(Counter(wilds).items()), most - len(plain))
        )
        tried = list(islice(found, MOST_GROUPS * 20))
        groups = [group for group in tried if self._fits(group)]
        if len(groups) > MOST_GROUPS or len(tried) == MOST_GROUPS * 20:
            raise broken(f"There are over {MOST_GROUPS:,} ways to pick these cards. Pick them one at a time.")
        return list(dict.fromkeys(groups + self.other.among(cards, listed))) if self.other else groups

    def combinations(self, cards: Sequence[str], listed: Mapping[str, int]) -> int:
        """Count every group that can be made, though they share cards."""
        held = Counter(cards)
        groups = map(Counter, self.among(cards, listed))
        return sum(prod(comb(held[kind], count) for kind, count in group.items()) for group in groups)

    def best(self, cards: Sequence[str], listed: Mapping[str, int], worth: Mapping[str, int] | None) -> Kinds:
        """Return the cards of the groups, with no card in two, that are worth most, and then are most."""
        groups = [Counter(group) for group in self.among(cards, listed)]

        @cache
        def best_of(left: Kinds) -> tuple[int, int, Kinds]:
            if best_of.cache_info().misses * len(groups) > MOST_GROUPS * 200:
                raise broken("There are too many ways to meld these cards. Look among fewer of them.")
            held, ways = Counter(left), [best_of(left[1:]) if left else (0, 0, ())]
            for group in (each for each in groups if left and left[0] in each and each <= held):
                points, count, rest = best_of(tuple((held - group).elements()))
                points += sum(worth[kind] for kind in group.elements()) if worth else 0
                ways.append((points, count + group.total(), (*group.elements(), *rest)))
            return max(ways, key=lambda way: way[:2])

        return best_of(tuple(sorted(card for card in cards if any(card in each for each in groups))))[2]

    def separate(self, cards: Sequence[str], listed: Mapping[str, int]) -> list[Kinds]:
        """Groups that share no card: each time the smallest, with the fewest wilds."""
        if (
            not (self.order or self.wilds or self.total or self.other)
            and self.sign[0] != "<"
            and (size := self._least) > 0
        ):
            families = self._families(sorted(cards, key=listed.__getitem__))
            return [
                tuple(each[at : at + size])
                for each in families
                for at in range(0, len(each) - size + 1, size)
            ]
        left, groups = list(cards), []
        while found := self.among(left, listed):
            groups.append(
                min(found, key=lambda group: (sum(card in self.wilds for card in group), len(group)))
            )
            for card in groups[-1]:
                left.remove(card)
        return groups

    @property
    def _least(self) -> int:
        return {"==": self.size, ">=": self.size, ">": self.size + 1}.get(self.sign, 1)

    def _families(self, cards: Sequence[str]) -> Iterable[list[str]]:
        families: dict[object, list[str]] = {}
        for card in cards:
            if card not in self.wilds and (key := self._key(card)) is not None:
                families.setdefault(key, []).append(card)
        return families.values()

    def _key(self, card: str) -> object:
        key = tuple([cells[card] for cells in self.alike])
        return None if "" in key else key

    def _plain_parts(self, family: list[str], most: int, gaps: int) -> Iterator[Kinds]:
        if self.order is None and self.total and self.total[1][0] != ">":
            numbers, _, limit = self.total
            if all(numbers[card] >= 0 for card in (*family, *(self.wilds if gaps else ()))):
                return filter(None, _subsets(list(Counter(family).items()), most, numbers, limit))
        if self.order is None:
            return filter(None, _subsets(list(Counter(family).items()), most))
        kinds = sorted(dict.fromkeys(family), key=self.order.__getitem__)
        return chain.from_iterable(self._runs_from((kind,), kinds, most, gaps) for kind in kinds)

    def _runs_from(self, run: Kinds, kinds: list[str], most: int, gaps: int) -> Iterator[Kinds]:
        assert self.order is not None
        yield run
        for kind in kinds if len(run) < most else ():
            if 0 <= (gap := self.order[kind] - self.order[run[-1]] - 1) <= gaps:
                yield from self._runs_from((*run, kind), kinds, most, gaps - gap)


def _subsets(
    counts: list[tuple[str, int]], most: int, numbers: Mapping[str, int] | None = None, limit: int = 0
) -> Iterator[Kinds]:
    """Yield those of `most` cards or fewer; with `numbers`, only those whose total is within the limit."""
    if most < 0 or limit < 0:
        return
    yield ()
    for at, (kind, count) in enumerate(counts):
        for copies in range(1, min(count, most) + 1):
            room = limit - copies * numbers[kind] if numbers else 0
            yield from (
                (kind,) * copies + rest for rest in _subsets(counts[at + 1 :], most - copies, numbers, room)
            )


def best_total(cells: Iterable[object], limit: int) -> int:
    """A cell is a number, several numbers, or text like "1 or 11"."""
    totals = {0}
    for cell in cells:
        is_listed = isinstance(cell, str) and re.fullmatch(r"\d{1,9}(\s*(or|/|,)\s*\d{1,9})+", cell)
        numbers = (
            [*map(int, re.findall(r"\d+", is_listed[0]))]
            if is_listed
            else cell
            if isinstance(cell, tuple)
            else [as_number(cell)]
        )
        if len(totals := {total + number for total in totals for number in numbers}) > MOST_GROUPS:
            raise broken(f"These cards have over {MOST_GROUPS:,} totals. Give fewer of them two values.")
    return max((total for total in totals if total <= limit), default=min(totals))
