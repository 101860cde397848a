"""printkit preview"""

from functools import partial
from pathlib import Path

from printkit.cli import options as shared
from printkit.cli.console import open_in_browser, say


def preview(
    game: shared.GameArgument,
    port: shared.Port = None,
    no_open: shared.NoOpen = False,
    edition: shared.Edition = None,
    icc: shared.Icc = None,
    ink_limit: shared.InkLimit = None,
    language: shared.Language = None,
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    encoding: shared.Encoding = None,
    trust: shared.Trust = False,
) -> None:
    """Show the cards, sheets and rulebook in a browser, afresh at each save.

    \b
    Examples:
      printkit preview mine
      printkit preview cards.xlsx --sheet Spells
      printkit preview cloudfin --edition expanded --port 8000 --no-open
    """
    from printkit import api
    from printkit.press.colour.profile import print_condition
    from printkit.web.preview.routes import USUAL_PORT, routes
    from printkit.web.preview.session import open_session
    from printkit.web.server import serve

    def announce(address: str) -> None:
        say(f"The preview is at {address} and follows your saves. Press Ctrl-C to stop.")
        if not no_open:
            open_in_browser(address)

    condition = print_condition(icc, ink_limit)
    load = partial(
        api.load,
        game,
        sheet=sheet or (),
        quantity=quantity,
        encoding=encoding,
        trust=trust,
        language=language,
    )
    with open_session(load, Path(game), edition) as session:
        serve(routes(lambda: session, condition), port, USUAL_PORT, announce, session.following())
    say("Stopped.")
