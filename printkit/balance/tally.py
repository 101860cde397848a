"""Running sums over many games. They take the same room for a million games as for a hundred."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from printkit.balance import measures
from printkit.balance.intervals import Estimate, Sample, rate, share
from printkit.balance.measures import Measure
from printkit.balance.outcome import Outcome

# Rules may word every ending differently, say with the scores in it.
MOST_WORDINGS = 100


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

    def add_difference(self, before: Outcome, after: Outcome) -> None:
        """Two games on one seed. Unless both were finished, only that much can be compared."""
        if before.given_up or after.given_up:
            self.add({measures.UNFINISHED: bool(after.given_up) - bool(before.given_up)}, finished=False)
        else:
            old, new = before.values, after.values
            self.add({key: new.get(key, 0) - old.get(key, 0) for key in old | new}, finished=True)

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


@dataclass
class Tally:
    """What came of one entrant's games."""

    sums: Sums = field(default_factory=Sums)
    # Seed by seed, these games less those of the first entrant.
    changes: Sums = field(default_factory=Sums)
    decisions: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    card_uses: Counter[tuple[str, str]] = field(default_factory=Counter)
    given_up: Counter[str] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.decisions += outcome.decisions
        if outcome.given_up:
            self.sums.add({measures.UNFINISHED: 1}, finished=False)
            self.given_up[outcome.given_up] += 1
        else:
            self.sums.add(outcome.values, finished=True)
            self.lengths[int(outcome.values[measures.TURNS])] += 1
            self.card_uses.update(outcome.card_uses)

    def forget_rare_wordings(self) -> None:
        for sums in (self.sums, self.changes):
            for ending in sums.commonest(measures.ENDING)[MOST_WORDINGS:]:
                del sums.totals[ending], sums.squares[ending]
        self.given_up = Counter(dict(self.given_up.most_common(MOST_WORDINGS)))

    def merge(self, other: "Tally") -> None:
        self.sums.merge(other.sums)
        self.changes.merge(other.changes)
        self.decisions += other.decisions
        self.lengths += other.lengths
        self.card_uses += other.card_uses
        self.given_up += other.given_up
