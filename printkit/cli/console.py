"""The terminal: results on standard output; messages and progress on standard error."""

import json
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer

from printkit.core.findings import Finding, InputError, PrintkitError
from printkit.runtime.unexpected import explain
from printkit.runtime.workers import Progress

INTERRUPTED = 130
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text, without the control characters that would drive a terminal."""
    return _CONTROLS.sub("�", text)


def show(*lines: str) -> None:
    typer.echo(printable("\n".join(lines)))


def say(message: str) -> None:
    typer.echo(printable(message), err=True)


def open_in_browser(address: str) -> None:
    import webbrowser

    # Some browsers keep the call waiting until they close.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def print_json(data: object, indent: int | None = 2) -> None:
    typer.echo(json.dumps(data, indent=indent))


def show_findings(findings: Iterable[Finding]) -> None:
    """Notes first and errors last, where the eye lands."""
    order = list(reversed(_COLOURS))
    for finding in sorted(findings, key=lambda finding: order.index(finding.severity)):
        label = typer.style(finding.severity, fg=_COLOURS[finding.severity], bold=True)
        typer.echo(f"{label}: {printable(str(finding))}", err=True)
        if finding.record:
            trust = " --trust" * ("--trust" in sys.argv)
            say(f'  Read that game with: printkit replay "{finding.record}"{trust}')


@contextmanager
def errors_as_json(wanted: bool) -> Iterator[None]:
    """With --json, a script gets JSON even when the work stops."""
    try:
        yield
    except PrintkitError as error:
        if wanted:
            print_json({"ok": False, "findings": [finding.to_json() for finding in error.findings]})
        raise
    except (typer.Exit, typer.BadParameter, OSError):
        raise
    except Exception as error:
        with errors_as_json(wanted):
            raise InputError(explain(error)) from error


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """A bar on a terminal; nothing in a pipe."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bars

    # No refresh thread: with one, workers could not be forked.
    with Bars(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as bars:
        bar = bars.add_task("Starting", total=None)
        yield lambda label, done, total: bars.update(
            bar, description=escape(printable(label)), completed=done, total=total, refresh=True
        )
