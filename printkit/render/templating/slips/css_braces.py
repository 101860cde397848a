"""Find a {, } or closing mark that CSS lacks. The rules after it would be lost, or misapplied."""

import re
from functools import lru_cache
from typing import NamedTuple

from printkit.render.problems import Defect

_PIECES = re.compile(
    r"""/\*.*?\*/ | \\. | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | url\([^()"'\n]*\) | (/\*|[{}()])""",
    re.DOTALL | re.VERBOSE | re.IGNORECASE,
)
_BEFORE_A_RULE = re.compile(
    r"(?:[\s;]|/\*.*?\*/|<!--|-->|@(?:import|charset|namespace|layer)\b[^{}\n]*;)*+", re.DOTALL
)
_HOLDS_RULES = re.compile(r"@(media|supports|layer|container|(-\w+-)?keyframes)\b", re.IGNORECASE)
_ALWAYS_APPLIES = re.compile(r"@media\s+(print|all)\s*\{", re.IGNORECASE)


class Slip(NamedTuple):
    offset: int
    message: str
    harmless: bool = False

    def as_defect(self, where: str) -> Defect:
        return Defect("broken-css", self.message, where=where, harmless=self.harmless)


class _Block(NamedTuple):
    start: int
    brace: int


def sheet_defects(css: str, name: str) -> list[Defect]:
    slip = lost_brace(css)
    return [slip.as_defect(f"{name}:{css.count(chr(10), 0, slip.offset) + 1}")] if slip else []


@lru_cache(maxsize=64)
def lost_brace(css: str) -> Slip | None:
    """Return the first slip. It is harmless if no rule is lost, as when only the last } is missing."""
    opened: list[_Block] = []
    brackets: list[int] = []
    # The first block that holds a rule which is indented no further than itself.
    suspect: _Block | None = None
    last = 0
    for piece in _PIECES.finditer(css):
        mark, at = piece[1], piece.start()
        if piece[0].startswith("/*") and re.search(r"\{[^{}]*\}\s*/\*", piece[0]):
            return Slip(at, "a /* is not closed by a */, and hides the rules up to the next comment")
        if mark == "/*":
            return Slip(at, "a /* is never closed by a */", harmless="{" not in css[at:])
        if mark == "(":
            brackets.append(at)
        elif mark == ")":
            del brackets[-1:]
        elif mark and brackets:
            return Slip(brackets[0], "a ( is never closed")
        elif mark == "{":
            if opened and not suspect and _swallows(css, opened[-1], at):
                suspect = opened[-1]
            opened.append(_Block(_rule_start(css, last), at))
        elif mark == "}":
            start = _rule_start(css, last)
            if start < at and all(_HOLDS_RULES.match(css, block.start) for block in opened):
                return Slip(start, f"a {{ is missing in “{_quoted(css[start:at])}”")
            if not opened:
                return Slip(at, "a } closes nothing", harmless="{" not in css[at:])
            opened.pop()
        if mark in ("{", "}"):
            last = piece.end()
    if not opened:
        return None
    block = suspect or opened[-1]
    lost = suspect or not (_ALWAYS_APPLIES.match(css, block.start) or _holds_the_rest(css, block))
    selector = _quoted(css[block.start : block.brace])
    return Slip(block.brace, f"the {{ after “{selector}” is never closed by a }}", harmless=not lost)


def _rule_start(css: str, after: int) -> int:
    passed = _BEFORE_A_RULE.match(css, after)
    return passed.end() if passed else after


def _swallows(css: str, block: _Block, brace: int) -> bool:
    is_page_margin = css.startswith("@page", block.start) and "\n" not in css[block.brace : brace]
    holds_rules = _HOLDS_RULES.match(css, block.start) or is_page_margin
    return not holds_rules and _indent(css, brace) <= _indent(css, block.brace)


def _holds_the_rest(css: str, block: _Block) -> bool:
    """Whether all later rules are indented as its own."""
    braces = (piece.start() for piece in _PIECES.finditer(css, block.brace + 1) if piece[1] == "{")
    return all(_indent(css, brace) > _indent(css, block.brace) for brace in braces)


def _indent(css: str, offset: int) -> int:
    line = css[css.rfind("\n", 0, offset) + 1 : offset + 1].expandtabs(4)
    return len(line) - len(line.lstrip())


def _quoted(css: str) -> str:
    words = " ".join(css.split())
    return words if len(words) <= 30 else f"{words[:29]}…"
