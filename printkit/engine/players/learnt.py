"""The bot that a game has if nobody wrote one. It learns from the rules alone, and is cached."""

import pickle
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from printkit.engine.interface import engine_of, offered_moves, sides_of
from printkit.engine.observation import Observation
from printkit.engine.players import practice
from printkit.engine.players.critic import Critic
from printkit.engine.players.policy import Policy, odds, weighted
from printkit.engine.players.traits import Traits
from printkit.engine.rules import Move, Rules
from printkit.engine.table import Box
from printkit.runtime.cache import digest, remembered
from printkit.runtime.time_limit import still_working

# For measuring a game; and for when the point is only to bring one to a sensible end.
FULL, BRIEF = 3_000_000, 500_000
SHARPNESS = 3.0
# It must lead random play by this many standard errors.
_SURE, _FEWEST_TRIALS, _MOST_TRIALS = 2.5, 12, 600


@dataclass(frozen=True)
class Learnt:
    """`scale` is the usual size of a final lead, and `usual` what a late position is worth besides."""

    policy: Policy
    critic: Critic
    scale: float
    usual: float
    sharpness: float = SHARPNESS
    beats_chance: bool = False

    def liking(self, seen: Observation, moves: Sequence[Move]) -> list[float]:
        """Once a game has gone on far too long, it tries more and more of everything."""
        overdue = max(1.0, seen.turn / (2 * self.policy.length + 10))
        return odds(self.policy.merits(seen, moves), self.sharpness / overdue**4)

    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        return moves[weighted(self.liking(seen, moves), random)]


def learnt(rules: type[Rules], box: Box, players: int, work: int = FULL) -> Learnt:
    """The same for the same rules, cards and number of players."""
    if (key := (Learnt, rules, players, work)) not in box.derived:
        engine, traits = engine_of(rules), Traits(box, engine_of(rules).facts)
        columns = engine.facts.columns if engine.facts else None
        cells = [[card.cell(each) for each in columns or card.fields] for card in box.manifest.cards]
        # The name of a Python file's module changes with its text.
        game = engine.source or rules.__module__, box.listed, box.manifest.settings, cells, traits.exact
        stored = remembered(
            digest("bot", _version(), game, players, work),
            lambda: pickle.dumps(_learn(rules, box, players, work)),
        )
        box.derived[key] = pickle.loads(stored)
    found: Learnt = box.derived[key]
    return found


@cache
def _version() -> str:
    files = (
        path
        for folder in ("engine", "rules/library")
        for path in (Path(__file__).parents[2] / folder).rglob("*.py")
    )
    return digest(*(path.read_bytes() for path in sorted(files)))


def _learn(rules: type[Rules], box: Box, players: int, work: int) -> Learnt:
    lessons = practice.Practice(rules, box, players)
    lessons.run(work)
    bot = Learnt(lessons.policy, lessons.critic, lessons.scale, lessons.usual.get(0, 0.0))
    gains = _trials(bot, rules, box, players, work // 5) if work >= FULL and bot.policy.weights else []
    bot.policy.finish()
    if len(gains) < 2:
        return bot
    error = stdev(gains) / len(gains) ** 0.5
    # What it learnt may even do harm.
    sharpness = 0 if fmean(gains) < -error else SHARPNESS
    return replace(bot, sharpness=sharpness, beats_chance=fmean(gains) > _SURE * error)


def _trials(bot: Learnt, rules: type[Rules], box: Box, players: int, work: int) -> list[float]:
    """Return what one side gains by it, against random bots, on each of some deals."""
    gains: list[float] = []
    for number in range(_MOST_TRIALS):
        results, seat = [], number % players + 1
        with suppress(Exception):
            for is_keen in (True, False):
                game, random = practice.dealt(rules, box, players, Random(f"trial {number}")), Random(number)
                side = next(each for each in sides_of(game) if seat in each)
                seen = {each: Observation(game, each, None) for each in side if is_keen}
                for _ in range(practice.LONGEST_GAME):
                    if game.ending:
                        break
                    moves, own = offered_moves(game), seen.get(game.seat)
                    game.apply(
                        bot.choose(own, moves, random)
                        if own and moves[1:]
                        else moves[int(random.random() * len(moves))]
                    )
                    work -= practice.A_MOVE + practice.A_DECISION * bool(own)
                results.append(practice.results_of(game, bot.scale, bot.policy.length)[seat - 1])
            gains.append(results[0] - results[1])
        still_working()
        if (work := work - practice.A_GAME) < 0 and number >= _FEWEST_TRIALS:
            break
        if len(gains) % 50 == 49 and fmean(gains) > 2 * _SURE * stdev(gains) / len(gains) ** 0.5:
            break
    return gains
