"""What is to be played, and the quick trial that a game must pass before thousands are."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from statistics import median

from printkit.balance.run.one_game import play_out
from printkit.balance.stats.measures import TURNS
from printkit.balance.stats.outcome import Outcome
from printkit.core.findings import Finding, counted, errors_in, suggest, unusable
from printkit.core.model import Game
from printkit.core.paths import shown
from printkit.engine.faults import Fault, RulesMistakes, explained, guarded
from printkit.engine.interface import engine_of
from printkit.engine.players.learnt import learnt
from printkit.engine.players.search import EFFORT
from printkit.engine.players.seating import BOTS, bots_named
from printkit.engine.players.simple import Player, has_keen_bot
from printkit.engine.playout import Playout
from printkit.engine.seats import unplayable_count
from printkit.engine.source_lines import place_of
from printkit.engine.table import Box, Shuffler
from printkit.rules.loading import load_rules, permitted_rules, require_sound
from printkit.runtime.time_limit import TimeLimit

MOVES_FOR_QUESTIONS = 20_000
TRIAL_GAMES = 10
SECONDS_A_DECISION = 15.0
NOTHING_LEARNT = "no-keen-bot"


@dataclass(frozen=True)
class Plan:
    edition: str
    players: int
    games: int
    seed: int
    # One name, or one for each seat with commas between.
    bot: str
    effort: int = EFFORT
    seconds_a_decision: float = SECONDS_A_DECISION
    # If games are to be given up sooner than usual.
    most_moves: int = 0

    @property
    def searches(self) -> bool:
        return "search" in self.bot


class Runner:
    """One version of a game, ready to be played. Raises Fault if its rules cannot be loaded."""

    def __init__(self, game: Game, plan: Plan, half_time: int = 0) -> None:
        self.plan, self.half_time = plan, half_time
        self.rules = load_rules(game)
        self.box = Box(game.manifest(plan.edition))

    @property
    def bot(self) -> Player:
        return bots_named(self.plan.bot, self.plan.effort)

    def playout(self, number: int) -> Playout:
        """A game depends on the seed and its number alone, and so not on which process plays it."""
        plan = self.plan
        playout = Playout(self.box, plan.players, f"{plan.seed}:{number}", with_history=plan.searches)
        playout.most_moves = plan.most_moves or playout.most_moves
        return playout

    def play(
        self,
        number: int,
        limit: TimeLimit,
        stacked: Callable[[Shuffler], Shuffler] | None = None,
        bot: Player | None = None,
    ) -> Outcome:
        plan, playout = self.plan, self.playout(number)
        if stacked:
            playout.table.shuffler = stacked(playout.table.shuffler)
        try:
            with explained():
                return play_out(playout, self.rules, bot or self.bot, limit, self.half_time)
        except Fault as fault:
            moment = f"after {counted(len(playout.moves), 'move')}" if playout.moves else "at the start"
            message = (
                f"{fault.message} This was {moment} of game {number + 1:,}, with {plan.players} playing."
            )
            raise Fault(fault.code, message, fault.where) from None


def require_playable(game: Game, plan: Plan) -> None:
    """Raises InputError if the call or the game's files are unusable."""
    require_sound(game)
    permitted_rules(game)
    game.manifest(plan.edition)
    if reason := unplayable_count(game, plan.players):
        raise unusable("player-count", reason)
    if plan.games < 1:
        raise unusable("game-count", f"The number of games is {plan.games}. Make it 1 or more.")
    names = plan.bot.split(",")
    for name in names:
        if name not in BOTS:
            raise unusable("unknown-bot", f"There is no bot '{name}'. {suggest(name, BOTS)}")
    if len(names) not in (1, plan.players):
        message = f"{len(names)} bots are named for {plan.players} players. Name one for each seat."
        raise unusable("bot-count", message, "--bots")


def try_out(task: tuple[Game, Plan]) -> tuple[list[Finding], int]:
    """What the rules say of the game, with an error if it breaks or does not end; and its half time."""
    game, plan = task
    try:
        runner = Runner(game, plan)
        with guarded() as limit:
            problems = runner.rules.review(runner.box, plan.players)
            findings = [Finding(p.severity, p.code, p.message, place_of(game, p.about)) for p in problems]
            if not errors_in(findings):
                findings += _learn(game, runner)
                _finish_some_games(runner, limit)
                _look_for_questions(runner, limit)
    except RulesMistakes as unreadable:
        return list(unreadable.findings), 0
    except Fault as fault:
        return [fault.finding(game)], 0
    engine = engine_of(runner.rules)
    amiss = [*engine.findings, *engine.met_in_play(engine.reached(runner.box))]
    return [*(each for each in amiss if not game.accepts(each.code)), *findings], runner.half_time


def _learn(game: Game, runner: Runner) -> list[Finding]:
    plan = runner.plan
    if "keen" not in plan.bot or has_keen_bot(runner.rules):
        return []
    bot = learnt(runner.rules, runner.box, plan.players)
    if bot.beats_chance or not bot.policy.weights:
        return []
    message = (
        f"The keen bot learnt nothing in {game.name} that "
        "surely beats chance, so read these figures as those of "
        "random play. Luck may decide the game, or it may take memory or planning: "
        "simulate it with --bot search."
    )
    return [Finding("warning", NOTHING_LEARNT, message, shown(game.rules or game.file))]


def _look_for_questions(runner: Runner, limit: TimeLimit) -> None:
    """Play at random, so that even a short run meets a tie that the rules say nothing of."""
    engine, moves = engine_of(runner.rules), 0
    for number in count():
        if (
            not errors_in(engine.questions.values())
            or errors_in(engine.met_in_play(engine.reached(runner.box)))
            or moves > MOVES_FOR_QUESTIONS
        ):
            return
        playout = Playout(runner.box, runner.plan.players, f"questions {number}")
        playout.deal(runner.rules)
        playout.play(MOVES_FOR_QUESTIONS // 20, BOTS["random"], limit)
        moves += len(playout.moves) + 10


def _finish_some_games(runner: Runner, limit: TimeLimit) -> None:
    """Half time is half of their median length, in whole circuits of the table where there are several."""
    plan, reason, lengths = runner.plan, "", list[float]()
    games = min(plan.games, TRIAL_GAMES)
    for number in range(games):
        outcome = runner.play(number, limit)
        reason = outcome.given_up or reason
        lengths += [] if outcome.given_up else [outcome.values[TURNS]]
        if lengths and (reason or plan.searches):
            break
    if lengths:
        half = median(lengths) / 2
        runner.half_time = round(half / plan.players) * plan.players or max(1, int(half))
        return
    raise Fault(
        "no-game-ends",
        f"The bots began {counted(games, 'game')} and finished none, so there is nothing to measure. "
        f"{reason} Run printkit check to learn more.",
    )
