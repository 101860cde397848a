"""The `markdown` filter: paragraphs, lists and tables in a cell. All else is left to `rich`."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from markupsafe import Markup

from printkit.render.templating.line_signs import bracketed, with_marks, with_minuses
from printkit.render.templating.markup import BLOCKS_END, BLOCKS_START

_BULLET = re.compile(r"^([ \t]*)[•◦▪][ \t]*", re.MULTILINE)
_ITEM = re.compile(r"\s*([-*]|\d{1,9}[.)])\s+\S")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
RULER = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
# "+ 2 coins", and a dash or a number on its own, are not items.
_NOT_AN_ITEM = re.compile(r"^(?=[ \t]*(?:\+[ \t]|(?:[-+*]|\d+[.)])[ \t]*$))", re.MULTILINE)
_SIGN = r"[+-](?= +\S)"
_SIGNED = re.compile(rf"^([ \t>]*)({_SIGN})", re.MULTILINE)
# Items that each stand alone between blank lines, or else a paragraph.
_RUN_OF_SIGNS = re.compile(rf"(?:^[ \t]*{_SIGN}.*(?:\n\n|\n?\Z))+|(?:^.+\n?)+", re.MULTILINE)
# An unassigned character, put before those lines while Markdown reads them.
_PREFIX = "\ufdd0"


def cell_markdown(text: object, rich: Callable[[str], Markup]) -> Markup:
    signed = with_minuses(with_signs(str(text), _PREFIX), lambda mark: _PREFIX + mark)
    signed = with_marks(signed, signed, signed, lambda mark: _PREFIX + mark)
    lines = _NOT_AN_ITEM.sub(_PREFIX, _BULLET.sub(r"\1- ", signed)).split("\n")
    tokens = _reader().parse("\n".join(_with_blocks_ended(lines)))
    for token in tokens:
        if token.type == "inline":
            token.type, token.content = "html_inline", rich(token.content.replace(_PREFIX, ""))
        elif token.type == "list_item_open" and token.info:
            # Markdown would number the items itself, and a list of dice rolls may skip some.
            token.attrSet("value", token.info)
            if token.markup == ")":
                token.attrSet("style", bracketed(token.info))
    html = _reader().renderer.render(tokens, _reader().options, {})
    return Markup(BLOCKS_START + html.replace("\n", "") + BLOCKS_END if html else "")


def with_signs(text: str, prefix: str) -> str:
    """Put `prefix` before each + and - that starts a line, where one list has both."""

    def kept(run: re.Match[str]) -> str:
        signs = {(found[1], found[2]) for found in _SIGNED.finditer(run[0])}
        mixed = {indent for indent, sign in signs if sign == "+" and (indent, "-") in signs}
        return _SIGNED.sub(lambda found: found[1] + prefix * (found[1] in mixed) + found[2], run[0])

    return _RUN_OF_SIGNS.sub(kept, text)


def count_cells(row: str) -> int:
    return len(_CELL_BORDER.split(row.strip().strip("|")))


def _with_blocks_ended(lines: list[str]) -> Iterator[str]:
    """In a cell, nobody leaves a blank line around a list or a table."""
    block, columns = "", 0
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        cells = count_cells(line)
        if "|" in line and (block == "table" or RULER.fullmatch(following)):
            kind, columns = "table", columns if block == "table" else cells
            if cells > columns:
                raise ValueError(f"the table's row “{line.strip()}” has more cells than its first row")
        else:
            kind = "list" if _ITEM.match(line) or (block == "list" and line[:1].isspace()) else ""
        if kind != block:
            yield ""
        block = kind
        yield line


@cache
def _reader() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["list", "table"]).disable(["inline", "text_join"])
