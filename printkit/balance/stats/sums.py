"""Running sums over many games. They take the same room for a million games as for a hundred."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from printkit.balance.stats import measures
from printkit.balance.stats.intervals import Estimate, Sample, rate, share
from printkit.balance.stats.measures import Measure


@dataclass
class Sums:
    """Each measure's total and total of squares, over `finished` games of `games`."""

    games: int = 0
    finished: int = 0
    totals: dict[Measure, float] = field(default_factory=dict)
    squares: dict[Measure, float] = field(default_factory=dict)

    def add(self, values: Mapping[Measure, float], finished: bool) -> None:
        self.games += 1
        self.finished += finished
        totals, squares = self.totals, self.squares
        for measure, value in values.items():
            totals[measure] = totals.get(measure, 0) + value
            squares[measure] = squares.get(measure, 0) + value * value

    def merge(self, other: "Sums") -> None:
        self.games += other.games
        self.finished += other.finished
        for measure, total in other.totals.items():
            self.totals[measure] = self.totals.get(measure, 0) + total
            self.squares[measure] = self.squares.get(measure, 0) + other.squares[measure]

    def sample(self, measure: Measure) -> Sample:
        size = self.games if measure == measures.UNFINISHED else self.finished
        return Sample(size, self.totals.get(measure, 0), self.squares.get(measure, 0))

    def estimate(self, measure: Measure) -> Estimate:
        return (share if measures.is_share(measure) else rate)(self.sample(measure))

    def commonest(self, group: str) -> list[Measure]:
        found = [measure for measure in self.totals if measure[0] == group]
        return sorted(found, key=lambda measure: (-self.totals[measure], measure))
