"""Tables and lines that are laid out by typing, which Markdown would run together as one paragraph."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import groupby, pairwise

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_BAR = re.compile(r"(?<!\\)\||[│┃║]")
_BORDER = re.compile(r"\s*[─-╿][─-╿\s]*")
# Two spaces after a full stop are a typist's habit.
_GAP = re.compile(r"(?<=[^\s.!?])  +(?=\S)|(?<=[.!?]) {3,}(?=\S)")
_MARKER = re.compile(
    r"(?:\(?(?:\d{1,2}|[A-Za-z])\)|\d{1,2}\.(?:\d+\.?)*|[–—→✓✔☐★·]|[QA][:.])\s|[+−-]\d|[<>≤≥=]=? ?\d"
)
_ENTRY = re.compile(r"[^:.,;!?]{1,30}:\**\s+\S|.*\S ?(?:\.{4,}|…{2,}) ?\S")
_TAG = re.compile(r"<[^<>]*>")
_SHORT, _UNWRAPPED = 45, 120


def keep_layout(state: StateCore, is_plain_text: bool) -> None:
    """A rule of markdown-it, for when it has found the paragraphs and not yet read their words."""
    source = state.src.split("\n")
    for at in reversed(range(1, len(state.tokens))):
        opening, words = state.tokens[at - 1 : at + 1]
        if opening.type != "paragraph_open" or "\n" not in words.content or not words.map:
            continue
        # A tag or a piece of code that runs over a line's end must not be cut.
        if any("\n" in part for part in re.findall(r"<[a-z][^<>]*>|`[^`]*`", words.content)):
            continue
        lines = [line for line in words.content.split("\n") if not _BORDER.fullmatch(line)] or [words.content]
        if not opening.level:
            # A table's corner may be blank.
            typed = source[words.map[0]]
            lines[0] = typed[: len(typed) - len(typed.lstrip())] + lines[0]
        tokens: list[Token] = []
        prose: list[str] = []
        for sort, group in groupby(lines, _separator):
            run = list(group)
            if sort and len(run) > 1 and (rows := _rows(run, sort)):
                tokens += (*_paragraph(prose, is_plain_text), *_table(rows))
                prose = []
            else:
                prose += run
        if tokens:
            state.tokens[at - 1 : at + 2] = [*tokens, *_paragraph(prose, is_plain_text)]
        else:
            words.content = _with_breaks(words.content.split("\n"), is_plain_text)


def _separator(line: str) -> str:
    bare = re.sub(r"`[^`]*`|\[[^\[\]]*\]+", "x", _TAG.sub("x", line)).strip(" ")
    if marker := _MARKER.match(bare.lstrip()):
        bare = bare.lstrip()[marker.end() :].lstrip() if marker[0][-1].isspace() else bare
    if "\t" in bare.lstrip():
        return "\t"
    return "|" if _BAR.search(bare) else " " if _GAP.search(bare) else ""


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    """Return no rows for lines whose gaps do not make columns."""
    if separator == "|":
        return [_BAR.split(re.sub(r"^[|│┃║]|[|│┃║]$", "", line.strip())) for line in lines]
    if separator == "\t":
        rows = [line.split("\t") for line in lines]
        # Several tabs may only line a column up.
        aligned = [re.split("\t+", line.rstrip()) for line in lines]
        return aligned if _are_even(aligned) and not _are_even(rows) else rows
    rows = [_GAP.split(line.strip()) for line in lines]
    # Two spaces may be a slip, unless they line up.
    if _are_even(rows) and (len(rows) > 2 or all("   " in line.strip() for line in lines)):
        return rows
    # Where some cells are blank, only its place tells a cell's column.
    width = max(map(len, lines))
    ink = "".join("x" if any(line[n : n + 1].strip() for line in lines) else " " for n in range(width))
    columns = [slice(*found.span()) for found in re.finditer(r"x+(?: x+)*", ink)]
    return [[line[column] for column in columns] for line in lines] if columns[1:] else []


def _are_even(rows: list[list[str]]) -> bool:
    return len(set(map(len, rows))) == 1


def _table(rows: list[list[str]]) -> Iterator[Token]:
    width = max(map(len, rows))
    rows = [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]
    filled = [n for n in range(width) if any(row[n] for row in rows)]
    # Words above figures are headers. Above other words, they may be a row like the rest.
    has_figures = [any(cell[:1].isdigit() for cell in row[1:]) for row in rows]
    has_headers = not has_figures[0] and any(has_figures) and not rows[0][0][:1].isdigit()
    yield _html("<table>\n")
    for number, row in enumerate(rows):
        tag = "th" if has_headers and not number else "td"
        yield _html("<thead><tr>" if tag == "th" else "<tr>")
        for n in filled:
            yield from (_html(f"<{tag}>"), _words(row[n]), _html(f"</{tag}>\n"))
        yield _html("</tr></thead>\n" if tag == "th" else "</tr>\n")
    yield _html("</table>\n")


def _paragraph(lines: list[str], is_plain_text: bool) -> list[Token]:
    return [_html("<p>"), _words(_with_breaks(lines, is_plain_text)), _html("</p>\n")] if lines else []


def _with_breaks(lines: list[str], is_plain_text: bool) -> str:
    """Keep each line break that wrapping the text would not have made."""
    seen = [unescape(_TAG.sub("", line)).strip() for line in lines]
    longest = max(map(len, seen))
    goes_on = any(line[:1].islower() for line in seen[1:]) or any(line.endswith(",") for line in seen)
    # Markdown is often written a sentence to a line.
    is_list = longest < _SHORT and not goes_on and not all(re.search(r"[.!?:。]\W*$", line) for line in seen)
    text = lines[0]
    for (above, below), line in zip(pairwise(seen), lines[1:], strict=True):
        is_cut_short = len(above) < _SHORT or above.endswith((".", "!", "?", ":"))
        is_kept = (
            is_list
            or (_MARKER.match(below) and (is_cut_short or _MARKER.match(above)))
            or (_ENTRY.match(above) and _ENTRY.match(below) and is_cut_short)
            or (is_plain_text and (longest > _UNWRAPPED or (len(above) < _SHORT and not below[:1].islower())))
        )
        text += "  " if is_kept and above and below and not text.endswith(("\\", "<br>", "<br/>")) else ""
        text += f"\n{line}"
    return text.strip()


def _html(markup: str) -> Token:
    return Token("html_block", "", 0, content=markup)


def _words(text: str) -> Token:
    return Token("inline", "", 0, content=text, children=[])
