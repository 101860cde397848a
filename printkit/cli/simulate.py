"""printkit simulate"""

from pathlib import Path
from typing import Annotated

import typer

from printkit.cli.console import errors_as_json, print_json, progress_bar, say, show, show_findings
from printkit.cli.options import AsJson, Edition, GameArgument, Jobs, Seconds, Trust
from printkit.core.findings import unusable


def simulate(
    game: GameArgument,
    edition: Edition = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="How many play: 4, or each of 2..6.", show_default="the game's fewest"
        ),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed plays the same games.")] = 0,
    bot: Annotated[str, typer.Option(metavar="keen|random|search", help="Who plays.")] = "keen",
    bots: Annotated[str | None, typer.Option(metavar="A,B,…", help="A bot for each seat.")] = None,
    effort: Annotated[
        int,
        typer.Option(metavar="MOVES", min=1, help="How many moves the search bot tries for each decision."),
    ] = 3000,
    compare: Annotated[
        bool,
        typer.Option("--compare", help="Also play the game that this one extends, and say what differs."),
    ] = False,
    sweep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUES",
            help="Try a setting, a kind's quantity or a cell (rocket.cost) at 1..5, 2,4,8 or true,false.",
        ),
    ] = None,
    strength: Annotated[
        bool,
        typer.Option("--strength", help="Also measure how much each card helps the seat that has it."),
    ] = False,
    skill: Annotated[
        bool, typer.Option("--skill", help="Also let the search bot play against random ones.")
    ] = False,
    seconds: Seconds = 15,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a page with plots.")
    ] = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
    trust: Trust = False,
) -> None:
    """Let bots play, and show how the game is balanced.

    Gives the game's length, wins by seat, shared wins, how games end, and how often each move and card is
    used. Bots are not people: this is no substitute for a playtest.

    \b
    Examples:
      printkit simulate cloudfin --players 3 --games 2000
      printkit simulate cloudfin --players 4 --sweep hand_limit=5..9
      printkit simulate fishin --strength --skill
      printkit simulate mine --players 4 --compare --report balance.html
    """
    from printkit.balance.parameters import read_players
    from printkit.balance.report.html import check_destination, write_report
    from printkit.balance.report.terminal import as_text
    from printkit.balance.studies import study
    from printkit.engine.seats import player_counts
    from printkit.load import load_game
    from printkit.runtime.workers import Workers

    with errors_as_json(as_json):
        if sweep and len(sweep) > 1:
            message = "One thing is swept at a time. To vary several together, use printkit tune."
            raise unusable("bad-sweep", message, "--sweep")
        if report:
            check_destination(report)
        loaded = load_game(game, trust=trust)
        if sweep and sweep[0].replace(" ", "").startswith("players="):
            players, sweep = sweep[0].partition("=")[2], None
        usual = len(bots.split(",")) if bots and "," in bots else player_counts(loaded)[0]
        counts = [usual] if players is None else read_players(players)
        with progress_bar() as progress, Workers(jobs, progress=progress) as workers:
            result = study(
                loaded,
                edition=edition,
                players=counts[0],
                more_players=counts[1:],
                seconds=seconds,
                with_strengths=strength,
                with_skill=skill,
                games=games,
                seed=seed,
                bot=bots or bot,
                effort=effort,
                compare=compare,
                sweep=sweep[0] if sweep else None,
                workers=workers,
            )
    if as_json:
        print_json(result.to_json())
    else:
        show(as_text(result))
    show_findings(dict.fromkeys((*loaded.findings, *result.findings)))
    if report:
        write_report(result, report)
        say(f"Wrote {report}")
