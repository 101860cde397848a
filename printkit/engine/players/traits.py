"""The cards as a bot tells them apart: by the columns that the rules read, and what their effects yield."""

from collections.abc import Hashable
from typing import TypeVar

from printkit.core.cells import is_private
from printkit.engine.interface import CardFacts
from printkit.engine.table import Box

Cell = TypeVar("Cell", int, str)
_MOST_VALUES, _MOST_COLUMNS, _FEW_KINDS = 13, 5, 16
_NOT_PLAYED = ("kind", "id", "name", "quantity", "pile", "edition", "art", "image", "text", "effect")


class Traits:
    """`numbers` and `sorts` are by column, and then by kind."""

    def __init__(self, box: Box, facts: CardFacts | None) -> None:
        cards = {card.kind: card for card in reversed(box.manifest.cards) if card.quantity}
        self.kinds = sorted(cards)
        # Python rules may read any column.
        headers = (
            h.casefold() for card in cards.values() for h, e in card.fields.items() if not is_private(e)
        )
        columns = dict.fromkeys((*facts.columns, "type", "suit") if facts else headers)
        numbers: dict[str, dict[str, int]] = {}
        sorts: dict[str, dict[str, str]] = {}
        for column in (each for each in columns if each not in _NOT_PLAYED):
            cells = {kind: cards[kind].cell(column) for kind in self.kinds}
            if all(cell.removeprefix("-").isdecimal() and len(cell) < 10 for cell in cells.values() if cell):
                numbers[column] = {kind: int(cell or 0) for kind, cell in cells.items()}
            elif len(set(cells.values())) <= _MOST_VALUES:
                sorts[column] = {kind: cell.casefold() for kind, cell in cells.items()}
        self.numbers, self.sorts = _telling(numbers), _telling(sorts)
        yields = facts.yields if facts else {}
        self.yields = _telling(
            {
                f"+{name}": {kind: yields.get(kind, {}).get(name, 0) for kind in self.kinds}
                for name in sorted({name for each in yields.values() for name in each})
            }
        )
        # Cards are compared by the number that has the most values, within the sort that has the fewest.
        self.rank = max(self.numbers.values(), key=_variety, default={})
        self.suit = self.sorts.get("suit") or min(self.sorts.values(), key=_variety, default={})
        self.has_few_kinds = len(self.kinds) <= _FEW_KINDS
        self._levels = {
            name: sorted(set(each.values())) for name, each in (self.numbers | self.yields).items()
        }
        self.broad = {kind: self._broad(kind) for kind in self.kinds}
        self.exact = {
            kind: [
                *self.broad[kind],
                *((name, each[kind]) for name, each in self.numbers.items()),
                ("is", kind),
            ]
            for kind in self.kinds
        }

    def _broad(self, kind: str) -> list[Hashable]:
        """A number is low, middling or high."""
        if self.has_few_kinds:
            return [kind, *((name, each[kind]) for name, each in self.sorts.items())]
        marks: list[Hashable] = [
            (name, each[kind]) for name, each in self.sorts.items() if _variety(each) < 6
        ]
        for name, each in (self.numbers | self.yields).items():
            levels = self._levels[name]
            marks.append((name, "level", 3 * levels.index(each[kind]) // len(levels)))
        return marks


def _variety(cells: dict[str, int] | dict[str, str]) -> int:
    return len(set(cells.values()))


def _telling(columns: dict[str, dict[str, Cell]]) -> dict[str, dict[str, Cell]]:
    return dict([each for each in columns.items() if len(set(each[1].values())) > 1][:_MOST_COLUMNS])
