"""What a JSON or YAML file holds, with every value as text."""

import re
from collections.abc import Iterable, Iterator

from printkit.core.findings import unusable
from printkit.load.spreadsheets.sheet import MOST_CELLS

# An escape like \u0000 can spell what no text file may hold.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")


class Entry(dict[str, "Value"]):
    """An object or mapping, and the line on which it starts."""

    def __init__(self, pairs: Iterable[tuple[str, "Value"]], file: str, line: int) -> None:
        super().__init__()
        self.place = f"{file}:{line}"
        for key, value in pairs:
            if key in self:
                message = (
                    f"'{key}' is given twice in the entry that starts here. Keep one, or split the entry."
                )
                raise unusable("duplicate-key", message, self.place)
            self[key] = value


Value = str | list["Value"] | Entry


def joined(documents: list[Value]) -> Value:
    if len(documents) == 1:
        return documents[0]
    return [item for value in documents for item in (value if isinstance(value, list) else [value])]


def cells_of(record: Entry, prefix: str = "", without: str | None = None) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if key == without:
            continue
        header = prefix + as_text(key, record.place)
        if isinstance(value, Entry):
            yield from cells_of(value, f"{header}.")
        else:
            yield header, as_text(value, record.place)


def as_text(value: Value, place: str) -> str:
    """A list's items each get a line."""
    if isinstance(value, str):
        return _NOT_TEXT.sub("\ufffd", value)
    if isinstance(value, Entry):
        text = ", ".join(f"{header}: {cell}" for header, cell in cells_of(value))
    else:
        text = "\n".join(as_text(item, place) for item in value)
    if len(text) > MOST_CELLS:
        raise unusable("over-limit", "This holds far more than a card can. Is it a card list?", place)
    return text
