"""How games go: their scores, who leads at half time, and what is offered but never chosen."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from printkit.balance.stats import intervals
from printkit.balance.stats.intervals import Estimate, Sample
from printkit.balance.stats.outcome import Outcome

# What was on offer in fewer games than this may have been passed over by chance.
OFTEN_OFFERED = 20


@dataclass
class CourseTally:
    scores: Counter[int] = field(default_factory=Counter)
    # From the best score to the next, and to the worst.
    margins: Counter[int] = field(default_factory=Counter)
    gaps: Counter[int] = field(default_factory=Counter)
    # For games with one leader at half time, by that seat's share of the win.
    leaders: Counter[float] = field(default_factory=Counter)
    # Games in which a move such as "discard", or a move of a card such as "discard wild", came up.
    offered: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        ranked = outcome.ranked_scores
        self.scores.update(ranked)
        self.margins[abs(ranked[0] - ranked[len(ranked) > 1])] += 1
        self.gaps[abs(ranked[0] - ranked[-1])] += 1
        if outcome.leader_won is not None:
            self.leaders[outcome.leader_won] += 1
        if outcome.offered:
            self.offered.update(outcome.offered)
            self.chosen.update(outcome.chosen)

    def merge(self, other: "CourseTally") -> None:
        for name, counts in vars(other).items():
            getattr(self, name).update(counts)


@dataclass(frozen=True)
class Course:
    # A tenth of all scores are below the first, and a tenth above the last.
    usual_scores: tuple[int, int, int]
    median_margin: int
    median_gap: int
    half_time: int
    games_with_a_leader: int
    leader_wins: Estimate | None
    never_chosen: tuple[str, ...]
    minutes: float
    seconds_a_decision: float

    def to_json(self) -> dict[str, object]:
        low, median, high = self.usual_scores
        spread = {"low": low, "median": median, "high": high}
        return {
            "scores": {**spread, "median_margin": self.median_margin, "median_gap": self.median_gap},
            "half_time": {
                "turn": self.half_time,
                "games_with_a_leader": self.games_with_a_leader,
                "leader_wins": self.leader_wins and self.leader_wins.to_json(),
            },
            "never_chosen": list(self.never_chosen),
            "playing_time": {"minutes": self.minutes, "seconds_a_decision": self.seconds_a_decision},
        }


def summarise_course(tally: CourseTally, half_time: int, decisions: float, seconds: float) -> Course:
    led = tally.leaders.total()
    wins = Sample(
        led, *(sum(share**power * games for share, games in tally.leaders.items()) for power in (1, 2))
    )
    unchosen = [
        move for move, games in tally.offered.items() if games >= OFTEN_OFFERED and not tally.chosen[move]
    ]
    return Course(
        usual_scores=(
            _quantile(tally.scores, 0.1),
            _quantile(tally.scores, 0.5),
            _quantile(tally.scores, 0.9),
        ),
        median_margin=_quantile(tally.margins, 0.5),
        median_gap=_quantile(tally.gaps, 0.5),
        half_time=half_time,
        games_with_a_leader=led,
        leader_wins=intervals.share(wins) if led else None,
        never_chosen=tuple(
            sorted(move for move in unchosen if move.partition(" ")[0] not in set(unchosen) - {move})
        ),
        minutes=decisions * seconds / 60,
        seconds_a_decision=seconds,
    )


def _quantile(counts: Mapping[int, int], share: float) -> int:
    left = share * sum(counts.values())
    for value in sorted(counts):
        if (left := left - counts[value]) <= 0:
            return value
    return 0
