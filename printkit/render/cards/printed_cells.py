"""Which of a card's cells its faces show: those that a template read, and whose words were drawn."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from printkit.core.cells import ERROR_VALUE, GARBLED
from printkit.core.model import Card, Piece
from printkit.load.section import shortened
from printkit.render.preflight.problems import Defect

# Icons, bare tags, and the marks of `rich` and `markdown`, which are not drawn as typed.
_MARKUP = re.compile(r"\{[^{}\n]+\}|</?[a-z]+ ?/?>|&#?\w+;|^\s*(?:\d+[.)]|[•◦▪]) |%n|\\n", re.MULTILINE)
_WORD = re.compile(r"\d+|[^\W\d_]+|[^\w\s\x00-\x7f]")
_LINE_BREAKS = re.compile(r"[\s\u00ad\u2010-]+")


def printed_columns(card: Card, read: Collection[str], drawn: str) -> frozenset[str]:
    """`read` holds the headers that the card's templates asked for, and `drawn` is the text on its faces."""
    text = _folded(drawn)
    # A line may break inside a word, but two numbers must not run together.
    letters, numbers = _LINE_BREAKS.sub("", text), set(re.findall(r"\d+", text))
    return frozenset(
        header
        for header in read
        if all(
            word in (numbers if word.isdecimal() else letters)
            for word in _WORD.findall(
                _folded(_MARKUP.sub(" ", card.printed.get(header, card.fields[header])))
            )
        )
    )


def spoilt_cells(piece: Piece) -> Iterator[Defect]:
    """Yield each printed cell that holds a formula's error, or letters that an earlier save garbled."""
    for header in sorted(piece.printed_columns):
        cell = piece.card.printed.get(header, piece.card.fields[header])
        if ERROR_VALUE.fullmatch(cell) or (not cell.isascii() and GARBLED.search(cell)):
            yield Defect("spoilt-cell", f"“{shortened(cell, 30)}”", f"the column '{header}'")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("\u00ad", "")
