"""Signs at the start of a line that are text, though Markdown would make a quote, a list or a heading."""

import re
from collections.abc import Callable

_ITEM = r"(?:[-*+]|\d+[.)]) +"
_AMOUNT = r"[*_$€£]*[-+−]?\d"
_GREATER = re.compile(rf"^(?P<before>[ \t]*(?P<item>{_ITEM})?)>(?=(?P<amount> *{_AMOUNT})?)", re.MULTILINE)
_COMPARES = re.compile(rf"^[ \t]*(?:{_ITEM})?(?:[<≤≥]=? |(?:[<≤≥=]|[<>]=) ?{_AMOUNT})", re.MULTILINE)
_MARK = re.compile(r"^([-+*]) +(?=(\**[$€£]?\d)?)", re.MULTILINE)
_INDENTED_PLUS = re.compile(r"^([ \t]+)\+(?= +(\d)?)", re.MULTILINE)
# In the middle of a sentence that was wrapped.
_WRAPPED = re.compile(rf"^([^\W\d].{{20,}} [a-z]+\n)(>(?= +{_AMOUNT})|#(?= [a-z]))", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"^[^*\n]*[\w.]\*(?![\w*(])[^*\n]*$", re.MULTILINE)


def with_line_signs(text: str, is_plain_text: bool) -> str:
    """`text` is some paragraphs with no fenced code. A sign is judged with the paragraphs beside its own."""
    parts = re.split(r"(\n\s*\n)", text)
    kept = list(parts)
    for at in range(0, len(parts), 2):
        near = "".join(parts[max(at - 2, 0) : at + 3])
        if "<style" not in parts[at]:
            compared = _with_greater(_with_rows(parts[at]), near, is_plain_text)
            compared = _WRAPPED.sub(lambda found: found[1] + _spelled(found[2]), compared)
            marked = with_marks(compared, near, text, _spelled)
            kept[at] = _with_breaks(parts[at], marked)
    return "".join(kept)


def _spelled(sign: str) -> str:
    return f"&#{ord(sign):07};"


def _with_rows(paragraph: str) -> str:
    """A sign that starts a table's row would end the table."""
    if not (ruler := re.search(r"^ *:?-+:? *\|[ |:-]*\n", paragraph, re.MULTILINE)):
        return paragraph
    rows = re.sub(r"(?m)^[-+*>#](?= .*\|)", lambda sign: _spelled(sign[0]), paragraph[ruler.end() :])
    return paragraph[: ruler.end()] + rows


def bracketed(number: object) -> str:
    """Return the style of an item that is typed `1)`, which HTML would number `1.`."""
    return f"list-style-type: '{number}) '"


def _with_breaks(typed: str, marked: str) -> str:
    """A line whose sign is kept stays a line of its own."""
    lines = marked.split("\n")
    for at, line in enumerate(typed.split("\n")):
        if at and line != lines[at] and not lines[at - 1].endswith("\\"):
            lines[at - 1] += "  "
    return "\n".join(lines)


def _with_greater(paragraph: str, near: str, is_plain_text: bool) -> str:
    def kept(found: re.Match[str]) -> str:
        if found["amount"]:
            is_sign = is_plain_text or found["item"] or _COMPARES.search(near)
        else:
            is_sign = _COMPARES.search(paragraph)
        return f"{found['before']}&gt;" if is_sign else found[0]

    return _GREATER.sub(kept, paragraph)


def with_marks(paragraph: str, near: str, text: str, spell: Callable[[str], str]) -> str:
    """Keep a + before numbers, and the mark of a list's only item if it may be a sign or a footnote's."""
    # Below other bullets, a + may only mark the second level.
    if all(number for _, number in _INDENTED_PLUS.findall(paragraph)) and not _MARK.search(near):
        paragraph = _INDENTED_PLUS.sub(lambda found: found[1] + spell("+"), paragraph)
    # What is indented belongs to an item, so the list is a real one.
    if re.search(r"^[-+*] .*\n+[ \t]+\S|^[ \t]+\S.*\n\n[-+*] ", near, re.MULTILINE):
        return paragraph
    marks = _MARK.findall(near)

    def kept(found: re.Match[str]) -> str:
        mark, is_alone = found[1], sum(each == found[1] for each, _ in marks) == 1
        is_plus = mark == "+" and all(number for each, number in marks if each == "+")
        is_note = mark == "*" and is_alone and _FOOTNOTE_MARK.search(text)
        is_sign = is_plus or is_note or (is_alone and found[2])
        return f"{spell(mark)} " if is_sign else found[0]

    return _MARK.sub(kept, paragraph)
