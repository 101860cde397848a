"""What to vary, if the designer has not said: whatever bears on the aims that the game misses."""

import math
from collections.abc import Iterator, Sequence

from printkit.balance.cards.pricing import faults_among, other_costs
from printkit.balance.cards.strength import Strength, cost_column
from printkit.balance.parameters import Parameter
from printkit.balance.tuning.aims import EVEN_CARDS
from printkit.balance.tuning.trials import Trial
from printkit.core.changes import CELLS, QUANTITIES, SETTINGS, rows_named
from printkit.core.model import Game, Manifest
from printkit.engine.interface import CardFacts, engine_of
from printkit.rules.loading import load_rules

MOST_SETTINGS, MOST_CARDS, MOST_STEPS = 8, 3, 12
# With fewer settings than this, the commonest cards' quantities are varied too.
FEWEST = 3


def what_to_vary(game: Game, base: Trial) -> list[Parameter]:
    manifest, facts = game.manifest(base.study.simulation.edition), engine_of(load_rules(game)).facts
    missed = {aim.name for aim, figures in base.by_aim.items() if not all(each.is_met for each in figures)}
    measured = base.study.strengths or ()
    cards = faults_among(measured)[:MOST_CARDS]
    found = [each for card in cards for each in _of_a_card(card, measured, manifest, facts)]
    if missed - {EVEN_CARDS} or not found:
        settings = list(_settings(game, manifest, facts))[:MOST_SETTINGS]
        counts = sorted(manifest.quantities("deck").items(), key=lambda each: -each[1])
        several = [(kind, count) for kind, count in counts if count > 1][: max(0, FEWEST - len(settings))]
        found += (*settings, *(Parameter(QUANTITIES, kind, "", n, _around(n, 1)) for kind, n in several))
    return found


def _of_a_card(
    card: Strength, measured: Sequence[Strength], manifest: Manifest, facts: CardFacts | None
) -> Iterator[Parameter]:
    """Its cost, or else the numbers on it that the rules read."""
    if card.cost is not None:
        costs = tuple(other_costs(card, measured, MOST_STEPS))
        yield Parameter(CELLS, card.kind, cost_column(manifest), card.cost, costs)
        return
    row = rows_named(card.kind, manifest.cards)[0]
    columns: Sequence[str] = facts.columns if facts else ()
    for column in (each for each in columns if row.cell(each).isdecimal() and len(row.cell(each)) < 10):
        now = int(row.cell(column))
        others = [int(cell) for each in manifest.cards if (cell := each.cell(column)).isdecimal()]
        values = {*_around(now, 0), *_spread(min(others), max(others))}
        yield Parameter(CELLS, card.kind, column, now, tuple(sorted(values)))


def _settings(game: Game, manifest: Manifest, facts: CardFacts | None) -> Iterator[Parameter]:
    for name, value in manifest.settings.items():
        if facts and name not in facts.settings:
            continue
        if isinstance(value, bool):
            yield Parameter(SETTINGS, name, "", value, (not value,))
        elif isinstance(value, int):
            least, most = game.ranges.get(name, (min(value, 1), math.inf))
            # A head start or a bonus may be best done away with.
            none = (0,) * (name not in game.ranges or least <= 0)
            yield Parameter(SETTINGS, name, "", value, (*none, *_around(value, math.ceil(least), most)))


def _around(now: int, least: int, most: float = math.inf) -> tuple[int, ...]:
    """From a third of it to twice as much, and at least three either way."""
    low, high = max(least, min(now // 3, now - 3)), int(min(most, max(2 * now, now + 3)))
    return (*_spread(low, now), *_spread(now, high))


def _spread(low: int, high: int) -> list[int]:
    steps = min(MOST_STEPS, high - low)
    return [low + round(n * (high - low) / (steps or 1)) for n in range(steps + 1)]
