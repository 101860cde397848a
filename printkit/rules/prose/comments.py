"""The comments that a designer writes for the rulebook, which start with #>. No other comment is printed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from printkit.core.findings import Finding
from printkit.core.model import Setting
from printkit.rules.prose.text import BOLD, OWN, live
from printkit.rules.syntax.lines import Line, Source
from printkit.rules.tree.nodes import Node, walk

_ALONE = re.compile(r"(\s*)#>(.*)")
_BOLD = re.compile(r"\*\*(?=\S)(.+?)(?<=\S)\*\*")


@dataclass
class Comments:
    """By a line's place: the words that stand for it, and those that follow it."""

    instead: dict[str, str] = field(default_factory=dict)
    after: dict[str, str] = field(default_factory=dict)
    introduction: list[str] = field(default_factory=list)
    # Each comment's own place and words, and the lines whose comments have been printed.
    written: list[tuple[str, str]] = field(default_factory=list)
    used: set[str] = field(default_factory=set)
    # The lines that only open a block, like "otherwise".
    of_no_statement: set[str] = field(default_factory=set)
    # The line that says whether the highest or the lowest score wins.
    winning: str = ""

    def worded(self, place: str, words: str) -> str:
        """Return a line's own words, or the designer's, with any that they add."""
        instead, after = self.take(place)
        return f"{words if instead is None else instead} {after}".strip()

    def take(self, place: str) -> tuple[str | None, str]:
        self.used.add(place)
        return self.instead.get(place), self.after.get(place, "")

    def unprinted(self, tree: Node) -> Iterator[Finding]:
        """Yield a finding for each comment that has no place in the book, though its line is played."""
        played = {each.place for each in walk(tree)} | self.of_no_statement
        for place in ((self.instead.keys() | self.after.keys()) - self.used) & played:
            message = (
                "The rulebook has no sentence for this line, so its #> comment is not printed. "
                "Put the comment on the line above or below."
            )
            yield Finding("warning", "comment-unprinted", message, place)


def read_comments(
    sources: Sequence[Source], lines: Sequence[Line], settings: Mapping[str, Setting]
) -> Comments:
    comments = Comments()
    for source in sources:
        rows = source.rows()
        own = [each for top in lines if top.source is source for each in top.walk()]
        starts = {each.words[0].row: each for each in reversed(own)}
        for line in own:
            if line.comment.startswith(">"):
                comments.instead[line.place] = words = _marked(line.comment[1:], settings)
                comments.written.append((line.place, words))
        for number, row in enumerate(rows, 1):
            if not (found := _ALONE.fullmatch(row)):
                continue
            words = _marked(found[2], settings)
            comments.written.append((source.place(number), words))
            above = (n for n in starts if n < number and _indent(rows[n - 1]) <= len(found[1]))
            if at := max(above, default=0):
                place = starts[at].place
                comments.after[place] = f"{comments.after.get(place, '')} {words}".strip()
            elif number > 1 and _ALONE.fullmatch(rows[number - 2]) and comments.introduction and words:
                comments.introduction[-1] = f"{comments.introduction[-1]} {words}".strip()
            else:
                comments.introduction.append(words)
    return comments


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _marked(text: str, settings: Mapping[str, Setting]) -> str:
    """A setting's name stands for its number, if it has a _ in it or braces round it."""

    def number(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        return live(settings[name], f"settings.{name}") if name in settings else found[0]

    # An ordinary comment may follow.
    text = re.split(r"\s#+(?:\s|$)", text)[0]
    words = _BOLD.sub(rf"{BOLD}\1{BOLD}", " ".join(re.sub(r"[\x00-\x08]", "", text).split()))
    return OWN * bool(words) + re.sub(r"\{(\w+)\}|\b([^\W_]+_\w+)\b", number, words)
