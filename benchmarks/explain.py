"""`printkit explain` of a 200-line game: from nothing, and after one line has changed."""

import os
import subprocess
import sys
from itertools import count
from pathlib import Path

from benchmarks.measure import PRINTKIT, empty, report, seconds, typical
from printkit.core.paths import GAMES

LINES, BLOCK, RUNS = 200, 10, 9
_NUMBERS = (
    "the number of cards in your hand",
    "the number of your badges",
    "2",
    "the number of fish in the market",
)
_TESTS = (
    "you hold a wild",
    "the discard pile is empty",
    "you hold fewer than 3 cards",
    "the market holds a reef",
)
_DEEDS = (
    "draw {} cards",
    "discard {} cards",
    "each other player draws {} cards",
    "look at the top {} cards of the draw pile",
    "deal {} cards to the market",
    "the next player discards {} cards",
    "take {} cards from the market",
)
_IN_ONE_PROCESS = """
import gc, sys, time
from pathlib import Path
from statistics import median
from printkit import api

gc.set_threshold(100_000)
rules, taken = Path("rules.txt"), []
text = rules.read_text("utf-8")
for line in sys.argv[1:]:
    rules.write_text(text + line, "utf-8")
    start = time.perf_counter()
    api.explain(".")
    taken.append(time.perf_counter() - start)
print(median(taken[1:]))
"""


def _new_line(number: int) -> str:
    """Return a line whose shape no other line has, so that it must be parsed."""
    deed = _DEEDS[number % len(_DEEDS)].format(3)
    return f"  unless {_TESTS[number % len(_TESTS)]}, {deed} and then draw a card\n"


def write_game(folder: Path) -> str:
    """Write Cloudfin Club's rules with more lines, all different, and return the text."""
    folder.mkdir()
    lines = (GAMES / "cloudfin" / "rules.txt").read_text("utf-8").splitlines()
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    more = [deed.format(f"({number})") for deed in _DEEDS for number in _NUMBERS]
    more += [f"if {test}, {deed.format(2)}" for deed in _DEEDS for test in _TESTS]
    more += [f"{deed.format(2)} if {test}" for deed in _DEEDS for test in _TESTS]
    more += [f"if {number} is above 1, {deed.format(2)}" for deed in _DEEDS for number in _NUMBERS]
    more += [f"you may {deed.format(2)}" for deed in _DEEDS if "player" not in deed]
    for at in range(0, len(more), BLOCK):
        lines += [
            f"{'also, ' if at else ''}at the start of each turn",
            *(f"  {e}" for e in more[at : at + BLOCK]),
        ]
    assert len(lines) >= LINES - 1
    (folder / "game.toml").write_text('extends = "cloudfin"\nrules = "rules.txt"\n')
    (folder / "rules.txt").write_text(text := "\n".join(lines[: LINES - 1]) + "\n", "utf-8")
    return text


def measure(scratch: Path) -> None:
    text, command = write_game(folder := scratch / "game"), (PRINTKIT, "explain", ".")
    cache, numbers = empty(scratch), count()

    def changed(cache: Path) -> float:
        (folder / "rules.txt").write_text(text + _new_line(next(numbers)), "utf-8")
        return seconds(command, folder, cache)

    figures = {
        "cold": typical(lambda: changed(empty(scratch)), RUNS),
        "one line changed": typical(lambda: changed(cache), RUNS),
        "nothing changed": typical(lambda: seconds(command, folder, cache), RUNS),
    }
    (folder / "rules.txt").write_text(text, "utf-8")
    script = [sys.executable, "-c", _IN_ONE_PROCESS, *map(_new_line, range(RUNS + 1))]
    env = os.environ | {"PRINTKIT_CACHE": str(empty(scratch))}
    figures["one line, in process"] = float(subprocess.check_output(script, cwd=folder, env=env))
    for case, taken in figures.items():
        report(f"explain, {LINES} lines, {case}", f"{taken:.2f} s")
