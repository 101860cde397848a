"""A bot for any game: it imagines the hidden cards, plays each likely move out, and takes the best."""

from collections.abc import Sequence
from math import log, sqrt
from random import Random
from statistics import fmean, pstdev

from printkit.engine.interface import clone, offered_moves, share_of_win, sides_of
from printkit.engine.observation import Observation
from printkit.engine.players.habits import Habits, habits_for, leads, weighted
from printkit.engine.rules import Move, Rules
from printkit.engine.table import random_shuffler
from printkit.runtime.time_limit import still_working

# Counted in moves and not in time, so that a seed gives the same game on any machine.
EFFORT = 3_000
# For when the point is only to bring games to an end.
LIGHT_EFFORT = 1
MOST_CANDIDATES = 6
LONGEST_PLAYOUT = 60
# Weighing this many moves, or copying this many piles, takes as long as making one move.
OPTIONS_TO_A_MOVE, PILES_TO_A_MOVE, COST_OF_A_DEAL = 8, 8, 15
DISCOUNT = 0.9
# How far its habits count against what the playouts show, in standard errors.
TRUST_IN_HABITS = 0.7


class SearchBot:
    """Flat Monte Carlo with successive halving. Every move is tried on the same imagined deals."""

    def __init__(self, effort: int = EFFORT) -> None:
        self.effort = effort

    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        habits = habits_for(seen.rules_class, seen.view.box, seen.view.players)
        hand = seen.view.cards(name) if (name := habits.hand(seen.seat)) in seen.view.pile_names() else ()
        liking = dict(zip(moves, habits.weigh(hand, moves), strict=True))
        if self.effort <= LIGHT_EFFORT:
            return moves[weighted([weight**2 for weight in liking.values()], random)]
        ranked = sorted(moves, key=lambda move: (-liking[move], random.random()))
        results: dict[Move, list[float]] = {move: [] for move in ranked[:MOST_CANDIDATES]}
        spent, halvings = 0.0, 0
        while spent < self.effort:
            world, seed = seen.imagine(random), random.getrandbits(32)
            tried = {move: _play_out(world, move, habits, Random(seed)) for move in results}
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
        move: fmean(values) + TRUST_IN_HABITS * error * log(liking[move]) for move, values in results.items()
    }
    return sorted(results, key=lambda move: -merit[move])


def _play_out(world: Rules, first: Move, habits: Habits, random: Random) -> tuple[float | None, float]:
    """What the move leads to for its maker, and the effort spent. None if the imagined game breaks."""
    rules = clone(world, random_shuffler(random))
    seat, players, cost = rules.seat, rules.table.players, len(rules.table.piles) / PILES_TO_A_MOVE
    value, worth, next_look = 0.0, 1.0, rules.turn + players
    try:
        lead = leads(rules)[seat - 1]
        rules.apply(first)
        for made in range(LONGEST_PLAYOUT + 1):
            if rules.turn >= next_look or rules.ending or made == LONGEST_PLAYOUT:
                now = leads(rules)[seat - 1]
                value, lead, worth, next_look = (
                    value + worth * (now - lead),
                    now,
                    worth * DISCOUNT,
                    rules.turn + players,
                )
            if rules.ending:
                winners = rules.winners()
                return value + habits.scale * (seat in winners) * share_of_win(rules, winners), cost
            moves = offered_moves(rules)
            cost += 1 + len(moves) / OPTIONS_TO_A_MOVE
            rules.apply(
                moves[weighted(habits.weigh(habits.held(rules), moves), random)]
                if len(moves) > 1
                else moves[0]
            )
    except Exception:  # An imagined deal may be one that the rules never meet.
        return None, cost + 1
    return value + habits.scale / max(len(sides_of(rules)), min(players, 2)), cost
