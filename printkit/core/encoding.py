"""Text files in whatever encoding they were saved."""

import codecs
import re
import unicodedata
from pathlib import Path

from printkit.core.findings import Finding, listing, unusable
from printkit.core.limits import MOST_LIST_BYTES
from printkit.core.paths import shown

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# In order of likelihood.
_CODE_PAGES = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "mac_roman": "Mac Roman",
    "cp850": "DOS 850",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "EUC-KR (Korean)",
    "gb18030": "GB 18030 (Chinese)",
    "big5": "Big5 (Chinese)",
}
# The accented letters of each language that a code page serves.
_ALPHABETS = {
    "cp1252": (
        "àâæçéèêëîïôœùûüÿ",
        "äöüßé",
        "áéíóúüñàèòçï",
        "áâãàçéêíóôõú",
        "àèéìíòóù",
        "åäöæøéü",
        "áðéíóúýþæöø",
    ),
    "cp1250": ("ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"),
    "cp1254": ("âçğıîöşûü",),
}
_SAMPLE = 20_000
# What text looks like when it is read in the wrong code page.
_GARBLED = re.compile(
    r"""[^\W\d_][¡-¬¯-³µ¶¸-¿‚ƒ„†‡ˆ‰‹›˜™ˇ˘˙˛˝∞-≥─-◊][^\W\d_]  # a sign inside a word
      | [a-z][À-ÖØ-ÞŠŽŸŒ] | [À-ɏ]{4} | œæ | [¤¦¨¯¸ƒˆ˜\x80-\x9f]
      | [a-z][Ͱ-ۿ] | [Ͱ-ۿ][a-z] | [a-z][⺀-￯][a-z] | [а-я][А-Я]""",
    re.VERBOSE,
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b]")


def read_text(path: Path) -> str:
    """A file's text, with plain line ends. Raises InputError."""
    return decode(read_bytes(path), shown(path), [])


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


def decode(data: bytes, where: str, findings: list[Finding]) -> str:
    """Unicode is recognised; any other encoding is a guess, and `findings` is told so."""
    if encoding := _wide_encoding(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            message = "The file is damaged or cut short. Save it again, as UTF-8."
            raise unusable("unreadable-file", message, where) from None
    else:
        text = data.removeprefix(codecs.BOM_UTF8).decode("utf-8", "surrogateescape")
    # DOS programs end a file with Ctrl-Z, and some others pad it with zeros.
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text[:_SAMPLE])) > 2 + len(text[:_SAMPLE]) // 50:
        message = (
            "This is not a text file. Save a card list as CSV, xlsx or ods, and other files as plain text."
        )
        raise unusable("unreadable-file", message, where)
    if "\x00" in text:
        line = text.count("\n", 0, text.index("\x00")) + 1
        message = "This line holds a NUL character, so the file may be damaged. Save or export it again."
        raise unusable("unreadable-file", message, f"{where}:{line}")
    if _STRAY_BYTE.search(text):
        text = _decode_legacy(text, where, findings)
    return unicodedata.normalize(
        "NFC", text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    )


def without_fence(text: str) -> str:
    """Blank the ``` lines that come along when text is copied from a chat or a README."""
    opening, rest = re.match(r"(\s*)```\w* *(?=\n)", text), text.rstrip()
    return opening[1] + rest[opening.end() :].removesuffix("```") if opening else text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each comma, digit and line end.
    head = data[:_SAMPLE].rstrip(b"\0")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) // 20, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_legacy(escaped: str, where: str, findings: list[Finding]) -> str:
    """Decode text in which the bytes that are not UTF-8 stand as surrogates."""
    data = escaped.encode("utf-8", "surrogateescape")
    start = max(0, next(_STRAY_BYTE.finditer(escaped)).start() - 30)
    sample = re.sub(r"[\x00-\x7f]+", "", escaped[: start + 100 * _SAMPLE])[:_SAMPLE]
    if len(_STRAY_BYTE.findall(sample)) <= len(sample) / 2:
        strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
        text, name, sure = escaped.translate(strays), "a mixture of UTF-8 and Windows-1252", False
    else:
        encoding = _likeliest_code_page(data)
        text, name, sure = data.decode(encoding, "replace"), _CODE_PAGES[encoding], encoding == "cp1252"
    words = re.findall(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text[start : start + _SAMPLE])
    examples = listing([f"'{word}'" for word in dict.fromkeys(words)][:3])
    message = f"The file was read as {name}, giving {examples}. If that is wrong, save it again as UTF-8."
    findings.append(Finding("note" if sure and "�" not in text else "warning", "encoding", message, where))
    return text


def _likeliest_code_page(data: bytes) -> str:
    sample = b"\n".join(line for line in data[: 100 * _SAMPLE].splitlines() if not line.isascii())[:_SAMPLE]

    def faults(encoding: str) -> int:
        text = sample.decode(encoding, "replace")
        return len(_GARBLED.findall(text)) + 3 * text[:-1].count("�")

    # Statistics mistake short Western text for something rarer, so they are asked only when it looks wrong.
    if faults("cp1252") <= sum(byte > 127 for byte in sample) // 20:
        return _by_alphabet(sample)
    fewest = min(map(faults, _CODE_PAGES))
    candidates = [encoding for encoding in _CODE_PAGES if faults(encoding) == fewest]
    if candidates[0] in ("cp1252", "cp1250", "mac_roman", "cp850"):
        return candidates[0]
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=candidates).best()
    return best.encoding if best and best.coherence and best.encoding in candidates else candidates[0]


def _by_alphabet(sample: bytes) -> str:
    """Czech or Turkish read as Windows-1252 is all letters too, but of no one language."""

    def strangers(encoding: str) -> int:
        text = sample.decode(encoding, "replace").lower()
        letters = {letter for letter in text if letter.isalpha() and not letter.isascii()}
        return min(len(letters.difference(alphabet)) for alphabet in _ALPHABETS[encoding])

    # One stranger is only a borrowed word.
    fitting = (encoding for encoding in _ALPHABETS if not strangers(encoding))
    return next(fitting, "cp1252") if strangers("cp1252") > 1 else "cp1252"
