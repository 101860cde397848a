"""Words, and the forms in which they count as the same word."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

Stems = tuple[str, ...]

TOKEN = re.compile(
    r"""(?P<quote>["“„”][^"“”]*["”“])"""
    r"|(?P<word>(?i:face(?=-(?:up|down)\b))|[^\W_]+(?:(?:-|['’](?![sS]\b))[^\W_]+)*)"
    r"|(?P<owns>(?<=[\w)])['’][sS]\b|(?<=[sS])['’](?!\w))"
    r"|(?P<skip>[\s_]+|(?<=(?i:face))-)"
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
    "dice": "die",
    "mice": "mouse",
    "geese": "goose",
    "children": "child",
    "teeth": "tooth",
    "feet": "foot",
    "oxen": "ox",
    "lives": "life",
    "−": "-",
    "–": "-",
    "×": "*",
}
_ODD_PLURALS = {"knives": "knife", "wives": "wife", "men": "man"}
_ODD_PLURALS |= {
    f"{each}ves": f"{each}f" for each in ("wol", "el", "dwar", "thie", "loa", "cal", "hoo", "scar", "lea")
}
# Any other sign tells one name from another, as in "A+" and "A-".
_PUNCTUATION = set(".,;:!?*()[]{}'\"‘’“”„")
_HYPHENATED = re.compile(r"(?i)(non|highest|lowest)-(.+)")
CONTRACTIONS = {
    **{f"{verb}n't": (verb, "not") for verb in ("is", "are", "do", "does", "has", "have")},
    "can't": ("can", "not"),
    "cannot": ("can", "not"),
    "didn't": ("did", "not"),
    "you're": ("you", "are"),
    "they're": ("they", "are"),
    "anyone": ("any", "player"),
    "anybody": ("any", "player"),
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
    # The columns that it takes up as it was typed, with a "the" before it.
    start: int = 0
    end: int = 0

    @property
    def is_quoted(self) -> bool:
        return self.stem == '"'

    @property
    def is_inflected(self) -> bool:
        """Whether it is like "draws" or "cards", and not "draw" or "card"."""
        text = self.text.casefold()
        return text in ("is", "has", "was") or (text.endswith("s") and not self.stem.endswith(text[-2:]))


@lru_cache(4096)
def stem(text: str) -> str:
    """One form for "card" and "Cards", for "draw" and "draws", for "3" and "three"."""
    word = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    if word in _SAME:
        return _SAME[word]
    if word.endswith(("ves", "men", "mens")):
        for plural, singular in _ODD_PLURALS.items():
            word = re.sub(f"{plural}s?$", singular, word)
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-2] if re.search(r"(ch|sh|ss|x|o|\w\w[^aeiou]us)es$", word) else word[:-1]
    elif re.fullmatch(r"\d+s", word):
        word = word[:-1]
    if len(word) > 3 and word.endswith("ie"):
        word = word[:-2] + "y"
    return str(_NUMBERS.get(word, word))


@lru_cache(16384)
def stems(text: str, signs: bool = False) -> Stems:
    """Return a name from a card list or a game file, as the rules would spell it."""
    found = TOKEN.finditer(unicodedata.normalize("NFC", text))
    kept = (
        each
        for each in found
        if each["word"] or each["owns"] or (signs and each["sign"] and each[0] not in _PUNCTUATION)
    )
    words = (part for each in kept for part in (["'s"] if each["owns"] else unhyphenated(each[0])))
    return tuple(part for part in map(stem, words) if part != "the")


def unhyphenated(word: str) -> list[str]:
    """Return "non-creature" or "highest-cost" as two words, and any other as it is."""
    return list(found.groups()) if (found := _HYPHENATED.fullmatch(word)) else [word]


def numeral(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else None
