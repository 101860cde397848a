"""printkit edit"""

from pathlib import Path
from typing import Annotated

import typer

from printkit.cli import options as shared
from printkit.cli.console import open_in_browser, say


def edit(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help=shared.GAME_HELP, show_default="the start page")
    ] = None,
    port: shared.Port = None,
    no_open: shared.NoOpen = False,
) -> None:
    """Make or change a whole game in a browser: cards, design, rules, rulebook and printing.

    New games go in folders here. Every change is saved at once, in the game's own files.

    \b
    Examples:
      printkit edit
      printkit edit mine
      printkit edit cards.xlsx
    """
    import secrets

    from printkit.web.editor.editor import open_editor
    from printkit.web.editor.routes import USUAL_PORT, routes
    from printkit.web.server import serve

    def announce(address: str) -> None:
        say(f"The editor is at {address}\nKeep that address to yourself. Press Ctrl-C to stop.")
        if not no_open:
            open_in_browser(address)

    with open_editor(Path.cwd(), game) as editor:
        serve(routes(editor), port, USUAL_PORT, announce, secret=secrets.token_urlsafe(18))
    say("Stopped.")
