"""What is to be played, and the quick trial that a game must pass before thousands are."""

from dataclasses import dataclass

from printkit.balance.run.outcome import Outcome, play_out
from printkit.core.findings import Finding, counted, errors_in
from printkit.core.model import Game
from printkit.core.paths import shown
from printkit.engine.faults import Fault, explained, guarded
from printkit.engine.loader import load_rules
from printkit.engine.playout import Playout, has_keen_bot
from printkit.engine.source_lines import place_of
from printkit.engine.table import Box
from printkit.runtime.time_limit import TimeLimit

TRIAL_GAMES = 10


@dataclass(frozen=True)
class Plan:
    edition: str
    players: int
    games: int
    seed: int
    bot: str


class Entrant:
    """One version of a game, ready to be played. Raises Fault if its rules cannot be loaded."""

    def __init__(self, game: Game, plan: Plan) -> None:
        self.plan = plan
        self.rules = load_rules(game)
        self.box = Box(game.manifest(plan.edition))

    def play(self, number: int, limit: TimeLimit) -> Outcome:
        """A game depends on the seed and its number alone, and so not on which process plays it."""
        plan = self.plan
        playout = Playout(self.box, plan.players, f"{plan.seed}:{number}")
        try:
            with explained():
                return play_out(playout, self.rules, plan.bot, limit)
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
                _finish_one_game(entrant, limit)
    except Fault as fault:
        return [fault.finding(game)]
    if plan.bot == "keen" and not has_keen_bot(entrant.rules):
        message = (
            f"The rules of {game.name} have no keen bot, so every move was chosen at random. "
            "For figures nearer to real play, give the rules a keen() method."
        )
        findings.append(Finding("warning", "no-keen-bot", message, shown(game.rules or game.file)))
    return findings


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
