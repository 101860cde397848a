"""Signs at the start of a line that are text, though Markdown would make a quote, a list or a heading."""

import re
from collections.abc import Callable, Iterator

_ITEM = r"(?:[-*+]|\d+[.)]) +"
_AMOUNT = r"[*_$€£]*[-+−]?\d"
_GREATER = re.compile(rf"^(?P<before>[ \t]*(?P<item>{_ITEM})?)>(?=(?P<amount> *{_AMOUNT})?)", re.MULTILINE)
_COMPARES = re.compile(rf"^[ \t]*(?:{_ITEM})?(?:[<≤≥]=? |(?:[<≤≥=]|[<>]=) ?{_AMOUNT})", re.MULTILINE)
_MARK = re.compile(r"^([-+*]) +(?=(\**[$€£]?\d)?)", re.MULTILINE)
_INDENTED_PLUS = re.compile(r"^([ \t]+)\+(?= +(\d)?)", re.MULTILINE)
# In the middle of a sentence that was wrapped.
_WRAPPED = re.compile(rf"^([^\W\d].{{20,}} [a-z]+\n)(>(?= +{_AMOUNT})|#(?= [a-z]))", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"^[^*\n]*[\w.]\*(?![\w*(])[^*\n]*$", re.MULTILINE)
_DASHES = re.compile(r"^([ \t]*)- .*(?:\n\1[ \t]+\S.*|\n\n?\1- .*)*", re.MULTILINE)
_FIGURE = r"[ \t]*- +\**[$€£]?\d+\**"
# What is won and lost, where a list of components has things.
_SCORE = re.compile(
    rf"{_FIGURE} *(?:(?:victory |hit )?points?|pts?|vps?|hp|life|lives|health|morale"
    r"|attack|defen[cs]e|strength"
    r"|speed|punkte?|siegpunkte?|puntos?|punt[io]|pontos?|(?:to|on|from) (?:\w+ ){0,2}(?:rolls?|score))\b"
    r"(?![* -]*(?:token|card|marker|counter|chip|tile|di(?:c?e|al)|cube|track|pad|sheet|coin)s?\b)",
    re.IGNORECASE,
)
_LOSS = re.compile(r"\b(?:penalt|los(?:e|es|s|ses)\b|minus|subtract|deduct|negative|malus|abz[uü]g)", re.I)
_GAIN = re.compile(
    r"\b(?:gain|earn|score|get|receive|worth|win"
    r"|ha(?:ve|s)|start|begin|reward|bonus)(?:e?s)?\b",
    re.I,
)


def with_line_signs(text: str, is_plain_text: bool) -> str:
    """`text` is some paragraphs with no fenced code. A sign is judged with the paragraphs beside its own."""
    parts = re.split(r"(\n\s*\n)", _with_breaks(text, with_minuses(text, _spelled)))
    kept = list(parts)
    for at in range(0, len(parts), 2):
        near = "".join(parts[max(at - 2, 0) : at + 3])
        if "<style" not in parts[at]:
            compared = _with_greater(_with_rows(parts[at]), near, is_plain_text)
            compared = _WRAPPED.sub(lambda found: found[1] + _spelled(found[2]), compared)
            marked = with_marks(compared, near, text, _spelled)
            kept[at] = _with_breaks(parts[at], marked)
    return "".join(kept)


def with_minuses(text: str, spell: Callable[[str], str]) -> str:
    """Keep the - of several lines like `- 1 point`, which Markdown would make bullets."""
    for run, _ in reversed(list(_minuses(text))):
        signed = re.sub(r"(?m)^([ \t]*)-(?= )", lambda found: found[1] + spell("-"), run[0])
        text = text[: run.start()] + signed + text[run.end() :]
    return text


def doubtful_minuses(text: str) -> list[int]:
    """Return the first line, from 0, of each such list that no word above it calls a loss."""
    return [text.count("\n", 0, run.start()) for run, is_sure in _minuses(text) if not is_sure]


def _minuses(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    for run in _DASHES.finditer(text):
        items = re.findall(r"(?m)^[ \t]*[-+*] .*", run[0])
        if len(items) < 2 or not all(re.match(_FIGURE, i) and i.startswith(f"{run[1]}-") for i in items):
            continue
        above = text[: run.start()].rstrip().rpartition("\n")[2]
        lead = re.split(r"[.!?] ", above)[-1]
        # Beside a +, the sign is plain, and is kept elsewhere.
        if re.match(r"\s*[+&]|\s*- \\", above) or re.match(r"\s*\+ ", text[run.end() :]):
            continue
        is_loss = bool(_LOSS.search(lead))
        if is_loss or (any(map(_SCORE.match, items)) and not _GAIN.search(lead)):
            yield run, is_loss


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
