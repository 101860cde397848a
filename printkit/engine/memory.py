"""What one seat remembers of the cards that it cannot see, and deals that fit it.

It is told only what the seat saw, so nothing that it deals can depend on the real hidden cards.
"""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import cast

from printkit.core.grouping import grouped
from printkit.engine.events import SOMEWHERE, Event
from printkit.engine.view import View

ATTEMPTS = 4


@dataclass(eq=False)
class _Mix:
    """Cards that were seen before they were mixed: they are somewhere among this mix's places."""

    cards: Counter[str] = field(default_factory=Counter)


@dataclass(eq=False)
class _Place:
    """One card of a pile: known, or one of a mix, or one that was never seen."""

    card: str = ""
    mix: _Mix | None = None
    lacks: frozenset[str] = frozenset()

    def learn(self, card: str) -> None:
        if self.mix and self.mix.cards[card]:
            self.mix.cards[card] -= 1
        self.card, self.mix, self.lacks = card, None, frozenset()

    def fit(self, card: str) -> int:
        """How likely this is the place of a card that has just been seen."""
        if self.card:
            return 5 if self.card == card else 0
        if card in self.lacks:
            return 1
        return (4 if self.mix.cards[card] else 2) if self.mix else 3


class Memory:
    def __init__(self, view: View, sources: dict[str, tuple[str, ...]]) -> None:
        """`sources` are the piles in which the cards began."""
        self.view, self.sources = view, sources
        self.piles: dict[str, list[_Place]] = {}
        self._shown: set[_Place] = set()
        self.hear(Event("gather"))

    def hear(self, event: Event) -> None:
        pile = self.piles.setdefault(event.pile, []) if event.pile else []
        if event.what == "gather":
            self.piles = {name: [_Place(card) for card in cards] for name, cards in self.sources.items()}
        elif event.what == "shuffle":
            self._mix(pile[: event.number or None])
        elif event.what == "hint":
            kinds = cast(tuple[object, frozenset[str]], event.value)[1]
            others = frozenset(card for cards in self.sources.values() for card in cards) - kinds
            for at, place in enumerate(pile):
                place.lacks |= others if at in event.words else kinds
        elif event.what == "show" and event.card and pile:
            place = self._find(pile, event, self._shown)
            place.learn(event.card)
            self._shown.add(place)
            return
        elif event.what == "move":
            if not event.card and event.position == SOMEWHERE:
                self._mix(pile)
            place = self._find(pile, event, set()) if pile else _Place()
            pile[:] = [each for each in pile if each is not place]
            if event.card:
                place.learn(event.card)
            target = self.piles.setdefault(event.target, [])
            target.insert(len(target) if event.target_position == SOMEWHERE else event.target_position, place)
        self._shown.clear()

    def rule_out(self, name: str, kinds: frozenset[str]) -> None:
        for place in self.piles.get(name, ()):
            place.lacks |= kinds

    def _find(self, pile: list[_Place], event: Event, taken: set[_Place]) -> _Place:
        if 0 <= event.position < len(pile):
            return pile[event.position]
        return (
            max(pile, key=lambda place: (place not in taken, place.fit(event.card)))
            if event.card
            else pile[0]
        )

    def _mix(self, places: list[_Place]) -> None:
        if len(places) < 2:
            return
        mix, earlier = _Mix(Counter(place.card for place in places if place.card)), {p.mix for p in places}
        lacks = frozenset.intersection(*(frozenset() if place.card else place.lacks for place in places))
        for place in (each for pile in self.piles.values() for each in pile):
            if place.mix and place.mix in earlier:
                mix.cards += place.mix.cards
                place.mix.cards, place.mix = Counter(), mix
        for place in places:
            place.card, place.mix, place.lacks = "", mix, lacks

    def look(self) -> None:
        """Bring it into line with what the seat sees now."""
        for name in self.view.pile_names():
            seen, pile = self.view[name], self.piles.setdefault(name, [])
            pile[:] = [*pile, *(_Place() for _ in seen)][: len(seen)]
            if None not in seen and Counter(seen) == Counter(place.card for place in pile):
                pile[:] = [_Place(str(card)) for card in seen]
            for place, card in zip(pile, seen, strict=True):
                if card is not None and place.card != card:
                    place.learn(card)

    def known(self, name: str) -> list[str | None]:
        """A pile as the seat knows it. The order of another's hand means nothing."""
        return [place.card or None for place in self.piles.get(name, ())]

    def deal(self, random: Random) -> dict[str, list[str]]:
        """Every pile that has hidden cards, with those dealt so as to fit all that is remembered."""
        hidden = {name: self.piles[name] for name in self.view.pile_names() if None in self.view[name]}
        unseen = Counter(card for cards in self.sources.values() for card in cards)
        unseen.subtract(card for name in self.view.pile_names() for card in self.view.cards(name))
        dealt: dict[_Place, str] = {}
        open_places: list[_Place] = []
        for name, pile in hidden.items():
            for place, visible in zip(pile, self.view[name], strict=True):
                if visible is None and not (place.card and unseen[place.card] > 0):
                    open_places.append(place)
                else:
                    dealt[place] = visible or place.card
                    unseen[place.card] -= visible is None
        for attempt in range(ATTEMPTS):
            if filled := _fill(open_places, +unseen, random, is_strict=attempt < ATTEMPTS - 1):
                dealt |= filled
                break
        return {name: [dealt[place] for place in pile] for name, pile in hidden.items()}


def _fill(places: list[_Place], unseen: Counter[str], random: Random, is_strict: bool) -> dict[_Place, str]:
    """Each place draws from its own mix, which is first made up to size with cards that were never seen."""
    by_mix = grouped(places, lambda place: place.mix)
    bags: dict[_Mix | None, list[str]] = {}
    for mix, members in by_mix.items():
        bags[mix] = sorted((mix.cards & unseen).elements())[: len(members)] if mix else []
        unseen = unseen - Counter(bags[mix])
    rest = sorted(unseen.elements())
    random.shuffle(rest)
    for mix, members in by_mix.items():
        while len(bags[mix]) < len(members):
            bags[mix].append(rest.pop())
        random.shuffle(bags[mix])
    filled = {}
    for place in sorted(places, key=lambda place: -len(place.lacks)):
        bag = bags[place.mix]
        card = next((card for card in bag if card not in place.lacks), None)
        if card is None and is_strict:
            return {}
        filled[place] = card or bag[0]
        bag.remove(filled[place])
        if place.lacks:
            random.shuffle(bag)
    return filled
