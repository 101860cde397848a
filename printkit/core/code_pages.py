"""Guess the code page of text that is not Unicode.

charset-normalizer alone takes a short French, Portuguese or Turkish list for Central European. So it
decides only between other scripts, and Latin text goes by whether its letters make words of one language.
"""

import re

# In order of likelihood.
CODE_PAGES = {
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


def guess_code_page(data: bytes) -> str:
    sample = b"\n".join(line for line in data[: 100 * _SAMPLE].splitlines() if not line.isascii())[:_SAMPLE]

    def faults(encoding: str) -> int:
        text = sample.decode(encoding, "replace")
        return len(_GARBLED.findall(text)) + 3 * text[:-1].count("�")

    # Statistics mistake short Western text for something rarer, so they are asked only when it looks wrong.
    if faults("cp1252") <= sum(byte > 127 for byte in sample) // 20:
        return _by_alphabet(sample)
    fewest = min(map(faults, CODE_PAGES))
    candidates = [encoding for encoding in CODE_PAGES if faults(encoding) == fewest]
    if candidates[0] in ("cp1252", "cp1250", "mac_roman", "cp850"):
        return candidates[0]
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=candidates).best()
    return best.encoding if best and best.coherence and best.encoding in candidates else candidates[0]


def _by_alphabet(sample: bytes) -> str:
    """Czech or Turkish read as Windows-1252 is all letters too, but of no one language."""

    def foreign_letters(encoding: str) -> int:
        text = sample.decode(encoding, "replace").lower()
        letters = {letter for letter in text if letter.isalpha() and not letter.isascii()}
        return min(len(letters.difference(alphabet)) for alphabet in _ALPHABETS[encoding])

    # One foreign letter is only a borrowed word.
    fitting = (encoding for encoding in _ALPHABETS if not foreign_letters(encoding))
    return next(fitting, "cp1252") if foreign_letters("cp1252") > 1 else "cp1252"
