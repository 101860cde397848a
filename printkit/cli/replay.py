"""printkit replay"""

from pathlib import Path
from typing import Annotated

import typer

from printkit.cli.console import print_json, progress_bar, say, show, show_findings
from printkit.cli.options import AsJson, NoOpen, Port, Trust
from printkit.core.findings import unusable


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game records.", show_default=False)],
    as_json: AsJson = False,
    table: Annotated[bool, typer.Option("--table", help="Step through one record in a browser.")] = False,
    port: Port = None,
    no_open: NoOpen = False,
    trust: Trust = False,
) -> None:
    """Replay game records, and tell each game turn by turn.

    With --json, print one line for each file: who decided each move, what was legal, and the result.

    \b
    Examples:
      printkit replay game.json
      printkit replay game.json --table
      printkit replay first.json second.json --json
    """
    from printkit.checks.records import RecordPlayer

    if table:
        return _at_the_table(files, as_json, port, no_open, trust)
    player, status = RecordPlayer(trust=trust, tell=not as_json), 0
    for file in files:
        result = player.replay(file)
        if as_json:
            print_json(result.to_json(), indent=None)
        elif result.story:
            show(*[f"== {file} =="] * (len(files) > 1), *result.story)
        show_findings(result.errors)
        status = max(status, result.exit_status)
    raise typer.Exit(status)


def _at_the_table(files: list[Path], as_json: bool, port: int | None, no_open: bool, trust: bool) -> None:
    from printkit.checks.records import RecordPlayer
    from printkit.cli.play import serve_table
    from printkit.web.table.dealer import Dealer
    from printkit.web.table.review import Review

    if files[1:] or as_json:
        raise unusable("bad-option", "The table shows one record. Name just one, without --json.", "--table")
    replayed = RecordPlayer(trust=trust).replay(files[0])
    game, record = replayed.game, replayed.record
    if replayed.errors or not (game and record):
        show_findings(replayed.errors)
        raise typer.Exit(replayed.exit_status)
    with Dealer(lambda: game, record.edition, files[0].parent, show_findings, progress_bar) as dealer:
        serve_table(Review(dealer, record), port, no_open)
    say("Stopped.")
