"""Learn a policy from games against itself (actor-critic)."""

from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from math import sqrt
from random import Random
from typing import NamedTuple

from printkit.engine.interface import engine_of, leads, offered_moves, share_of_win, sides_of
from printkit.engine.observation import Observation
from printkit.engine.players.aspects import Aspects, split_name
from printkit.engine.players.critic import Critic, at_time
from printkit.engine.players.policy import Policy, odds, weighted
from printkit.engine.players.traits import Traits
from printkit.engine.rules import Rules
from printkit.engine.table import Box, Table, random_shuffler
from printkit.runtime.time_limit import still_working

LONGEST_GAME, MOST_GAMES, MOST_OPTIONS = 600, 4_000, 24
# How much of what follows a seat's next decision is put down to this one.
CARRY = 0.8
# What a win is worth, beside a lead of the usual size.
WIN = 0.5
# Games drag if the latest are this many times as long as the shortest run of games so far.
DRAG, HASTE_A_GAME, HASTE_KEPT = 1.15, 0.03, 0.995
# Work is in microseconds of an ordinary computer. It is never timed, so all machines learn alike.
A_GAME, A_MOVE, A_DECISION, _A_WEIGHT = 400, 12, 50, 0.25
_LESSONS_A_GAME, _FIRST_GAMES = 4, 20


class _Decision(NamedTuple):
    seat: int
    features: list[list[int]]
    odds: list[float]
    chosen: int
    lead: float
    worth: complex
    move: int
    inputs: dict[tuple[str, Hashable], float] | None
    uses_stock: bool = False


def dealt(rules: type[Rules], box: Box, players: int, random: Random) -> Rules:
    game = rules(Table(box, players, random_shuffler(random)))
    game.set_up()
    return game


def results_of(game: Rules, scale: float, length: float) -> list[float]:
    """Return what a game was worth to each seat. Those who lose together do better to hold out longer."""
    winners = game.winners() if game.ending else ()
    bonus = WIN * share_of_win(game, winners)
    results = [lead / scale + bonus * (seat in winners) for seat, lead in enumerate(leads(game), 1)]
    if len(sides_of(game)) == 1 and game.ending:
        return [each + (1 if winners else game.turn / (game.turn + length)) for each in results]
    return results


class Practice:
    def __init__(self, rules: type[Rules], box: Box, players: int) -> None:
        self._random = Random(0)
        self._deal = partial(dealt, rules, box, players, self._random)
        game, traits = self._deal(), Traits(box, engine_of(rules).facts)
        self.policy, self.critic = Policy(Aspects(game, traits)), Critic(game, traits)
        # The usual size of a final lead.
        self.scale = 1.0
        self._spread, self._decisions, self.usual = 1.0, 20.0, dict[object, float]()
        self._work = self.games = 0
        # Players who all wait for a better card never finish. So while games drag, using up the stock pays.
        layout = engine_of(game).layout(game)
        self._stocks = [
            name
            for name, pile in game.table.piles.items()
            if not (layout.owner[name] if layout else split_name(name)[1])
            and (pile[1:] or (layout and name in layout.slot_words))
        ]
        self._haste, self._briskest = 0.0, float(LONGEST_GAME)

    def run(self, work: int) -> None:
        while self._work < work and self.games < MOST_GAMES:
            self.games += 1
            self._work += A_GAME
            # A fault in the rules is for the real game to report.
            with suppress(Exception):
                self._play()
            if self.games % 8 == 0:
                self.critic.settle()
            still_working()
            if self.games >= _FIRST_GAMES and not self.policy.weights:
                return

    def _play(self) -> None:
        game, random, policy, critic = self._deal(), self._random, self.policy, self.critic
        seen = [Observation(game, seat, None) for seat in game.table.seats]
        decisions: list[_Decision] = []
        weight, made, draw = policy.weights.__getitem__, 0, random.random
        while not game.ending and made < LONGEST_GAME and game.turn < 3 * self._briskest + 20:
            moves, at = offered_moves(game), 0
            if len(moves) > 1:
                if len(moves) > MOST_OPTIONS:
                    moves = sorted(moves, key=lambda _: draw())[:MOST_OPTIONS]
                seat = game.seat
                features = policy.features(seen[seat - 1], moves)
                chances = odds([sum(map(weight, each)) for each in features])
                at = weighted(chances, random)
                inputs = critic.inputs(game, seat) if draw() * self._decisions < _LESSONS_A_GAME else None
                lead, worth = leads(game)[seat - 1], critic.worth(game, seat)
                stock = self._stock(game)
                game.apply(moves[at])
                uses_stock = self._stock(game) < stock
                decisions.append(
                    _Decision(seat, features, chances, at, lead, worth, made, inputs, uses_stock)
                )
                self._work += A_DECISION + int(_A_WEIGHT * sum(map(len, features)))
            else:
                game.apply(moves[at])
            made += 1
            self._work += A_MOVE
        self._learn(game, decisions, made)

    def _stock(self, game: Rules) -> int:
        return sum(len(game.table.piles[name]) for name in self._stocks)

    def _learn(self, game: Rules, decisions: list[_Decision], made: int) -> None:
        final, pace = leads(game), 1 / min(self.games, 30)
        size = sqrt(sum(lead**2 for lead in final) / len(final))
        self.scale += ((size or self.scale) - self.scale) * pace
        self.policy.length += (min(game.turn, 2 * self._briskest) - self.policy.length) * pace
        self._briskest = (
            min(self._briskest, self.policy.length) if self.games >= _FIRST_GAMES else self._briskest
        )
        drags = not game.ending or (self.policy.length > DRAG * self._briskest and len(sides_of(game)) > 1)
        self._haste = min(1.0, self._haste + HASTE_A_GAME) if drags else self._haste * HASTE_KEPT
        self._decisions += (len(decisions) - self._decisions) * pace
        results = results_of(game, self.scale, self.policy.length)
        # By seat: what the position was worth at its next decision, and what was gained after that.
        after, later = list(results), [0.0] * len(final)
        gradient: dict[int, float] = {}
        for seat, features, chances, chosen, lead, worth, move, inputs, uses_stock in reversed(decisions):
            time_left = 1 - move / made
            usual = self.usual.get(stage := int(8 * time_left), 0.0)
            now = lead / self.scale + at_time(worth, time_left)
            self.usual[stage] = usual + 0.005 * (results[seat - 1] - now - usual)
            if inputs:
                self.critic.learn(inputs, time_left, results[seat - 1] - lead / self.scale - usual)
            gain = later[seat - 1] = after[seat - 1] - now - usual + CARRY * later[seat - 1]
            gain += self._haste * (uses_stock - 0.5)
            after[seat - 1] = now + usual
            self._spread += 0.003 * (gain * gain - self._spread)
            step, total = max(-3.0, min(3.0, gain / (sqrt(self._spread) or 1))), sum(chances)
            get = gradient.get
            for option, (places, chance) in enumerate(zip(features, chances, strict=True)):
                if abs(slope := step * ((option == chosen) - chance / total)) > 0.02:
                    for at in places:
                        gradient[at] = get(at, 0) + slope
        self.policy.improve(gradient)
