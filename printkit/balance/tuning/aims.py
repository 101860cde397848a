"""What a designer wants of a game, and how far some games of it fall short."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from printkit.balance.advice import FAIR_ENOUGH
from printkit.balance.cards.strength import MARGINS, Strength
from printkit.balance.simulation import Simulation
from printkit.balance.stats.intervals import Estimate, critical_value
from printkit.core.findings import InputError, suggest, unusable

TURNS, MINUTES, TIES, WINS = "turns", "minutes", "ties", "wins"
FAIR_SEATS, EVEN_CARDS = "fair-seats", "even-cards"
_EXAMPLES = {TURNS: "20..25", MINUTES: "15..30", TIES: "0..10", WINS: "40..60"}
_NUMBER = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)"


class Figure(NamedTuple):
    """One number that an aim is about, and where it should lie. Shares are in per cent.

    With `is_a_gap`, it should be 0, and is a fault only if luck cannot explain it.
    """

    name: str
    estimate: Estimate
    low: float
    high: float
    # A miss of this size is as bad as one of that size in any other figure.
    scale: float
    is_a_gap: bool = False

    def miss(self, value: float, margin: float = 0) -> float:
        return max(self.low + margin * (self.low > 0) - value, value - self.high + margin, 0) / self.scale

    @property
    def reach(self) -> float:
        return (self.estimate.high - self.estimate.low) / 2

    @property
    def is_met(self) -> bool:
        return not self.miss(self.estimate.value) or (self.is_a_gap and not self.estimate.excludes(0))


@dataclass(frozen=True)
class Aim:
    text: str
    name: str
    low: float = 0
    high: float = math.inf

    @property
    def is_a_share(self) -> bool:
        return self.name not in (TURNS, MINUTES)

    def figures(self, simulation: Simulation, cards: Sequence[Strength]) -> list[Figure]:
        if self.name == FAIR_SEATS:
            return _seats(simulation)
        if self.name == EVEN_CARDS:
            scale = 500 * MARGINS[cards[0].method] if cards else 0
            return [
                Figure(each.name, _scaled(each.excess, 100), -100 * each.limit, 100 * each.limit, scale, True)
                for each in cards
            ]
        mean = simulation.mean_turns
        estimate = {
            TURNS: simulation.median_turns,
            MINUTES: _scaled(mean, simulation.course.minutes / (mean.value or 1)),
            TIES: _scaled(simulation.shared_wins, 100),
            WINS: _scaled(simulation.win_share[0], 100),
        }[self.name]
        scale = 50 if self.is_a_share else max(1, self.low, self.high if self.high < math.inf else 0)
        return [Figure(self.name, estimate, self.low, self.high, scale)]


def _seats(simulation: Simulation) -> list[Figure]:
    figures = []
    for seat, *others in simulation.sides:
        wins, even = simulation.win_share[seat - 1], simulation.even_share
        gap = wins.value - even
        reach = (wins.high - wins.low) / 2 * critical_value(len(simulation.sides)) / critical_value()
        name = f"Seat {seat}" + "'s team" * bool(others)
        estimate = _scaled(Estimate(gap, gap - reach, gap + reach), 100)
        figures.append(Figure(name, estimate, -FAIR_ENOUGH, FAIR_ENOUGH, 50, True))
    return figures


def _scaled(estimate: Estimate, factor: float) -> Estimate:
    return Estimate(estimate.value * factor, estimate.low * factor, estimate.high * factor)


def read_aim(text: str) -> Aim:
    """turns=20..25, turns=..25, turns=20 or fair-seats. Raises InputError."""
    name, has_values, values = (part.strip() for part in text.casefold().partition("="))
    name = re.sub(r"[ _]+", "-", name)
    if name in (FAIR_SEATS, EVEN_CARDS):
        if has_values:
            raise bad_aim(f"'{name}' takes no numbers. Write --want {name}.")
        return Aim(name, name)
    if name not in _EXAMPLES:
        raise bad_aim(f"There is no aim '{name}'. {suggest(name, [*_EXAMPLES, FAIR_SEATS, EVEN_CARDS])}")
    values = re.sub(r"[ %]", "", values)
    found = re.fullmatch(rf"{_NUMBER}?(\.\.)?{_NUMBER}?", values)
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise bad_aim(f"'{text}' needs the least and the most. Write it like {name}={_EXAMPLES[name]}.")
    low = float(found[1] or 0)
    high = float(found[3] or math.inf) if found[2] else low
    if low > high:
        raise bad_aim(f"'{text}' has the larger number first. Write {name}={high:g}..{low:g}.")
    if name in (TIES, WINS) and (low > 100 or 100 < high < math.inf or 0 < low < high < 1):
        raise bad_aim(f"'{name}' is in per cent, from 0 to 100. Write it like {name}={_EXAMPLES[name]}.")
    if name == MINUTES and not found[2]:
        low, high = low - 0.5, high + 0.5
    return Aim(f"{name}={values}", name, low, math.inf if name in (TIES, WINS) and high == 100 else high)


def require_fitting(aims: Sequence[Aim], simulation: Simulation) -> None:
    """Raises InputError for an aim that means nothing in this game."""
    names = [aim.name for aim in aims]
    if twice := next((name for name in names if names.count(name) > 1), ""):
        raise bad_aim(f"'{twice}' is wanted twice. Give it once.")
    if WINS in names and not simulation.is_together:
        raise bad_aim("'wins' is for a game that is won or lost together. For even chances, want fair-seats.")
    if simulation.is_together and (name := next((each for each in names if each in (FAIR_SEATS, TIES)), "")):
        raise bad_aim(f"'{name}' is for a game between sides. Say how often this one is won: wins=40..60.")


def bad_aim(message: str) -> InputError:
    return unusable("bad-aim", message, "--want")
