"""Files that stand in for a document that lies elsewhere. Some hold their owner's address."""

import re
from pathlib import PurePath

from printkit.core.findings import unusable

_GOOGLE_KEY = rb'"(?:|url|doc_id|resource_id|resource_key|email)"\s*:\s*"[^"]*"\s*,?\s*'
_DOWNLOAD = "Open it, and download the document"
_ORIGINAL = "Name the file that it leads to"
# How each starts, what it is, and how to get the document.
_SHORTCUTS = (
    (
        rb'(?=.*"(?:doc_id|resource_id|url)")\{\s*(?:%b)+\}\s*\Z' % _GOOGLE_KEY,
        "only a link to Google Docs, or another online document",
        _DOWNLOAD,
    ),
    (
        rb"(?:\[(?:DEFAULT|\{[\w-]+\})\].*)?\[(?:InternetShortcut|Desktop Entry)\]"
        rb"|<\?xml.*<plist.*<key>URL</key>|bplist00.{0,20}URL|https?://\S+\s*\Z",
        "only a link to a web page",
        _DOWNLOAD,
    ),
    (rb"bplist00.*NSURL", "only iCloud's stand-in for a file", "Download it in Finder"),
    (rb"L\0\0\0\x01\x14\x02\0|book\0\0\0\0mark", "only a shortcut to another file", _ORIGINAL),
)


def refuse_shortcut(data: bytes, where: str, form: str) -> None:
    """`form` ends the remedy, with the formats that would do."""
    if (name := PurePath(where).name).startswith("~$"):
        message = f"Excel or Word keeps this file while a document is open. Name '{name[2:]}' itself."
        raise unusable("unreadable-file", message, where)
    start = data[:2000].removeprefix(b"\xef\xbb\xbf").lstrip()
    for pattern, what, remedy in _SHORTCUTS:
        if re.match(pattern, start, re.DOTALL):
            advice = f"{remedy} {form}" if remedy == _DOWNLOAD else f"{remedy}."
            raise unusable("unreadable-file", f"This is {what}. {advice}", where)
