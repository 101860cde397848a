"""printkit play"""

from pathlib import Path
from typing import Annotated

import typer

from printkit.cli import options as shared
from printkit.cli.console import open_in_browser, progress_bar, say, show_findings


def play(
    game: shared.GameArgument,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many play.", show_default="the game's fewest")
    ] = None,
    people: Annotated[
        int, typer.Option(metavar="N", help="How many of them are people, who pass the screen round.")
    ] = 1,
    bot: Annotated[str, typer.Option(metavar="keen|random|search", help="Who plays the rest.")] = "keen",
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed deals the same cards.", show_default="any")
    ] = None,
    port: shared.Port = None,
    no_open: shared.NoOpen = False,
    out: shared.Out = Path("output"),
    edition: shared.Edition = None,
    language: shared.Language = None,
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    encoding: shared.Encoding = None,
    trust: shared.Trust = False,
) -> None:
    """Play in a browser with the real cards, against bots or passing one screen round.

    A game without rules gets a plain table, to shuffle, deal, draw, play and discard.

    \b
    Examples:
      printkit play cloudfin
      printkit play mine --players 4 --people 2
      printkit play cards.xlsx
    """
    from printkit.load import load_game
    from printkit.web.server import serve
    from printkit.web.table.routes import USUAL_PORT, routes
    from printkit.web.table.session import PlaySession

    def announce(address: str) -> None:
        say(f"The table is at {address} (seed {session.match.setup.seed}). Press Ctrl-C to stop.")
        if not no_open:
            open_in_browser(address)

    loaded = load_game(
        game, sheet=sheet or (), quantity=quantity, encoding=encoding, trust=trust, language=language
    )
    session = PlaySession(loaded, edition, out)
    session.start(players, people, bot, seed)
    with session.pictures.drawn(progress_bar) as findings:
        show_findings([*(each for each in loaded.findings if each.severity != "note"), *findings])
        if loaded.rules:
            session.match.learn_the_game()
        serve(routes(session), port, USUAL_PORT, announce)
    say("Stopped.")
