"""Text files in whatever encoding they were saved."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import Any

from printkit.core.findings import Finding, listing, unusable
from printkit.core.limits import MOST_LIST_BYTES
from printkit.core.paths import shown
from printkit.core.shortcuts import refuse_shortcut

LINE_END = re.compile(r"\r{0,2}\n|\r")
_SAMPLE = 20_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b]")
_SAVE_AGAIN = "Save it again as UTF-8."
# How each starts, what it is, and how to get its text. Some are text in part, with their author's name in it.
_DOCUMENTS = (
    (rb"\{\\rtf", "an RTF document", "Save it as plain text (in TextEdit: Format, Make Plain Text)"),
    (rb"%PDF-", "a PDF", "Save the document that it was made from as Markdown or plain text"),
    (
        rb"PK\x03\x04|\xd0\xcf\x11\xe0|<\?xml.*?<(?:office:document|w:wordDocument|pkg:package)\b",
        "a word processor's document or an archive",
        "Save it as Markdown or plain text",
    ),
)


def read_text(path: Path) -> str:
    """A file's text, with plain line ends. Raises InputError."""
    data = read_bytes(path)
    refuse_shortcut(data, shown(path), "(in Google Docs: File, Download, Markdown), and name that file.")
    for start, what, remedy in _DOCUMENTS:
        if re.match(start, data[:500], re.DOTALL):
            message = f"This is {what}, and not a text file. {remedy}, and name that file instead."
            raise unusable("unreadable-file", message, shown(path))
    return decode(data, shown(path), [])


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_LIST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        remedy = "Check its name, and close any program that has it open."
        raise unusable(
            "unreadable-file", f"The file cannot be read: {reason}. {remedy}", shown(path)
        ) from None
    if len(data) > MOST_LIST_BYTES:
        limit = f"{MOST_LIST_BYTES // 1_000_000} MB"
        message = f"The file is over the limit of {limit}. Take out pasted pictures, or split it."
        raise unusable("over-limit", message, shown(path))
    return data


def decode(data: bytes, where: str, findings: list[Finding], encoding: str = "", language: str = "") -> str:
    """Return the text with plain line ends and composed accents. See `decode_exactly`."""
    # DOS programs end a file with Ctrl-Z, and some others pad it with zeros.
    text = decode_exactly(data, where, findings, encoding, language)[0].lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text[:_SAMPLE])) > 2 + len(text[:_SAMPLE]) // 50:
        message = "This is not a text file. Save a card list as CSV, xlsx or ods, and other text as UTF-8."
        raise unusable("unreadable-file", message, where)
    text = unicodedata.normalize("NFC", LINE_END.sub("\n", text) if "\r" in text else text)
    if "\x00" in text:
        message = "This line holds a NUL character, so the file may be damaged. Save or export it again."
        raise unusable("unreadable-file", message, _line_of("\x00", text, where))
    return text


def decode_exactly(
    data: bytes, where: str, findings: list[Finding], encoding: str = "", language: str = ""
) -> tuple[str, str]:
    """Return the text, without any byte-order mark, and Python's name for its encoding.

    A file that is not Unicode is in `encoding`. Without that it is guessed, with the code of the text's
    `language` as a hint, and `findings` is told.
    """
    try:
        return data.decode("utf-8-sig"), "utf-8"
    except UnicodeDecodeError:
        pass
    import webencodings
    from chardetng_py import detect

    label = encoding or detect(data[: 100 * _SAMPLE], tld=_country(language))
    text, used = webencodings.decode(data, find_encoding(label))
    if "\ufffd" in text and not _CONTROL.search(text):
        message = f"This line is not {used.name} text: the file may be damaged or cut short. {_SAVE_AGAIN}"
        raise unusable("unreadable-file", message, _line_of("\ufffd", text, where))
    if not encoding and not used.name.startswith("utf"):
        findings.append(_guessed(text, used.name, where))
    return text, used.codec_info.name


def find_encoding(name: str) -> Any:
    """Return the encoding that browsers, or else Python, know by this name; None if there is none."""
    import webencodings

    try:
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        return webencodings.lookup(name)
    return webencodings.lookup(name) or webencodings.Encoding(name, codecs.lookup(name))


def _country(language: str) -> bytes | None:
    """The country that mostly speaks a language, which is how the detector takes hints."""
    if not language:
        return None
    from babel.core import get_global

    likely = get_global("likely_subtags")
    locale = likely.get(language.replace("-", "_")) or likely.get(language.partition("-")[0], "")
    country = locale.rpartition("_")[2].lower()
    return country.encode() if country.isalpha() else None


def _guessed(text: str, name: str, where: str) -> Finding:
    start = max(0, re.match(r"[\x00-\x7f]*", text).end() - 30)  # type: ignore[union-attr]
    words = re.findall(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text[start : start + _SAMPLE])
    examples = listing([f"'{word}'" for word in dict.fromkeys(words)][:3])
    other = "windows-1250" if name == "windows-1252" else "windows-1252"
    message = (
        f"The file is not UTF-8, and was read as {name}, giving {examples}. If that is wrong, save it again "
        f'as UTF-8. Or, for a card list, give --encoding {other}, or encoding = "{other}" in the game file. '
        "Excel's 'CSV (Macintosh)' always needs --encoding macintosh."
    )
    return Finding("note" if name == "windows-1252" else "warning", "encoding", message, where)


def _line_of(character: str, text: str, where: str) -> str:
    return f"{where}:{len(LINE_END.findall(text, 0, text.index(character))) + 1}"


def without_fence(text: str) -> str:
    """Blank the ``` lines that come along when text is copied from a chat or a README."""
    opening, rest = re.match(r"(\s*)```\w* *(?=\n)", text), text.rstrip()
    return opening[1] + rest[opening.end() :].removesuffix("```") if opening else text
