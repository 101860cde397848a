"""Find a misspelt attribute or entity, and a mistyped comment. A browser passes over all in silence."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from html import unescape
from pathlib import Path

from printkit.core.paths import shown
from printkit.render.problems import Defect
from printkit.render.templating.slips.trace import Trace

_COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
_TAG = re.compile(
    r"""<!--.*?-->|<svg\b.*?</svg>|<[a-z][\w-]*((?:"[^"]*"|'[^']*'|[^<>"'])*=(?:"[^"]*"|'[^']*'|[^<>"'])*)>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s([A-Za-z]+)\s*=\s*(?:"[^"]*"|'[^']*'|\S*)""")
_MISTYPED = re.compile(
    r"\b(?:class|style|src)=[“”„‘]|<![-–—]|-->(?<=\w -->)(?= *(?:$|</))|&[a-z]{3,8}(?:;|(?=\s))", re.MULTILINE
)
# Looking for these first spares most faces the search.
_SIGNS = ("<!", "-->", "&", "=“", "=”", "=„", "=‘")
_ENTITIES = ("nbsp", "mdash", "ndash", "hellip", "times", "copy", "bull", "middot", "quot")
_NAME = re.compile(r"\s([A-Za-z]++) *=")
_MATTERING = ("class", "style", "src", "width", "height", "colspan", "rowspan")
_LOOK_ALIKES = {"srcset", "scope", "cols", "rows", "span", "start", "sizes", "type", "title", "weight"}


def misspellings(html: str, trace: Trace) -> Iterator[Defect]:
    for comment in _COMMENT.finditer(html):
        # It has run on to the end of the next comment, and taken all between with it.
        if re.search(r"(\n|->|--|- >)\s*\S.*<!--", comment[1], re.DOTALL):
            said = "a comment is not closed, and hides what follows. End it with -->"
            yield Defect("broken-html", said, where=str(trace.line_at(comment.start()) or ""))
    for typed in dict.fromkeys(
        _MISTYPED.findall(_COMMENT.sub("", html)) if any(sign in html for sign in _SIGNS) else ()
    ):
        # What a cell holds is no slip of the template's.
        if (said := _fault(typed)) and (where := _line_with(typed, trace)):
            yield Defect("broken-html", said, where=where)
    is_suspect = any(map(_meant, set(_NAME.findall(html))))
    for tag in _TAG.finditer(html) if is_suspect else ():
        for name in _ATTRIBUTE.findall(tag[1] or ""):
            if meant := _meant(name):
                said = f"there is no attribute '{name}'. Did you mean '{meant}'"
                yield Defect("broken-html", said, where=str(trace.line_at(tag.start()) or ""))


def _fault(typed: str) -> str:
    if "=" in typed:
        return f'{typed} has a curly quote. Type a straight one: "'
    if not typed.startswith("&"):
        return "a comment is printed, since it does not start with <!-- and end with -->"
    name = typed.strip("&;")
    meant = [known for known in _ENTITIES if sorted(known) == sorted(name)]
    return (
        f"{typed} is printed as typed. Did you mean &{meant[0]};"
        if meant and unescape(typed) == typed
        else ""
    )


def _line_with(typed: str, trace: Trace) -> str:
    for path, source in trace.sources.items():
        bare = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
        if typed in bare:
            return f"{shown(Path(path))}:{bare.count(chr(10), 0, bare.index(typed)) + 1}"
    return ""


@cache
def _meant(typed: str) -> str:
    name = typed.lower()
    if name in _MATTERING or name in _LOOK_ALIKES:
        return ""
    swapped = [known for known in _MATTERING if sorted(known) == sorted(name)]
    return next(iter(swapped or get_close_matches(name, _MATTERING, 1, 0.8)), "")
