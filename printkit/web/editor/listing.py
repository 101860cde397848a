"""Write cards from any source as a CSV file that gives the same cards."""

from collections.abc import Mapping, Sequence

from printkit.core.cells import is_private, runs_of
from printkit.core.model import Card, Game
from printkit.load.spreadsheets.header_words import heads_notes
from printkit.web.editor.grid import written

_MARKS = {"b": "**", "i": "*"}


def rows_of(game: Game, cards: Sequence[Card]) -> list[dict[str, str]]:
    """A CSV file cannot hide a column, so its header says that it is private."""
    hidden = {
        h for card in cards for h, cell in card.fields.items() if is_private(cell) and not heads_notes(h)
    }
    has_counts = game.quantity_column or any(card.quantity != 1 for card in cards)
    return [
        {f"{h} (private)" if h in hidden else h: _marked(cell) for h, cell in card.fields.items()}
        | ({game.quantity_column or "quantity": str(card.quantity)} if has_counts else {})
        for card in cards
    ]


def _marked(cell: str) -> str:
    """A workbook's bold and italic words get the marks that mean the same."""
    parts = []
    for text, tags in runs_of(cell) or [(cell, ())]:
        mark, words = "".join(_MARKS.get(tag, "") for tag in tags), text.strip()
        parts.append(text.replace(words, f"{mark}{words}{mark}") if words else text)
    return "".join(parts)


def as_csv(rows: Sequence[Mapping[str, str]]) -> bytes:
    """The mark at its start makes Excel read it as UTF-8."""
    headers = list({header: None for row in rows for header in row})
    lines = [headers, *([row.get(header, "") for header in headers] for row in rows)]
    return "".join(",".join(written(cell, ",") for cell in line) + "\r\n" for line in lines).encode(
        "utf-8-sig"
    )
