"""Choose and read the sheets of an xlsx, ods or xls file."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence

from printkit.core.findings import Finding, InputError, listing, suggest, unusable
from printkit.load.spreadsheets.ods import ods_tabs
from printkit.load.spreadsheets.sheet import Sheet, Tab
from printkit.load.spreadsheets.xlsx import workbook_part, xlsx_tabs
from printkit.load.spreadsheets.zipped_xml import TooLarge, stream

_LOCKED = "The workbook has a password. Save a copy without one."
_ODS_MANIFEST = "META-INF/manifest.xml"


def read_workbook(
    data: bytes, where: str, wanted: Sequence[str], findings: list[Finding], *, zipped: bool
) -> list[Sheet]:
    """The wanted sheets, or else the first that shows and has anything in it."""
    try:
        tabs = _zipped_tabs(data, where, findings) if zipped else _compound_tabs(data, where)
        return _choose(tabs, where, wanted, findings)
    except InputError:
        raise
    except TooLarge:
        message = "The workbook unpacks to far more than a card list needs. Copy the cards into a new one."
        raise unusable("over-limit", message, where) from None
    # A damaged file can fail in any way: as a zip, as XML, or in what the XML says.
    except Exception as error:
        message = (
            "The workbook is damaged, or was still being saved. "
            "Open it in a spreadsheet program and save it again, as xlsx, ods or CSV."
        )
        raise unusable("unreadable-file", message, where) from error


def _compound_tabs(data: bytes, where: str) -> Iterator[Tab]:
    # Excel wraps an xlsx file that has a password in the container of xls files.
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise unusable("unreadable-file", _LOCKED, where)
    from printkit.load.spreadsheets.xls import xls_tabs

    return xls_tabs(data)


def _zipped_tabs(data: bytes, where: str, findings: list[Finding]) -> Iterator[Tab]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = archive.namelist()
    if any(re.match("(xl/media|Pictures)/.", name) for name in names):
        message = (
            "Pictures pasted into the workbook are not read. "
            "Save each as a file beside it, and write that file's name in a column."
        )
        findings.append(Finding("note", "pasted-pictures", message, where))
    if part := workbook_part(archive):
        return xlsx_tabs(archive, part)
    if "encrypted-package" in names or (
        _ODS_MANIFEST in names and any(e.tag == "encryption-data" for e in stream(archive, _ODS_MANIFEST))
    ):
        raise unusable("unreadable-file", _LOCKED, where)
    if "content.xml" in names:
        return ods_tabs(archive)
    message = "This is not a workbook that printkit reads. Export it as xlsx, ods or CSV."
    raise unusable("unreadable-file", message, where)


def _choose(tabs: Iterator[Tab], where: str, wanted: Sequence[str], findings: list[Finding]) -> list[Sheet]:
    asked = {name.strip().casefold(): name for name in wanted}
    hidden: dict[str, bool] = {}
    read: dict[str, Sheet] = {}
    for tab in tabs:
        hidden[tab.name] = tab.hidden
        key = tab.name.strip().casefold()
        if key in asked if asked else not read and not tab.hidden:
            sheet = Sheet(where, tab.name if len(asked) > 1 else "")
            tab.fill(sheet)
            if asked or sheet.rows or sheet.unsaved_formulas:
                read[key] = sheet
    unknown = [
        Finding("error", "unknown-sheet", f"There is no sheet '{name}'. {suggest(name, hidden)}", where)
        for key, name in asked.items()
        if key not in read
    ]
    if unknown and not read:
        raise InputError(*unknown)
    findings += unknown
    others = [
        f"'{name}' (hidden)" if hidden[name] else f"'{name}'"
        for name in hidden
        if name.strip().casefold() not in read
    ]
    if not asked and others and (read or any(hidden.values())):
        first = next((f"'{name}'" for name in hidden if name.strip().casefold() in read), "no sheet")
        message = (
            f"Cards come from {first}, and not from {listing(others, most=20, last='or')}. "
            'Choose sheets with --sheet NAME, or sheet = ["One", "Two"] in a game file.'
        )
        # A sheet with one cell to a row is more often a title page than a deck.
        sparse = all(len(cells) == 1 for sheet in read.values() for cells in sheet.rows.values())
        findings.append(Finding("warning" if sparse else "note", "other-sheets", message, where))
    return [read[key] for key in asked or read if key in read] or [Sheet(where)]
