"""Open a card list by what it holds, whatever its name says."""

import re
from collections.abc import Sequence
from pathlib import Path

from printkit.core.encoding import decode, read_bytes, without_fence
from printkit.core.findings import Finding, unusable
from printkit.core.paths import shown
from printkit.load.spreadsheets.delimited import read_delimited
from printkit.load.spreadsheets.sheet import Sheet

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FORMAT = re.compile(
    r"""\s*(<\?xml|<!doctype|<html|<table|<svg|%PDF|\{\\rtf|[\[\s]*\{\s*"|version\ https://git-lfs)""", re.I
)
_OTHER_SUFFIXES = (".json", ".yaml", ".yml", ".md", ".html", ".css", ".py")


def read_sheets(path: Path, wanted: Sequence[str], findings: list[Finding]) -> list[Sheet]:
    where, data = shown(path), read_bytes(path)
    if data.startswith((_ZIP, _COMPOUND_FILE)):
        from printkit.load.spreadsheets.workbook import read_workbook

        return read_workbook(data, where, wanted, findings, zipped=data.startswith(_ZIP))
    text = without_fence(decode(data, where, findings))
    if _OTHER_FORMAT.match(text[:1000]) or path.suffix.casefold() in _OTHER_SUFFIXES:
        message = "This is not a card list that printkit reads. Save it as xlsx, ods or CSV."
        raise unusable("unreadable-file", message, where)
    if wanted:
        message = f"This is a text file, which has no sheets, so the sheet '{wanted[0]}' was not looked for."
        findings.append(Finding("warning", "unknown-sheet", message, where))
    return [read_delimited(text, where, findings)]
