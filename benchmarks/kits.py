"""The built-in games: their kits, their rules checks, their ink, and the quickest commands."""

import sys
from functools import partial
from pathlib import Path
from statistics import median

import pypdfium2
from PIL import ImageStat

from benchmarks.measure import PRINTKIT, RUNS, empty, report, seconds, typical
from printkit.core.paths import built_in_games

_CHECK_RULES = """
from printkit.checks.rules import check_rules, Path, Workers
from printkit.load import load_game
with Workers() as workers:
    game = load_game({!r})
    check_rules(game, list(game.editions.values()), evidence=Path(), workers=workers)
"""


def all_kits(scratch: Path) -> None:
    folders = [empty(scratch) for _ in range(RUNS)]
    for state in ("cold", "nothing changed"):
        times = [seconds((PRINTKIT, "build"), folder, folder / "cache") for folder in folders]
        report(f"All built-in kits, {state}", f"{median(times):.1f} s")


def everyday_commands(scratch: Path) -> None:
    for game in built_in_games():
        taken = typical(partial(seconds, (sys.executable, "-c", _CHECK_RULES.format(game)), scratch))
        report(f"The rules check of {game}", f"{taken:.1f} s")
    for call in ("--help", "manifest cloudfin"):
        taken = typical(partial(seconds, (PRINTKIT, *call.split()), scratch), runs=9)
        report(f"printkit {call}", f"{taken:.2f} s")


def ink(pdf: Path) -> float:
    with pypdfium2.PdfDocument(pdf) as document:
        pages = [page.render(scale=0.4).to_pil().convert("RGB") for page in document]
    return sum(255 * 3 - sum(ImageStat.Stat(page).mean) for page in pages)


def ink_saved(scratch: Path) -> None:
    for game in built_in_games():
        build, used = (PRINTKIT, "build", game, "--edition", "core", "--only", "cards", "--paper", "a4"), []
        for command in (build, (*build, "--ink-saver")):
            seconds(command, scratch, scratch / "cache")
            used.append(ink(scratch / f"output/{game}-core/cards-a4.pdf"))
        report(f"Ink with --ink-saver, {game}", f"{used[1] / used[0]:.0%}")
