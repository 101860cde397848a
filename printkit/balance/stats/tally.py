"""All that is kept of one version's games."""

from collections import Counter
from dataclasses import dataclass, field

from printkit.balance.stats import measures
from printkit.balance.stats.course import CourseTally
from printkit.balance.stats.outcome import Outcome
from printkit.balance.stats.pairing import Pairing
from printkit.balance.stats.sums import Sums

# Rules may word every ending differently, say with the scores in it.
MOST_WORDINGS = 100


@dataclass
class Tally:
    sums: Sums = field(default_factory=Sums)
    # These games are "after", and those of the first version played are "before".
    pairing: Pairing = field(default_factory=Pairing)
    course: CourseTally = field(default_factory=CourseTally)
    decisions: int = 0
    # Those of the games that ended.
    finished_decisions: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    card_uses: Counter[tuple[str, str]] = field(default_factory=Counter)
    given_up: Counter[str] = field(default_factory=Counter)
    teams: tuple[tuple[int, ...], ...] = ()

    def add(self, outcome: Outcome) -> None:
        self.decisions += outcome.decisions
        if outcome.given_up:
            self.sums.add({measures.UNFINISHED: 1}, finished=False)
            self.given_up[outcome.given_up] += 1
        else:
            self.sums.add(outcome.values, finished=True)
            self.lengths[int(outcome.values[measures.TURNS])] += 1
            self.card_uses.update(outcome.card_uses)
            self.course.add(outcome)
            self.teams = outcome.teams
            self.finished_decisions += outcome.decisions

    def forget_rare_wordings(self) -> None:
        for ending in self.sums.commonest(measures.ENDING)[MOST_WORDINGS:]:
            del self.sums.totals[ending], self.sums.squares[ending]
            self.pairing.products.pop(ending, None)
        self.given_up = Counter(dict(self.given_up.most_common(MOST_WORDINGS)))

    def merge(self, other: "Tally") -> None:
        self.sums.merge(other.sums)
        self.pairing.merge(other.pairing)
        self.decisions += other.decisions
        self.finished_decisions += other.finished_decisions
        self.course.merge(other.course)
        self.teams = self.teams or other.teams
        self.lengths.update(other.lengths)
        self.card_uses.update(other.card_uses)
        self.given_up.update(other.given_up)
