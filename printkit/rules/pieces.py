"""Find the dice and counters that a game's rules use."""

from collections.abc import Iterator
from typing import Any

from printkit.rules.program import Piece
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import GameRules
from printkit.rules.tree.nodes import find


def pieces_in(tree: GameRules) -> Iterator[Piece]:
    rolls = (Piece("dice", "", _known(each.count), _known(each.sides)) for each in find(st.Roll, tree))
    yield from dict.fromkeys(rolls)
    # Others are only the rules' way to count.
    handled = {each.store.name for each in find(st.Change, tree) if isinstance(each.store, v.Stored)}
    handled |= {each.source.name for each in find(st.Transfer, tree) if isinstance(each.source, v.Stored)}
    for kept in tree.kept:
        is_lasting = kept.lasts == "game" or (kept.lasts == "round" and kept.start not in (None, v.ZERO))
        if kept.sort == "counter" and kept.name in handled and is_lasting:
            sort: Any = "team counter" if kept.by_team else "own counter" if kept.is_own else "counter"
            yield Piece(sort, kept.name, _known(kept.start))
    yield from (
        Piece("card counter", name) for name in dict.fromkeys(each.name for each in find(v.OnCard, tree))
    )


def _known(number: v.Value | None) -> int | str:
    return (
        number.number if isinstance(number, v.Whole) else number.name if isinstance(number, v.Setting) else 0
    )
