"""Fetch a Google Sheet, or a card list at any address. This is printkit's only use of the network."""

import re
import threading
import urllib.request
from concurrent.futures import Future
from http.client import HTTPException, IncompleteRead
from urllib.error import HTTPError
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from printkit import __version__
from printkit.core.findings import unusable
from printkit.core.limits import MOST_LIST_BYTES

LONGEST_WAIT_SECONDS = 30
_GOOGLE_SHEET = re.compile(r"/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]+)(?:/\w*)?")
_GOOGLE_FORMATS = (".tsv", ".xlsx", ".ods")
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
            reply.set_result(_fetch(file_address(source, suffix)))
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


def file_address(source: str, suffix: str) -> str:
    """A Google Sheet's address, as a browser shows it, is that of its editor and not of its cells."""
    address = urlsplit(source)
    if address.scheme not in ("http", "https") or not address.hostname:
        raise ValueError(source)
    if sheet := _GOOGLE_SHEET.fullmatch(address.path):
        action, key = ("pub", "output") if sheet["published"] else ("export", "format")
        given = dict(parse_qsl(address.query) + parse_qsl(address.fragment))
        query = {key: suffix[1:] if suffix in _GOOGLE_FORMATS else "csv"}
        # A workbook is fetched whole, and the game file's `sheet` chooses from it.
        kept = ("resourcekey", "gid") if query[key] in ("csv", "tsv") else ("resourcekey",)
        query |= {name: given[name] for name in kept if name in given}
        path = f"/spreadsheets/d/{sheet['published'] or ''}{sheet['id']}/{action}"
        address = address._replace(path=path, query=urlencode(query))
    path, rest = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (address.path, address.query))
    return address._replace(path=path, query=rest, fragment="").geturl()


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
