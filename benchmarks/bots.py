"""The tables of bots in docs/balance.md: python -m benchmarks.bots keen, or search."""

import sys
from math import sqrt
from tempfile import TemporaryDirectory

from benchmarks.engine import simulate
from printkit.kit.scaffold import GAMES

PLAYERS = {"drafting": 3, "co-op": 2, "crazy-eights": 3, "go-fish": 3}
KEEN_GAMES, SEARCH_GAMES, SEATS = 1_000, 40, 4
MATCHES = [("hearts", "random"), ("hearts", "keen"), ("cloudfin", "keen"), ("fishin", "keen")]


def keen_row(game: str) -> str:
    """The keen bot has the last seat, and those of its team."""
    with TemporaryDirectory() as cache:
        players = ["--players", PLAYERS[game]] if game in PLAYERS else []
        simulate(game, *players, "--games", 1, "--bot", "random", cache=cache)
        *_, learning = simulate(game, *players, "--games", 1, cache=cache)
        options = [*players, "--games", KEEN_GAMES, "--jobs", 1]
        (chance, fast, _), (keen, slow, _) = (
            simulate(game, *options, "--bot", bot, cache=cache) for bot in ("random", "keen")
        )
        count = keen["players"]
        side = next((team for team in keen["teams"] if count in team), [count])
        bots = ",".join("keen" if seat in side else "random" for seat in range(1, count + 1))
        mixed = keen if len(side) == count else simulate(game, *options, "--bots", bots, cache=cache)[0]
    is_idle = any(each["code"] == "no-keen-bot" for each in keen["findings"])
    cells = (
        game + " *" * is_idle,
        count,
        f"{chance['win_share'][-1]:.0%}",
        f"{mixed['win_share'][-1]:.0%}",
        f"{chance['median_turns']:g}; {keen['median_turns']:g}",
        f"{learning:.1f} s",
        f"{keen['decisions'] / slow / (chance['decisions'] / fast):.2f}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def search_row(game: str, others: str) -> str:
    """The search bot has each seat in turn."""
    share = 0.0
    for seat in range(SEATS):
        bots = ",".join("search" if each == seat else others for each in range(SEATS))
        said, *_ = simulate(game, "--bots", bots, "--games", SEARCH_GAMES, "--seed", seat)
        share += said["win_share"][seat] / SEATS
    error = 1.96 * sqrt(share * (1 - share) / (SEARCH_GAMES * SEATS))
    return f"| {game} | {others} | {share:.0%} ± {100 * error:.0f} |"


if __name__ == "__main__":
    for part in sys.argv[1:] or ("keen", "search"):
        rows = map(keen_row, GAMES) if part == "keen" else (search_row(*each) for each in MATCHES)
        for row in rows:
            print(row, flush=True)
