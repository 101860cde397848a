"""What a card list says of a cell besides its text."""

import re
from typing import NamedTuple

# As Excel and LibreOffice write them into a CSV file, in the commonest languages.
ERROR_VALUE = re.compile(
    r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!|BEZUG!|WERT!|NV|ZAHL!|VALEUR!|NOM\?"
    r"|¡REF!|¡VALOR!|¡DIV/0!|RIF!|VALORE!)|Err:5\d\d"
)
# UTF-8 that some program read as Windows-1252 and saved again, and the sign for a letter that was lost.
GARBLED = re.compile("Ã[¡-¿Ÿœ–„]|â€[™œ“”˜¦]|�")
_NOTE = (
    r"(?:(?:private|internal|confidential)\s+(?:note|comment|remark)s?|notes?\s+to\s+(?:my)?self"
    r"|notes?\s+(?:privée|interne)s?|(?:private|interne)\s+notiz(?:en)?|notas?\s+(?:privada|interna|privata)s?)"
    r"[*_]*\s?(?::|[-–—]\s)"
)
# In brackets, or else to the end of the text. "Write a private note: nobody may see it" is for players.
PRIVATE_NOTE = re.compile(
    rf"\s*\\?[(\[][*_]*(?:{_NOTE}|(?:private|internal|confidential):)(?:[^()\[\]]|\([^()]*\))*[)\]]"
    r"|(?:^|(?:[,;]|\s[-–—])\s*|(?<!\ba)(?<!\ban)(?<!\bthe)(?<!\byour)(?<!\btheir)(?<!\bune)(?<!\beine)(?<!\buna)"
    rf"(?<!\s)\s+|(?<=[.!?]))[*_]*{_NOTE}.*",
    re.IGNORECASE | re.DOTALL,
)


class Run(NamedTuple):
    """A stretch of a cell's text, with the HTML tags that show it as its workbook does: b, i, sup, sub."""

    text: str
    tags: tuple[str, ...] = ()


class MarkedCell(str):
    """A cell that is formatted, private or its card's name. As a string, it keeps its marks in every merge.

    A private cell is a designer's note, or lies in a hidden column. Only a template that names it prints it.
    """

    runs: tuple[Run, ...]
    private: bool
    names: bool

    def __new__(
        cls, text: str, runs: tuple[Run, ...] = (), private: bool = False, names: bool = False
    ) -> "MarkedCell":
        cell = super().__new__(cls, text)
        cell.runs, cell.private, cell.names = runs, private, names
        return cell


def runs_of(cell: str) -> tuple[Run, ...]:
    return cell.runs if isinstance(cell, MarkedCell) else ()


def names_its_card(cell: str) -> bool:
    return isinstance(cell, MarkedCell) and cell.names


def is_private(cell: str) -> bool:
    return isinstance(cell, MarkedCell) and cell.private


def without(cell: str, start: int, end: int) -> str:
    """Return a cell less a stretch of its text, with the rest formatted as it was."""
    runs, at = [], 0
    for text, tags in runs_of(cell):
        runs.append(Run(text[: max(0, start - at)] + text[max(0, end - at) :], tags))
        at += len(text)
    rest = cell[:start] + cell[end:]
    return MarkedCell(rest, tuple(run for run in runs if run.text)) if runs else rest
