"""Find a misspelt attribute, and a comment whose end was mistyped. A browser passes over both in silence."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from printkit.render.preflight.problems import Defect
from printkit.render.templating.trace import Trace

_COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
_TAG = re.compile(
    r"""<!--.*?-->|<svg\b.*?</svg>|<[a-z][\w-]*((?:"[^"]*"|'[^']*'|[^<>"'])*=(?:"[^"]*"|'[^']*'|[^<>"'])*)>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s([A-Za-z]+)\s*=\s*(?:"[^"]*"|'[^']*'|\S*)""")
_MATTERING = ("class", "style", "src", "width", "height", "colspan", "rowspan")
_LOOK_ALIKES = {"srcset", "scope", "cols", "rows", "span", "start", "sizes", "type", "title", "weight"}


def misspellings(html: str, trace: Trace) -> Iterator[Defect]:
    for comment in _COMMENT.finditer(html):
        # It has run on to the end of the next comment, and taken all between with it.
        if re.search(r"(->|--|- >)\s*\S.*<!--", comment[1], re.DOTALL):
            said = "a comment is not closed, and hides what follows. End it with -->"
            yield Defect("broken-html", said, where=str(trace.line_at(comment.start()) or ""))
    for tag in _TAG.finditer(html):
        for name in _ATTRIBUTE.findall(tag[1] or ""):
            if meant := _meant(name.lower()):
                said = f"there is no attribute '{name}'. Did you mean '{meant}'"
                yield Defect("broken-html", said, where=str(trace.line_at(tag.start()) or ""))


@cache
def _meant(name: str) -> str:
    if name in _MATTERING or name in _LOOK_ALIKES:
        return ""
    swapped = [known for known in _MATTERING if sorted(known) == sorted(name)]
    return next(iter(swapped or get_close_matches(name, _MATTERING, 1, 0.8)), "")
