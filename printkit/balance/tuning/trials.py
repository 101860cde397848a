"""Play one version of a game, and hold it against the aims."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from printkit.balance.cards.strength import TAKEN, strengths
from printkit.balance.run.plan import Plan, try_out
from printkit.balance.simulation import Simulation
from printkit.balance.studies import Study, study_by
from printkit.balance.tuning.aims import EVEN_CARDS, Aim, Figure
from printkit.core.findings import CheckFailed, errors_in
from printkit.core.model import Game
from printkit.engine.seats import player_counts
from printkit.runtime.workers import Workers

# What the search may spend on one version: on its games, and on its cards. It counts decisions, not time.
_DECISIONS, _DECISIONS_FOR_CARDS = 60_000, 120_000
_GAMES_FOR_LENGTH = 125
# An answer is confirmed with so many times as many games.
THOROUGH = 4
# A version may leave this share of games unfinished, beyond those that the game itself does.
_MOST_UNFINISHED = 0.01
# The search gives up a game that is so many times as long as they are now.
_LONGEST = 15


@dataclass(frozen=True)
class Trial:
    study: Study
    aims: tuple[Aim, ...]

    @cached_property
    def by_aim(self) -> dict[Aim, list[Figure]]:
        return {aim: aim.figures(self.study.simulation, self.study.strengths or ()) for aim in self.aims}

    @cached_property
    def figures(self) -> dict[tuple[str, str], Figure]:
        return {(aim.name, each.name): each for aim, figures in self.by_aim.items() for each in figures}

    @cached_property
    def values(self) -> dict[tuple[str, str], float]:
        return {key: each.estimate.value for key, each in self.figures.items()}

    @property
    def is_met(self) -> bool:
        return all(each.is_met for each in self.figures.values())


@dataclass(frozen=True)
class Test:
    """`card_games` is the number of games for each kind of card, if their strength matters."""

    aims: tuple[Aim, ...]
    plan: Plan
    card_games: int = 0
    most_unfinished: float = 1
    # Cards that stood apart. It is not enough that they come just near enough to the rest.
    suspects: frozenset[str] = frozenset()

    @staticmethod
    def for_game(aims: Sequence[Aim], plan: Plan, sample: Simulation) -> "Test":
        """Shares of games need more of them than a length does, and short games allow more."""
        decisions = sample.decisions / sample.games or 1
        has_shares = any(aim.is_a_share and aim.name != EVEN_CARDS for aim in aims)
        games = _between(250, _DECISIONS / decisions, 500) if has_shares else _GAMES_FOR_LENGTH
        for_cards = _between(100, _DECISIONS_FOR_CARDS / decisions / len(sample.cards or "."), 500)
        return Test(
            tuple(aims),
            replace(plan, games=games, most_moves=round(_LONGEST * decisions)),
            for_cards * any(aim.name == EVEN_CARDS for aim in aims),
            2 * sample.unfinished_share.value + _MOST_UNFINISHED,
        )

    def thorough(self, seed: int) -> "Test":
        plan = replace(self.plan, games=THOROUGH * self.plan.games, seed=seed, most_moves=0)
        return replace(self, plan=plan, card_games=THOROUGH * self.card_games)

    def run(self, game: Game, workers: Workers, compare: bool = False) -> Trial:
        """Raises CheckFailed if it does not play."""
        return self.judge(game, study_by(game, self.plan, workers, compare=compare), workers)

    def judge(self, game: Game, played: Study, workers: Workers) -> Trial:
        cards = (
            strengths(game, replace(self.plan, games=self.card_games), workers) if self.card_games else None
        )
        rest = max((abs(e.excess.value) for e in cards or () if e.kind not in self.suspects), default=0)
        cards = cards and tuple(
            replace(e, reach_of_the_rest=rest, stands_apart=e.stands_apart or e.method == TAKEN)
            if e.kind in self.suspects
            else e
            for e in cards
        )
        return Trial(replace(played, strengths=cards, advice=()), self.aims)

    def attempt(self, game: Game) -> Trial | str:
        """Return why a variant will not do, if it breaks or does not end. This runs in one process."""
        try:
            if errors := errors_in(game.findings):
                raise CheckFailed(*errors)
            if broken := _faults_at_other_counts(game, self.plan):
                return broken
            trial = self.run(game, Workers(1))
        except CheckFailed as failed:
            return errors_in(failed.findings)[0].message
        is_endless = trial.study.simulation.unfinished_share.value > self.most_unfinished
        return "Too many of its games do not end." if is_endless else trial


def _faults_at_other_counts(game: Game, plan: Plan) -> str:
    """A variant is printed for every number of players, and not just the one that it is tuned for."""
    counts = player_counts(game) if game.players else [plan.players]
    for players in sorted({counts[0], counts[-1]} - {plan.players}):
        quick = replace(plan, players=players, bot="random", games=2)
        faults = [each for each in errors_in(try_out((game, quick))[0]) if each.code != "no-game-ends"]
        if faults and game.base and not errors_in(try_out((game.base, quick))[0]):
            return faults[0].message
    return ""


def _between(least: int, number: float, most: int) -> int:
    return max(least, min(most, 50 * round(number / 50)))
