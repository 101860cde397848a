"""printkit export"""

from pathlib import Path
from typing import Annotated

import typer

from printkit.cli import options as shared
from printkit.cli.console import progress_bar
from printkit.cli.summary import show_report


def export(
    game: shared.GameArgument,
    to: Annotated[
        str, typer.Option(metavar="png|pdf|tts", help="Images, a page a face, or Tabletop Simulator.")
    ],
    edition: shared.Edition = None,
    shop: Annotated[
        str | None,
        typer.Option(metavar="tgc|mpc", help="Size images for The Game Crafter or MakePlayingCards."),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="Where you will host Tabletop Simulator's pictures."),
    ] = None,
    out: shared.Out = Path("output"),
    max_dpi: shared.MaxDpi = None,
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    trust: shared.Trust = False,
    jobs: shared.Jobs = None,
) -> None:
    """Check the cards, then write files for a print shop or Tabletop Simulator.

    \b
    Examples:
      printkit export cloudfin --to png --shop tgc
      printkit export mine --to pdf
      printkit export fishin --to tts --url https://example.org/fishin
    """
    from printkit import api

    loaded = api.load(game, sheet=sheet or (), quantity=quantity, trust=trust)
    with progress_bar() as progress:
        report = api.export(
            loaded,
            to=to,
            edition=edition,
            out=out,
            shop=shop,
            url=url,
            max_dpi=max_dpi,
            jobs=jobs,
            progress=progress,
        )
    show_report(report)
