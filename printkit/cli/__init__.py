"""The command line. Each command is a thin layer over the Python API, which it imports late."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from printkit import __version__
from printkit.cli.console import INTERRUPTED, say, show_findings
from printkit.core.findings import CheckFailed, PrintkitError
from printkit.runtime.unexpected import exit_status, raise_if_not_the_games

PIPE_CLOSED = 141
# Each is a function in the module of its name.
COMMANDS = (
    "edit", "new", "pull", "rulebook", "translate", "build", "check", "preview",
    "manifest", "export", "calibration",
    "play", "explain", "demo", "odds", "simulate", "tune", "report", "replay", "practice", "cache",
)  # fmt: skip


def make_app(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(printkit)
    for name in commands:
        app.command()(getattr(import_module(f"printkit.cli.{name}"), name))
    return app


def __getattr__(name: str) -> typer.Typer:
    """`app` has every command, and is made only when it is asked for."""
    if name != "app":
        raise AttributeError(name)
    return make_app()


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"printkit {__version__}")
        raise typer.Exit


def printkit(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Check a card game, then print it: cards, rulebook, box and card guide.

    \b
    Examples:
      printkit edit                        make a game in a browser
      printkit build                       every built-in game, into output/
      printkit build cards.xlsx            a playtest deck from a spreadsheet
      printkit new mine --from cloudfin    a variant to edit
      printkit check mine                  every problem, before any paper is spent
      printkit preview mine                see the cards change as you save
    """


def main() -> None:
    # A collection at exit would only cost time.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # In a pipe or a file, Windows would use a code page that lacks most of the world's letters.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    # Being told to stop gets the same tidying-up as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # Setting up the other commands would only cost time.
        make_app([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)(prog_name="printkit")
    except PrintkitError as error:
        show_findings(error.findings)
        sys.exit(1 if isinstance(error, CheckFailed) else exit_status(error.findings))
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            say("Stopped.")
        # Typer ends with 1 when the reader has gone, as after `| head`, but 1 means a failed check here.
        if isinstance(stop.__context__, BrokenPipeError):
            sys.exit(PIPE_CLOSED)
        raise
    except OSError as error:
        raise_if_not_the_games(error)
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        say(f"error: {place}{error.strerror or error}.")
        sys.exit(2)
