"""A bot for any game: it imagines the hidden cards, plays each likely move out, and takes the best."""

from collections.abc import Sequence
from math import log, sqrt
from random import Random
from statistics import fmean, pstdev

from printkit.engine.interface import clone, leads, offered_moves
from printkit.engine.observation import Observation
from printkit.engine.players.critic import at_time
from printkit.engine.players.learnt import Learnt, learnt
from printkit.engine.players.practice import results_of
from printkit.engine.rules import Move, Rules
from printkit.engine.table import random_shuffler
from printkit.runtime.time_limit import still_working

# Counted in moves and not in time, so that a seed gives the same game on any machine.
EFFORT = 3_000
MOST_CANDIDATES = 6
LONGEST_PLAYOUT = 40
# Weighing this many moves, or copying this many piles, takes as long as making one move.
OPTIONS_TO_A_MOVE, PILES_TO_A_MOVE, COST_OF_A_DEAL = 2, 8, 15
# How far what the keen bot learnt counts against what the playouts show, in standard errors.
TRUST_IN_LEARNING = 0.5


class SearchBot:
    """Flat Monte Carlo with successive halving. Every move is tried on the same imagined deals."""

    def __init__(self, effort: int = EFFORT) -> None:
        self.effort = effort

    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        bot = learnt(seen.rules_class, seen.view.box, seen.view.players)
        liking = dict(zip(moves, bot.liking(seen, moves), strict=True))
        ranked = sorted(moves, key=lambda move: (-liking[move], random.random()))
        results: dict[Move, list[float]] = {move: [] for move in ranked[:MOST_CANDIDATES]}
        spent, halvings = 0.0, 0
        while spent < self.effort:
            world, seed = seen.imagine(random), random.getrandbits(32)
            tried = {move: _play_out(world, move, bot, Random(seed)) for move in results}
            spent += COST_OF_A_DEAL + sum(cost for _, cost in tried.values())
            if values := [value for value, _ in tried.values() if value is not None]:
                for move, (value, _) in tried.items():
                    results[move].append(0 if value is None else value - fmean(values))
            if spent > self.effort * (halvings + 1) / 3 and len(results) > 2:
                results = {move: results[move] for move in _best(results, liking)[: max(2, len(results) - 2)]}
                halvings += 1
            still_working()
        return _best(results, liking)[0]


def _best(results: dict[Move, list[float]], liking: dict[Move, float]) -> list[Move]:
    if not all(results.values()):
        return list(results)
    error = fmean(pstdev(values) for values in results.values()) / sqrt(len(next(iter(results.values()))))
    merit = {
        move: fmean(values) + TRUST_IN_LEARNING * error * log(liking[move])
        for move, values in results.items()
    }
    return sorted(results, key=lambda move: -merit[move])


def _play_out(world: Rules, first: Move, bot: Learnt, random: Random) -> tuple[float | None, float]:
    """What the move leads to for its maker, and the effort spent. None if the imagined game breaks."""
    rules = clone(world, random_shuffler(random))
    seat, cost = rules.seat, len(rules.table.piles) / PILES_TO_A_MOVE
    seen = [Observation(rules, each, None) for each in rules.table.seats]
    # Every move is judged at the same point of the game.
    last_turn, made = rules.turn + 3 * rules.table.players, 0
    try:
        rules.apply(first)
        while not rules.ending and (made := made + 1) < LONGEST_PLAYOUT and rules.turn < last_turn:
            moves = offered_moves(rules)
            cost += 1 + (len(moves) > 1) * len(moves) / OPTIONS_TO_A_MOVE
            rules.apply(bot.choose(seen[rules.seat - 1], moves, random) if len(moves) > 1 else moves[0])
        if rules.ending:
            return results_of(rules, bot.scale, bot.policy.length)[seat - 1], cost
        worth = at_time(bot.critic.worth(rules, seat), max(0, 1 - rules.turn / bot.policy.length))
        return leads(rules)[seat - 1] / bot.scale + worth + bot.usual, cost
    except Exception:  # An imagined deal may be one that the rules never meet.
        return None, cost + 1
