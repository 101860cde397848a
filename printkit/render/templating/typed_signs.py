"""Signs within a line that are text, though Markdown would pair them up as emphasis or code."""

import re
from collections.abc import Callable

# Scripts with spaces between words. In the others, emphasis too starts between two letters.
_LETTER = "0-9A-Za-zÀ-ÖØ-öø-ԯ"
_SIGNS = re.compile(
    # A blank to fill in, a sign that is spoken of, and */*.
    r"(?P<text>(?<!\w)_{3,}(?!\w)|(?<![\w*])(?:_+(?:/_+)+|\*/\*)(?![\w*])"
    r"""|(?<=\()[*_]+(?=\))|(?<=\[)[*_]+(?=\])|(?<=\s["'“‘])[*_]+(?=["'”’](?!\w))"""
    r"|(?<=&#3[49];)\*+(?=&#3[49];)"
    # A backtick for an apostrophe or an opening quote.
    r"|(?<=\w)`(?=\w)|`+(?=[\w ]+'+[\s.,;]))"
    # Code, tags, addresses and escapes are passed over.
    r"|(?P<ticks>`+).*?(?P=ticks)|<[a-z!][^<>]*>|\]\([^()\n]*\)|\\.|(?P<stars>\*\*+)|(?P<star>\*)",
    re.DOTALL,
)
_BETWEEN_TERMS = re.compile(
    rf"(?<=[{_LETTER})\]}}%])\*(?=[{_LETTER}(\[{{$€£])|(?<=\w)\*(?=\d)|(?<=\d)\*(?=\w)"
)
_POWER = re.compile(r"(?<=\w)\*\*\d+(?![\d*])")
_CLOSES = re.compile(r"(?<=[^\s(\[])\*(?!\w)")
_OPENS = re.compile(r"\*\S")


def with_signs_spelled(text: str, spell: Callable[[str], str]) -> str:
    """Return a paragraph with each such sign as `spell` writes it."""
    found = list(_SIGNS.finditer(text))
    times = _multiplying(text, [each.start() for each in found if each["star"]])
    is_bold = False
    for at in (each.start() for each in found if each["stars"]):
        if not is_bold and _POWER.match(text, at):
            times.add(at)
        else:
            is_bold = not is_bold
    return _SIGNS.sub(
        lambda each: "".join(map(spell, each[0])) if each["text"] or each.start() in times else each[0], text
    )


def _is_a_line(text: str, start: int, end: int) -> bool:
    return "\n" not in text[start:end] and text[end + 1 : end + 2] in ("", "\n")


def _multiplying(text: str, stars: list[int]) -> set[int]:
    """Return the asterisks between two terms, less those that pair with a plain one, as in *card*s."""
    inner = {at for at in stars if _BETWEEN_TERMS.match(text, at)}
    times, is_open, has_mark = set(), False, False
    for at, following in zip(stars, [*stars[1:], len(text)], strict=False):
        # A footnote starts a line below its mark.
        if has_mark and not is_open and text.endswith("\n", 0, at) and not _is_a_line(text, at, following):
            times.add(at)
            continue
        if at not in inner:
            has_mark |= not is_open and bool(_CLOSES.match(text, at))
            is_open = bool(_OPENS.match(text, at)) and not (is_open and _CLOSES.match(text, at))
            continue
        next_closes = following not in inner and _CLOSES.match(text, following)
        is_word = text[at + 1 : following].isalpha() and not text[at - 1].isdigit()
        if is_open and not next_closes and not text[at + 1].isdigit():
            is_open = False
        elif not is_open and next_closes and is_word:
            is_open = True
        else:
            times.add(at)
    return times
