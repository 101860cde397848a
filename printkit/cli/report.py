"""printkit report"""

from pathlib import Path
from typing import Annotated

import typer

from printkit.cli.console import errors_as_json, print_json, progress_bar, say, show, show_findings
from printkit.cli.options import AsJson, Jobs, Trust


def report(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Game records, or their folder.", show_default=False),
    ],
    page: Annotated[
        Path | None, typer.Option("--report", metavar="FILE.html", help="Also write a page.")
    ] = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
    trust: Trust = False,
) -> None:
    """Show the balance of games that people played, beside that of the bots' games.

    Gives how long they really took, the slowest decisions, the players' ratings, and their notes by card.

    \b
    Examples:
      printkit report output
      printkit report first.json second.json --report playtests.html
    """
    from printkit.balance.playtests import playtests
    from printkit.balance.report.html import check_destination, write_report
    from printkit.balance.report.terminal import playtests_as_text
    from printkit.runtime.workers import Workers

    with errors_as_json(as_json):
        if page:
            check_destination(page)
        with progress_bar() as progress, Workers(jobs, progress=progress) as workers:
            found = playtests(files, workers, trust)
    if as_json:
        print_json(found.to_json())
    else:
        show(playtests_as_text(found))
    show_findings(found.findings)
    if page:
        write_report(found, page)
        say(f"Wrote {page}")
