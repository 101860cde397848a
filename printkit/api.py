"""printkit's Python API: load, check, build, export, explain, demo, simulate and tune. See docs/python.md.

Every function raises InputError when the input or the call is unusable. `jobs` is the number of processes;
`executor` replaces them with any concurrent.futures.Executor; `progress` is called with a label, the work
done and the work in all.
"""

from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from printkit.core.findings import CheckFailed, Finding, InputError, PrintkitError
from printkit.core.model import Card, Game, Manifest
from printkit.kit.resources import open_resources
from printkit.kit.results import Kit, KitFile, Report
from printkit.load import in_language, load_game
from printkit.press.options import Options
from printkit.runtime.workers import Progress, Workers

if TYPE_CHECKING:
    from printkit.balance.demo import Demo
    from printkit.balance.playtests import Playtests
    from printkit.balance.simulation import Simulation
    from printkit.balance.tuning.tuner import Tuning
    from printkit.rules.explain import Explanation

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
    "demo",
    "explain",
    "export",
    "load",
    "report",
    "rulebook",
    "simulate",
    "tune",
]


def load(
    game: Game | str | Path,
    *,
    sheet: Sequence[str] = (),
    quantity: str | None = None,
    encoding: str | None = None,
    trust: bool = False,
    language: str | None = None,
) -> Game:
    """A built-in game by name, a game file, a folder with a game.toml, or a bare card list.

    `language` is the code of the language to print it in, if that is not its own.
    """
    if isinstance(game, Game):
        return game if language is None else in_language(game, language)
    return load_game(game, sheet=sheet, quantity=quantity, encoding=encoding, trust=trust, language=language)


def check(
    game: Game | str | Path,
    *,
    edition: str | None = None,
    out: str | Path = "output",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    language: str | None = None,
    **options: Any,
) -> Report:
    """Every check that `build` makes, given the same options. Only records of faulty games go in `out`."""
    from printkit.kit.prepare import Preparer

    loaded, chosen = load(game, language=language), Options(**options)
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
    language: str | None = None,
    **options: Any,
) -> Report:
    """Check, then write a kit for each edition. Raises CheckFailed, and writes no kit, if a check fails.

    `options` are the flags of `printkit build`, as in `paper=["a4"], back_offset=(1, 0), ink_saver=True`.
    """
    from printkit.kit.kits import build_kits

    loaded, chosen = load(game, language=language), Options(**options)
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
    icc: str | Path | None = None,
    ink_limit: int | None = None,
    max_dpi: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Report:
    """Check the game, then write it as "png", "pdf", "tts", "pcio" or "zip". May raise CheckFailed.

    A "pdf" is in CMYK if `shop` is "dtc", or if `icc` (a profile's path) or `ink_limit` (per cent) is given.
    """
    from printkit.kit.exports.targets import choose_target
    from printkit.kit.exports.write import export_game

    target, loaded = choose_target(to, shop, url, icc, ink_limit), load(game)
    # Faces drawn by different builds look the same, but share their fonts otherwise, which changes the bytes.
    with open_resources(jobs, executor, progress, empty_cache=target.to == "zip") as resources:
        return export_game(loaded, edition, Path(out), target, max_dpi, resources)


def explain(game: Game | str | Path) -> "Explanation":
    """Say what each rule line and `effect` cell was taken to mean. May raise CheckFailed."""
    from printkit.rules.explain import explain

    return explain(load(game))


def rulebook(game: Game | str | Path, *, own: Sequence[str] = ()) -> Path:
    """Write the rulebook that comes from the rules as a file, with the `own` chapters as text."""
    from printkit.kit.take_over import take_over

    return take_over(load(game), own)


def demo(
    game: Game | str | Path,
    *,
    players: int | None = None,
    edition: str | None = None,
    seed: int | None = None,
    save: str | Path | None = None,
) -> "Demo":
    """Let bots play one game, and tell it. `save` is a file for its record. May raise CheckFailed."""
    from printkit.balance.demo import demo

    return demo(load(game), edition, players, seed, None if save is None else Path(save))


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
    from printkit.balance.studies import study

    with Workers(jobs, executor, progress) as workers:
        return study(
            load(game), edition=edition, players=players, games=games, seed=seed, bot=bot, workers=workers
        ).simulation


def report(
    records: str | Path | Sequence[str | Path],
    *,
    trust: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> "Playtests":
    """Work out the balance of recorded games, beside that of bots' games. A folder stands for its records."""
    from printkit.balance.playtests import playtests

    paths = [records] if isinstance(records, str | Path) else records
    with Workers(jobs, executor, progress) as workers:
        return playtests([*map(Path, paths)], workers, trust)


def tune(
    game: Game | str | Path,
    *,
    want: Sequence[str],
    vary: Sequence[str] = (),
    to: str | Path | None = None,
    players: int | None = None,
    edition: str | None = None,
    seed: int = 0,
    seconds: float = 15,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> "Tuning":
    """Search for the smallest change that meets the aims. `want` and `vary` are as on the command line.

    The folder `to` gets a page and, unless the aims are out of reach, the variant. A KeyboardInterrupt in the
    search, which `progress` may raise, ends it with the best so far.
    """
    from dataclasses import replace

    from printkit.balance.report.html import check_destination, write_report
    from printkit.balance.tuning.tuner import tune
    from printkit.engine.seats import player_counts
    from printkit.kit.tuned_variant import PAGE, require_room, write_variant

    loaded, folder = load(game), None if to is None else Path(to)
    if folder:
        require_room(folder)
        check_destination(folder / PAGE, "--to")
    with Workers(jobs, executor, progress) as workers:
        result = tune(
            loaded,
            want=[want] if isinstance(want, str) else want,
            vary=[vary] if isinstance(vary, str) else vary,
            edition=edition,
            players=player_counts(loaded)[0] if players is None else players,
            seed=seed,
            seconds=seconds,
            workers=workers,
        )
    if not folder:
        return result
    is_an_answer = result.ok or (result.is_stopped and result.changes)
    files = [write_variant(loaded, result.changes, folder)] if is_an_answer else []
    write_report(result.after.study, folder / PAGE, result)
    return replace(result, files=(*files, folder / PAGE))
