"""Split a rules file into sentences, nested by their indentation."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from printkit.rules.syntax.words import CONTRACTIONS, TOKEN, Word, stem, unhyphenated

MOST_CHARACTERS = 200_000
MOST_LINES = 2_000
MOST_WORDS, MOST_WITH_BRACKETS = 60, 400
DEEPEST, DEEPEST_BRACKETS = 12, 30
_GERUNDS = {
    f"{verb.removesuffix('e')}ing": verb
    for verb in ("discard", "pay", "play", "reveal", "show", "spend", "trash", "sacrifice", "give")
}
_BULLET = re.compile(r"[-*•–]\s+")
# In a cell: brackets that stand where a sentence would, or that hold one with its capital and its stop.
_REMINDER = re.compile(
    r"(?:^|(?<=[.!]))[ \t]*\([^()]*\)(?=[.!]?\s*($|[A-Z+]))|\([A-Z][^()]*[.!]\)", re.MULTILINE
)


@dataclass(frozen=True)
class Source:
    """A rules file, or a cell: all of its lines are then at the cell's place."""

    name: str
    text: str
    is_cell: bool = False

    def place(self, row: int) -> str:
        return self.name if self.is_cell else f"{self.name}:{row}"

    def rows(self) -> list[str]:
        return _rows(self.text)


