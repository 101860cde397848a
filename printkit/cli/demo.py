"""printkit demo"""

from pathlib import Path
from typing import Annotated

import typer

from printkit.cli.console import errors_as_json, print_json, say, show, show_findings
from printkit.cli.options import AsJson, Edition, GameArgument, Trust


def demo(
    game: GameArgument,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many play.", show_default="the game's fewest")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed gives the same game.", show_default="any")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the game's record here.")] = None,
    edition: Edition = None,
    as_json: AsJson = False,
    trust: Trust = False,
) -> None:
    """Let bots play one game, and tell it turn by turn.

    \b
    Examples:
      printkit demo cloudfin
      printkit demo mine --players 3 --seed 7 --save game.json
    """
    from printkit import api

    with errors_as_json(as_json):
        played = api.demo(api.load(game, trust=trust), edition=edition, players=players, seed=seed, save=save)
    if as_json:
        print_json(played.to_json())
    elif played.story:
        show(*played.story)
    show_findings(played.findings)
    if seed is None:
        say(f"To see this game again, add --seed {played.seed}.")
    if save:
        say(f"Its record is in {save}.")
    raise typer.Exit(0 if played.ok else 1)
