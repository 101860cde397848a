"""[supplies]: quantities that follow the settings, such as a badge for each point that can be scored."""

import math
import re
from collections.abc import Collection, Mapping

from printkit.core.findings import Finding, suggest
from printkit.core.model import Setting
from printkit.load.editions import all_rows
from printkit.load.merge import Merged
from printkit.load.quantities import Totals, read_kind
from printkit.load.section import spelled

# The factors of each kind's quantity.
Supplies = Mapping[str, tuple[str, ...]]


def needs(supplies: Supplies, settings: Mapping[str, Setting], players: range | None) -> dict[str, int]:
    """How many of each kind play may need."""
    numbers = _numbers(settings, players)
    return {
        kind: max(0, math.prod(numbers[f] if f in numbers else int(f) for f in factors))
        for kind, factors in supplies.items()
        if all(factor.isdecimal() or factor in numbers for factor in factors)
    }


def supply_totals(merged: Merged, supplies: Supplies, pinned: Collection[tuple[str, str]]) -> Totals:
    totals = {}
    for kind, needed in needs(supplies, merged.settings.values, merged.players).items():
        for edition, cards in merged.editions.items():
            rows = [card for card in cards if card.kind == kind]
            if not rows or (edition, kind) in pinned:
                continue
            totals[edition, kind] = needed
            if kind in merged.listed and (listed := sum(card.quantity for card in rows)) != needed:
                message = (
                    f"The list has {listed:,} of '{kind}', but {' * '.join(supplies[kind])} makes it "
                    f"{needed:,}. To fix the number, set it in [quantities]."
                )
                note = Finding("note", "supply-follows-settings", message, rows[0].where)
                merged.file.top.findings.append(note)
    return totals


def _numbers(settings: Mapping[str, Setting], players: range | None) -> dict[str, int]:
    numbers = {name: value for name, value in settings.items() if type(value) is int}
    return numbers | ({"most_players": players[-1]} if players else {})


def read_supplies(merged: Merged) -> Supplies:
    table, numbers = merged.file.top.table("supplies"), _numbers(merged.settings.values, merged.players)
    kinds = dict.fromkeys(card.kind for card in all_rows(merged.editions))
    formulas = dict(merged.base.supplies) if merged.base else {}
    for key, value in table.values.items():
        kind = read_kind(table, key, kinds)
        text = value if isinstance(value, str) else spelled(value)
        factors = tuple(factor.strip() for factor in re.split("[*×]", text))
        unknown = [f for f in factors if f not in numbers and not re.fullmatch("[0-9]{1,9}", f)]
        if not unknown and kind is not None:
            formulas[kind] = factors
        elif unknown:
            hint = (
                "Set players = [least, most]."
                if unknown[0] == "most_players"
                else suggest(unknown[0], numbers)
            )
            message = (
                "A supply multiplies (*) whole numbers, whole-number settings and most_players; "
                f"'{unknown[0]}' has no such value. {hint}"
            )
            table.report(key, "bad-supply", message)
    return formulas
