"""Find the cost at which a card that is too strong, or too weak, would be even."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from printkit.balance.cards.strength import MARGINS, Strength, cost_column, strengths
from printkit.balance.parameters import varied
from printkit.balance.run.plan import Plan
from printkit.core.changes import CELLS, Change
from printkit.core.findings import CheckFailed, errors_in
from printkit.core.model import Game
from printkit.runtime.workers import Workers

MOST_CARDS, STEPS = 2, 6


class Price(NamedTuple):
    """The cost that came nearest to making the card even."""

    cost: int
    is_even: bool


def faults_among(measured: Sequence[Strength]) -> list[Strength]:
    """The worst first."""
    return sorted((each for each in measured if each.is_a_fault), key=lambda each: -abs(each.excess.value))


def other_costs(card: Strength, measured: Sequence[Strength], most: int) -> list[int]:
    """Return the costs to try, nearest first: down to 0, or up to well past the dearest card."""
    if card.cost is None:
        return []
    dearest = max(each.cost or 0 for each in measured if not each.is_out_of_reach)
    if card.is_out_of_reach:
        return sorted({round(dearest * n / most) for n in range(1, most + 1)}, reverse=True)
    span = max(dearest + 4, dearest * 3 // 2) - card.cost if card.excess.value > 0 else -card.cost
    steps = min(most, abs(span))
    return [card.cost + round(span * n / steps) for n in range(1, steps + 1)]


def prices(game: Game, plan: Plan, measured: Sequence[Strength], workers: Workers) -> dict[str, Price]:
    column, plan = cost_column(game.manifest(plan.edition)), replace(plan, games=-(-plan.games // 2))
    cards = [each for each in faults_among(measured) if other_costs(each, measured, STEPS)][:MOST_CARDS]
    tries = [(card, cost) for card in cards for cost in other_costs(card, measured, STEPS)]
    changes = [Change(CELLS, card.kind, column, card.cost or 0, cost) for card, cost in tries]
    tasks = [(varied(game, [change]), plan, change.name) for change in changes]
    values = workers.map(_strength_of, tasks, "Trying other costs")
    found = {}
    for card in cards:
        gaps = [
            (abs(value - card.line.at(cost)), cost)
            for (each, cost), value in zip(tries, values, strict=True)
            if each is card and value is not None
        ]
        margin = MARGINS[card.method]
        if gaps:
            gap, cost = next((each for each in gaps if each[0] <= margin / 2), min(gaps))
            found[card.kind] = Price(cost, True) if gap <= margin else Price(gaps[-1][1], False)
    return found


def _strength_of(task: tuple[Game, Plan, str]) -> float | None:
    """None if the game cannot be played at that cost, or the card is never within reach."""
    game, plan, kind = task
    try:
        measured = () if errors_in(game.findings) else strengths(game, plan, Workers(1), kind)
    except CheckFailed:
        return None
    return next((each.change.value for each in measured if each.kind == kind), None)
