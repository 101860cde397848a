"""What is to be played, and the quick trial that a game must pass before thousands are."""

from dataclasses import dataclass, replace

from printkit.balance.run.outcome import Outcome, play_out
from printkit.core.findings import Finding, counted, errors_in
from printkit.core.model import Game
from printkit.core.paths import shown
from printkit.engine.faults import Fault, Unreadable, explained, guarded
from printkit.engine.language.running.game import PlainRules
from printkit.engine.loader import load_rules
from printkit.engine.players.search import EFFORT, LIGHT_EFFORT
from printkit.engine.players.seating import bots_named
from printkit.engine.playout import Playout, has_keen_bot
from printkit.engine.source_lines import place_of
from printkit.engine.table import Box
from printkit.runtime.time_limit import TimeLimit

TRIAL_GAMES = 10
SEARCH_STANDS_IN = "search-bot"


@dataclass(frozen=True)
class Plan:
    edition: str
    players: int
    games: int
    seed: int
    # One name, or one for each seat with commas between.
    bot: str
    effort: int = EFFORT

    @property
    def searches(self) -> bool:
        return "search" in self.bot and self.effort > LIGHT_EFFORT


class Entrant:
    """One version of a game, ready to be played. Raises Fault if its rules cannot be loaded."""

    def __init__(self, game: Game, plan: Plan) -> None:
        self.plan = plan
        self.rules = load_rules(game)
        self.box = Box(game.manifest(plan.edition))

    def play(self, number: int, limit: TimeLimit) -> Outcome:
        """A game depends on the seed and its number alone, and so not on which process plays it."""
        plan = self.plan
        playout = Playout(self.box, plan.players, f"{plan.seed}:{number}", with_history=plan.searches)
        try:
            with explained():
                return play_out(playout, self.rules, bots_named(plan.bot, plan.effort), limit)
        except Fault as fault:
            moment = f"after {counted(len(playout.moves), 'move')}" if playout.moves else "at the start"
            message = (
                f"{fault.message} This was {moment} of game {number + 1:,}, with {plan.players} playing."
            )
            raise Fault(fault.code, message, fault.where) from None


def try_out(task: tuple[Game, Plan]) -> list[Finding]:
    """What the rules say of the game, and an error if it breaks or does not end."""
    game, plan = task
    try:
        entrant = Entrant(game, plan)
        with guarded() as limit:
            problems = entrant.rules.review(entrant.box, plan.players)
            findings = [Finding(p.severity, p.code, p.message, place_of(game, p.about)) for p in problems]
            if not errors_in(findings):
                findings += _choose_the_bot(game, entrant, limit)
    except Unreadable as unreadable:
        return list(unreadable.findings)
    except Fault as fault:
        return [fault.finding(game)]
    return [*(entrant.rules.program.findings if issubclass(entrant.rules, PlainRules) else ()), *findings]


def with_light_search(plan: Plan) -> Plan:
    return replace(plan, bot=plan.bot.replace("keen", "search"), effort=LIGHT_EFFORT)


def _choose_the_bot(game: Game, entrant: Entrant, limit: TimeLimit) -> list[Finding]:
    """Without a keen bot, play is random if that brings games to an end."""
    place = shown(game.rules or game.file)
    if "keen" not in entrant.plan.bot or has_keen_bot(entrant.rules):
        _finish_one_game(entrant, limit)
        return []
    if any(entrant.play(number, limit).given_up for number in range(2)):
        entrant.plan = with_light_search(entrant.plan)
        _finish_one_game(entrant, limit)
        message = (
            "Random play does not finish this game, so the search bot played, at its least effort. "
            "For its full effort, which is much slower, use --bot search."
        )
        return [Finding("note", SEARCH_STANDS_IN, message, place)]
    message = (
        f"The rules of {game.name} have no keen bot, so every move was chosen at random. "
        "For figures nearer to real play, use --bot search."
    )
    return [Finding("warning", "no-keen-bot", message, place)]


def _finish_one_game(entrant: Entrant, limit: TimeLimit) -> None:
    games, reason = min(entrant.plan.games, TRIAL_GAMES), ""
    for number in range(games):
        if not (reason := entrant.play(number, limit).given_up):
            return
    raise Fault(
        "no-game-ends",
        f"The bots began {counted(games, 'game')} and finished none, so there is nothing to measure. "
        f"{reason} Run printkit check to learn more.",
    )
