"""Each card's strength: how much it changes a seat's wins, and whether that is out of line."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from operator import attrgetter
from statistics import fmean, median
from typing import NamedTuple

from printkit.balance.cards.dealt import dealt_positions, gains_when_dealt
from printkit.balance.cards.taken import Offers, find_offers, gains_when_picked, gains_when_taken
from printkit.balance.run.batches import SMALLEST_BATCH, SMALLEST_SEARCHED_BATCH
from printkit.balance.run.plan import Plan, Runner
from printkit.balance.stats.intervals import Estimate, Sample, paired_difference
from printkit.balance.stats.outcome import Gain
from printkit.core.findings import CheckFailed
from printkit.core.model import Game, Manifest, kind_names
from printkit.engine.faults import Fault, guarded
from printkit.engine.interface import engine_of
from printkit.rules.loading import load_rules
from printkit.rules.tree.events import COSTS
from printkit.runtime.workers import Workers

DEALT, PICKED, TAKEN = "dealt", "picked", "taken"
# No two cards are exactly alike, so only one that is this far out of line is a fault.
MARGINS = {DEALT: 0.1, PICKED: 0.1, TAKEN: 0.3}
# Cards without a price are meant to differ. One stands apart if it is so many times as far out as the rest.
_APART = 2
# How many different costs give the line a slope, and how many other cards can set it without an odd one.
_FEWEST_COSTS, _FEWEST_OTHERS = 3, 5


class Line(NamedTuple):
    """What strength to expect of a card of each cost."""

    start: float
    slope: float

    def at(self, cost: int | None) -> float:
        return self.start + self.slope * (cost or 0)


@dataclass(frozen=True)
class Strength:
    """`excess` is how far `change` lies above the `line`. Its interval allows for the number of kinds."""

    kind: str
    name: str
    cost: int | None
    method: str
    change: Estimate
    excess: Estimate
    line: Line
    has_a_twin: bool = False
    stands_apart: bool = True

    @property
    def limit(self) -> float:
        """How far from the line it may lie."""
        return MARGINS[self.method] if self.stands_apart else 2

    @property
    def verdict(self) -> str:
        # Of cards that are alike to the rules, a bot comes to like one better for no reason.
        is_clear = not self.has_a_twin or abs(self.excess.value) > MARGINS[self.method]
        return ("strong" if self.excess.value > 0 else "weak") * (self.excess.excludes(0) and is_clear)

    @property
    def is_a_fault(self) -> bool:
        return bool(self.verdict) and abs(self.excess.value) > self.limit

    @property
    def is_notable(self) -> bool:
        """Strength seldom rises with cost in a straight line, so a small gap from that line is no news."""
        return not self.line.slope or abs(self.excess.value) > MARGINS[self.method] / 2

    def to_json(self) -> dict[str, object]:
        more = {"cost": self.cost, "method": self.method, "expected": self.line.at(self.cost)}
        verdicts = {"verdict": self.verdict, "fault": self.is_a_fault}
        return {"kind": self.kind, **self.change.to_json(), **verdicts, **more}


def cost_column(manifest: Manifest) -> str:
    return next((name for name in COSTS if any(card.cell(name).isdecimal() for card in manifest.cards)), "")


def strengths(game: Game, plan: Plan, workers: Workers, only: str = "") -> tuple[Strength, ...]:
    """Strongest first. There are none if seats are dealt no cards, and take none.

    With `only`, the other kinds may be left out.
    """
    manifest, offers = game.manifest(plan.edition), _offers(game, plan)
    size = SMALLEST_SEARCHED_BATCH if plan.searches else SMALLEST_BATCH
    # A card that is taken needs two games of each seed.
    seeds = -(-plan.games // 2) if offers else plan.games
    tasks = [range(start, min(start + size, seeds)) for start in range(0, seeds, size)]
    column, names = cost_column(manifest), kind_names(manifest.cards)
    method = DEALT if not offers else TAKEN if column else PICKED
    gains: dict[str, list[Gain]] = {}
    for batch in workers.map(
        partial(_play, game, plan, offers, method, only), tasks, "Trying each card", len
    ):
        for gain in batch:
            gains.setdefault(gain.kind, []).append(gain)
    samples = {
        kind: Sample(len(each), sum(x.wins for x in each), sum(x.wins**2 for x in each))
        for kind, each in gains.items()
    }
    apart = set(gains) if method == TAKEN else _standing_apart(gains)
    cells = {card.kind: card.cell(column) for card in manifest.cards if card.cell(column).isdecimal()}
    costs = {kind: int(cell) for kind, cell in cells.items() if len(cell) < 10}
    points = [(costs.get(kind, 0) if offers else 0, sample.mean) for kind, sample in samples.items()]
    line = _line_without_the_oddest(points) if method == TAKEN and points else _line(points)
    found, twins = [], _twins(game, manifest) if offers else set()
    for kind, sample in samples.items():
        variance, cost = sample.scatter / sample.size**2, costs.get(kind)
        change = paired_difference(sample.mean, variance, sample.size, 1)
        # The line is uncertain too, by about as much as one card's figure over their number.
        excess = paired_difference(
            sample.mean - line.at(cost), variance * (1 + 2 / len(samples)), sample.size, len(samples)
        )
        found.append(
            Strength(kind, names[kind], cost, method, change, excess, line, kind in twins, kind in apart)
        )
    return tuple(sorted(found, key=lambda each: -each.change.value))


def _standing_apart(gains: Mapping[str, Sequence[Gain]]) -> set[str]:
    """Return the few kinds that are far further from the middle one than any other is.

    That is judged in points too, since wins level off: no card can do more than always win.
    """
    apart: set[str] = set()
    for figure in (attrgetter("lead"), attrgetter("wins")) if gains else ():
        means = {kind: fmean(map(figure, each)) for kind, each in gains.items()}
        middle = median(means.values())
        gaps = sorted(((abs(mean - middle), kind) for kind, mean in means.items()), reverse=True)
        for count in range(1, min(len(gaps), max(2, len(gaps) // 3 + 1))):
            if gaps[count - 1][0] > _APART * gaps[count][0]:
                apart.update(kind for _, kind in gaps[:count])
    return apart


def _twins(game: Game, manifest: Manifest) -> set[str]:
    """Return the kinds that agree with some other in every cell that the rules read."""
    if not (facts := engine_of(load_rules(game)).facts):
        return set()
    columns = (*facts.columns, cost_column(manifest), "effect")
    cells = {card.kind: tuple(map(card.cell, columns)) for card in manifest.cards}
    counts = Counter(cells.values())
    return {kind for kind, own in cells.items() if counts[own] > 1}


def _line(points: Sequence[tuple[int, float]]) -> Line:
    """Dear cards in a market should be the better ones to take. The slope is Theil and Sen's."""
    slope = 0.0
    if len({cost for cost, _ in points}) >= _FEWEST_COSTS:
        slope = max(0.0, median((y - b) / (x - a) for (a, b), (x, y) in combinations(points, 2) if x != a))
    return Line(median([value - slope * cost for cost, value in points] or [0]), slope)


