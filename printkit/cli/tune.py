"""printkit tune"""

from pathlib import Path
from typing import Annotated

import typer

from printkit.cli.console import (
    INTERRUPTED,
    errors_as_json,
    print_json,
    progress_bar,
    say,
    show,
    show_findings,
)
from printkit.cli.options import AsJson, Edition, GameArgument, Jobs, Seconds, Trust
from printkit.runtime.workers import Progress


def tune(
    game: GameArgument,
    want: Annotated[
        list[str],
        typer.Option(
            metavar="AIM",
            help="turns=20..25, minutes=15..30, ties=0..10, wins=40..60, fair-seats or even-cards. "
            "Repeatable.",
        ),
    ],
    to: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, for the variant and its page.")],
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUES",
            help="A setting, a kind's quantity or a cell: goal=20..40, rocket.cost=3..7. Repeatable.",
            show_default="what bears on the aims",
        ),
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many play.", show_default="the game's fewest")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same answer.")] = 0,
    edition: Edition = None,
    seconds: Seconds = 15,
    jobs: Jobs = None,
    as_json: AsJson = False,
    trust: Trust = False,
) -> None:
    """Find the smallest change that meets your aims, and write it as a variant.

    Bots play many versions of the game. Ctrl-C stops the search, and keeps the best so far.

    \b
    Examples:
      printkit tune mine --want fair-seats --players 3 --to fairer
      printkit tune mine --vary goal=20..40 --vary hand_size=4..7 --want turns=20..25 --to shorter
      printkit tune mine --vary rocket.cost=3..8 --want even-cards --to repriced
    """
    from printkit import api
    from printkit.balance.report.terminal import tuning_as_text

    with errors_as_json(as_json), progress_bar() as bar:
        result = api.tune(
            api.load(game, trust=trust),
            want=want,
            vary=vary or (),
            to=to,
            players=players,
            seed=seed,
            edition=edition,
            seconds=seconds,
            jobs=jobs,
            progress=bar or _in_lines(),
        )
    if as_json:
        print_json(result.to_json())
    else:
        show(tuning_as_text(result))
    show_findings(result.findings)
    say(f"Wrote {' and '.join(map(str, result.files))}")
    raise typer.Exit(INTERRUPTED if result.is_stopped else 0 if result.ok else 1)


def _in_lines() -> Progress:
    """Where there can be no bar, say each new best."""
    said = {""}

    def tell(label: str, done: int, total: int) -> None:
        if label.startswith("Searching") and label not in said:
            said.add(label)
            say(f"{label} ({done} of at most {total} tried)")

    return tell
