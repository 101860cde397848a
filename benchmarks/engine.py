"""Uniformly random play on one core, in decisions a second of CPU time.

Shuffles and deals are timed, but are not counted as decisions. Games take every player count in turn.
"""

import time
from itertools import count

from printkit.core.paths import built_in_games
from printkit.engine.loader import load_rules
from printkit.engine.playout import MOST_MOVES, Playout
from printkit.engine.seats import player_counts
from printkit.engine.table import Box
from printkit.load import load_game

SECONDS = 3.0


def decisions_per_second(game_name: str, seconds: float = SECONDS) -> float:
    game = load_game(game_name)
    rules, box, counts = load_rules(game), Box(game.manifest()), player_counts(game)
    seeds, decisions, start = count(), 0, time.process_time()
    while (spent := time.process_time() - start) < seconds or not (decisions and spent):
        for players in counts:
            playout = Playout(box, players, str(next(seeds)))
            playout.deal(rules)
            playout.play_at_random(MOST_MOVES)
            decisions += len(playout.moves)
    return decisions / spent


if __name__ == "__main__":
    for name in built_in_games():
        print(f"{name}: {decisions_per_second(name):,.0f} decisions a second")
