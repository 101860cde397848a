"""[supplies]: quantities that follow the settings, such as a badge for each point that can be scored."""

import math
import re
from collections.abc import Collection

from printkit.core.findings import Finding, suggest
from printkit.core.model import Game
from printkit.load.files.section import Section, spelled
from printkit.load.keys.quantities import Totals, read_kind
from printkit.load.rows.editions import all_rows, editions_of


def needs(game: Game) -> dict[str, int]:
    """How many of each kind play may need."""
    numbers = _numbers(game)
    return {
        kind: max(0, math.prod(numbers[f] if f in numbers else int(f) for f in factors))
        for kind, factors in game.supplies.items()
        if all(factor.isdecimal() or factor in numbers for factor in factors)
    }


def supply_totals(game: Game, listed: Collection[str], findings: list[Finding]) -> Totals:
    totals = {}
    for kind, needed in needs(game).items():
        for edition, cards in editions_of(game).items():
            rows = [card for card in cards if card.kind == kind]
            if not rows or (edition, kind) in game.pinned:
                continue
            totals[edition, kind] = needed
            if kind in listed and (held := sum(card.quantity for card in rows)) != needed:
                message = (
                    f"The list has {held:,} of '{kind}', but {' * '.join(game.supplies[kind])} makes it "
                    f"{needed:,}. To fix the number, set it in [quantities]."
                )
                findings.append(Finding("note", "supply-follows-settings", message, rows[0].where))
    return totals


def _numbers(game: Game) -> dict[str, int]:
    numbers = {name: value for name, value in game.manifest().settings.items() if type(value) is int}
    return numbers | ({"most_players": game.players[-1]} if game.players else {})


def read_supplies(top: Section, game: Game) -> dict[str, tuple[str, ...]]:
    """The factors of each kind's quantity."""
    table, numbers = top.table("supplies"), _numbers(game)
    kinds = dict.fromkeys(card.kind for card in all_rows(editions_of(game)))
    formulas = dict(game.supplies)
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
