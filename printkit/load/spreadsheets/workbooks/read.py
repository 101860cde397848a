"""Choose and read the sheets of an xlsx, ods or xls file."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence

from printkit.core.findings import Finding, InputError, unusable
from printkit.load.spreadsheets.sheet import Sheet, Tab
from printkit.load.spreadsheets.tabs import choose_tabs
from printkit.load.spreadsheets.workbooks.ods import ods_tabs
from printkit.load.spreadsheets.workbooks.xlsx import workbook_part, xlsx_tabs
from printkit.load.spreadsheets.workbooks.zipped_xml import TooLarge, stream
from printkit.runtime.unexpected import raise_if_not_the_games

_LOCKED = "The workbook has a password. Save a copy without one."
_ODS_MANIFEST = "META-INF/manifest.xml"


def read_workbook(
    data: bytes, where: str, wanted: Sequence[str], findings: list[Finding], *, zipped: bool
) -> list[Sheet]:
    """The wanted sheets, or else the first that shows and has anything in it."""
    try:
        tabs = _zipped_tabs(data, where, findings) if zipped else _compound_tabs(data, where)
        return choose_tabs(tabs, where, wanted, findings)
    except InputError:
        raise
    except TooLarge:
        message = "The workbook unpacks to far more than a card list needs. Copy the cards into a new one."
        raise unusable("over-limit", message, where) from None
    # A damaged file can fail in any way: as a zip, as XML, or in what the XML says.
    except Exception as error:
        raise_if_not_the_games(error)
        message = (
            "The workbook is damaged, or was still being saved. "
            "Open it in a spreadsheet program and save it again, as xlsx, ods or CSV."
        )
        raise unusable("unreadable-file", message, where) from error


def _compound_tabs(data: bytes, where: str) -> Iterator[Tab]:
    # Excel wraps an xlsx file that has a password in the container of xls files.
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise unusable("unreadable-file", _LOCKED, where)
    from printkit.load.spreadsheets.workbooks.xls import xls_tabs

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
