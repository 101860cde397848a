"""Decide which values to try next, from what each parameter was seen to do by itself."""

import math
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from printkit.balance.parameters import Parameter
from printkit.balance.tuning.trials import Trial
from printkit.core.changes import Change
from printkit.core.model import Setting

# A value for each parameter.
Point = tuple[Setting, ...]
Values = Mapping[tuple[str, str], float]
# It never depends on the number of processes, so that all give the same answer.
AT_ONCE = 4
FEWEST_TRIES, TRIES_A_PARAMETER, MOST_TRIES = 8, 6, 48
# A smaller change is worth trying if it is expected to miss by no more than this.
_NEAR = 0.04
# What it counts for to touch a thing at all, and to change one that is no number.
_TOUCHING, _SWITCHING = 0.1, 0.4


class Search:
    """`tried` has the trial of each point, or why it cannot be played."""

    def __init__(self, parameters: Sequence[Parameter], base: Trial) -> None:
        self.parameters = parameters
        self.origin: Point = tuple(each.current for each in parameters)
        self.tried: dict[Point, Trial | str] = {self.origin: base}
        # Those that failed on new deals.
        self.refuted: set[Point] = {self.origin}
        self._values = [sorted({each.current, *each.values}) for each in parameters]
        self.possible = math.prod(map(len, self._values)) - 1
        self.most_tries = min(self.possible, FEWEST_TRIES + TRIES_A_PARAMETER * len(parameters), MOST_TRIES)

    def changes(self, point: Point) -> list[Change]:
        pairs = zip(self.parameters, point, strict=True)
        return [parameter.change(value) for parameter, value in pairs if value != parameter.current]

    def size(self, point: Point) -> float:
        """A number counts by the part of itself that it changes."""
        return round(sum(_TOUCHING + _distance(each.before, each.after) for each in self.changes(point)), 9)

    @property
    def played(self) -> dict[Point, Trial]:
        return {point: trial for point, trial in self.tried.items() if isinstance(trial, Trial)}

    def best(self, is_unrefuted: bool = False) -> Point | None:
        """Return the smallest change that meets the aims, or else the one that misses them least."""
        points = (each for each in self.played if not (is_unrefuted and each in self.refuted))
        return min(points, key=lambda each: (self.miss(each), self.size(each)), default=None)

    def miss(self, point: Point) -> float:
        trial = self.played[point]
        return _miss(trial, trial.values)

    def next_points(self) -> list[Point]:
        """There are none once no smaller change is likely to do, or the tries are used up."""
        room = self.most_tries + 1 - len(self.tried)
        if probes := [each for each in self._probes() if each not in self.tried]:
            return probes[: max(0, room)]
        best = self.best(is_unrefuted=True)
        is_met = best is not None and not self.miss(best)
        # One change of several may be all that is needed.
        fewer = [_with(best, at, now) for at, now in enumerate(self.origin)] if best and is_met else []
        if fewer := [each for each in fewer if each not in self.tried]:
            return fewer[:AT_ONCE]
        if not is_met and (halves := [each for each in self._halfway() if each not in self.tried]):
            return list(dict.fromkeys(halves))[: max(0, min(room, AT_ONCE))]
        expected = {
            point: miss
            for point, miss in self._expected().items()
            if not (best and is_met) or (miss <= _NEAR and self.size(point) < self.size(best))
        }
        return sorted(expected, key=lambda each: (expected[each], self.size(each)))[
            : max(0, min(room, AT_ONCE))
        ]

    def _probes(self) -> Iterator[Point]:
        """Each parameter by itself, half way to each end of its values."""
        for at, values in enumerate(self._values):
            now = values.index(self.origin[at])
            for index in dict.fromkeys((now // 2, (now + len(values)) // 2)):
                yield _with(self.origin, at, values[index])

    def _alone(self, at: int) -> dict[Setting, Trial]:
        """By value, in order: the trials in which no other parameter was changed."""
        played = self.played
        return {e: trial for e in self._values[at] if (trial := played.get(_with(self.origin, at, e)))}

    def _halfway(self) -> Iterator[Point]:
        """The value between two of one parameter that miss an aim on opposite sides."""
        for at, values in enumerate(self._values):
            for (low, one), (high, other) in pairwise(self._alone(at).items()):
                if any(_side(one, key) * _side(other, key) < 0 for key in one.figures):
                    yield _with(self.origin, at, values[(values.index(low) + values.index(high)) // 2])

    def _expected(self) -> dict[Point, float]:
        """Return the likely miss of each new point that differs in one value from a point that was played."""
        played, guesses = self.played, dict[Point, list[tuple[float, Values]]]()
        for at, values in enumerate(self._values):
            alone = self._alone(at)
            effects = {value: _effect(alone, value, self.origin[at]) for value in values}
            for start, trial in played.items():
                for steps, value in enumerate(values, -values.index(start[at])):
                    if (point := _with(start, at, value)) not in self.tried:
                        old, new = effects[start[at]], effects[value]
                        guess = {
                            key: e + new.get(key, 0) - old.get(key, 0) for key, e in trial.values.items()
                        }
                        guesses.setdefault(point, []).append((1 / steps**2, guess))
        base = played[self.origin]
        return {
            point: _miss(base, _blend(each)) + self._is_past_a_failure(point)
            for point, each in guesses.items()
        }

    def _is_past_a_failure(self, point: Point) -> bool:
        """Whether it goes as far as a point that cannot be played, in every way that one does."""

        def goes_as_far(now: Setting, failed: Setting, value: Setting) -> bool:
            return failed in (now, value) or (
                not isinstance(now, str) and sorted((now, failed, value))[1] == failed
            )

        failures = (each for each, trial in self.tried.items() if isinstance(trial, str))
        return any(all(map(goes_as_far, self.origin, each, point)) for each in failures)


def _with(point: Point, at: int, value: Setting) -> Point:
    return (*point[:at], value, *point[at + 1 :])


def _side(trial: Trial, key: tuple[str, str]) -> int:
    """Return 1 if a figure is above its aim, -1 if it is below, and else 0."""
    figure = trial.figures.get(key)
    return 0 if not figure or figure.is_met else 1 if figure.estimate.value > figure.high else -1


def _effect(alone: Mapping[Setting, Trial], value: Setting, now: Setting) -> Values:
    """Return the likely figures at a value, from the trials in which only that parameter was changed."""
    known = list(alone)
    if value in known or len(known) < 2 or isinstance(value, str):
        return alone.get(value, alone[now]).values
    start = max(0, min(bisect(known, value) - 1, len(known) - 2))
    low, high = known[start : start + 2]
    part, one, other = (
        (value - float(low)) / (float(high) - float(low)),
        alone[low].values,
        alone[high].values,
    )
    return {key: one[key] + part * (other.get(key, one[key]) - one[key]) for key in one}


def _distance(before: Setting, after: Setting) -> float:
    if isinstance(before, str | bool) or isinstance(after, str):
        return _SWITCHING
    return abs(after - before) / (abs(before) or 1)


def _blend(guesses: Sequence[tuple[float, Values]]) -> Values:
    keys = dict.fromkeys(key for _, guess in guesses for key in guess)
    return {
        key: fmean(*zip(*((guess[key], weight) for weight, guess in guesses if key in guess), strict=True))
        for key in keys
    }


def _miss(trial: Trial, values: Values) -> float:
    """A figure at the very edge of its range would fall outside on other deals, so it must keep clear."""
    total = 0.0
    for key, figure in trial.figures.items():
        margin = 0 if figure.is_a_gap else min(figure.reach / 2, (figure.high - figure.low) / 4)
        total += figure.miss(values.get(key, figure.estimate.value), margin)
    return round(total, 9)
