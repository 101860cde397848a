"""Print a cell's bold, italics, superscripts and subscripts as its workbook shows them.

A template may write a cell into an attribute or a style, where a tag would break it. So the cell is written
with stand-in characters, which become tags only where they end up in text.
"""

import re

from printkit.core.cells import Run, runs_of
from printkit.render.templating.cell import Cell

_TAGS = ("b", "i", "sup", "sub")
# Unicode keeps these for a program's own use.
_OPEN = {tag: chr(0xFDE0 + n) for n, tag in enumerate(_TAGS)}
_CLOSE = {tag: chr(0xFDE8 + n) for n, tag in enumerate(_TAGS)}
# A style needs its point in every language.
DECIMAL_COMMA = "\ufdef"
_AS_TAGS = str.maketrans(
    {
        DECIMAL_COMMA: ",",
        **{c: f"<{t}>" for t, c in _OPEN.items()},
        **{c: f"</{t}>" for t, c in _CLOSE.items()},
    }
)
_REMOVED = dict.fromkeys(_AS_TAGS) | {ord(DECIMAL_COMMA): "."}
_STAND_IN = re.compile(f"[{''.join(map(chr, _AS_TAGS))}]")
_NOT_TEXT = re.compile(
    r"(<!--.*?-->|<(style|script|svg|title)\b.*?</\2\s*>|<[^<>]*>)", re.IGNORECASE | re.DOTALL
)
# A line or a table's cell, after any mark that makes it an item of a list.
_PIECE = re.compile(
    r"(?m)(^[ \t]*(?:[-*•◦▪]|\d+[.)])[ \t]+|^[ \t|:-]*-[ \t|:-]*\|.*)|[^\s|](?:[^\n|]*[^\s|])?"
)


class FormattedCell(Cell):
    """`is_whole` says whether to print bold or italics that cover all of it: a template has its own look."""

    runs: tuple[Run, ...]
    is_whole: bool

    def __new__(cls, text: str, runs: tuple[Run, ...] = (), is_whole: bool = False) -> "FormattedCell":
        cell = super().__new__(cls, text)
        cell.runs, cell.is_whole = runs, is_whole
        return cell


def as_cell(text: str, *, is_whole: bool = False) -> Cell:
    return FormattedCell(text, runs, is_whole) if (runs := runs_of(text)) else Cell(text)


def with_stand_ins(value: object, *, is_whole: bool = False) -> object:
    """Return a formatted cell's text with stand-ins for its tags, and any other value as it is."""
    if not isinstance(value, FormattedCell):
        return value
    shared = {"b", "i"}.intersection(*(run.tags for run in value.runs if run.text.strip()))
    left_out = set() if is_whole or value.is_whole else shared
    return "".join(_marked(run.text, [tag for tag in run.tags if tag not in left_out]) for run in value.runs)


def with_tags(html: str) -> str:
    if not _STAND_IN.search(html):
        return html
    parts = _NOT_TEXT.split(str(html))
    texts, others = parts[::3], [*parts[1::3], ""]
    return "".join(a.translate(_AS_TAGS) + b.translate(_REMOVED) for a, b in zip(texts, others, strict=True))


def _marked(text: str, tags: list[str]) -> str:
    opening, closing = "".join(map(_OPEN.__getitem__, tags)), "".join(map(_CLOSE.__getitem__, tags[::-1]))
    return _PIECE.sub(lambda piece: piece[1] or opening + piece[0] + closing, text) if tags else text
