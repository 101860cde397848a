"""What two versions' games on the same seeds have in common, which a comparison can then discount."""

from dataclasses import dataclass, field

from printkit.balance.stats import measures
from printkit.balance.stats.intervals import Estimate, Sample, paired_difference
from printkit.balance.stats.measures import Measure
from printkit.balance.stats.outcome import Outcome
from printkit.balance.stats.sums import Sums

# A variance this small beside its terms is only what rounding left over.
_ROUNDING = 1e-9


@dataclass
class Pairing:
    """Products of the measures on seeds that both versions finished, and the games that only one did."""

    products: dict[Measure, float] = field(default_factory=dict)
    only_before: Sums = field(default_factory=Sums)
    only_after: Sums = field(default_factory=Sums)

    def add(self, before: Outcome, after: Outcome) -> None:
        for measure, value in before.values.items():
            if measure in after.values:
                self.products[measure] = self.products.get(measure, 0) + value * after.values[measure]
        if after.given_up and not before.given_up:
            self.only_before.add(before.values, finished=True)
        if before.given_up and not after.given_up:
            self.only_after.add(after.values, finished=True)

    def merge(self, other: "Pairing") -> None:
        for measure, product in other.products.items():
            self.products[measure] = self.products.get(measure, 0) + product
        self.only_before.merge(other.only_before)
        self.only_after.merge(other.only_after)

    def swapped(self) -> "Pairing":
        return Pairing(self.products, self.only_after, self.only_before)

    def change(self, measure: Measure, before: Sums, after: Sums, claims: int) -> Estimate:
        """After's mean less before's, each over its own finished games, as they are shown."""
        old, new = before.sample(measure), after.sample(measure)
        if measure == measures.UNFINISHED:
            worse, better = self.only_before.games, self.only_after.games
            variance = Sample(old.size, worse - better, worse + better).scatter / old.size**2
        else:
            apart = old.scatter / old.size**2 + new.scatter / new.size**2
            variance = apart - 2 * self._scatter_in_common(measure, old, new) / (old.size * new.size)
            if variance < _ROUNDING * apart:
                variance = 0
        return paired_difference(new.mean - old.mean, variance, min(old.size, new.size), claims)

    def _scatter_in_common(self, measure: Measure, old: Sample, new: Sample) -> float:
        pairs = old.size - self.only_before.games
        old_total = old.total - self.only_before.totals.get(measure, 0)
        new_total = new.total - self.only_after.totals.get(measure, 0)
        products = self.products.get(measure, 0)
        return products - old.mean * new_total - new.mean * (old_total - pairs * old.mean)
