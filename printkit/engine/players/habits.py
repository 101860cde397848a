"""Quick preferences among moves, learnt from a few hundred games against itself, for any rules.

A move is judged by its words, with each card replaced by the number of its kind in the mover's hand: "trade
a single card for one of which I hold two". The weights follow the policy gradient (REINFORCE).
"""

from bisect import bisect
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import accumulate
from math import exp, sqrt
from random import Random

from printkit.engine.interface import engine_of, offered_moves, share_of_win
from printkit.engine.rules import Move, Rules
from printkit.engine.table import Box, Table, random_shuffler
from printkit.runtime.time_limit import still_working

PRACTICE_MOVES = 40_000
LONGEST_PRACTICE_GAME = 400
RATE, RATE_OF_EXACT_MOVES = 0.1, 0.03
# What a point is worth if it comes one round of turns later.
DISCOUNT = 0.75
_HELD = ("none", "one", "two", "three or more")
_MOST_WEIGHT = 300.0
# A seat, its options' shapes and moves with their weights, the one chosen, and the turn's index.
_Decision = tuple[int, list[Hashable], Sequence[Move], list[float], int, int]


def leads(rules: Rules) -> list[float]:
    """How far each seat's score is ahead of the average of its opponents'."""
    scores = rules.scores()
    sign = -1 if engine_of(rules).lowest_wins else 1
    teams = engine_of(rules).teams(rules)
    size = len(teams[0]) if teams else 1
    total, others = sum(scores), len(scores) - size
    return [sign * (score - ((total - size * score) / others if others else 0)) for score in scores]


class Habits:
    """The same for the same rules, box and number of players."""

    def __init__(self, rules: type[Rules], box: Box, players: int) -> None:
        self.weights: dict[Hashable, float] = {}
        self.exact_weights: dict[Hashable, float] = {}
        self._not_held = {kind: _HELD[0] for cards in box.listed.values() for kind in cards}
        self._hands: dict[int, str] = {}
        # The usual size of a final lead, which is also what a win is worth.
        self.scale = 1.0
        self._usual: dict[Hashable, float] = {}
        self._spread = 0.0
        random, moves, games = Random(0), 0, 0
        while moves < PRACTICE_MOVES:
            games += 1
            moves += 20
            # A fault in the rules is for the real game to report.
            with suppress(Exception):
                game = rules(Table(box, players, random_shuffler(random)))
                game.set_up()
                self._hands = {pile.seen_by: name for name, pile in reversed(game.table.piles.items())}
                moves += LONGEST_PRACTICE_GAME
                moves += self._practise(game, random, games) - LONGEST_PRACTICE_GAME
            still_working()

    def hand(self, seat: int) -> str:
        return self._hands.get(seat, "")

    def held(self, rules: Rules) -> Sequence[str]:
        return rules.table.piles.get(self._hands.get(rules.seat, ""), ())

    def _shapes(self, hand: Sequence[str], moves: Sequence[Move]) -> list[Hashable]:
        held: dict[str | int, str] = self._not_held.copy()  # type: ignore[assignment]
        for card in hand:
            held[card] = _HELD[min(hand.count(card), 3)]
        get = held.get
        return [(move[0], *map(get, move, move)) for move in moves]

    def weigh(
        self, hand: Sequence[str], moves: Sequence[Move], shapes: list[Hashable] | None = None
    ) -> list[float]:
        by_shape, by_move = self.weights.get, self.exact_weights.get
        pairs = zip(shapes or self._shapes(hand, moves), moves, strict=True)
        return [by_shape(shape, 1.0) * by_move(move, 1.0) for shape, move in pairs]

    def _practise(self, rules: Rules, random: Random, number: int) -> int:
        decisions: list[_Decision] = []
        standings, turn, made = [leads(rules)], rules.turn, 0
        while not rules.ending and made < LONGEST_PRACTICE_GAME:
            moves, at = offered_moves(rules), 0
            if len(moves) > 1:
                shapes = self._shapes(self.held(rules), moves)
                weights = self.weigh((), moves, shapes)
                at = weighted(weights, random)
                decisions.append((rules.seat, shapes, moves, weights, at, len(standings) - 1))
            rules.apply(moves[at])
            made += 1
            if rules.turn != turn or rules.ending:
                standings.append(leads(rules))
                turn = rules.turn
        size = sqrt(sum(lead**2 for lead in standings[-1]) / rules.table.players)
        self.scale += ((size or self.scale) - self.scale) / min(number, 20)
        self._learn(decisions, self._prospects(rules, standings))
        return made

    def _prospects(self, rules: Rules, standings: list[list[float]]) -> list[list[float]]:
        """For each turn and seat: the lead still to be gained, with later gains counting less."""
        winners = rules.winners() if rules.ending else ()
        ahead = [self.scale * (seat in winners) * share_of_win(rules, winners) for seat in rules.table.seats]
        prospects, discount = [ahead], DISCOUNT ** (1 / rules.table.players)
        for before, after in zip(standings[-2::-1], standings[::-1], strict=False):
            ahead = [
                new - old + discount * later for old, new, later in zip(before, after, ahead, strict=True)
            ]
            prospects.append(ahead)
        return prospects[::-1]

    def _learn(self, decisions: list[_Decision], prospects: list[list[float]]) -> None:
        for seat, shapes, moves, weights, at, turn in decisions:
            situation = frozenset([move[0] for move in moves])
            usual = self._usual.setdefault(situation, prospects[turn][seat - 1])
            surprise = prospects[turn][seat - 1] - usual
            self._usual[situation] += 0.02 * surprise
            self._spread += 0.005 * (surprise**2 - self._spread)
            step, total = max(-2.0, min(2.0, surprise / (sqrt(self._spread) or 1))), sum(weights)
            for option, (shape, move, weight) in enumerate(zip(shapes, moves, weights, strict=True)):
                if abs(change := step * ((option == at) - weight / total)) > 0.002:
                    _nudge(self.weights, shape, RATE * change)
                    _nudge(self.exact_weights, move, RATE_OF_EXACT_MOVES * change)


def _nudge(weights: dict[Hashable, float], key: Hashable, change: float) -> None:
    weights[key] = max(1 / _MOST_WEIGHT, min(_MOST_WEIGHT, weights.get(key, 1.0) * exp(change)))


def weighted(weights: list[float], random: Random) -> int:
    ends = list(accumulate(weights))
    return min(bisect(ends, random.random() * ends[-1]), len(ends) - 1)


def habits_for(rules: type[Rules], box: Box, players: int) -> Habits:
    key = Habits, rules, players
    if key not in box.derived:
        box.derived[key] = Habits(rules, box, players)
    habits: Habits = box.derived[key]
    return habits
