"""Work out which scores a seat can know, by trying the hidden cards in other places."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations_with_replacement
from random import Random

from printkit.engine.observation import Observation
from printkit.engine.rules import Rules
from printkit.engine.table import Pile
from printkit.runtime.time_limit import still_working

_GUESSES = 12
# A pile, and a position in it.
_Place = tuple[Pile, int]


def known_scores(seen: Observation, real: Sequence[int]) -> list[int | None]:
    """Return each seat's score, or None where it depends on cards that this seat cannot place."""
    guesses = (seen.imagine(Random(guess)).scores() for guess in range(_GUESSES))
    known: list[int | None] = list(real)
    for scores in chain(guesses, _with_rare_cards(seen)):
        known = [score if score == other else None for score, other in zip(known, scores, strict=True)]
    return known


def _with_rare_cards(seen: Observation) -> Iterator[Sequence[int]]:
    """Yield the scores with each kind, and each pair of kinds, in each pile that may hide them.

    Random deals alone would seldom put one card of a large deck in a small hand.
    """
    world = seen.imagine(Random(0))
    for places in _interchangeable(seen, world):
        cards = [pile[at] for pile, at in places]
        for pile in {pile.name: pile for pile, _ in places}.values():
            if not _counts(pile, cards, world):
                continue
            its_first = sorted(places, key=lambda place: place[0] is not pile)
            for pair in combinations_with_replacement(sorted(set(cards)), 2):
                still_working()
                _lay(_pair_first(cards, pair), its_first)
                yield list(world.scores())
            _lay(cards, places)


def _interchangeable(seen: Observation, world: Rules) -> list[list[_Place]]:
    """Group the places of unknown cards by the shuffle that mixed them."""
    groups: dict[object, list[_Place]] = defaultdict(list)
    remembered = seen.memory.piles
    for name, pile in world.table.piles.items():
        for at, place in enumerate(remembered[name]):
            if not place.card:
                groups[place.mix].append((pile, at))
    return list(groups.values())


def _counts(pile: Pile, cards: Sequence[str], world: Rules) -> bool:
    """Return whether any score changes when the pile is emptied, or given all these cards."""
    held, scores = list(pile), list(world.scores())
    try:
        for trial in ([], [*held, *cards]):
            pile[:] = trial
            if list(world.scores()) != scores:
                return True
    except Exception:  # No game has such a pile, so the rules need not cope with it.
        return True
    finally:
        pile[:] = held
    return False


def _pair_first(cards: Sequence[str], pair: tuple[str, str]) -> list[str]:
    """Put one of each kind first, and then their other copies."""
    rest = sorted(cards, key=lambda card: card not in pair)
    return [rest.pop(rest.index(kind)) for kind in dict.fromkeys(pair)] + rest


def _lay(cards: Sequence[str], places: Sequence[_Place]) -> None:
    for card, (pile, at) in zip(cards, places, strict=True):
        pile[at] = card
