"""Find an element that is never closed, or is closed wrongly.

Counting shows that a tag is amiss, and the template's indentation shows which. The fault is harmless if the
HTML is parsed alike with and without its likeliest repair, as when only the last </div> is missing.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import tostring

from printkit.render.problems import Defect
from printkit.render.templating import markup
from printkit.render.templating.slips.trace import Line, Trace

_TAGS = re.compile(
    r"""<!--(?:-?>|.*?--!?>)
      | <(style|script|textarea)\b.*?</\1\s*>
      | <(/?)([a-z][^\s/<>]*+)(?:[^<>=/]++|=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+)|/(?!>))*+(/?)>""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")
_OPTIONAL_END = re.compile(
    "html|head|body|p|li|d[dt]|r[bpt]|opt(ion|group)|caption|colgroup|t([dhr]|head|body|foot)"
)
# These may overlap, as in <b><i></b></i>, and HTML reads that as it was meant.
_FORMATTING = re.compile("a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u")
_BLOCK = re.compile("div|p|h[1-6]|[ou]l|table|section|header|footer|article|aside|main|figure")
_SHAPE = re.compile("path|rect|circle|ellipse|line|polyline|polygon|use|stop|image")
_BLEED = re.compile(r"""\sclass=["']?(?:[^"'<>]*\s)?bleed(?![\w-])""")
_NEW_LINE = re.compile(r"\n([ \t]*)\S")
_MOST_TRIED = 20
_SPACE_AT_TAGS = re.compile(r"\s*([<>])\s*")


class _Tag(NamedTuple):
    name: str
    closes: bool
    start: int
    end: int
    line: Line | None


class _Fault(NamedTuple):
    """`repair` takes the place of the HTML from `start` to `end`."""

    message: str
    line: Line | None
    start: int
    end: int
    repair: str


def unclosed_tag(html: str, trace: Trace) -> Defect | None:
    if _is_balanced(tuple(_TAGS.findall(html))):
        return None
    found = list(_TAGS.finditer(html))
    tags = [
        _Tag(name, closes, *found[index].span(), trace.line_at(found[index].start()))
        for index, name, closes in _paired(tag.groups("") for tag in found)
    ]
    faults = list(islice(_faults(html, tags), _MOST_TRIED))
    harmful = next((fault for fault in faults if _changes_the_tree(html, fault)), None)
    fault = harmful or faults[0]
    return Defect("broken-html", fault.message, where=str(fault.line or ""), harmless=harmful is None)


def _paired(found: Iterable[Sequence[str]]) -> Iterator[tuple[int, str, bool]]:
    """Yield each tag that can have a partner: its index, its name, and whether it is an end tag."""
    drawings = 0
    for index, (_, slash, spelled, closed) in enumerate(found):
        name = spelled.lower()
        is_drawing = name in ("svg", "math")
        # Only in a drawing does /> close an element.
        if name and not _VOID.fullmatch(name) and not (closed and not slash and (drawings or is_drawing)):
            drawings = max(0, drawings + (-is_drawing if slash else is_drawing))
            yield index, name, bool(slash)


@lru_cache(maxsize=256)
def _is_balanced(found: tuple[tuple[str, ...], ...]) -> bool:
    """Most cards have the same tags, so the answer is kept."""
    tags = [_Tag(name, closes, index, index, None) for index, name, closes in _paired(found)]
    return next(_faults("", tags), None) is None


def _faults(html: str, tags: Sequence[_Tag]) -> Iterator[_Fault]:
    surplus: Counter[str] = Counter()
    for tag in tags:
        surplus[tag.name] += -1 if tag.closes else 1
    overlapping = {name for name in surplus if _FORMATTING.fullmatch(name) and not surplus[name]}
    opened: list[_Tag] = []

    def give_up_on_innermost() -> _Fault:
        surplus[opened[-1].name] -= 1
        return _never_closed(html, opened.pop(), tags)

    for tag in tags:
        if tag.name in overlapping or _OPTIONAL_END.fullmatch(tag.name):
            continue
        if not tag.closes:
            opened.append(tag)
            continue
        inner = opened[-1] if opened else None
        if inner and surplus[tag.name] < 0 < surplus[inner.name]:
            surplus.update({tag.name: 1, inner.name: -1})
            message = f"{_spelled(html, opened.pop())} is closed by </{tag.name}>, and needs </{inner.name}>"
            yield _Fault(message, tag.line, tag.start, tag.end, f"</{inner.name}>")
            continue
        partners = [other for other in opened if other.name == tag.name]
        if not partners or (surplus[tag.name] < 0 and _is_spare(partners[-1], tag, tags)):
            surplus[tag.name] += 1
            yield _Fault(f"</{tag.name}> closes nothing", tag.line, tag.start, tag.end, "")
            continue
        for _ in range(surplus[tag.name]):
            if partners[1:] and _closes_further_out(partners[-1], tag):
                partners.pop()
        while opened[-1] is not partners[-1]:
            yield give_up_on_innermost()
        opened.pop()
    while opened:
        yield give_up_on_innermost()