def _line_without_the_oddest(points: Sequence[tuple[int, float]]) -> Line:
    line = _line(points)
    *rest, (cost, value) = sorted(points, key=lambda point: abs(point[1] - line.at(point[0])))
    is_odd = abs(value - line.at(cost)) > MARGINS[TAKEN] and len(rest) >= _FEWEST_OTHERS
    return _line(rest) if is_odd else line


def _offers(game: Game, plan: Plan) -> Offers | None:
    """Return how cards are taken, if that says more of them than being dealt one does."""
    try:
        runner = Runner(game, replace(plan, bot="random"))
        with guarded() as limit:
            offers, is_dealt = find_offers(runner, limit), bool(dealt_positions(runner))
    except Fault as fault:
        raise CheckFailed(fault.finding(game)) from None
    facts = engine_of(runner.rules).facts
    is_chosen = cost_column(runner.box.manifest) or (facts and facts.is_drafted)
    is_apart = not (is_dealt and set(offers.kinds) <= set(runner.box.deck))
    return offers if offers.kinds and (is_chosen or is_apart) else None


def _play(
    game: Game, plan: Plan, offers: Offers | None, method: str, only: str, numbers: range
) -> list[Gain]:
    try:
        runner = Runner(game, plan)
        with guarded() as limit:
            if offers and method == PICKED:
                return list(gains_when_picked(runner, offers, numbers, limit))
            if offers:
                return list(
                    gains_when_taken(runner, offers, [only] if only else offers.kinds, numbers, limit)
                )
            return list(gains_when_dealt(runner, numbers, limit))
    except Fault as fault:
        raise CheckFailed(fault.finding(game)) from None
