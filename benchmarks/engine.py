"""Random play through the whole `printkit simulate` command, in decisions a second of CPU time."""

import json
import os
import subprocess
import sys

GAMES = {"cloudfin": 3_000, "fishin": 10_000}


def decisions_per_second(game: str, games: int | None = None) -> float:
    options = [
        "--players",
        "4",
        "--games",
        str(games or GAMES[game]),
        "--bot",
        "random",
        "--jobs",
        "1",
        "--json",
    ]
    before = os.times()
    done = subprocess.run(
        [sys.executable, "-m", "printkit", "simulate", game, *options], capture_output=True, check=True
    )
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    # Windows does not count the time of other processes.
    return float(json.loads(done.stdout)["decisions"] / (seconds or after.elapsed - before.elapsed))


if __name__ == "__main__":
    for name in GAMES:
        print(f"{name}: {decisions_per_second(name):,.0f} decisions a second")