def _closes_further_out(opener: _Tag, closer: _Tag) -> bool:
    """Whether an end tag is in another file than `opener`, or starts a line further to the left."""
    one, other = opener.line, closer.line
    if not (one and other):
        return False
    return one.path != other.path or (other.text.lstrip().startswith("</") and other.indent < one.indent)


def _is_spare(opener: _Tag, closer: _Tag, tags: Sequence[_Tag]) -> bool:
    """Whether an end tag lies further in than `opener`, and a later one stands level with it."""
    one, other = opener.line, closer.line
    if not (one and other) or (one.path == other.path and other.indent <= one.indent):
        return False
    later = (tag.line for tag in tags if tag.start > closer.start and tag.closes and tag.name == closer.name)
    return any(line and line.path == one.path and line.indent == one.indent for line in later)


def _never_closed(html: str, opener: _Tag, tags: Sequence[_Tag]) -> _Fault:
    end = _meant_end(html, opener, [tag for tag in tags if tag.start > opener.start])
    message = f"{_spelled(html, opener)} is never closed by a </{opener.name}>"
    return _Fault(message, opener.line, end, end, f"</{opener.name}>")


def _meant_end(html: str, opener: _Tag, later: Sequence[_Tag]) -> int:
    """Return the offset at which its end tag most likely belongs."""
    spelled, line = html[opener.start : opener.end], opener.line
    if spelled.endswith("/>") or _SHAPE.fullmatch(opener.name):
        return opener.end
    has_text = bool(html[opener.end : later[0].start if later else None].strip())
    stands_alone = bool(line and not has_text and line.text.strip().endswith(">"))
    # Where nothing is indented, the first tag may well be meant to hold all the rest.
    is_flat = not any(tag.line and tag.line.indent for tag in later)
    if stands_alone and is_flat and not html[: opener.start].strip() and not _BLEED.search(spelled):
        line = None
    is_full = has_text or _BLEED.search(spelled)
    inside: Counter[str] = Counter()
    last = opener
    for tag in [*later, _Tag("", True, len(html), len(html), None)]:
        if not inside.total():
            if line and (outdent := _outdent(html, line, last, tag)) is not None:
                return outdent
            is_sibling = tag.name == opener.name or _BLOCK.fullmatch(tag.name)
            if is_sibling and is_full and tag.line == opener.line:
                return tag.start
        if tag.closes and not inside[tag.name]:
            return tag.start
        inside[tag.name] += -1 if tag.closes else 1
        last = tag
    return len(html)


def _outdent(html: str, line: Line, last: _Tag, tag: _Tag) -> int | None:
    """Return where the first line starts, from `last` to `tag`, that is indented no further than `line`."""
    # An included file has an indentation of its own.
    least = 0 if last.line and last.line.path == line.path else 1
    for start in _NEW_LINE.finditer(html, last.end, tag.start):
        if least <= len(start[1].expandtabs(4)) <= line.indent:
            return start.start()
    below = tag.line if tag.line and tag.line.path == line.path and tag.line.number > line.number else None
    return tag.start if below and below.indent <= line.indent else None


def _spelled(html: str, tag: _Tag) -> str:
    """Spell a start tag as every card has it: a cell may add further classes."""
    first_class = re.search(r"""\sclass=["']([\w-]+)([^"']?)""", html[tag.start : tag.end])
    more = " …" if first_class and first_class[2] else ""
    return f'<{tag.name} class="{first_class[1]}{more}">' if first_class else f"<{tag.name}>"


def _changes_the_tree(html: str, fault: _Fault) -> bool:
    before, after = html[: fault.start], html[fault.end :]
    return bool(after.strip()) and _tree(html) != _tree(before + fault.repair + after)


@lru_cache(maxsize=2)
def _tree(html: str) -> str:
    # Trailing space would be put in a copy of an open <b>.
    root = markup.parse(_SPACE_AT_TAGS.sub(r"\1", html), "body")
    try:
        return tostring(root, encoding="unicode")
    except RecursionError:
        return html