@lru_cache(16)
def _rows(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", unicodedata.normalize("NFC", text).expandtabs(4))


@dataclass(eq=False)
class Line:
    source: Source
    words: tuple[Word, ...]
    is_bullet: bool = False
    children: list["Line"] = field(default_factory=list)

    @property
    def place(self) -> str:
        return self.source.place(self.words[0].row)

    @property
    def stems(self) -> tuple[str, ...]:
        return tuple(word.stem for word in self.words)

    @property
    def comment(self) -> str:
        """What follows a # on its last row."""
        last = self.words[-1]
        rest = self.source.rows()[last.row - 1][last.end :]
        return "" if self.source.is_cell else rest.partition("#")[2]

    def mistake(self, message: str, word: Word | None = None, *remedies: "Remedy") -> "Mistake":
        return Mistake(message, self.source, word or self.words[0], self, remedies)

    def walk(self) -> Iterator["Line"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Remedy:
    """A sentence to write in the place of the refused one, or a line to add to the rules, or both."""

    sentence: str = ""
    addition: str = ""


class Mistake(Exception):
    """Something in the rules that is not understood. A remedy is offered only if it compiles."""

    code = "rules-mistake"
    # Of the reading that met it, and what part of speech its line should have been.
    rank, part = 0, ""

    def __init__(
        self,
        message: str,
        source: Source,
        word: Word,
        line: Line | None = None,
        remedies: Sequence[Remedy] = (),
    ) -> None:
        super().__init__(message)
        self.message, self.source, self.word, self.line, self.remedies = message, source, word, line, remedies

    @property
    def place(self) -> str:
        return self.source.place(self.word.row)

    def with_caret(self, more: str = "") -> str:
        row, column = self.source.rows()[self.word.row - 1], self.word.column
        start = max(len(row) - len(row.lstrip()), column - 70)
        shown = row[start : column + 70].rstrip()
        caret = " " * (column - start) + "^" * min(len(self.word.text) or 1, 30)
        return f"{self.message}{more}\n    {shown}\n    {caret}"


class Ambiguity(Mistake):
    """Its remedies are its meanings, each spelt out."""

    code = "ambiguous"


class Misreading(Exception):
    """The words fit a pattern, but cannot have been meant so. It tells the writer nothing."""


def as_written(words: tuple[Word, ...]) -> str:
    parts = (
        ("," if w.after_comma else ":" if w.is_quoted and _is_a_reason(words, w) else "")
        + (" the" if w.after_the else "")
        + ("" if w.stem == "'s" else " ")
        + w.text
        for w in words
    )
    return " ".join("".join(parts).lstrip(", ").split()).replace("( ", "(").replace(" )", ")")


def _is_a_reason(words: tuple[Word, ...], quote: Word) -> bool:
    at = words.index(quote)
    return at > 0 and words[at - 1].stem in ("game", "round", "turn")


def read_lines(source: Source) -> list[Line]:
    """The lines at the margin, each with those under it. Raises Mistake."""
    if len(source.text) > MOST_CHARACTERS or len(source.rows()) > MOST_LINES:
        message = (
            f"Rules may have {MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters at most. Shorten them."
        )
        raise Mistake(message, source, Word("", "", 1))
    top: list[Line] = []
    open_blocks: list[tuple[int, list[Line]]] = []
    last = top
    for indent, is_bullet, words in _logical_rows(source):
        if not open_blocks or indent > open_blocks[-1][0]:
            open_blocks.append((indent, last))
        while indent < open_blocks[-1][0] and len(open_blocks) > 1:
            open_blocks.pop()
        if indent != open_blocks[-1][0]:
            raise Mistake(
                "This line lines up with none above it. Indent it like its neighbours.", source, words[0]
            )
        last = _add_sentences(source, words, is_bullet, open_blocks[-1][1], len(open_blocks))
    return top


def _add_sentences(source: Source, words: list[Word], bullet: bool, to: list[Line], depth: int) -> list[Line]:
    """A colon opens a block and a full stop starts the next line. Returns where indented lines go."""
    sentence: list[Word] = []
    under: list[Line] | None = None
    # On a card, the options after "choose one:" end at a full stop, once there are several.
    outside: tuple[list[Line], int] | None = None
    # On a card, "1-3: …. 4-6: …" are cases side by side. This is where those of each sort go.
    cases: dict[str, tuple[list[Line], int]] = {}
    for at, word in enumerate([*words, Word(".", ".")]):
        opens = word.stem == ":" and not (at + 1 < len(words) and words[at + 1].is_quoted)
        opens |= word.stem in ("—", "-") and _offers_options(sentence)
        if not opens and word.stem not in (".", ";", "•"):
            sentence += [word] * (word.stem != ":")
            continue
        if not sentence:
            bullet |= word.stem == "•"
            continue
        if depth > DEEPEST:
            message = f"Lines may be nested {DEEPEST} deep at most. Move these to a rule of their own."
            raise Mistake(message, source, sentence[0])
        _check_length(source, sentence)
        line = Line(source, tuple(sentence), bullet)
        if opens and source.is_cell and to and _sort_of_case(line) in cases:
            to, depth = cases[_sort_of_case(line)]
        elif opens and _sort_of_case(line):
            cases[_sort_of_case(line)] = to, depth
        to.append(line)
        sentence, bullet = [], word.stem == "•"
        if opens:
            outside = (to, depth) if source.is_cell and _offers_options(line.words) else None
            to, depth = line.children, depth + 1
        elif word.stem == ";":
            bullet = bool(outside)
        elif outside and (line.is_bullet or "or" in line.stems) and all(w.stem != "•" for w in words[at:]):
            (to, depth), outside = outside, None
        under = line.children
    if under is None:
        raise Mistake("This line has no words. Remove it.", source, words[0])
    return under


def _offers_options(words: Sequence[Word]) -> bool:
    said = " ".join(word.stem for word in words)
    return bool(
        re.search(
            r"(choose|pick) \d( different)?( option| effect| of these| of following| or both| or more)?$",
            said,
        )
    )


def _sort_of_case(line: Line) -> str:
    first = line.stems[0]
    if first[0].isdigit() or first in ("on", "even", "odd", "double"):
        return "roll"
    return (
        "test"
        if first in ("if", "unless", "otherwise", "else")
        else "moment" * (first in ("when", "whenever", "at"))
    )


def _without_reminder(found: re.Match[str]) -> str:
    """What is said of ties is a rule, even in brackets."""
    return re.sub(r"[()]" if re.search(r"(?i)\btie[ds]?\b", found[0]) else ".", " ", found[0])


def _check_length(source: Source, sentence: list[Word]) -> None:
    """Words in brackets are counted by themselves."""
    lengths = [0]
    for at, word in enumerate(sentence):
        lengths[-1] += 1
        if lengths[-1] > MOST_WORDS or at >= MOST_WITH_BRACKETS:
            raise Mistake(f"A sentence may have {MOST_WORDS} words at most. Split it.", source, word)
        if word.stem == "(":
            lengths.append(0)
            if len(lengths) > DEEPEST_BRACKETS + 1:
                message = f"Brackets may be nested {DEEPEST_BRACKETS} deep at most. Define a word for a part."
                raise Mistake(message, source, word)
        elif word.stem == ")" and lengths[1:]:
            lengths.pop()


def _logical_rows(source: Source) -> Iterator[tuple[int, bool, list[Word]]]:
    """A row that ends in a comma, "and" or "or" runs on to the next."""
    pending: list[Word] = []
    indent, bullet, rows = 0, None, source.rows()
    if source.is_cell:
        rows = _REMINDER.sub(_without_reminder, "\n".join(rows)).split("\n")
    # A stray space means nothing on a card, unless the cell is laid out in blocks.
    is_laid_out = not source.is_cell or any(row.rstrip().endswith(":") for row in rows)
    is_laid_out &= not source.is_cell or any(row.startswith("  ") and row.strip() for row in rows)
    for number, row in enumerate(rows, 1):
        start = len(row) - len(row.lstrip())
        if not pending:
            bullet = _BULLET.match(row, start)
            indent = start if is_laid_out else int(bool(bullet))
            start = bullet.end() if bullet else start
        found = list(_raw_words(source, row, number, start))
        pending += found
        if found and found[-1].stem not in (",", "and", "or"):
            if (words := _tidy(pending)) and not (source.is_cell and {w.stem for w in words} == {"."}):
                yield indent, bool(bullet), words
            pending = []
    if words := _tidy(pending):
        yield indent, bool(bullet), words


def _raw_words(source: Source, row: str, number: int, start: int) -> Iterator[Word]:
    for found in TOKEN.finditer(row, start):
        text, column = found[0], found.start()
        typed: dict[str, Any] = {"start": column, "end": found.end()}
        if found["sign"] and text in '"“”„':
            closed = Remedy(f'{row.strip()}"')
            raise Mistake(
                "This quotation is not closed.", source, Word(text, "", number, column), None, [closed]
            )
        if text == "#" and not source.is_cell:
            return
        if text == "!" and source.is_cell and re.match(r"\s+[A-Z+]", row[found.end() :]):
            yield Word(text, ".", number, column)
        if found["skip"] or text == "!":
            continue
        parts = CONTRACTIONS.get(text.casefold().replace("’", "'"))
        if parts:
            yield from (Word(part, stem(part), number, column, **typed) for part in parts)
        else:
            yield Word(
                text,
                '"' if found["quote"] else "'s" if found["owns"] else stem(text),
                number,
                column,
                **typed,
            )


def _tidy(raw: list[Word]) -> list[Word]:
    words: list[Word] = []
    after_the = after_comma = False
    for at, word in enumerate(raw := _reworded(raw)):
        if word.stem in ("the", ","):
            after_the, after_comma = after_the or word.stem == "the", after_comma or word.stem == ","
            continue
        # "a card that is red" is read as "a card where that is red".
        verb_follows = at + 1 < len(raw) and raw[at + 1].stem in ("is", "has", "do", "cost")
        verb_follows &= not (words and words[-1].stem == "such")
        is_relative = word.stem in ("who", "whose", "which") or (word.stem == "that" and verb_follows)
        if is_relative and words and words[-1].stem not in ("and", "or", "if", "where"):
            words.append(replace(word, text="", stem="where"))
        start = raw[at - 1].start if after_the and raw[at - 1].row == word.row else word.start
        words.append(replace(word, after_the=after_the, after_comma=after_comma, start=start))
        after_the = after_comma = False
    return words


def _reworded(raw: list[Word]) -> list[Word]:
    """Short ways to say what the grammar knows in other words. Each word keeps its place in the line."""
    words: list[Word] = []
    for at, word in enumerate(raw):
        before, after = [each.stem for each in words[-2:]], [each.stem for each in raw[at + 1 : at + 3]]
        if word.stem == "else" and before == ["each", "player"]:
            words[-1:] = [replace(word, text="other", stem="other"), words[-1]]
        elif (parts := unhyphenated(word.text))[1:]:
            words += [replace(word, text=part, stem=stem(part)) for part in parts]
        elif word.stem in _GERUNDS and before[-1:] == ["by"]:
            words.append(replace(word, stem=_GERUNDS[word.stem]))
        elif word.stem == "'s" and before[-1:] in (["it"], ["that"], ["there"]):
            words.append(replace(word, text="is", stem="is"))
        elif word.stem == "result" and [each.stem for each in words[-3:]] == ["on", "any", "other"]:
            words[-3:] = [replace(words[-3], text="otherwise", stem="otherwise", end=word.end)]
        elif word.stem == "otherwise" and before and before[-1] not in (".", ";", ":", "is"):
            words[len(words) - (before[-1] in ("and", "but")) :] = replace(word, text=";", stem=";"), word
        elif word.stem == "nobody" and after[:1] in (["has"], ["hold"]):
            words += [replace(word, text="no", stem="no"), replace(word, text="player", stem="player")]
        elif word.stem == "1" and before[-1:] == ["no"] and after[:1] in (["has"], ["hold"]):
            words.append(replace(word, text="player", stem="player"))
        else:
            words.append(word)
    return words
