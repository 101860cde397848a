"""Load a Program's code for one box and number of players."""

from functools import cache
from itertools import product
from math import floor
from types import CodeType, FunctionType
from typing import Any

from printkit.engine.faults import PLACES
from printkit.engine.table import Box
from printkit.rules.library import (
    card,
    cards,
    choices,
    counters,
    dice,
    grids,
    groups,
    lasting,
    marks,
    teams,
    turns,
    values,
)
from printkit.rules.library.layout import Layout
from printkit.rules.program import Program

_BUILT_INS = (len, min, max, sum, any, all, map, sorted, tuple, frozenset, set, range, bool, int, str, type)
_METHODS = ("each", "column", "listed_values", "by_kind", "kinds_where", "in_order", "setting", "once_a")


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<rules>", "exec")


def bound(program: Program, box: Box, players: int) -> Layout:
    key = Layout, id(program), players
    if key not in box.derived:
        layout = Layout(program, box, players)
        exec(_compiled(program.source), _names(layout))
        layout.finish()
        box.derived[key] = layout
    return box.derived[key]  # type: ignore[no-any-return]


@cache
def _functions() -> dict[str, Any]:
    return {
        name: value
        for module in (
            card,
            cards,
            choices,
            counters,
            dice,
            grids,
            groups,
            lasting,
            marks,
            teams,
            turns,
            values,
        )
        for name, value in vars(module).items()
        if isinstance(value, FunctionType | type) and value.__module__ == module.__name__ and name[0] != "_"
    }


def _names(layout: Layout) -> dict[str, Any]:
    """Return all that the compiled rules can reach."""
    players = layout.players
    return {
        **_functions(),
        **{name: getattr(layout, name) for name in _METHODS},
        "switch": layout.box.switch,
        "kinds": dict.fromkeys,
        "product": product,
        "floor": floor,
        "LAYOUT": layout,
        "BUDGET": turns.BUDGET,
        "N": players,
        "NO_CARD": card.NO_CARD,
        "CARDS": layout.box.manifest.total(),
        "KINDS": frozenset(layout.kinds),
        "ORDER": {kind: at for at, kind in enumerate(layout.kinds)},
        "REACHED": layout.reached,
        "OWNER": layout.owner,
        "SLOTS": layout.slots,
        "NUMBER": layout.slot_words,
        "INDEX": layout.slot_index,
        "TEAM": layout.team_of,
        "NEXT": {way: [each[1 % players] for each in circles] for way, circles in layout.circles.items()},
        "REOPENED": layout.reopened,
        "EFFECTS": {},
        PLACES: layout.program.places,
        "__builtins__": {each.__name__: each for each in _BUILT_INS},
    }
