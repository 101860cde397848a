"""The search bot's wins against three others, in each seat in turn, as a multiple of an even share."""

import json
import subprocess
import sys
from math import sqrt

from benchmarks.mutants import ROOT

HEARTS = str(ROOT / "templates" / "starters" / "games" / "hearts")
MATCHES = [
    ("cloudfin", "keen"),
    ("fishin", "keen"),
    ("cloudfin", "random"),
    ("fishin", "random"),
    (HEARTS, "random"),
]
SEATS = 4


def win_share(game: str, others: str, seat: int, games: int) -> float:
    bots = ",".join("search" if each == seat else others for each in range(SEATS))
    options = ["--bots", bots, "--games", str(games), "--seed", str(seat), "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "printkit", "simulate", game, *options], capture_output=True, check=True
    )
    return float(json.loads(done.stdout)["win_share"][seat])


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 40
    for game, others in MATCHES:
        share = sum(win_share(game, others, seat, games) for seat in range(SEATS)) / SEATS
        error = 1.96 * sqrt(share * (1 - share) / (games * SEATS))
        print(
            f"{game.rpartition('/')[2]} against {others}: {share * SEATS:.2f} ± {error * SEATS:.2f}",
            flush=True,
        )
