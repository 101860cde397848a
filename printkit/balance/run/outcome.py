"""Play one game to its end, or until it is given up, and count what happened."""

from collections import Counter
from dataclasses import dataclass, field

from printkit.balance.run.card_use import CardWatch
from printkit.balance.stats import measures
from printkit.balance.stats.measures import Measure
from printkit.engine.audit import CardCount, check_names, result_of
from printkit.engine.language.running.game import PlainRules
from printkit.engine.players.simple import Player
from printkit.engine.playout import MOST_MOVES, PATIENCE, Playout
from printkit.engine.rules import Rules
from printkit.runtime.time_limit import TimeLimit

MOVES_BETWEEN_LOOKS = 200


@dataclass(frozen=True)
class Outcome:
    """A measure that is left out is 0. An unfinished game has none, and says why it was `given_up`."""

    decisions: int
    given_up: str = ""
    values: dict[Measure, float] = field(default_factory=dict)
    card_uses: Counter[tuple[str, str]] = field(default_factory=Counter)


def play_out(playout: Playout, rules: type[Rules], bot: Player, limit: TimeLimit) -> Outcome:
    playout.deal(rules)
    game, watch, count = playout.rules, CardWatch(playout), None
    # Plain rules have no way to lose a card.
    if not isinstance(game, PlainRules):
        check_names(game)
        count = CardCount(playout.table)
    while not game.ending:
        watch.play(MOVES_BETWEEN_LOOKS, bot, limit)
        if count:
            count.check()
        if not game.ending and (reason := _reason_to_give_up(playout)):
            return Outcome(len(playout.moves), reason)
    limit.restart()
    uses = watch.uses()
    return Outcome(len(playout.moves), values=_measure(playout, uses), card_uses=uses)


def _reason_to_give_up(playout: Playout) -> str:
    if reason := playout.rules.stuck():
        return str(reason)
    if not playout.is_out_of_patience():
        return ""
    if len(playout.moves) >= MOST_MOVES:
        return f"Play was still going on after {MOST_MOVES:,} moves."
    return f"No score changed in {PATIENCE:,} moves."


def _measure(playout: Playout, uses: Counter[tuple[str, str]]) -> dict[Measure, float]:
    rules = playout.rules
    _, winners = result_of(rules)
    values: dict[Measure, float] = {measures.TURNS: int(rules.turn), (measures.ENDING, str(rules.ending)): 1}
    for seat in winners:
        values[measures.wins_of(int(seat))] = 1 / len(winners)
    if len(winners) != 1:
        values[measures.SHARED_WINS if winners else measures.NO_WINNER] = 1
    for name, times in Counter([move[0] for move in playout.moves]).items():
        values[measures.MOVE, str(name)] = times
    for (card, _), times in uses.items():
        values[measures.CARD, card] = values.get((measures.CARD, card), 0) + times
    return values
