"""Where cards come from. A file is read by what it holds, whatever its name says, and becomes sheets."""

import re
import zipfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePath

from printkit.core.encoding import decode, without_fence
from printkit.core.findings import Finding, unusable
from printkit.core.shortcuts import refuse_shortcut
from printkit.load.sources.deck_list import read_deck_list
from printkit.load.sources.line_list import is_line_list, read_line_list
from printkit.load.spreadsheets.delimited import read_delimited
from printkit.load.spreadsheets.sheet import Sheet

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
LIST_SUFFIXES = (*TABLE_SUFFIXES, ".txt", ".json", ".jsonl", ".yaml", ".yml", ".ydk")
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'[\[\s]*\{\s*"')
_YAML = re.compile(r"(\s*(#.*|---|[\w ]+:) *\n)*+\s*- +[\w ]+:\s")
_OTHER_FORMAT = re.compile(
    r"\s*(<\?xml|<!doctype|<html|<table|<svg|%PDF|\{\\rtf|version https://git-lfs)", re.IGNORECASE
)
_OTHER_SUFFIXES = (".md", ".html", ".css", ".py")


def read_sheets(
    data: bytes,
    where: str,
    wanted: Sequence[str],
    findings: list[Finding],
    encoding: str = "",
    language: str = "",
) -> list[Sheet]:
    """`where` is the file's name, as messages give it. `encoding` and `language` are for `decode`."""
    refuse_shortcut(
        data, where, "as xlsx or CSV. Or give a game file its address as `source`, and run printkit pull."
    )
    if data.startswith((_ZIP, _COMPOUND_FILE)):
        from printkit.load.spreadsheets.workbooks.read import read_workbook

        return read_workbook(data, where, wanted, findings, zipped=data.startswith(_ZIP))
    text, suffix = (
        without_fence(decode(data, where, findings, encoding, language)),
        PurePath(where).suffix.casefold(),
    )
    start = text[:1000]
    if _OTHER_FORMAT.match(start) or suffix in _OTHER_SUFFIXES:
        message = "This is not a card list that printkit reads. Save it as xlsx, ods, CSV, JSON or YAML."
        raise unusable("unreadable-file", message, where)
    try:
        if suffix in (".yaml", ".yml") or _YAML.match(start):
            from printkit.load.sources.records import sheets_from
            from printkit.load.sources.yaml_list import parse_yaml

            return sheets_from(parse_yaml(text, where, findings), where, wanted, findings)
        if suffix in (".json", ".jsonl") or _JSON.match(start):
            from printkit.load.sources.json_list import parse_json
            from printkit.load.sources.records import sheets_from

            return sheets_from(parse_json(text, where), where, wanted, findings)
    except RecursionError:
        raise unusable("over-limit", "This is nested too deeply to be a card list.", where) from None
    if wanted:
        message = f"This is a text file, which has no sheets, so the sheet '{wanted[0]}' was not looked for."
        findings.append(Finding("warning", "unknown-sheet", message, where))
    return [read_deck_list(text, where, findings) or _table_or_lines(text, where, findings)]


def fitting_suffixes(data: bytes, encoding: str = "", language: str = "") -> tuple[str, ...]:
    """Return the endings by which other programs would open a sound card list, the usual one first."""
    if data.startswith(_COMPOUND_FILE):
        return (".xls",)
    if data.startswith(_ZIP):
        return (".ods",) if "content.xml" in zipfile.ZipFile(BytesIO(data)).namelist() else (".xlsx",)
    text = without_fence(decode(data, "", [], encoding, language))
    if _JSON.match(text[:1000]):
        return (".json", ".jsonl", ".yaml", ".yml", ".txt")
    if _YAML.match(text[:1000]):
        return (".yaml", ".yml", ".txt")
    table = read_delimited(text, "", [])
    if is_line_list(text, table) or all(len(row) < 2 for row in table.rows.values()):
        return (".csv", ".tsv", ".txt", ".ydk")
    return (".tsv" if table.separator == "\t" else ".csv", ".txt")


def _table_or_lines(text: str, where: str, findings: list[Finding]) -> Sheet:
    table = read_delimited(text, where, [])
    if is_line_list(text, table):
        return read_line_list(text, where, findings)
    findings += table.findings
    table.findings = findings
    return table
