"""List what lies on the table."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from printkit.core.findings import capital, listing
from printkit.engine.story.names import Names
from printkit.engine.table import NOBODY, Table

MOST_CARDS_SHOWN = 14


def table_lines(table: Table, names: Names, titles: Mapping[str, str]) -> list[str]:
    """Return a line for each pile or row of slots, and for each counter that is not 0."""
    lines: dict[str, list[str]] = {}
    for name, kinds in (table.piles | table.tallies).items():
        if not (cards := [titles.get(kind, kind) for kind in kinds]):
            continue
        side = " (face down)" if getattr(kinds, "seen_by", 0) == NOBODY else ""
        is_a_column = names.layout and names.is_one_of_several(name) and name in names.layout.rows
        side += " (top card last)" if is_a_column and cards[1:] else ""
        is_a_slot = names.place(name).slot and not names.is_one_of_several(name)
        told = f"{listing(cards)} in {names.slot(name)}" if is_a_slot else _in_order(cards)
        lines.setdefault(names.pile(name) + side, []).append(told)
    for key, value in table.notes.items():
        counter = names.place(key)
        if value and names.layout and names.layout.kept.get(counter.name) == "counter":
            told = f"{names.seat(counter.owner)} has {value}" if counter.owner else str(value)
            lines.setdefault(counter.name, []).append(told)
    return [f"  {capital(name)}: {', '.join(parts)}" for name, parts in lines.items()]


def _in_order(cards: Sequence[str]) -> str:
    runs = [(card, len(list(alike))) for card, alike in groupby(cards)]
    words = [f"{card} ×{count}" if count > 1 else card for card, count in runs]
    return listing(cards if runs[MOST_CARDS_SHOWN:] else words, most=MOST_CARDS_SHOWN)


def contents(table: Table) -> tuple[object, ...]:
    """Return something that is equal for two tables with the same cards in each pile, and the same notes."""
    piles = (tuple(sorted(cards)) for cards in (table.piles | table.tallies).values())
    return *piles, *map(str, table.notes.values())
