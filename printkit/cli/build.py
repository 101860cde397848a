"""printkit build"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from printkit.cli import options as shared
from printkit.cli.console import progress_bar, say, show_findings
from printkit.cli.summary import show_report
from printkit.core.findings import CheckFailed, counted, errors_in, unusable
from printkit.core.paths import built_in_games
from printkit.press.options import PRINTABLE_MARGIN

_NUMBER = r"\s*([+-]?(?:\d+\.?\d*|\.\d+))\s*(?:mm)?\s*"


def build(
    game: Annotated[
        str | None, typer.Argument(help=shared.GAME_HELP, show_default="all built-in games")
    ] = None,
    edition: shared.Editions = None,
    out: shared.Out = Path("output"),
    paper: shared.Papers = None,
    only: shared.Only = None,
    layout: Annotated[str, typer.Option(metavar="duplex|fronts|fold", help="Where the backs go.")] = "duplex",
    flip: shared.Flip = "long",
    back_offset: Annotated[
        str, typer.Option(metavar="X,Y", help="Move backs right and down, in mm.")
    ] = "0,0",
    printer_scale: Annotated[
        str, typer.Option(metavar="PERCENT", help="The size that your printer prints at, to correct for it.")
    ] = "100",
    full_bleed: Annotated[bool, typer.Option("--full-bleed", help="Give each card its own bleed.")] = False,
    cut_lines: Annotated[
        bool, typer.Option("--cut-lines", help="Draw full-length lines, not marks.")
    ] = False,
    marks_on_backs: Annotated[
        bool, typer.Option("--marks-on-backs", help="Put the cut marks on the backs alone.")
    ] = False,
    cut_files: Annotated[
        bool, typer.Option("--cut-files", help="Add marks and outlines for a cutting machine.")
    ] = False,
    margin: Annotated[
        float, typer.Option(metavar="MM", help="What the printer cannot reach.")
    ] = PRINTABLE_MARGIN,
    ink_saver: Annotated[bool, typer.Option("--ink-saver", help="Use the game's ink-saving look.")] = False,
    max_dpi: shared.MaxDpi = None,
    sleeved: Annotated[bool, typer.Option("--sleeved", help="Size the box for sleeved cards.")] = False,
    card_thickness: Annotated[
        float | None, typer.Option(metavar="MM", help="One card's, for the box.", show_default="0.3")
    ] = None,
    changed_since: Annotated[
        Path | None,
        typer.Option(metavar="MANIFEST", help="Print only what differs from that kit's manifest.json."),
    ] = None,
    card: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[:N]", help="Print only this card, in reprint-PAPER.pdf. Repeatable."),
    ] = None,
    draft: Annotated[
        bool, typer.Option("--draft", help="Build in spite of failed checks, marked DRAFT.")
    ] = False,
    deep: shared.Deep = False,
    language: shared.Language = None,
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    encoding: shared.Encoding = None,
    trust: shared.Trust = False,
    jobs: shared.Jobs = None,
) -> None:
    """Check a game, then write its kit: cards, rulebook, box and card guide.

    \b
    Examples:
      printkit build cloudfin --paper a4
      printkit build cards.xlsx --layout fronts
      printkit build mine --changed-since output/mine-core/manifest.json
      printkit build fishin --card "Old Boot" --card Pike:2
    """
    from printkit import api

    for name in built_in_games() if game is None else [game]:
        loaded = api.load(
            name, sheet=sheet or (), quantity=quantity, encoding=encoding, trust=trust, language=language
        )
        if game is None and edition not in (None, *loaded.editions) and _some_game_has(edition):
            say(f"{loaded.name} has no edition '{edition}', and is left out.")
            continue
        try:
            with progress_bar() as progress:
                report = api.build(
                    loaded, edition=edition, out=out, jobs=jobs, progress=progress,
                    paper=paper, only=only, layout=layout, flip=flip, back_offset=_offset(back_offset),
                    full_bleed=full_bleed, cut_lines=cut_lines, margin=margin, ink_saver=ink_saver,
                    max_dpi=max_dpi, sleeved=sleeved, card_thickness=card_thickness,
                    changed_since=changed_since, card=card, draft=draft, deep=deep, cut_files=cut_files,
                    printer_scale=_scale(printer_scale), marks_on_backs=marks_on_backs,
                )  # fmt: skip
        except CheckFailed as failure:
            show_findings(failure.findings)
            errors = counted(len(errors_in(failure.findings)), "error")
            say(f"{errors}, so no kit was written." + (" To see it all the same, add --draft." * (not draft)))
            raise typer.Exit(1) from None
        show_report(report)


def _some_game_has(edition: str | None) -> bool:
    from printkit import api

    return any(edition in api.load(name).editions for name in built_in_games())


def _scale(text: str) -> list[float]:
    with suppress(ValueError):
        return [float(part.strip().removesuffix("%")) for part in text.split(",")]
    message = (
        f"'{text}' is not a percentage. Write it like 98 or 99.5,100.5; `printkit calibration` measures it."
    )
    raise unusable("bad-printer-scale", message, "--printer-scale")


def _offset(text: str) -> tuple[float, float]:
    if match := re.fullmatch(f"{_NUMBER},{_NUMBER}", text.replace("−", "-")):
        return float(match[1]), float(match[2])
    message = (
        f"'{text}' is not two distances in mm. Write them like 1.5,-2; `printkit calibration` measures them."
    )
    raise unusable("bad-back-offset", message, "--back-offset")
