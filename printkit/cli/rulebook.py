"""printkit rulebook"""

from typing import Annotated

import typer

from printkit.cli.console import say
from printkit.cli.options import GameArgument
from printkit.core.paths import shown


def rulebook(
    game: GameArgument,
    own: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CHAPTER",
            help="Put this chapter in as text, to reword: cover, aim, components, set-up, turn, scoring, "
            "end, ties, cards, summary, or all. It may be repeated.",
        ),
    ] = None,
) -> None:
    """Write the rulebook that comes from the rules as rulebook.md, to add to or reword.

    \b
    Examples:
      printkit rulebook mine               every chapter still follows the rules
      printkit rulebook mine --own turn    the chapter on a turn is yours to reword
    """
    from printkit import api

    say(f"{shown(api.rulebook(game, own=own or ()))} is the game's rulebook.")
    say("Its lines like ':: rules turn' follow the rules. Your own words are checked against them.")
