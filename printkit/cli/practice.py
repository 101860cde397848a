"""printkit practice"""

from typing import Annotated

import typer

from printkit.cli.console import printable, show
from printkit.cli.options import GAME_HELP, Edition, Trust


def practice(
    game: Annotated[str, typer.Argument(metavar="[GAME]", help=GAME_HELP)] = "cloudfin",
    edition: Edition = None,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same hand.")] = None,
    trust: Trust = False,
) -> None:
    """Deal one practice hand, and say what it holds.

    \b
    Examples:
      printkit practice
      printkit practice my-variant.toml --seed 7
    """
    from printkit.load import load_game
    from printkit.rules.practice import practice_hand

    hand = practice_hand(load_game(game, trust=trust), edition, seed)
    for card, highlighted in zip(hand.cards, hand.highlighted, strict=False):
        label = printable(card)
        typer.echo(typer.style(f"* {label}", fg="green", bold=True) if highlighted else f"  {label}")
    show(hand.sentence)
