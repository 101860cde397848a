"""Gather the typing slips in a template's output, each with the template's line."""

import re
from collections.abc import Iterator

from printkit.render.problems import Defect
from printkit.render.templating.slips.css_braces import lost_brace
from printkit.render.templating.slips.lost_marks import lost_marks
from printkit.render.templating.slips.misspelt import misspellings
from printkit.render.templating.slips.open_tags import open_tag
from printkit.render.templating.slips.trace import Trace
from printkit.render.templating.slips.unclosed_tags import unclosed_tag

_STYLE = re.compile(r"<!--.*?-->|<style\b[^>]*>(.*?)</style", re.IGNORECASE | re.DOTALL)


def slips_in(html: str, trace: Trace) -> list[Defect]:
    if unfinished := open_tag(html, trace.sources):
        return [unfinished]
    slips = [*lost_marks(html, trace.sources), *lost_braces(html, trace), *misspellings(html, trace)]
    # A tag that lacks its < leaves its partner over, too.
    if not any(slip.code == "lost-bracket" for slip in slips) and (unclosed := unclosed_tag(html, trace)):
        slips.append(unclosed)
    return slips


def lost_braces(html: str, trace: Trace) -> Iterator[Defect]:
    for style in _STYLE.finditer(html):
        if style[1] and (slip := lost_brace(style[1])):
            yield slip.as_defect(str(trace.line_near(style.start(1) + slip.offset) or ""))
