"""Confidence intervals, from running sums, so that no game need be kept."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from statistics import NormalDist

CONFIDENCE = 0.95
METHODS = {
    "shares": "Wilson score interval, with an effective sample size where shared wins are split",
    "means": "quasi-Poisson score interval",
    "median": "order statistics",
    "differences": "paired score interval on the same seeds, with Bonferroni's correction",
}


@dataclass(frozen=True)
class Estimate:
    """A figure and its interval. The ends are infinite when the games are too few to say anything."""

    value: float
    low: float
    high: float

    def excludes(self, number: float) -> bool:
        return not self.low <= number <= self.high

    def ends(self) -> list[float | None]:
        return [end if math.isfinite(end) else None for end in (self.low, self.high)]

    def to_json(self) -> dict[str, object]:
        return {"value": self.value, "interval": self.ends()}


@dataclass(frozen=True)
class Sample:
    """All that the intervals need to know of `size` numbers."""

    size: int
    total: float
    squares: float

    @property
    def mean(self) -> float:
        return self.total / self.size if self.size else 0.0

    @property
    def scatter(self) -> float:
        """The sum of squared distances from the mean."""
        return max(0.0, self.squares - self.total * self.mean)

    def effective_size(self, model_variance: float) -> float:
        """How many numbers with the model's variance would tell as much as these."""
        if model_variance <= 0:
            return self.size
        # One imagined game that follows the model keeps a few equal results from looking certain.
        return self.size * (self.size + 1) / (self.scatter / model_variance + 1)


def critical_value(claims: int = 1) -> float:
    """The normal quantile at which so many intervals all hold at once (Bonferroni)."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / claims)


def share(sample: Sample, claims: int = 1) -> Estimate:
    """The mean of numbers from 0 to 1. When each is 0 or 1, this is exactly Wilson's interval."""
    mean = sample.mean
    variance = mean * (1 - mean)
    pull = critical_value(claims) ** 2 / sample.effective_size(variance)
    centre = (mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * variance + pull**2 / 4) / (1 + pull)
    return Estimate(mean, max(0.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach)))


def rate(sample: Sample) -> Estimate:
    """The mean of counts. Unlike mean ± error, it still says something of a count that was never seen."""
    mean = sample.mean
    pull = critical_value() ** 2 / sample.effective_size(mean)
    reach = math.sqrt(pull * max(mean, 0) + pull**2 / 4)
    return Estimate(mean, mean + pull / 2 - reach, mean + pull / 2 + reach)


def paired_difference(change: float, variance: float, pairs: int, claims: int) -> Estimate:
    """Every shift that a score test does not reject. For yes-or-no results, that test is McNemar's."""
    critical = critical_value(claims)
    if pairs <= critical**2:
        return Estimate(change, -math.inf, math.inf)
    reach = critical * math.sqrt(variance * pairs / (pairs - critical**2))
    return Estimate(change, change - reach, change + reach)


def median(counts: Mapping[int, int]) -> Estimate:
    """The median of numbers given with how often each came up. It assumes nothing of their spread."""
    values = sorted(counts)
    reached = list(accumulate(counts[value] for value in values))
    size = reached[-1]

    def ranked(rank: int) -> int:
        return values[bisect_left(reached, rank)]

    middles = ranked((size + 1) // 2) + ranked(size // 2 + 1)
    middle = middles / 2 if middles % 2 else middles // 2
    lowest = math.floor((size + 1 - critical_value() * math.sqrt(size)) / 2)
    if lowest < 1:
        return Estimate(middle, -math.inf, math.inf)
    return Estimate(middle, ranked(lowest), ranked(size + 1 - lowest))
