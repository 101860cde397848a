"""How much a bot likes each move: a sum of weights, one for each pair of an aspect and a mark of the move."""

from bisect import bisect
from collections.abc import Hashable, Sequence
from itertools import accumulate
from math import exp, sqrt
from random import Random

from printkit.engine.observation import Observation
from printkit.engine.players.aspects import Aspect, Aspects
from printkit.engine.rules import Move

RATE, STAGES = 0.12, 4
# No move is ever so unlikely that a game which needs it cannot end.
_WIDEST_GAP = 9.0
_MOST_REMEMBERED = 200_000


class Policy:
    def __init__(self, aspects: Aspects) -> None:
        self.aspects = aspects
        self.places: dict[Hashable, int] = {}
        self.weights: list[float] = []
        # The usual number of turns in a game.
        self.length = 20.0
        self._squares: list[float] = []
        self._known: dict[Aspect, dict[Move, list[int]]] = {}
        self._sums: dict[Aspect, dict[Move, float]] = {}
        self._remembered = 0

    def _aspects(self, seen: Observation, moves: Sequence[Move]) -> tuple[list[Aspect], list[list[Aspect]]]:
        if self._remembered > _MOST_REMEMBERED:
            self._known, self._sums, self._remembered = {}, {}, 0
        return self.aspects.of(seen, moves, min(STAGES - 1, int(STAGES * seen.turn / (self.length + 1))))

    def merits(self, seen: Observation, moves: Sequence[Move]) -> list[float]:
        """For when learning is over."""
        common, each = self._aspects(seen, moves)
        sums, merits = self._sums, []
        for move, own in zip(moves, each, strict=True):
            merit = 0.0
            for aspect in common + own:
                try:
                    merit += sums[aspect][move]
                except KeyError:
                    merit += self._sum(aspect, move)
            merits.append(merit)
        return merits

    def _sum(self, aspect: Aspect, move: Move) -> float:
        places = (self.places.get((aspect, mark)) for mark in self.aspects.marks(aspect[0], move))
        self._sums.setdefault(aspect, {})[move] = total = sum(
            self.weights[at] for at in places if at is not None
        )
        self._remembered += 1
        return total

    def features(self, seen: Observation, moves: Sequence[Move]) -> list[list[int]]:
        """Return the places of each move's weights."""
        common, each = self._aspects(seen, moves)
        known, features = self._known, []
        for move, own in zip(moves, each, strict=True):
            places: list[int] = []
            for aspect in common + own:
                try:
                    places += known[aspect][move]
                except KeyError:
                    places += self._place(aspect, move)
            features.append(places)
        return features

    def _place(self, aspect: Aspect, move: Move) -> list[int]:
        marks = self.aspects.marks(aspect[0], move)
        places = [self.places.setdefault((aspect, mark), len(self.places)) for mark in marks]
        self.weights += [0.0] * (len(self.places) - len(self.weights))
        self._squares += [1.0] * (len(self.places) - len(self._squares))
        self._known.setdefault(aspect, {})[move] = places
        self._remembered += 1
        return places

    def finish(self) -> None:
        """Drop what only learning needs."""
        self._known, self._squares, self._sums, self._remembered = {}, [], {}, 0

    def improve(self, gradient: dict[int, float]) -> None:
        """AdaGrad: a weight that is often corrected moves less each time."""
        weights, squares = self.weights, self._squares
        for at, slope in gradient.items():
            squares[at] = square = squares[at] + slope * slope
            weights[at] += RATE * slope / sqrt(square)


def odds(merits: Sequence[float], sharpness: float = 1.0) -> list[float]:
    best = max(merits)
    return [exp(max(-_WIDEST_GAP, sharpness * (merit - best))) for merit in merits]


def weighted(weights: list[float], random: Random) -> int:
    ends = list(accumulate(weights))
    return min(bisect(ends, random.random() * ends[-1]), len(ends) - 1)
