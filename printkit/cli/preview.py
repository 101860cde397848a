"""printkit preview"""

import threading
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from printkit.cli import options as shared
from printkit.cli.console import say


def preview(
    game: shared.GameArgument,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="The port on 127.0.0.1.", show_default="a free one"),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    edition: shared.Edition = None,
    icc: shared.Icc = None,
    ink_limit: shared.InkLimit = None,
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    trust: shared.Trust = False,
) -> None:
    """Show the cards, sheets and rulebook in a browser, afresh at each save.

    \b
    Examples:
      printkit preview mine
      printkit preview cards.xlsx --sheet Spells
      printkit preview cloudfin --edition expanded --port 8000 --no-open
    """
    import webbrowser

    from printkit import api
    from printkit.press.colour.profile import print_condition
    from printkit.preview.server import serve
    from printkit.preview.session import open_session

    def announce(address: str) -> None:
        say(f"The preview is at {address} and follows your saves. Press Ctrl-C to stop.")
        if not no_open:
            # Some browsers keep the call waiting until they close.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    condition = print_condition(icc, ink_limit)
    load = partial(api.load, game, sheet=sheet or (), quantity=quantity, trust=trust)
    with open_session(load, Path(game), edition) as session:
        serve(session, port, announce, condition)
    say("Stopped.")
