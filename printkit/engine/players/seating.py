"""Who plays in which seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from printkit.engine.observation import Observation
from printkit.engine.players.search import EFFORT, SearchBot
from printkit.engine.players.simple import KeenBot, Player, RandomBot
from printkit.engine.rules import Move

BOTS: dict[str, Player] = {"keen": KeenBot(), "random": RandomBot(), "search": SearchBot()}


@dataclass(frozen=True)
class Seating:
    players: Sequence[Player]

    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        return self.players[seen.seat - 1].choose(seen, moves, random)


def bots_named(names: str, effort: int = EFFORT) -> Player:
    """One bot for all, or with "keen,search,random" one for each seat."""
    bots = [SearchBot(effort) if name == "search" else BOTS[name] for name in names.split(",")]
    return bots[0] if len(bots) == 1 else Seating(bots)
