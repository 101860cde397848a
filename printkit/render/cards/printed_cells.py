"""What of each card's cells its faces show: a template read the cell, and its words were drawn."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from printkit.core.cells import ERROR_VALUE, GARBLED
from printkit.core.findings import shortened
from printkit.core.grouping import grouped
from printkit.core.model import Piece
from printkit.render.problems import Defect

# Icons, bare tags, and the marks of `rich` and `markdown`, which are not drawn as typed.
_MARKUP = re.compile(r"\{[^{}\n]+\}|</?[a-z]+ ?/?>|&#?\w+;|^\s*(?:\d+[.)]|[•◦▪]) |%n|\\n", re.MULTILINE)
_TAG = re.compile(r"</?[a-z]+ ?/?>")
_WORD = re.compile(r"\d+|[^\W\d_]+|[^\w\s\x00-\x7f]")
_LINE_BREAKS = re.compile(r"[\s\u2010-]+")


def printed_cells(pieces: Sequence[Piece]) -> dict[str, dict[str, str]]:
    """Return each card's printed cells, by id and header. Of one that was cut or reworded, what was drawn."""
    # Text may run on over several pieces, so all of a card's are taken together.
    drawings = [
        replace(
            own[0],
            columns_read=tuple({h for p in own for h in p.columns_read}),
            text=" ".join({p.text: 0 for p in own}),
        )
        for own in grouped(pieces, lambda piece: piece.card.id).values()
    ]
    words = list(map(_words_by_header, drawings))
    shown = list(map(_shown, drawings, words))
    # A template may read a column only to test it. If its words are drawn all the same, that may be chance.
    tested = {
        h for own, cells in zip(words, shown, strict=True) for h in own if h not in cells and own[h] != ["0"]
    }
    return {
        piece.card.id: {h: cell for h, cell in cells.items() if not (h in tested and _may_be_chance(h, own))}
        for piece, own, cells in zip(drawings, words, shown, strict=True)
    }


def spoilt_cells(piece: Piece) -> Iterator[Defect]:
    """Yield each printed cell that holds a formula's error, or letters that an earlier save garbled."""
    for header in piece.columns_read:
        cell = piece.card.printed.get(header, piece.card.fields[header])
        is_spoilt = ERROR_VALUE.fullmatch(cell) or (not cell.isascii() and GARBLED.search(cell))
        if is_spoilt and header in _shown(piece, _words_by_header(piece)):
            yield Defect("spoilt-cell", f"“{shortened(cell, 30)}”", f"the column '{header}'")


def _words_by_header(piece: Piece) -> dict[str, list[str]]:
    cells = {**piece.card.fields, **piece.card.printed}
    return {
        h: _words(_MARKUP.sub(" ", cell)) for h, cell in cells.items() if cell and h in piece.columns_read
    }


def _shown(piece: Piece, words: dict[str, list[str]]) -> dict[str, str]:
    text = _folded(piece.text)
    # A line may break inside a word, but two numbers must not run together.
    letters, numbers = _LINE_BREAKS.sub("", text), set(re.findall(r"\d+", text))
    shown = {}
    for header, own in words.items():
        if all(word in (numbers if word.isdecimal() else letters) for word in own):
            cell = piece.card.printed.get(header, piece.card.fields[header])
            # The filter `safe` has made tags of them.
            shown[header] = (
                _TAG.sub("", cell.replace("<br>", "\n")) if "<" in cell and "<" not in text else cell
            )
        elif sum(word in letters for word in own) > 1 and (
            part := _drawn_part(own, piece.text, piece.card.title)
        ):
            shown[header] = part
    return shown


def _drawn_part(words: list[str], text: str, name: str) -> str:
    """Return the stretch of the drawn text that follows a cell's words, if there is a phrase of them."""
    drawn = [(word, found) for found in re.finditer(r"\S+", text) for word in _words(found[0])]
    matcher = SequenceMatcher(None, words, [word for word, _ in drawn], autojunk=False)
    blocks = [block for block in matcher.get_matching_blocks() if block.size]
    matched = sum(block.size for block in blocks)
    if (
        not any(block.size > 1 for block in blocks)
        or (matched < 3 and blocks[0].a > 1)
        or 4 * matched < len(words)
    ):
        return ""
    start, end = drawn[blocks[0].b][1].start(), drawn[blocks[-1].b + blocks[-1].size - 1][1].end()
    # A template may put the card's name in place of the cell's first word.
    return (
        f"{name} {text[start:end]}"
        if blocks[0].a and text.endswith(f"{name} ", 0, start)
        else text[start:end]
    )


def _may_be_chance(header: str, words: dict[str, list[str]]) -> bool:
    others = {word for other, its_words in words.items() if other != header for word in its_words}
    return len(words[header]) == 1 or others.issuperset(words[header])


def _words(text: str) -> list[str]:
    return _WORD.findall(_folded(text))


def _folded(text: str) -> str:
    return (text if text.isascii() else unicodedata.normalize("NFKC", text).replace("\u00ad", "")).casefold()
