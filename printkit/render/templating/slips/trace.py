"""Find the template line that wrote a part of the output, by filling the template again with marks in it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from printkit.core.paths import shown

_MARKED = re.compile(r"<(?=[a-zA-Z/!])|[{}]")
# Unassigned characters, around a template's path in hexadecimal and a line's number.
_MARK = re.compile("\ufdd1([0-9a-f]*):([0-9]+)\ufdd2")


class Line(NamedTuple):
    path: str
    number: int
    text: str

    @property
    def indent(self) -> int:
        spelled = self.text.expandtabs(4)
        return len(spelled) - len(spelled.lstrip())

    def __str__(self) -> str:
        return f"{shown(Path(self.path))}:{self.number}"


class LineMarks(Extension):
    """Puts a mark before each tag and brace that a template writes."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        path = (stream.filename or "").encode(errors="surrogatepass").hex()
        for token in stream:
            if token.type == "data" and path:
                lines = enumerate(token.value.split("\n"), token.lineno)
                marked = (_MARKED.sub(f"\ufdd1{path}:{number}\ufdd2\\g<0>", line) for number, line in lines)
                yield token._replace(value="\n".join(marked))
            else:
                yield token


class Trace:
    """`fill_marked` gives `output` again, with LineMarks. It is called only once a line is asked for."""

    def __init__(self, output: str, fill_marked: Callable[[], str], sources: Mapping[str, str]) -> None:
        self._output, self._fill_marked, self.sources = output, fill_marked, sources

    def line_at(self, offset: int) -> Line | None:
        """Return the line of the tag that starts at this offset. None if a cell or a filter wrote it."""
        return self._line(*self._marks[offset]) if offset in self._marks else None

    def line_near(self, offset: int) -> Line | None:
        """Return the line of any offset, counting on from the last tag or brace before it."""
        offsets = list(self._marks)
        if not (index := bisect_right(offsets, offset)):
            return None
        path, number = self._marks[offsets[index - 1]]
        return self._line(path, number + self._output.count("\n", offsets[index - 1], offset))

    def _line(self, path: str, number: int) -> Line:
        lines = self._lines[path]
        number = min(number, len(lines))
        return Line(path, number, lines[number - 1])

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {path: source.split("\n") for path, source in self.sources.items()}

    @cached_property
    def _marks(self) -> dict[int, tuple[str, int]]:
        try:
            marked = self._fill_marked()
        # A filter that cuts or compares a macro's output may be upset by the marks.
        except Exception:
            return {}
        if _MARK.sub("", marked) != self._output:
            return {}
        marks, removed = {}, 0
        for mark in _MARK.finditer(marked):
            marks[mark.start() - removed] = (
                bytes.fromhex(mark[1]).decode(errors="surrogatepass"),
                int(mark[2]),
            )
            removed += len(mark[0])
        return marks
