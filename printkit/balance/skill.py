"""Skill against luck: how often the search bot wins at a table of random bots."""

from dataclasses import dataclass, replace
from functools import partial

from printkit.balance.run.batches import SMALLEST_SEARCHED_BATCH
from printkit.balance.run.plan import Plan, Runner
from printkit.balance.stats import measures
from printkit.balance.stats.intervals import Estimate, Sample, share
from printkit.core.findings import CheckFailed
from printkit.core.model import Game
from printkit.engine.faults import Fault, guarded
from printkit.runtime.workers import Workers

MOST_GAMES = 120


@dataclass(frozen=True)
class Skill:
    games: int
    wins: Estimate
    even_share: float

    def to_json(self) -> dict[str, object]:
        return {"games": self.games, "search_wins": self.wins.to_json(), "even_share": self.even_share}


def skill(game: Game, plan: Plan, workers: Workers, sides: int) -> Skill | None:
    """The search bot takes each seat in turn. None if it has nobody to play against, or no game ends."""
    games, size = min(plan.games, MOST_GAMES) * (sides > 1), SMALLEST_SEARCHED_BATCH
    tasks = [range(start, min(start + size, games)) for start in range(0, games, size)]
    batches = workers.map(partial(_play, game, plan), tasks, "Search against random play", len)
    wins = [each for batch in batches for each in batch]
    sample = Sample(len(wins), sum(wins), sum(each * each for each in wins))
    return Skill(len(wins), share(sample), 1 / sides) if wins else None


def _play(game: Game, plan: Plan, numbers: range) -> list[float]:
    wins = []
    try:
        runner = Runner(game, plan)
        with guarded() as limit:
            for number in numbers:
                seat = number % plan.players + 1
                bots = ["search" if each == seat else "random" for each in range(1, plan.players + 1)]
                runner.plan = replace(plan, bot=",".join(bots))
                if not (outcome := runner.play(number, limit)).given_up:
                    wins.append(outcome.values.get(measures.wins_of(seat), 0))
    except Fault as fault:
        raise CheckFailed(fault.finding(game)) from None
    return wins
