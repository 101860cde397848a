"""make bench: printkit beside its peers, in one run. docs/performance.md has the method."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks import peers, workload
from benchmarks.engine import decisions_per_second
from benchmarks.measure import peak_mebibytes, seconds
from printkit.core.paths import built_in_games

RUNS = 3
PRINTKIT = Path(sys.executable).with_name("printkit")
BUILD_CARDS = (PRINTKIT, "build", ".", "--only", "cards", "--paper", "a4", "--layout", "fronts")


def typical(measure: Callable[[], float], runs: int = RUNS) -> float:
    return median(measure() for _ in range(runs))


def report(work: str, figure: str, ratio: str = "") -> None:
    print(f"{work:<42}{figure:>12}  {ratio}", flush=True)


def empty(parent: Path) -> Path:
    return Path(mkdtemp(dir=parent))


def project(parent: Path, cards: int) -> Path:
    folder = shutil.copytree(Path(__file__).parent / "project", parent / str(cards))
    workload.write(cards, folder)
    return folder


def cards_beside_protograf(scratch: Path, python: Path | None) -> None:
    def compare(work: str, ours: float, theirs: float | None) -> None:
        report(work, f"{ours:.2f} s", f"{theirs / ours:.1f}× protograf ({theirs:.1f} s)" if theirs else "")

    protograf = (python or "", peers.HERE / "protograf_deck.py")
    for cards in (60, 600):
        folder, ours, theirs = project(scratch, cards), [], []
        # In turns, so that a busy spell of the machine falls on both.
        for _ in range(RUNS):
            ours.append(seconds(BUILD_CARDS, folder, cache := empty(scratch)))
            theirs.append(seconds(protograf, folder) if python else 0)
        compare(f"{cards} cards, cold", cold := median(ours), peer := median(theirs))

    def after_one_edit() -> float:
        listed = folder / "cards.csv"
        listed.write_bytes(listed.read_bytes().replace(b"Ashen Adder", b"Ashen Adders", 1))
        return seconds(BUILD_CARDS, folder, cache)

    compare("600 cards, one cell changed", typical(after_one_edit), peer)
    memory = peak_mebibytes(BUILD_CARDS, folder, empty(scratch))
    peers_memory = f"protograf: {peak_mebibytes(protograf, folder):.0f} MiB" if python else ""
    report("600 cards, peak memory", f"{memory:.0f} MiB", peers_memory)
    report("600 cards, PDF", f"{(folder / 'output/bench-core/cards-a4.pdf').stat().st_size / 1e6:.1f} MB")
    folder = project(scratch, 6000)
    large = seconds(BUILD_CARDS, folder, empty(scratch))
    report("6,000 cards, cold", f"{large:.1f} s", f"{large / cold:.1f}× the time of 600")
    report("6,000 cards, peak memory", f"{peak_mebibytes(BUILD_CARDS, folder, empty(scratch)):.0f} MiB")


def play_beside_engines(python: Path | None) -> None:
    theirs = json.loads(subprocess.check_output([python, peers.HERE / "engines.py"])) if python else {}
    for game in built_in_games():
        ours = typical(lambda game=game: decisions_per_second(game))
        ratios = ", ".join(f"{ours / rate:.2f}× {name} ({rate:,.0f})" for name, rate in theirs.items())
        report(f"Random play, {game}, decisions a second", f"{ours:,.0f}", ratios)


def everyday_commands(scratch: Path) -> None:
    def check_rules_afresh(game: str) -> float:
        program = f"""if True:
            from printkit.checks.rules import check_rules, Path, Workers
            from printkit.load import load_game
            with Workers() as workers:
                game = load_game({game!r})
                check_rules(game, list(game.editions.values()), evidence=Path(), workers=workers)"""
        return seconds((sys.executable, "-c", program), scratch)

    caches = [empty(scratch) for _ in range(RUNS)]
    for state in ("cold", "nothing changed"):
        times = [seconds((PRINTKIT, "build"), scratch, cache) for cache in caches]
        report(f"All built-in kits, {state}", f"{median(times):.1f} s")
    for game in built_in_games():
        report(f"The rules check of {game}", f"{typical(lambda game=game: check_rules_afresh(game)):.1f} s")
    for call in ("--help", "manifest cloudfin"):
        taken = typical(lambda call=call: seconds((PRINTKIT, *call.split()), scratch), runs=9)
        report(f"printkit {call}", f"{taken:.2f} s")


if __name__ == "__main__":
    peer_python = peers.peer_python()
    with TemporaryDirectory() as temporary:
        cards_beside_protograf(Path(temporary), peer_python)
        play_beside_engines(peer_python)
        everyday_commands(Path(temporary))
