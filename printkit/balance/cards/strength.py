"""Each card's strength: how much it changes a seat's wins, and whether that is out of line."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from statistics import StatisticsError, correlation, fmean

from printkit.balance.cards.dealt import dealt_positions, gains_when_dealt
from printkit.balance.cards.outliers import Line, Point, line_through, standing_apart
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
# No two cards are exactly alike, so only one that stands apart, and is this far out of line, is a fault.
MARGINS = {DEALT: 0.1, PICKED: 0.1, TAKEN: 0.3}
# How closely a lead in points must go with winning, to be trusted.
_CLOSELY = 0.7
_NOTHING, _WORST = Estimate(0, 0, 0), Estimate(-1, -1, -1)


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
    stands_apart: bool = False
    # No seat could ever pay for it.
    is_out_of_reach: bool = False
    # A tuned card that stood apart must come among the rest, which lie up to so far from the line.
    reach_of_the_rest: float = 2

    @property
    def limit(self) -> float:
        """How far from the line it may lie."""
        margin = MARGINS[self.method]
        if self.method == TAKEN:
            return margin / 2 if self.stands_apart and not self.has_a_twin else margin
        # Cards without a cost are meant to differ.
        return margin if self.stands_apart else min(2, self.reach_of_the_rest + margin)

    @property
    def verdict(self) -> str:
        # Of cards that are alike to the rules, a bot comes to like one better for no reason.
        is_clear = not self.has_a_twin or abs(self.excess.value) > MARGINS[self.method]
        return ("strong" if self.excess.value > 0 else "weak") * (self.excess.excludes(0) and is_clear)

    @property
    def is_a_fault(self) -> bool:
        return bool(self.verdict) and abs(self.excess.value) > self.limit

    @property
    def is_near_its_limit(self) -> bool:
        """Other deals might put it on the other side."""
        return abs(self.excess.value) < self.limit + (self.change.high - self.change.low) / 2

    @property
    def is_notable(self) -> bool:
        """Strength seldom rises with cost in a straight line, so a small gap from that line is no news."""
        if self.is_out_of_reach:
            return False
        return not self.line.slope or abs(self.excess.value) > MARGINS[self.method] / 2

    def to_json(self) -> dict[str, object]:
        more = {"cost": self.cost, "method": self.method, "expected": self.line.at(self.cost)}
        verdicts = {"verdict": self.verdict, "fault": self.is_a_fault, "out_of_reach": self.is_out_of_reach}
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
    cells = {card.kind: card.cell(column) for card in manifest.cards if card.cell(column).isdecimal()}
    costs = {kind: int(cell) for kind, cell in cells.items() if len(cell) < 10}
    wins, leads = (
        {kind: (costs.get(kind, 0) * bool(offers), fmean(map(figure, each))) for kind, each in gains.items()}
        for figure in (attrgetter("wins"), attrgetter("lead"))
    )
    # Wins level off, since no card can do more than always win. Points do not.
    apart = standing_apart(leads if _go_together(wins, leads) else wins)
    apart |= standing_apart(_printed_worths(game, manifest)) if method != TAKEN else set()
    middle = line_through([*wins.values()])
    odd = {kind for kind in apart if abs(middle.excess(wins[kind])) > MARGINS[method] / 4}
    line = line_through([point for kind, point in wins.items() if kind not in odd or method != TAKEN])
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
    if offers and method == TAKEN and not only:
        dearest = max(costs.get(kind, 0) for kind in offers.kinds)
        found += (
            Strength(kind, names[kind], cost, method, _NOTHING, _WORST, line, is_out_of_reach=True)
            for kind, cost in costs.items()
            if cost > dearest and kind in offers.shown
        )
    return tuple(sorted(found, key=lambda each: -each.change.value))


def _go_together(*measures: Mapping[str, Point]) -> bool:
    with suppress(StatisticsError):
        return correlation(*([value for _, value in each.values()] for each in measures)) > _CLOSELY
    return False


def _printed_worths(game: Game, manifest: Manifest) -> dict[str, Point]:
    """Where the rules read one number of a card and no more, that tells an odd card without any luck."""
    facts = engine_of(load_rules(game)).facts
    if not facts or len(facts.columns) != 1 or facts.yields or not facts.scored_piles:
        return {}
    cells = {card.kind: card.cell(facts.columns[0]) for card in manifest.cards if card.quantity}
    is_whole = all(re.fullmatch(r"-?\d{1,9}", each) for each in cells.values())
    return {kind: (0, float(cell)) for kind, cell in cells.items()} if is_whole else {}


def _twins(game: Game, manifest: Manifest) -> set[str]:
    """Return the kinds that agree with some other in every cell that the rules read."""
    if not (facts := engine_of(load_rules(game)).facts):
        return set()
    columns = (*facts.columns, cost_column(manifest), "effect")
    cells = {card.kind: tuple(map(card.cell, columns)) for card in manifest.cards}
    counts = Counter(cells.values())
    return {kind for kind, own in cells.items() if counts[own] > 1}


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
