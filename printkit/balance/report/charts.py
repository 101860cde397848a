"""The plots' geometry, in per cent, so that they fit any width while their text keeps its size."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from printkit.balance.cards.strength import Strength
from printkit.balance.stats.intervals import Estimate

MOST_COLUMNS = 40
MOST_TICKS = 6
MOST_LABELS, _LABEL_WIDTH, _LABEL_HEIGHT = 20, 10, 4.5


@dataclass(frozen=True)
class Column:
    first: int
    last: int
    games: int
    x: float
    height: float


@dataclass(frozen=True)
class Histogram:
    columns: tuple[Column, ...]
    column_width: float
    # Numbers along each axis, by their place on it.
    turn_ticks: Mapping[int, float]
    game_ticks: Mapping[int, float]
    median_x: float


def scale_for(estimates: Iterable[Estimate]) -> float:
    """What a full bar stands for. Bars start at 0, so their lengths can be compared."""
    return max((estimate.high for estimate in estimates), default=0) or 1


def reach_of(estimates: Iterable[Estimate]) -> float:
    """How far from 0 a plot of changes must reach."""
    return min(1.0, max((max(-each.low, each.high) for each in estimates), default=0)) or 1


def around_zero(estimate: Estimate, reach: float) -> list[float]:
    ends = (estimate.low, estimate.value, estimate.high)
    return [round(50 + 48 * max(-1, min(1, each / reach)), 1) for each in ends]


def histogram(games_by_turns: Mapping[int, int], median: float) -> Histogram:
    shortest, longest = min(games_by_turns), max(games_by_turns)
    step = _round_step((longest - shortest + 1) / MOST_COLUMNS)
    binned: Counter[int] = Counter()
    for turns, games in games_by_turns.items():
        binned[turns // step * step] += games
    # Empty columns at both ends keep a game of one fixed length from filling the plot.
    margin = step * max(1, (10 - (longest - shortest) // step) // 2)
    start, stop = min(binned) - margin, max(binned) + step + margin
    game_step = _round_step(max(binned.values()) / 4)
    top = math.ceil(max(binned.values()) / game_step) * game_step

    def x(turns: float) -> float:
        return 100 * (turns - start) / (stop - start)

    tick = _round_step((stop - start) / MOST_TICKS)
    return Histogram(
        columns=tuple(
            Column(first, first + step - 1, games, x(first), 100 * games / top)
            for first, games in sorted(binned.items())
        ),
        column_width=x(start + step),
        turn_ticks={turns: x(turns + 0.5) for turns in range(max(0, -(-start // tick) * tick), stop, tick)},
        game_ticks={games: 100 * games / top for games in range(0, top + 1, game_step)},
        median_x=x(median + 0.5),
    )


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is large enough."""
    power: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


@dataclass(frozen=True)
class Dot:
    """`heights` are those of its interval's top, its value and its interval's foot."""

    card: Strength
    x: float
    heights: tuple[float, float, float]
    label_y: float | None


@dataclass(frozen=True)
class Scatter:
    dots: tuple[Dot, ...]
    cost_ticks: Mapping[int, float]
    point_ticks: Mapping[int, float]
    # The line of what to expect, at the left and at the right.
    line: tuple[float, float]


def scatter(strengths: Sequence[Strength]) -> Scatter | None:
    """Strength against cost, if cards differ in cost. Heights are from the top."""
    priced = (each for each in strengths if each.cost is not None and not each.is_out_of_reach)
    cards = [each for each in priced if math.isfinite(each.change.high)]
    costs = sorted({each.cost or 0 for each in cards})
    if len(costs) < 2:
        return None
    spare = (costs[-1] - costs[0]) / 12
    left, right, line = costs[0] - spare, costs[-1] + 2 * spare, cards[0].line
    ends = [line.start + line.slope * cost for cost in (left, right)]
    points = [100 * e for e in (0, *ends, *(end for c in cards for end in (c.change.low, c.change.high)))]
    step = _round_step((max(points) - min(points)) / MOST_TICKS)
    foot, top = step * math.floor(min(points) / step), step * (math.floor(max(points) / step) + 1)

    def x(cost: float) -> float:
        return 100 * (cost - left) / (right - left)

    def y(share: float) -> float:
        return 100 * (top - 100 * share) / (top - foot)

    dots, taken = [], list[tuple[float, float]]()
    for card in cards:
        across, height = x(card.cost or 0), y(card.change.value)
        is_named = len(cards) <= MOST_LABELS or card.verdict
        label = max(
            [height, *(at + _LABEL_HEIGHT for where, at in taken if abs(where - across) < _LABEL_WIDTH)]
        )
        taken += [(across, label)] * bool(is_named)
        heights = y(card.change.high), height, y(card.change.low)
        dots.append(Dot(card, across, heights, label if is_named else None))
    tick = _round_step((costs[-1] - costs[0]) / (2 * MOST_TICKS))
    return Scatter(
        tuple(dots),
        {cost: x(cost) for cost in range(costs[0], costs[-1] + 1, tick)},
        {each: y(each / 100) for each in range(foot, top + 1, step)},
        (y(ends[0]), y(ends[1])),
    )
