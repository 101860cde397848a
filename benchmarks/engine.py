"""Play through the whole `printkit simulate` command, in decisions a second of CPU time."""

import json
import os
import subprocess
import sys
from typing import Any

from printkit.core.paths import TEMPLATES, built_in_games

GAMES = {"hearts": 10_000, "euchre": 25_000, "cloudfin": 3_000, "fishin": 10_000}


def simulate(game: str, *options: object, cache: str = "") -> tuple[dict[str, Any], float, float]:
    """Return what the command says of a built-in game or a starter, its CPU time and its time."""
    named = game if game in built_in_games() else TEMPLATES / "starters" / "games" / game
    command = [sys.executable, "-m", "printkit", "simulate", *map(str, (named, *options)), "--json"]
    before = os.times()
    environment = os.environ | ({"PRINTKIT_CACHE": cache} if cache else {})
    done = subprocess.run(command, capture_output=True, check=True, env=environment)
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    elapsed = after.elapsed - before.elapsed
    # Windows does not count the time of other processes.
    return json.loads(done.stdout), seconds or elapsed, elapsed


def decisions_per_second(game: str) -> float:
    said, seconds, _ = simulate(game, "--players", 4, "--games", GAMES[game], "--bot", "random", "--jobs", 1)
    return float(said["decisions"] / seconds)


if __name__ == "__main__":
    for name in GAMES:
        print(f"{name}: {decisions_per_second(name):,.0f} decisions a second")
