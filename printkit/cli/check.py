"""printkit check"""

from pathlib import Path

import typer

from printkit.cli import options as shared
from printkit.cli.console import errors_as_json, print_json, progress_bar, show, show_findings
from printkit.core.findings import counted, listing


def check(
    game: shared.GameArgument,
    edition: shared.Editions = None,
    out: shared.Out = Path("output"),
    as_json: shared.AsJson = False,
    deep: shared.Deep = False,
    only: shared.Only = None,
    paper: shared.Papers = None,
    language: shared.Language = None,
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    encoding: shared.Encoding = None,
    trust: shared.Trust = False,
    jobs: shared.Jobs = None,
) -> None:
    """Report every problem in a game, before any paper is spent.

    Checks the files, the composition, the rules, the rulebook's examples and every face.

    \b
    Examples:
      printkit check mine
      printkit check mine --deep
      printkit check cards.csv --json
    """
    from printkit import api

    with errors_as_json(as_json), progress_bar() as progress:
        loaded = api.load(
            game, sheet=sheet or (), quantity=quantity, encoding=encoding, trust=trust, language=language
        )
        report = api.check(
            loaded, edition=edition, out=out, jobs=jobs, progress=progress, deep=deep, only=only, paper=paper
        )
    if as_json:
        print_json(report.to_json())
    else:
        show_findings(report.findings)
        severities = [finding.severity for finding in report.findings]
        tally = " and ".join(counted(severities.count(name), name) for name in ("error", "warning"))
        show(f"{loaded.name} {'passes' if report.ok else 'fails'}, with {tally}.")
        if only:
            show(f"Only what bears on the {listing(only)} was checked.")
        if edition and len(loaded.editions) > 1:
            show(f"Only the {edition} edition was checked.")
        if loaded.rules is None:
            show('No rules were checked: the game has none. To have them played, add rules = "rules.txt".')
    if not report.ok:
        raise typer.Exit(1)
