"""Find the line of a rulebook that a fault was typed on. Markdown and layout both forget their lines."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import unescape

from printkit.render.problems import Defect
from printkit.render.templating.slips.trace import Line

# The part of each kind of defect's subject that the author typed.
_TYPED = {
    "icon-as-text": r"(.+)",
    "missing-icon": r"(.+)",
    "missing-glyph": r".*?\(U\+(\w+)",
    "system-font": r".* for (.)$",
    "style-ignored": r"`([\w-]+)",
    "split-letters": r"“(.+?)”",
    "text-": r"“(.+?)…?”",
    "": r"(.+?)(?: \(.*| at \d+ dpi| loses .*)?$",
}
_EMPHASIS = re.compile(r"[*_`]")


def lines_of(sources: Mapping[str, str]) -> Iterator[Line]:
    """Yield the lines of these templates, but for those of fenced code."""
    for path, source in sources.items():
        in_code = False
        for number, text in enumerate(source.split("\n"), 1):
            is_fence = text.lstrip().startswith(("```", "~~~"))
            if is_fence or not in_code:
                yield Line(path, number, text)
            in_code ^= is_fence


def line_with(typed: str, sources: Mapping[str, str], *, at_start: bool = False) -> Line | None:
    wanted = _EMPHASIS.sub("", unescape(typed)).strip()
    pattern = re.compile(
        (r"^\s*" if at_start else "") + re.escape(wanted) + (r"(?![\w:])" if at_start else "")
    )
    found = (line for line in lines_of(sources) if wanted and pattern.search(_EMPHASIS.sub("", line.text)))
    return next(found, None)


def with_lines(defects: Iterable[Defect], sources: Mapping[str, str]) -> Iterator[Defect]:
    """Give each defect that has no place the first line that holds its subject."""
    for defect in defects:
        pattern = next(pattern for code, pattern in _TYPED.items() if defect.code.startswith(code))
        typed = None if defect.where else re.match(pattern, defect.subject)
        words = typed and (chr(int(typed[1], 16)) if defect.code == "missing-glyph" else typed[1])
        line = words and line_with(words, sources)
        yield defect._replace(where=str(line)) if line else defect
