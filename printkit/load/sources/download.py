"""Fetch a Google Sheet, or a card list at any address. This is printkit's only use of the network."""

import re
import threading
import urllib.request
from concurrent.futures import Future
from contextlib import suppress
from http.client import HTTPException, IncompleteRead
from urllib.error import HTTPError
from urllib.parse import SplitResult, parse_qsl, quote, urlencode, urlsplit

from printkit import __version__
from printkit.core.findings import unusable
from printkit.core.limits import MOST_LIST_BYTES

LONGEST_WAIT_SECONDS = 30
_ACCOUNT = r"(?:/u/\d+|/a/[\w.-]+)*"
_GOOGLE_SHEET = re.compile(rf"{_ACCOUNT}/spreadsheets{_ACCOUNT}/d/(?P<published>e/)?(?P<id>[\w-]+)(?:/\w*)*")
_DRIVE_FILE = re.compile(rf"{_ACCOUNT}/file{_ACCOUNT}/d/(?P<id>[\w-]+)(?:/\w*)*")
_GOOGLE_FORMATS = (".tsv", ".xlsx", ".ods")
_UNQUOTED = "%/:=&?~+!$,;'@()*[]"
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|!--|html|head|body|meta|script)", re.IGNORECASE)
_NOT_SHARED = (
    "The sheet is not shared: the address gives {}, not a card list. "
    "In Google Sheets, choose Share, then 'Anyone with the link'. Elsewhere, use the file's download address."
)


def download(source: str, suffix: str, place: str) -> bytes:
    """`suffix` is that of the file to be saved."""
    reply: Future[bytes] = Future()

    def fetch() -> None:
        try:
            reply.set_result(_first_file(file_addresses(source, suffix)))
        except Exception as error:
            reply.set_exception(error)

    # A socket's own timeout starts again with each byte, and does not cover looking up the host.
    threading.Thread(target=fetch, daemon=True).start()
    try:
        data = reply.result(LONGEST_WAIT_SECONDS)
    except (OSError, HTTPException, ValueError) as error:
        raise unusable("pull-failed", _explain(error), place) from None
    if len(data) > MOST_LIST_BYTES:
        message = f"The source is over the limit of {MOST_LIST_BYTES // 1_000_000} MB. Split it."
        raise unusable("over-limit", message, place)
    if _WEB_PAGE.match(data):
        raise unusable("pull-failed", _NOT_SHARED.format("a web page"), place)
    return data


def file_addresses(source: str, suffix: str) -> list[str]:
    """Return the addresses to try. Google's, as a browser shows them, lead to an editor and not to cells."""
    address = urlsplit(source)
    if address.scheme not in ("http", "https") or not address.hostname:
        raise ValueError(source)
    given = dict(parse_qsl(address.query) + parse_qsl(address.fragment))
    addresses = [address]
    if sheet := _GOOGLE_SHEET.fullmatch(address.path):
        addresses = [_export(address, sheet["id"], given, suffix, published=bool(sheet["published"]))]
    elif file := _DRIVE_FILE.fullmatch(address.path) or (address.path == "/open" and "id" in given and given):
        # Drive's address does not say whether it is a sheet, or a file that was uploaded.
        editor = address._replace(netloc=address.netloc.replace("drive.google.", "docs.google."))
        query = {"export": "download", "id": file["id"], **_chosen(given, "resourcekey")}
        addresses = [
            _export(editor, file["id"], given, suffix, published=False),
            address._replace(path="/uc", query=urlencode(query)),
        ]
    return [
        each._replace(
            path=quote(each.path, _UNQUOTED), query=quote(each.query, _UNQUOTED), fragment=""
        ).geturl()
        for each in addresses
    ]


def _export(
    address: SplitResult, sheet: str, given: dict[str, str], suffix: str, *, published: bool
) -> SplitResult:
    form = suffix[1:] if suffix in _GOOGLE_FORMATS else "csv"
    query = {"output" if published else "format": form, **_chosen(given, "resourcekey")}
    # A link to one cell only says where the cursor was.
    part = _chosen(given, "single", *["range"] * (":" in given.get("range", "")))
    # Otherwise a workbook is fetched whole, and the game file's `sheet` chooses from it.
    if form in ("csv", "tsv") or "range" in part or part.get("single") == "true":
        query |= _chosen(given, "gid") | part
    path = f"/spreadsheets/d/e/{sheet}/pub" if published else f"/spreadsheets/d/{sheet}/export"
    return address._replace(path=path, query=urlencode(query, safe=":"))


def _chosen(given: dict[str, str], *names: str) -> dict[str, str]:
    return {name: given[name] for name in names if name in given}


def _first_file(addresses: list[str]) -> bytes:
    for address in addresses[:-1]:
        with suppress(HTTPError):
            if not _WEB_PAGE.match(data := _fetch(address)):
                return data
    return _fetch(addresses[-1])


def _fetch(address: str) -> bytes:
    # The usual opener would follow a redirect to FTP.
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler,
        urllib.request.HTTPHandler,
        urllib.request.HTTPSHandler,
        urllib.request.HTTPRedirectHandler,
        urllib.request.HTTPDefaultErrorHandler,
        urllib.request.HTTPErrorProcessor,
        urllib.request.UnknownHandler,
    ):
        opener.add_handler(handler())
    opener.addheaders = [("User-Agent", f"printkit/{__version__}")]
    with opener.open(address, timeout=LONGEST_WAIT_SECONDS) as response:
        data: bytes = response.read(MOST_LIST_BYTES + 1)
        if response.length and len(data) <= MOST_LIST_BYTES:
            raise IncompleteRead(data)
        return data


def _explain(error: Exception) -> str:
    if isinstance(error, HTTPError):
        if error.code in (401, 403):
            return _NOT_SHARED.format("a request to sign in")
        remedy = "Check it, and that the sheet is shared." if error.code < 429 else "Try again later."
        return f"The address answers with error {error.code}. {remedy}"
    reason = getattr(error, "reason", error)
    if isinstance(reason, TimeoutError):
        return f"The source did not arrive within {LONGEST_WAIT_SECONDS} seconds. Try again."
    if isinstance(error, ValueError):
        return "'source' is not a web address. Copy the sheet's whole address, from https:// on."
    if isinstance(error, HTTPException):
        return "The reply broke off. Try again."
    cause = getattr(reason, "strerror", None) or reason
    return f"The source cannot be reached ({cause}). Check its address and your connection."
