"""What the plain card does with a list's columns: which heads each card, and which is its back."""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence

from printkit.core.findings import shortened
from printkit.core.grouping import grouped
from printkit.core.model import Card
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.load.spreadsheets.header_words import NUMBER, QUESTION, fold, name_column, words_of
from printkit.load.spreadsheets.naming import own_names

_BACKS = ("back", "cardback", "backtext", "backside", "backimage", "textback", "ruckseite")
# In a game these may name a kind of back, so they are a side only beside the other one.
_SIDES = {"verso": "recto", "reverso": "anverso", "retro": "fronte", "reverse": "front", "sideb": "sidea"}
_EMBEDDED = re.compile(r"!\[[^\]]*\]\((.+)\)|!\[\[(.+)\]\]")
_PICTURE_HEADERS = words_of(
    """image images img art artwork picture pictures pic illustration icon icons photo portrait file filename
    Bild imagen immagine imagem afbeelding"""
)


def back_column(cards: Sequence[Card]) -> str:
    """Return the header of the words or pictures for the backs. Figures alone may be a strength."""
    headers = {fold(header): header for card in cards[:1] for header in card.fields}
    for word, header in headers.items():
        if word in _BACKS or _SIDES.get(word) in headers:
            cells = (card.printed_cells().get(header) for card in cards)
            if any(cell and ("front" in headers or not NUMBER.fullmatch(cell)) for cell in cells):
                return header
    return ""


def pictures_in(header: str, cell: str, is_file: Callable[[str], bool]) -> list[str]:
    """Return the files that a cell names, if that is all it holds. Under `Image`, a name needs no ending."""
    if embedded := _EMBEDDED.fullmatch(cell):
        cell = embedded[1] or embedded[2]
    may_be_bare = not _PICTURE_HEADERS.isdisjoint(words_of(header.replace("_", " ")))
    if "://" in cell or not (may_be_bare or cell.lower().endswith(PICTURE_SUFFIXES)):
        return []

    def file_of(name: str) -> str:
        endings = ("",) if name.lower().endswith(PICTURE_SUFFIXES) else PICTURE_SUFFIXES * may_be_bare
        return next((name + ending for ending in endings if is_file(name + ending)), "")

    for names in ([cell], re.split(r"\s*[,;|\n]\s*| [+&] | and ", cell), cell.split()):
        if all(files := [file_of(name) for name in names if name]) and files:
            return files
    return []


def are_flash_cards(cards: Sequence[Card]) -> bool:
    """Return whether the list gives words for both sides, so that the backs are meant to differ."""
    back = back_column(cards)
    has_front = back and not {"front", *_SIDES.values()}.isdisjoint(map(fold, cards[0].fields))
    return bool(has_front) and not any(card.fields[back].lower().endswith(PICTURE_SUFFIXES) for card in cards)


def headings(cards: Sequence[Card]) -> dict[str, str]:
    """By id, the heading of each card that is named after another column than most of its sheet."""
    found: dict[str, str] = {}
    for sheet in grouped(cards, sheet_of).values():
        name = name_column(tuple(sheet[0].fields))
        sources = [_named_after(card, name) for card in sheet]
        uses = Counter(sources)
        usual = name if name and uses[name] else max(sheet[0].fields, key=uses.__getitem__)
        if usual == name and (worded := _beside_serial_numbers(sheet, usual)):
            found |= {c.id: shortened(cell) for c in sheet if (cell := c.printed_cells().get(worded))}
            continue
        for card, source in zip(sheet, sources, strict=True):
            if source != usual and (source or (uses[usual] and card.printed_cells().get(usual))):
                found[card.id] = shortened(card.printed_cells().get(usual, ""))
    return found


def _beside_serial_numbers(sheet: Sequence[Card], name: str) -> str:
    """Return the column that makes better headings than a `Card #`, or a `Card` of codes like C01."""
    serial = r"[A-Z]{0,4}-?\d+" if "#" in name else r"[A-Z]{0,4}-?0\d+|[A-Z]{1,4}-?\d\d+"
    if not all(re.fullmatch(serial, card.fields[name]) for card in sheet):
        return ""
    rows = [card.printed_cells() for card in sheet]
    columns = {h: [row[h] for row in rows if row.get(h)] for h in sheet[0].fields if h != name}
    asked = (header for header, cells in columns.items() if cells and fold(header) in QUESTION)
    return own_names(columns, len(sheet)) or next(asked, "")


def lines_needed(card: Card, left_off: Container[str | None]) -> float:
    """Return about how many lines a card takes. The fullest decides the layout of all."""
    cells = [
        cell for h, cell in card.printed_cells().items() if cell and h not in left_off and cell != card.title
    ]
    numbers = [cell for cell in cells if len(cell) < 6 and cell.lstrip("+-−").isdigit()]
    pictures = [cell for cell in cells if cell.lower().endswith(PICTURE_SUFFIXES) and "://" not in cell]
    words = (cell for cell in cells if cell not in numbers and cell not in pictures)
    lines = sum(2 + len(cell) // 28 + cell.count("\n") for cell in words)
    return lines + (len(numbers) + 2) // 3 * 2.5 + 7 * bool(pictures)


def sheet_of(card: Card) -> str:
    return card.where.rpartition(":")[0]


def _named_after(card: Card, name: str | None) -> str:
    if name and card.fields[name].split() == card.name.split():
        return name
    return next((header for header, cell in card.fields.items() if shortened(cell) == card.name), "")
