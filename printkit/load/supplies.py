"""[supplies]: quantities that follow the settings, such as a badge for each point that can be scored."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from printkit.core.findings import Finding, suggest
from printkit.core.model import Game
from printkit.load.editions import all_rows
from printkit.load.quantities import read_kind, set_totals
from printkit.load.section import Section, spelled


def apply_supplies(game: Game, top: Section) -> Game:
    numbers = {name: value for name, value in game.manifest().settings.items() if type(value) is int}
    if game.players:
        numbers["most_players"] = game.players[-1]
    supplies = {**game.supplies, **_read_formulas(game, top.table("supplies"), numbers)}
    # What was said of the base's supplies is judged again, by this game's settings.
    top.findings[:] = [finding for finding in top.findings if finding.code != "short-supply"]
    totals = {}
    for edition, manifest in game.editions.items():
        quantities = manifest.quantities()
        for kind, factors in supplies.items():
            if kind not in quantities or not all(
                factor.isdecimal() or factor in numbers for factor in factors
            ):
                continue
            needed = max(0, math.prod(numbers[f] if f in numbers else int(f) for f in factors))
            formula = " * ".join(factors)
            if (edition, kind) not in game.pinned:
                totals[edition, kind] = needed
                if "cards" in top.values and quantities[kind] != needed:
                    _note_overruled(game, top, kind, f"{formula} makes it {needed:,}", quantities[kind])
            elif quantities[kind] < needed:
                message = (
                    f"'{kind}' is {quantities[kind]}, but play may need {needed:,} ({formula}). "
                    "Raise it, or take the line out so that it follows the settings."
                )
                place = game.places[f"quantities.{kind}"]
                top.findings.append(Finding("warning", "short-supply", message, place))
    return replace(set_totals(game, totals), supplies=supplies)


def _note_overruled(game: Game, top: Section, kind: str, outcome: str, listed: int) -> None:
    row = next(card for card in all_rows(game) if card.kind == kind)
    message = (
        f"The list has {listed:,} of '{kind}', but {outcome}. To fix the number, set it in [quantities]."
    )
    top.findings.append(Finding("note", "supply-follows-settings", message, row.where))


def _read_formulas(game: Game, table: Section, numbers: Mapping[str, int]) -> dict[str, tuple[str, ...]]:
    kinds = dict.fromkeys(card.kind for card in all_rows(game))
    formulas = {}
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
