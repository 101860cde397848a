"""Play several versions of a game on the same seeds, in batches, on all cores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID, uuid4

from printkit.balance.run.plan import Plan, Runner, try_out
from printkit.balance.stats.outcome import Outcome
from printkit.balance.stats.tally import Tally
from printkit.core.findings import CheckFailed, Finding, errors_in
from printkit.core.model import Game
from printkit.engine.faults import Fault, guarded
from printkit.runtime.workers import Workers

# Batches never depend on the number of processes, so sums are always added up in the same order.
SMALLEST_BATCH, SMALLEST_SEARCHED_BATCH = 50, 8
MOST_BATCHES = 400


@dataclass(frozen=True)
class Played:
    """There is no tally if an error among the findings stopped the games."""

    findings: tuple[Finding, ...]
    tally: Tally | None
    half_time: int = 0


@dataclass(frozen=True)
class _Batch:
    games: Mapping[int, Game]
    plan: Plan
    numbers: range
    half_times: Sequence[int]
    study: UUID


class _RulesFailed(Exception):
    """Its arguments are the position of the game that failed, and the finding."""


def play_all(games: Sequence[Game], needed: int, plan: Plan, workers: Workers) -> list[Played]:
    """Raises CheckFailed if one of the first `needed` games fails; a later one only drops out."""
    tried = workers.map(try_out, [(game, plan) for game in games], "Trying the rules")
    findings, half_times = [found for found, _ in tried], [half_time for _, half_time in tried]
    size = max(SMALLEST_SEARCHED_BATCH if plan.searches else SMALLEST_BATCH, -(-plan.games // MOST_BATCHES))
    study = uuid4()
    while True:
        for found in findings[:needed]:
            if errors_in(found):
                raise CheckFailed(*found)
        playable = {
            position: game for position, game in enumerate(games) if not errors_in(findings[position])
        }
        batches = [
            _Batch(playable, plan, range(start, min(start + size, plan.games)), half_times, study)
            for start in range(0, plan.games, size)
        ]
        try:
            totals, *rest = workers.map(_play_batch, batches, "Playing", lambda batch: len(batch.numbers))
        except _RulesFailed as failed:
            # Starting again is cheaper than letting rules that hang do so in every batch.
            workers.stop()
            position, finding = failed.args
            findings[position].append(finding)
            continue
        for tallies in rest:
            for position, tally in tallies.items():
                totals[position].merge(tally)
        return [
            Played(tuple(found), totals.get(position), half_times[position])
            for position, found in enumerate(findings)
        ]


@lru_cache(1)
def _runners_of(_study: UUID) -> dict[int, Runner]:
    """A process loads each game's rules once for a study, and not for each batch."""
    return {}


def _play_batch(batch: _Batch) -> dict[int, Tally]:
    tallies = {position: Tally() for position in batch.games}
    runners = _runners_of(batch.study)
    outcomes: dict[int, Outcome] = {}
    position = 0
    try:
        for position, game in batch.games.items():
            if position not in runners:
                runners[position] = Runner(game, batch.plan, batch.half_times[position])
        with guarded() as limit:
            for number in batch.numbers:
                for position in batch.games:
                    outcomes[position] = runners[position].play(number, limit)
                    tallies[position].add(outcomes[position])
                    if position:
                        tallies[position].pairing.add(outcomes[0], outcomes[position])
    except Fault as fault:
        raise _RulesFailed(position, fault.finding(batch.games[position])) from None
    for tally in tallies.values():
        tally.forget_rare_wordings()
    return tallies
