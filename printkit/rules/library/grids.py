"""Find cards by where they lie in a grid. A row of cards or of slots is a grid of one row."""

from collections.abc import Callable, Container, Sequence
from functools import cache
from itertools import count, groupby, takewhile
from typing import NamedTuple

from printkit.rules.library.card import Card
from printkit.rules.library.cards import top
from printkit.rules.library.marks import index_in
from printkit.rules.library.state import State

Space = tuple[int, int]
_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_STEPS = {
    "next to": _SIDES,
    "diagonal to": _CORNERS,
    "around": _SIDES + _CORNERS,
    **{
        how: (step,)
        for how, step in zip(("above", "to the left of", "to the right of", "below"), _SIDES, strict=True)
    },
}
_WAYS = {"row": ((1, 0),), "column": ((0, 1),), "diagonal": ((1, 1), (-1, 1))}
_WAYS["line"] = (*_WAYS["row"], *_WAYS["column"], *_WAYS["diagonal"])


class _Grid(NamedTuple):
    """`cards` has the top card of each space that is filled, by column and row."""

    width: int
    height: int
    cards: dict[Space, Card]

    def has(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def line(self, start: Space, step: Space) -> list[Space]:
        spaces = ((start[0] + at * step[0], start[1] + at * step[1]) for at in count())
        return list(takewhile(lambda space: self.has(*space), spaces))


def _grid(g: State, row: str) -> _Grid:
    piles = g.slot_piles[row]
    width = g.layout.widths.get(g.layout.name_of[row], len(piles) or 1)
    cards = {(at % width, at // width): top(g, pile.name) for at, pile in enumerate(piles) if pile}
    return _Grid(width, len(piles) // width, cards)


def _locate(g: State, origin: str) -> tuple[_Grid, Space]:
    """`origin` is a card, or the name of a slot."""
    name = g.where[origin.number] if isinstance(origin, Card) else origin
    if row := g.layout.row_of.get(name):
        grid, at = _grid(g, row), g.layout.slot_numbers[name] - 1
        return grid, (at % grid.width, at // grid.width)
    if isinstance(origin, Card) and name in g.layout.rows:
        pile = g.piles[name]
        return _Grid(len(pile), 1, {(at, 0): card for at, card in enumerate(pile)}), (
            index_in(pile, origin),
            0,
        )
    return _Grid(0, 0, {}), (0, 0)


def near(g: State, how: str, origin: str, fits: Callable[[Card], object] = bool) -> list[Card]:
    name = g.where[origin.number] if isinstance(origin, Card) else origin
    if how in _STEPS and (row := g.layout.row_of.get(name)):
        piles = g.slot_piles[row]
        width = g.layout.widths.get(g.layout.name_of[row], len(piles))
        places = _neighbours(how, g.layout.slot_numbers[name] - 1, width, len(piles))
        return [top(g, piles[at].name) for at in places if piles[at]]
    grid, (x, y) = _locate(g, origin)
    if how == "connected to":
        spaces = _connected((x, y), {space for space, card in grid.cards.items() if fits(card)})
    elif how in _STEPS:
        spaces = {(x + right, y + down) for right, down in _STEPS[how]}
    else:
        spaces = set(grid.line((0, y), (1, 0)) if how == "in the row of" else grid.line((x, 0), (0, 1)))
    return [card for space, card in grid.cards.items() if space in spaces]


@cache
def _neighbours(how: str, at: int, width: int, size: int) -> list[int]:
    places = (at + right + down * width for right, down in _STEPS[how] if 0 <= at % width + right < width)
    return sorted(each for each in places if 0 <= each < size)


def _connected(start: Space, among: Container[Space]) -> set[Space]:
    found = [start]
    for x, y in found:
        found += [
            each for right, down in _SIDES if (each := (x + right, y + down)) in among and each not in found
        ]
    return set(found)


def is_at(g: State, what: str, part: str) -> bool:
    grid, (x, y) = _locate(g, what)
    ends = x in (0, grid.width - 1), y in (0, grid.height - 1)
    if not grid.width or part == "centre":
        return bool(grid.width) and abs(2 * x + 1 - grid.width) < 2 > abs(2 * y + 1 - grid.height)
    return all(ends) if part == "corner" else ends[0] or (ends[1] and grid.height > 1)


def parts(g: State, row: str, how: str, family: Callable[[Card], object] | None) -> list[tuple[Card, ...]]:
    """With no `family`, return whole lines. Otherwise, cards side by side of one family; "" is none."""
    grid = _grid(g, row)
    if not family:
        whole = [line for step in _WAYS[how] for line in _lines(grid, step) if _is_whole(grid, line, step)]
        return [tuple(grid.cards[space] for space in line if space in grid.cards) for line in whole]
    families = {space: each for space, card in grid.cards.items() if (each := family(card)) != ""}
    found: list[Sequence[Space]] = []
    if how in _WAYS:
        runs = (
            run for step in _WAYS[how] for line in _lines(grid, step) for run in groupby(line, families.get)
        )
        found += (list(spaces) for name, spaces in runs if name is not None)
    for start in () if how in _WAYS else families:
        if not any(start in each for each in found):
            group = _connected(start, {space for space in families if families[space] == families[start]})
            found.append([space for space in families if space in group])
    return [tuple(map(grid.cards.__getitem__, spaces)) for spaces in found]


def _lines(grid: _Grid, step: Space) -> list[list[Space]]:
    spaces = ((x, y) for y in range(grid.height) for x in range(grid.width))
    return [grid.line((x, y), step) for x, y in spaces if not grid.has(x - step[0], y - step[1])]


def _is_whole(grid: _Grid, line: Sequence[Space], step: Space) -> bool:
    """A diagonal is whole if it crosses the grid."""
    return not all(step) or len(line) == min(grid.width, grid.height)
