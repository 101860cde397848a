"""Use a PDF of the last kit again, when the very same bytes were made and checked for the very same order."""

import json
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from printkit.core.findings import CheckFailed, Finding
from printkit.core.paths import PACKAGE
from printkit.kit.publish import file_digest
from printkit.render.context import RenderContext
from printkit.runtime.cache import digest
from printkit.runtime.libraries import file_stamps, library_stamps

_LIBRARIES = ("pikepdf", "reportlab", "babel")
# Writes a file and reads it back. Gives its sheets of paper, and what is wrong with it.
Maker = Callable[[], tuple[int, list[Finding]]]


def checked_pdf(
    path: Path, order: object, make: Maker, last_kit: Path | None, context: RenderContext
) -> tuple[int, str]:
    """Put the file at `path`, and return its sheets and digest.

    The repr of `order` must say all that goes into it. The cache holds only the digest of a file that
    passed, so a kit of any size costs it nothing.
    """
    key = context.key("pdf", _press(), path.name, order)
    if last_kit and (stored := context.cache.get(key)):
        sheets, passed = json.loads(stored)
        if _copy(last_kit / path.name, path) and file_digest(path) == passed:
            return sheets, passed
    sheets, findings = make()
    if findings:
        raise CheckFailed(*findings)
    checked = sheets, file_digest(path)
    context.cache.put(key, json.dumps(checked).encode())
    return checked


def remembered(context: RenderContext, order: object, make: Callable[[], bytes]) -> bytes:
    """A small part of a PDF's making that an edit of one card leaves as it was."""
    return context.cache.get_or_make(context.key(_press(), order), make)


@cache
def code_digest() -> str:
    return digest(sys.version, file_stamps(PACKAGE, ".py"))


@cache
def _press() -> str:
    return digest(code_digest(), library_stamps(_LIBRARIES))


def _copy(source: Path, target: Path) -> bool:
    with suppress(OSError):
        return source.is_file() and bool(shutil.copyfile(source, target))
    return False
