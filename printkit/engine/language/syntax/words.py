"""Words, and the forms in which they count as the same word."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

Stems = tuple[str, ...]

TOKEN = re.compile(
    r"""(?P<quote>["“„”][^"“”]*["”“])"""
    r"|(?P<comment>\#.*)"
    r"|(?P<word>(?i:face(?=-(?:up|down)\b))|[^\W_]+(?:(?:-|['’](?![sS]\b))[^\W_]+)*)"
    r"|(?P<owns>(?<=\w)['’][sS]\b|(?<=[sS])['’](?!\w))"
    r"|(?P<skip>[\s_!]+|(?<=(?i:face))-)"
    r"|(?P<sign><=|>=|.)"
)
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = [*_UNITS.split(), "sixteen", "seventeen", "eighteen", "nineteen"]
_NUMBERS = {word: number for number, word in enumerate(_SMALL)} | {"hundred": 100}
for _tens, _word in enumerate(_TENS.split(), 2):
    _NUMBERS |= {_word: _tens * 10} | {f"{_word}-{_SMALL[unit]}": _tens * 10 + unit for unit in range(1, 10)}
_SAME = {
    **dict.fromkeys(("are", "was", "were"), "is"),
    **dict.fromkeys(("have", "had"), "has"),
    "an": "a",
    "does": "do",
    "color": "colour",
    "colors": "colour",
    "−": "-",
    "–": "-",
    "×": "*",
}
CONTRACTIONS = {
    **{f"{verb}n't": (verb, "not") for verb in ("is", "are", "do", "does", "has", "have")},
    "can't": ("can", "not"),
    "cannot": ("can", "not"),
    "didn't": ("did", "not"),
    "everyone": ("each", "player"),
    "everybody": ("each", "player"),
}


@dataclass(frozen=True)
class Word:
    """`the` and commas are no words of their own: they are noted on the word that follows."""

    text: str
    stem: str
    row: int = 0
    column: int = 0
    after_the: bool = False
    after_comma: bool = False

    @property
    def is_quoted(self) -> bool:
        return self.stem == '"'


@lru_cache(4096)
def stem(text: str) -> str:
    """One form for "card" and "Cards", for "draw" and "draws", for "3" and "three"."""
    word = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    if word in _SAME:
        return _SAME[word]
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-2] if re.search(r"(ch|sh|ss|x|o|\w\w[^aeiou]us)es$", word) else word[:-1]
    elif re.fullmatch(r"\d+s", word):
        word = word[:-1]
    if len(word) > 3 and word.endswith("ie"):
        word = word[:-2] + "y"
    return str(_NUMBERS.get(word, word))


def stems(text: str) -> Stems:
    """A name from a card list or a game file, as the rules would spell it."""
    found = TOKEN.finditer(unicodedata.normalize("NFC", text))
    parts = ["'s" if each["owns"] else stem(each[0]) for each in found if each["word"] or each["owns"]]
    return tuple(part for part in parts if part != "the")


def numeral(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else None
