"""printkit new"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from printkit.cli import options as shared
from printkit.cli.console import show, show_findings
from printkit.core.findings import listing


def new(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder for the project.", show_default=False)
    ],
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="A game to vary, or a spreadsheet to make cards of."),
    ] = None,
    look: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The cards' look: fantasy, modern, science-fiction, party, field-guide, gothic, comic "
            "or prototype.",
        ),
    ] = None,
    starter: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="NAME",
            help="A whole game with plain rules: hearts, crazy-eights, go-fish, goofspiel, drafting, "
            "deck-building, push-your-luck, euchre, blackjack, duel, co-op, dice or grid.",
        ),
    ] = None,
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    encoding: shared.Encoding = None,
) -> None:
    """Start a project to edit. No file is ever overwritten.

    \b
    Examples:
      printkit new mine                      a small game with cards, pictures and a rulebook
      printkit new mine --look modern        the same, with landscape cards
      printkit new mine --game hearts        a whole game, with rules in plain words to change
      printkit new mine --from cards.xlsx    a template for your own spreadsheet
      printkit new mine --from cards.xlsx --look gothic    a finished look for it
      printkit new mine --from cloudfin      a variant of a built-in game
    """
    from printkit.kit.scaffold import start_project

    project = start_project(folder, source, look, sheet or (), quantity, starter, encoding)
    show_findings(project.findings)
    entries = dict.fromkeys(name.split("/")[0] + "/" * ("/" in name) for name in project.files)
    game = _as_typed(project.game)
    show(
        f"Wrote {listing(list(entries), most=12)} in {folder}.",
        f"Edit {listing([str(folder / name) for name in project.to_edit], last='or')}, then run:",
        f"  printkit edit {game}       change it all in a browser",
        f"  printkit preview {game}    see the cards change as you save",
        f"  printkit build {game}      check the game, and write the files to print",
    )


def _as_typed(path: str) -> str:
    """Double quotes are the ones that every shell knows."""
    quoted = shlex.quote(path)
    return quoted if quoted == path or any(mark in path for mark in '"$`!') else f'"{path}"'
