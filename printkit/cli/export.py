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
        str,
        typer.Option(
            metavar="png|pdf|tts|pcio|zip",
            help="Images, a page a face, Tabletop Simulator, PlayingCards.io, or a download.",
        ),
    ],
    edition: shared.Edition = None,
    shop: Annotated[
        str | None,
        typer.Option(
            metavar="tgc|mpc|dtc", help="The Game Crafter or MakePlayingCards (png), or DriveThruCards (pdf)."
        ),
    ] = None,
    icc: shared.Icc = None,
    ink_limit: shared.InkLimit = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="Where you will host Tabletop Simulator's pictures."),
    ] = None,
    out: shared.Out = Path("output"),
    max_dpi: shared.MaxDpi = None,
    language: shared.Language = None,
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    encoding: shared.Encoding = None,
    trust: shared.Trust = False,
    jobs: shared.Jobs = None,
) -> None:
    """Check the game, then write files for a print shop, an online table or a download page.

    \b
    Examples:
      printkit export cloudfin --to png --shop tgc
      printkit export cloudfin --to pdf --shop dtc
      printkit export mine --to pdf --icc shop.icc --ink-limit 300
      printkit export mine --to zip
      printkit export fishin --to tts --url https://example.org/fishin
    """
    from printkit import api

    loaded = api.load(
        game, sheet=sheet or (), quantity=quantity, encoding=encoding, trust=trust, language=language
    )
    with progress_bar() as progress:
        report = api.export(
            loaded,
            to=to,
            edition=edition,
            out=out,
            shop=shop,
            url=url,
            icc=icc,
            ink_limit=ink_limit,
            max_dpi=max_dpi,
            jobs=jobs,
            progress=progress,
        )
    show_report(report)
