"""Arguments and options that several commands share."""

from math import isnan
from pathlib import Path
from typing import Annotated

import typer

GAME_HELP = (
    "A built-in game's name, a game file or its folder, a card list, or a folder of finished pictures."
)

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP, show_default=False)]
Edition = Annotated[str | None, typer.Option(help="The edition.", show_default="core")]
Editions = Annotated[str | None, typer.Option(help="Only this edition.", show_default="every edition")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write in.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON on standard output.")]
Trust = Annotated[bool, typer.Option("--trust", help="Run the game's own Python rules file.")]
Sheet = Annotated[list[str] | None, typer.Option(metavar="NAME", help="The workbook's sheet. Repeatable.")]
Quantity = Annotated[str | None, typer.Option(metavar="COLUMN", help="The column that says how many.")]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The card list's encoding, such as windows-1250.", show_default="guessed"
    ),
]
Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="Print in this language, such as de.", show_default="the game's own"),
]
Jobs = Annotated[int | None, typer.Option(min=1, max=61, help="Processes to use.", show_default="all cores")]
Papers = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", help="a4, letter, a3… or a size like 13x19in. Repeatable.", show_default="a4, letter"
    ),
]
Flip = Annotated[
    str, typer.Option(metavar="long|short", help="The edge on which the printer turns the sheet.")
]
Only = Annotated[
    list[str] | None,
    typer.Option(metavar="cards|rulebook|box|guide", help="Only this part, and its checks. Repeatable."),
]
Deep = Annotated[bool, typer.Option("--deep", help="Play many more games in the rules check.")]
MaxDpi = Annotated[int | None, typer.Option(metavar="N", help="Scale finer pictures down to this.")]
Icc = Annotated[Path | None, typer.Option(metavar="FILE", help="A print shop's ICC profile, for CMYK.")]
InkLimit = Annotated[
    int | None, typer.Option(metavar="PERCENT", help="A print shop's total ink limit, for CMYK.")
]
Port = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, max=65535, help="The port on 127.0.0.1.", show_default="a free one"),
]
NoOpen = Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")]


def _a_number(value: float) -> float:
    """Typer lets nan through any range."""
    if isnan(value):
        raise typer.BadParameter("Give a number.")
    return value


Seconds = Annotated[
    float,
    typer.Option(
        metavar="S", min=0, max=3600, callback=_a_number, help="How long a person takes over a decision."
    ),
]
