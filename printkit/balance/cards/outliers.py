"""The line that a game's cards follow, and the few that stand apart from it."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from statistics import median
from typing import NamedTuple

# A card's cost, and some figure of its strength.
Point = tuple[int, float]
# How many different costs give the line a slope, and how many of the oddest cards are looked at.
_FEWEST_COSTS, _MOST_APART = 3, 6
# The gap between a card and the rest, over the whole spread of the rest: for one card, and for several.
_ONE_APART, _SEVERAL_APART = 1.5, 2
_ENOUGH_OTHERS = 5


class Line(NamedTuple):
    """What strength to expect of a card of each cost."""

    start: float
    slope: float

    def at(self, cost: int | None) -> float:
        return self.start + self.slope * (cost or 0)

    def excess(self, point: Point) -> float:
        return point[1] - self.at(point[0])


def line_through(points: Sequence[Point]) -> Line:
    """Dear cards in a market should be the better ones to take. The slope is Theil and Sen's."""
    slope = 0.0
    if len({cost for cost, _ in points}) >= _FEWEST_COSTS:
        slope = max(0.0, median((y - b) / (x - a) for (a, b), (x, y) in combinations(points, 2) if x != a))
    return Line(median([value - slope * cost for cost, value in points] or [0]), slope)


def standing_apart(points: Mapping[str, Point]) -> set[str]:
    """Return the kinds, up to a third of them, that are further from the rest than those from each other."""
    line = line_through([*points.values()])
    oddest = sorted(points, key=lambda kind: -abs(line.excess(points[kind])))[:_MOST_APART]
    groups = (each for size in range(1, len(points) // 3 + 1) for each in combinations(oddest, size))
    return {kind for group in groups for kind in _apart_among(group, points)}


def _apart_among(group: Collection[str], points: Mapping[str, Point]) -> list[str]:
    """If the rest are many, a card between them and an odd one does not hide it."""
    rest = [point for kind, point in points.items() if kind not in group]
    line = line_through(rest)
    low, high = (pick(map(line.excess, rest)) for pick in (min, max))
    reach = (high - low) * (_ONE_APART if len(group) == 1 else _SEVERAL_APART)
    gaps = [max(low - each, each - high) for each in (line.excess(points[kind]) for kind in group)]
    # The rest may lie close by chance, so a small gap does not count beside a great one.
    apart = [kind for kind, gap in zip(group, gaps, strict=True) if gap > max(reach, max(gaps) / 5)]
    is_sure = len(rest) >= _ENOUGH_OTHERS and min(gaps) > reach / 4
    return apart if is_sure or len(apart) == len(group) else []
