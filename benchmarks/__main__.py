"""make bench: printkit beside its peers, in one run. docs/performance.md has the method."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import cards, editor, explain, kits, peers, preview, table
from benchmarks.engine import GAMES, decisions_per_second
from benchmarks.measure import report, typical


def play_beside_engines(scratch: Path) -> None:
    python = peers.others_python()
    theirs = json.loads(subprocess.check_output([python, peers.HERE / "engines.py"])) if python else {}
    for game in GAMES:
        ours = typical(partial(decisions_per_second, game))
        peer, rate = theirs.get(game) or theirs.get("others") or ("", 0)
        ratio = f"{ours / rate:.2f}× {peer} ({rate:,.0f})" if rate else ""
        report(f"Random play, {game}, decisions a second", f"{ours:,.0f}", ratio)


def preview_after_a_save(scratch: Path) -> None:
    taken = preview.measure(scratch)
    slowest = f"slowest of {len(taken)}: {max(taken):.2f} s"
    report(f"Preview, one edited card of {preview.CARDS}", f"{median(taken):.2f} s", slowest)


PARTS = {
    "typst": cards.beside_typst,
    "large": cards.ten_times_as_many,
    "kits": kits.all_kits,
    "commands": kits.everyday_commands,
    "preview": preview_after_a_save,
    "editor": editor.measure,
    "table": table.measure,
    "explain": explain.measure,
    "play": play_beside_engines,
    "protograf": cards.beside_protograf,
    "exports": cards.exports,
    "ink": kits.ink_saved,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"There is no part '{min(unknown)}'. The parts are: {' '.join(PARTS)}")
    for part in sys.argv[1:] or PARTS:
        with TemporaryDirectory() as temporary:
            PARTS[part](Path(temporary))
