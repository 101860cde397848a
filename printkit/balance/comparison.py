"""Two versions of a game on the same seeds: which differences are more than chance."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from printkit.balance.simulation import Simulation
from printkit.balance.stats import measures
from printkit.balance.stats.intervals import Estimate
from printkit.balance.stats.measures import Measure
from printkit.balance.stats.pairing import Pairing
from printkit.balance.stats.sums import Sums
from printkit.core.changes import changed_cells, changed_settings, quantities_compared
from printkit.core.model import Card, Game
from printkit.rules.card_words import EFFECT


@dataclass(frozen=True)
class Difference:
    """The interval of `change` is widened for all the comparisons that are made along with it."""

    measure: Measure
    before: Estimate
    after: Estimate
    change: Estimate

    @property
    def real(self) -> bool:
        return self.change.excludes(0)

    @property
    def identical(self) -> bool:
        """Whether the figure was the same on every seed."""
        return self.change == Estimate(0, 0, 0)

    def to_json(self) -> dict[str, object]:
        return {
            "group": self.measure[0],
            "name": self.measure[1],
            "before": self.before.value,
            "after": self.after.value,
            "change": self.change.value,
            "interval": self.change.ends(),
            "real": self.real,
        }


@dataclass(frozen=True)
class Comparison:
    """A variant (after) against its base (before)."""

    base: Simulation
    edits: tuple[str, ...]
    differences: tuple[Difference, ...]

    def to_json(self) -> dict[str, object]:
        return {
            "edits": list(self.edits),
            "differences": [difference.to_json() for difference in self.differences],
            "base": self.base.to_json(),
        }


def differences(
    compared: Sequence[Measure], before: Sums, after: Sums, pairing: Pairing, claims: int
) -> tuple[Difference, ...]:
    return tuple(
        Difference(
            each, before.estimate(each), after.estimate(each), pairing.change(each, before, after, claims)
        )
        for each in compared
    )


def everything_measured(base: Simulation, variant: Simulation) -> list[Measure]:
    both = (base, variant)
    found = [
        measures.TURNS,
        *map(measures.wins_of, range(1, base.players + 1)),
        measures.SHARED_WINS,
        *(measures.NO_WINNER for each in both if each.no_winner.value),
        measures.UNFINISHED,
        *((measures.ENDING, ending) for each in both for ending in each.endings),
        *((measures.MOVE, move) for each in both for move in each.moves),
        *((measures.CARD, card.kind) for each in both for card in each.cards if card.by_move),
    ]
    return [measure for measure in dict.fromkeys(found) if measure != measures.OTHER_ENDINGS]


def edits(base: Game, variant: Game, edition: str) -> Iterator[str]:
    """What the variant changes that could bear on play."""
    old, new = base.manifest(edition), variant.manifest(edition)
    for name, was, value in changed_settings(old, new):
        yield f"{name} = {spelled(value)} ({'new' if was is None else f'was {spelled(was)}'})"
    for pile in dict.fromkeys(card.pile for card in (*old.cards, *new.cards)):
        for kind, (before, after) in quantities_compared(old, new, pile).items():
            if before != after:
                yield f"{after:,} {kind} in the {pile} (was {before:,})"
    if variant.rules != base.rules:
        is_added = variant.rule_files[: len(base.rule_files)] == base.rule_files and variant.rules
        yield f"the rules in {variant.rule_files[-1].name}" if is_added else "its own rules file"
    # A long list is cut short, and new pictures must not push a new effect out of it.
    cells = sorted(changed_cells(base, variant, edition), key=lambda cell: cell.column != EFFECT)
    yield from dict.fromkeys(
        f"{column} of {after.kind} = {_cell(after, column)} (was {_cell(before, column)})"
        for column, before, after in cells
    )


def _cell(card: Card, column: str) -> str:
    return spelled(card.cell(column)) if card.cell(column) else "blank"


def spelled(value: object) -> str:
    """A setting's value as a game file writes it."""
    return json.dumps(value, ensure_ascii=False)
