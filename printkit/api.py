"""printkit's Python API: load, check, build, export and simulate. docs/python.md has examples.

Every function raises InputError when the input or the call is unusable. `jobs` is the number of processes;
`executor` replaces them with any concurrent.futures.Executor; `progress` is called with a label, the work
done and the work in all.
"""

from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from printkit.build.resources import open_resources
from printkit.build.results import Kit, KitFile, Report
from printkit.core.findings import CheckFailed, Finding, InputError, PrintkitError
from printkit.core.model import Card, Game, Manifest
from printkit.load import load_game
from printkit.press.options import Options
from printkit.runtime.workers import Progress, Workers

if TYPE_CHECKING:
    from printkit.balance import Simulation

__all__ = [
    "Card",
    "CheckFailed",
    "Finding",
    "Game",
    "InputError",
    "Kit",
    "KitFile",
    "Manifest",
    "PrintkitError",
    "Report",
    "build",
    "check",
    "export",
    "load",
    "simulate",
]


def load(
    game: Game | str | Path, *, sheet: Sequence[str] = (), quantity: str | None = None, trust: bool = False
) -> Game:
    """A built-in game by name, a game file, a folder with a game.toml, or a bare card list."""
    return game if isinstance(game, Game) else load_game(game, sheet=sheet, quantity=quantity, trust=trust)


def check(
    game: Game | str | Path,
    *,
    edition: str | None = None,
    out: str | Path = "output",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Report:
    """Every check that `build` makes, given the same options. Only records of faulty games go in `out`."""
    from printkit.build.prepare import Preparer

    loaded, chosen = load(game), Options(**options)
    with open_resources(jobs, executor, progress) as resources:
        _, findings = Preparer(loaded, chosen, resources).prepare_all(edition, Path(out))
    return Report(tuple(findings))


def build(
    game: Game | str | Path,
    *,
    edition: str | None = None,
    out: str | Path = "output",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Report:
    """Check, then write a kit for each edition. Raises CheckFailed, and writes no kit, if a check fails.

    `options` are the flags of `printkit build`, as in `paper=["a4"], back_offset=(1, 0), ink_saver=True`.
    """
    from printkit.build.kits import build_kits

    loaded, chosen = load(game), Options(**options)
    with open_resources(jobs, executor, progress) as resources:
        return build_kits(loaded, edition, Path(out), chosen, resources)


def export(
    game: Game | str | Path,
    *,
    to: str,
    edition: str | None = None,
    out: str | Path = "output",
    shop: str | None = None,
    url: str | None = None,
    max_dpi: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Report:
    """Check the cards, then write them as "png", "pdf" or "tts". Raises CheckFailed if a check fails."""
    from printkit.build.exports import check_target, export_cards
    from printkit.build.prepare import Preparer

    check_target(to, shop, url)
    loaded, chosen = load(game), Options(only=["cards"], max_dpi=max_dpi)
    with open_resources(jobs, executor, progress) as resources:
        preparer = Preparer(loaded, chosen, resources, on_sheets=False)
        return export_cards(preparer, edition, Path(out), to, shop, url)


def simulate(
    game: Game | str | Path,
    *,
    players: int,
    games: int,
    edition: str | None = None,
    seed: int = 0,
    bot: str = "keen",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> "Simulation":
    """Let bots play. The result's to_json() is what `printkit simulate --json` prints."""
    from printkit import balance

    with Workers(jobs, executor, progress) as workers:
        return balance.simulate(
            load(game), edition=edition, players=players, games=games, seed=seed, bot=bot, workers=workers
        )
