"""How many may play."""

from printkit.core.limits import MOST_PLAYERS
from printkit.core.model import Game

# For a game file that does not say.
USUAL_PLAYERS = range(2, 5)


def player_counts(game: Game) -> range:
    return game.players or USUAL_PLAYERS


def unplayable_count(game: Game, players: int) -> str:
    """Why the game cannot be played by so many; blank if it can."""
    allowed = game.players or range(1, MOST_PLAYERS + 1)
    return "" if players in allowed else f"{game.name} is for {span(allowed)} players, not {players}."


def span(counts: range) -> str:
    return f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
