"""The last resort: put into words an error that no file of the user's explains."""

import os
import sys
import threading
import traceback
from collections.abc import Iterable
from contextlib import suppress

from printkit import __version__
from printkit.core.findings import Finding, InputError, PrintkitError

OWN_FAULT = "internal-error"
_REINSTALL = "Your game is not the cause. Install printkit again, as its README says."


def explain(error: BaseException) -> Finding:
    """Say what stopped the work. If it is a fault of printkit's, its details are saved to a file."""
    return _about_the_computer(error) or _own_fault(error)


def exit_status(findings: Iterable[Finding]) -> int:
    return 3 if any(finding.code == OWN_FAULT for finding in findings) else 2


def raise_if_not_the_games(error: BaseException) -> None:
    """For handlers that blame any error on a user's file: a library that will not load is not its fault."""
    if finding := broken_library(error):
        raise InputError(finding) from error


def report(error: BaseException) -> Finding:
    """Explain it on standard error too, for work that has no caller to tell."""
    finding = error.findings[0] if isinstance(error, PrintkitError) else explain(error)
    with suppress(OSError, ValueError):
        print(f"error: {finding}", file=sys.stderr, flush=True)
    return finding


def report_stray_errors() -> None:
    """From now on, an error that ends a thread or a finaliser is reported in the same way."""

    def stray(error: BaseException | None) -> None:
        # The rest are Ctrl-C and time limits, which come again if they are missed.
        if isinstance(error, Exception):
            report(error)

    threading.excepthook = lambda failure: stray(failure.exc_value)
    sys.unraisablehook = lambda failure: stray(failure.exc_value)


def _about_the_computer(error: BaseException) -> Finding | None:
    if isinstance(error, MemoryError):
        message = "The computer ran out of memory. Close other programs, or try again with --jobs 1."
        return Finding("error", "out-of-memory", message)
    return broken_library(error)


def broken_library(error: BaseException) -> Finding | None:
    """Return a finding if the error came from loading a library."""
    if isinstance(error, PrintkitError) or not isinstance(error, Exception):
        return None
    # A library can fail in any way as it loads, so it is known by where the error came from.
    names = [
        frame.f_globals.get("__name__", "")
        for frame, _ in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_name == "<module>"
    ]
    if isinstance(error, ImportError):
        names.append(error.name or "")
    tops = (name.partition(".")[0] for name in names)
    libraries = [top for top in tops if top and not top.startswith(("printkit", "__"))]
    if libraries:
        library = f"The library {libraries[-1]}, which printkit needs,"
    elif isinstance(error, ImportError) and not error.name:
        library = "A library that printkit needs"
    else:
        return None
    message = f"{library} cannot be loaded ({_said(error)})."
    return Finding("error", "broken-library", f"{message} {_REINSTALL}")


def _own_fault(error: BaseException) -> Finding:
    import platform
    import tempfile

    about = f"printkit {__version__}, Python {platform.python_version()}, {platform.platform()}"
    details = f"{about}\nArguments: {sys.argv[1:]}\n\n{''.join(traceback.format_exception(error))}"
    try:
        handle, path = tempfile.mkstemp(".txt", "printkit-fault-")
        with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(details)
        remedy = f"The details are in {path}. Please send that file to printkit's authors."
    except OSError:
        remedy = f"Please send this message to printkit's authors ({about})."
    return Finding(
        "error", OWN_FAULT, f"This is a fault in printkit, not in your game: {_said(error)}. {remedy}"
    )


def _said(error: BaseException) -> str:
    first_line = str(error).strip().partition("\n")[0][:200].rstrip(".")
    return f"{type(error).__name__}: {first_line}".removesuffix(": ")
