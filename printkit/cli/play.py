"""printkit play"""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from printkit.cli import options as shared
from printkit.cli.console import open_in_browser, progress_bar, say, show, show_findings
from printkit.core.findings import unusable

if TYPE_CHECKING:
    from printkit.web.table.room import Room
    from printkit.web.table.session import Session
    from printkit.web.table.storage import StoredTable


def play(
    game: shared.GameArgument,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many play.", show_default="the game's fewest")
    ] = None,
    people: Annotated[int, typer.Option(metavar="N", help="How many of them are people.")] = 1,
    bot: Annotated[str, typer.Option(metavar="keen|random|search", help="Who plays the rest.")] = "keen",
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed deals the same cards.", show_default="any")
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Give each person a link, to play from their own device.")
    ] = False,
    host: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="With --share: where to listen.", show_default="the home network"
        ),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(metavar="https://…", help="With --share: a tunnel's or proxy's address, for the links."),
    ] = None,
    new_links: Annotated[
        bool, typer.Option("--new-links", help="With --share: make the last links stop working.")
    ] = False,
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
    """Play in a browser with the real cards, against bots or with friends.

    A game without rules gets a plain table, to shuffle, deal, draw, play and discard.

    \b
    Examples:
      printkit play cloudfin
      printkit play mine --players 4 --people 2 --share
      printkit play cards.xlsx
    """
    from printkit.load import load_game
    from printkit.web.table.dealer import Dealer
    from printkit.web.table.screen import Screen

    if not share and (flag := "--host" if host else "--url" if url else "--new-links" * new_links):
        raise unusable("bad-option", "This is for a table that friends join. Add --share.", flag)
    load = partial(
        load_game,
        game,
        sheet=sheet or (),
        quantity=quantity,
        encoding=encoding,
        trust=trust,
        language=language,
    )
    with Dealer(load, edition, out, show_findings, progress_bar) as dealer:
        if share:
            from printkit.web.table.links import checked_url, network_address
            from printkit.web.table.storage import StoredTable

            host = host or ("127.0.0.1" if url else network_address())
            base = checked_url(url) if url else ""
            stored = StoredTable(str(load().file), edition, str(out.resolve()))
            _share(
                stored.open(dealer, players, people, bot, seed, new_links), stored, host, port, base, no_open
            )
        else:
            deal = dealer.deal(players, people, bot, seed)
            serve_table(Screen(dealer, deal), port, no_open, f" (seed {deal.match.setup.seed})")
    say("Stopped.")


def serve_table(session: "Session", port: int | None, no_open: bool, remark: str = "") -> None:
    from printkit.web.server import serve
    from printkit.web.table.routes import USUAL_PORT, routes

    def announce(address: str) -> None:
        say(f"The table is at {address}{remark}. Press Ctrl-C to stop.")
        if not no_open:
            open_in_browser(address)

    serve(routes(session), port, USUAL_PORT, announce, session.running())


def _share(
    room: "Room", stored: "StoredTable", host: str, port: int | None, base: str, no_open: bool
) -> None:
    import segno

    from printkit.web.server import serve
    from printkit.web.table.door import shared_routes
    from printkit.web.table.links import network_address
    from printkit.web.table.routes import USUAL_PORT

    def announce(address: str) -> None:
        links, stored.port = room.company.links, urlsplit(address).port
        own = address.replace("0.0.0.0", "127.0.0.1") + links.secrets[0]
        links.base = base or (address.replace(host, network_address()) if host == "0.0.0.0" else address)
        with room.lock:
            room.changed()
        for seat in range(1, len(links.secrets)):
            show(f"{room.seat_names[seat]}: {links.of(seat)}")
            if sys.stdout.isatty():
                segno.make_qr(links.of(seat)).terminal(compact=True, border=2)
        sys.stdout.flush()
        say(f"Send each person their own link. {stored.news}".strip())
        say(f"Keep the host's page, with the QR codes, to yourself: {own}")
        say("Press Ctrl-C to stop.")
        if not no_open:
            open_in_browser(own)

    serve(shared_routes(room), port, stored.port or USUAL_PORT, announce, room.running(), shared_at=host)
