"""Split a rules file into sentences, nested by their indentation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from printkit.engine.language.syntax.words import CONTRACTIONS, TOKEN, Word, stem

MOST_CHARACTERS = 200_000
MOST_LINES = 2_000
MOST_WORDS = 60
DEEPEST = 12
_BULLET = re.compile(r"[-*•–]\s+")


@dataclass(frozen=True)
class Source:
    """A rules file, or a cell: all of its lines are then at the cell's place."""

    name: str
    text: str
    is_cell: bool = False

    def place(self, row: int) -> str:
        return self.name if self.is_cell else f"{self.name}:{row}"

    def rows(self) -> list[str]:
        return re.split(r"\r\n|\r|\n", unicodedata.normalize("NFC", self.text).expandtabs(4))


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

    def mistake(self, message: str, word: Word | None = None) -> "Mistake":
        return Mistake(message, self.source, word or self.words[0])

    def walk(self) -> Iterator["Line"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Mistake(Exception):
    """Something in the rules that is not understood."""

    def __init__(self, message: str, source: Source, word: Word) -> None:
        super().__init__(message)
        self.message, self.source, self.word = message, source, word

    @property
    def place(self) -> str:
        return self.source.place(self.word.row)

    def with_caret(self) -> str:
        row, column = self.source.rows()[self.word.row - 1], self.word.column
        start = max(len(row) - len(row.lstrip()), column - 70)
        shown = row[start : column + 70].rstrip()
        caret = " " * (column - start) + "^" * min(len(self.word.text) or 1, 30)
        return f"{self.message}\n    {shown}\n    {caret}"


class Misreading(Exception):
    """The words fit a pattern, but cannot have been meant so. It tells the writer nothing."""


def as_written(words: tuple[Word, ...]) -> str:
    parts = (
        f"{',' * w.after_comma}{' the' * w.after_the}{' ' * (w.stem != chr(39) + 's')}{w.text}" for w in words
    )
    return " ".join("".join(parts).lstrip(", ").split())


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
    for at, word in enumerate([*words, Word(".", ".")]):
        opens = word.stem == ":" and not (at + 1 < len(words) and words[at + 1].is_quoted)
        if not opens and word.stem not in (".", ";"):
            sentence += [word] * (word.stem != ":")
            continue
        if not sentence:
            continue
        if depth > DEEPEST:
            message = f"Lines may be nested {DEEPEST} deep at most. Move these to a rule of their own."
            raise Mistake(message, source, sentence[0])
        if len(sentence) > MOST_WORDS:
            message = f"A sentence may have {MOST_WORDS} words at most. Split it."
            raise Mistake(message, source, sentence[MOST_WORDS])
        line = Line(source, tuple(sentence), bullet)
        to.append(line)
        sentence, bullet = [], False
        if opens:
            to, depth = line.children, depth + 1
        under = line.children
    if under is None:
        raise Mistake("This line has no words. Remove it.", source, words[0])
    return under


def _logical_rows(source: Source) -> Iterator[tuple[int, bool, list[Word]]]:
    """A row that ends in a comma, "and" or "or" runs on to the next."""
    pending: list[Word] = []
    indent, bullet = 0, None
    for number, row in enumerate(source.rows(), 1):
        start = len(row) - len(row.lstrip())
        if not pending:
            indent, bullet = 0 if source.is_cell else start, _BULLET.match(row, start)
            start = bullet.end() if bullet else start
        found = list(_raw_words(source, row, number, start))
        pending += found
        if found and found[-1].stem not in (",", "and", "or"):
            if words := _tidy(pending):
                yield indent, bool(bullet), words
            pending = []
    if words := _tidy(pending):
        yield indent, bool(bullet), words


def _raw_words(source: Source, row: str, number: int, start: int) -> Iterator[Word]:
    for found in TOKEN.finditer(row, start):
        text, column = found[0], found.start()
        if found["sign"] and text in '"“”„':
            raise Mistake(
                'This quotation is not closed. End it with a ".', source, Word(text, "", number, column)
            )
        if found["skip"] or found["comment"]:
            continue
        parts = CONTRACTIONS.get(text.casefold().replace("’", "'"))
        if parts:
            yield from (Word(part, stem(part), number, column) for part in parts)
        else:
            yield Word(text, '"' if found["quote"] else "'s" if found["owns"] else stem(text), number, column)


def _tidy(raw: list[Word]) -> list[Word]:
    words: list[Word] = []
    after_the = after_comma = False
    for at, word in enumerate(raw := _reworded(raw)):
        if word.stem in ("the", ","):
            after_the, after_comma = after_the or word.stem == "the", after_comma or word.stem == ","
            continue
        # "a card that is red" is read as "a card where that is red".
        verb_follows = at + 1 < len(raw) and raw[at + 1].stem in ("is", "has", "do")
        is_relative = word.stem in ("who", "whose", "which") or (word.stem == "that" and verb_follows)
        if is_relative and words and words[-1].stem not in ("and", "or", "if", "where"):
            words.append(replace(word, text="", stem="where"))
        words.append(replace(word, after_the=after_the, after_comma=after_comma))
        after_the = after_comma = False
    return words


def _reworded(raw: list[Word]) -> list[Word]:
    """Short ways to say what the grammar knows in other words. Each word keeps its place in the line."""
    words: list[Word] = []
    for at, word in enumerate(raw):
        before, after = [each.stem for each in words[-2:]], [each.stem for each in raw[at + 1 : at + 3]]
        starts = not words or (
            before[-1] in (",", ".", ";", "and", "then") and after[1:] in (["card"], ["point"])
        )
        if word.stem == "else" and before == ["each", "player"]:
            words[-1:] = [replace(word, text="other", stem="other"), words[-1]]
        elif word.stem == "nobody" and after[:1] in (["has"], ["hold"]):
            words += [replace(word, text="no", stem="no"), replace(word, text="player", stem="player")]
        elif word.stem == "1" and before[-1:] == ["no"] and after[:1] in (["has"], ["hold"]):
            words.append(replace(word, text="player", stem="player"))
        elif word.stem in ("+", "-") and starts and after and after[0].isdigit() and len(after) == 2:
            verbs = ("draw", "discard") if after[1] == "card" else ("gain", "lose")
            words.append(replace(word, stem=verbs[word.stem == "-"]))
        else:
            words.append(word)
    return words
