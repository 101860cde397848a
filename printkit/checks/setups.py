"""The editions and player counts at which a game is checked, and how a finding names them."""

from collections.abc import Collection
from typing import NamedTuple

from printkit.core.findings import listing
from printkit.core.model import Game
from printkit.engine.seats import player_counts, span


class Setup(NamedTuple):
    edition: str
    players: int


def in_words(game: Game, setups: Collection[Setup]) -> str:
    """'with 5 or 6 players in the core edition'."""
    editions = list(dict.fromkeys(setup.edition for setup in setups))
    words = with_players({setup.players for setup in setups})
    return f"{words} in the {listing(editions)} edition" if len(editions) < len(game.editions) else words


def with_players(counts: Collection[int]) -> str:
    run = range(min(counts), max(counts) + 1)
    numbers = span(run) if len(run) == len(counts) > 2 else listing(sorted(counts), most=12, last="or")
    return f"with {numbers} {'player' if run[-1] == 1 else 'players'}"


def opening(game: Game, setups: Collection[Setup]) -> str:
    """'With 6 players: ', or nothing for what is true however the game is played."""
    editions = list(dict.fromkeys(setup.edition for setup in setups))
    if len(set(setups)) < len(editions) * len(player_counts(game)):
        return f"W{in_words(game, setups)[1:]}: "
    return f"In the {listing(editions)} edition: " * (len(editions) < len(game.editions))
