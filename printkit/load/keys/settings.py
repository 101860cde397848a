"""[settings] and their [ranges]."""

import math
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.core.findings import nearest
from printkit.core.model import Game, Setting
from printkit.load.files.section import MOVE_IT_UP, PLAIN_KEYS, Section, as_number, as_whole

Range = tuple[float, float]


class Settings(NamedTuple):
    values: dict[str, Setting]
    ranges: dict[str, Range]
    places: dict[str, str]


def merge_settings(
    top: Section, base: Game, rule_files: Sequence[Path], kinds: Collection[str], judge: bool
) -> Settings:
    inherited = base.manifest().settings
    table = top.table("settings")
    # Rules read settings by name and type, so only a file that brings rules may add one,
    # and only a file that replaces the rules may change one's type.
    adds_nothing = base.has_plain_rules and base.rule_files == tuple(rule_files)
    brings_rules = "rules" in top.values and not adds_nothing
    may_add = brings_rules or not rule_files
    replaces_rules = brings_rules and len(rule_files) < 2
    fixed = {} if replaces_rules else inherited
    given: dict[str, Setting] = {}
    for name in table.values:
        if name in inherited or may_add:
            if (value := _read_value(table, name, fixed.get(name))) is not None:
                given[name] = value
                if name not in inherited and not replaces_rules:
                    _question_new_setting(table, name, inherited)
        elif name in kinds:
            table.report(name, "unknown-setting", f"'{name}' is a kind of card. Put it below [quantities].")
        else:
            table.unknown(name, "setting", inherited)
    own_ranges = _read_ranges(top.table("ranges"), {**inherited, **given}, given)
    settings = Settings(dict(inherited), {**base.ranges, **own_ranges}, {})
    for name, value in given.items():
        allowed = _allowed(settings.ranges.get(name), fixed.get(name), judge)
        number = as_number(value)
        if number is not None and not allowed[0] <= number <= allowed[1]:
            table.report(name, "out-of-range", f"'{name}' is {value}. Make it {_in_words(allowed)}.")
            if name in inherited:
                continue
        settings.values[name] = value
        settings.places[f"settings.{name}"] = table.place(name)
    return settings


def _read_value(table: Section, name: str, like: Setting | None) -> Setting | None:
    """The setting's value, if it has the type of `like`."""
    value = table.values[name]
    found: Setting | None
    match like:
        case None:
            found = value if isinstance(value, bool | str) else as_number(value)
            wanted = "a number, text in quotes, true or false"
        case bool():
            found, wanted = value if isinstance(value, bool) else None, "true or false, without quotes"
        case int():
            found, wanted = as_whole(value), "a whole number, without quotes"
        case float():
            number = as_number(value)
            found, wanted = None if number is None else float(number), "a number, without quotes"
        case str():
            found, wanted = value if isinstance(value, str) else None, "text in quotes"
    if found is None:
        table.wrong_type(name, wanted)
    return found


def _question_new_setting(table: Section, name: str, inherited: Mapping[str, Setting]) -> None:
    if hint := MOVE_IT_UP if name in PLAIN_KEYS else nearest(name, inherited):
        table.report(name, "new-setting", f"'{name}' is taken as a new setting. {hint}", "note")


def _allowed(declared: Range | None, inherited: Setting | None, judge: bool) -> Range:
    """Unjudged or without a range, a number need only keep from turning negative."""
    if declared and judge:
        return declared
    lowest = declared[0] if declared else as_number(inherited)
    return (-math.inf if lowest is None or lowest < 0 else 0, math.inf)


def _in_words(allowed: Range) -> str:
    least, most = allowed
    return f"{least} or more" if most == math.inf else f"from {least} to {most}"


def _read_ranges(
    table: Section, settings: Mapping[str, Setting], given: Mapping[str, Setting]
) -> dict[str, Range]:
    numbers = {name: number for name, value in settings.items() if (number := as_number(value)) is not None}
    ranges: dict[str, Range] = {}
    for name, value in table.values.items():
        ends = [as_number(item) for item in value] if isinstance(value, list) else []
        if name in settings and name not in numbers:
            table.report(name, "wrong-type", f"'{name}' is not a number, so it has no range. Take this out.")
        elif name not in numbers:
            table.unknown(name, "setting", numbers)
        elif len(ends) != 2 or ends[0] is None or ends[1] is None or ends[0] > ends[1]:
            table.wrong_type(name, "the least and then the most, like [1, 10]")
        elif name not in given and not ends[0] <= numbers[name] <= ends[1]:
            message = f"'{name}' is {numbers[name]}, which is outside this range. Change one of them."
            table.report(name, "out-of-range", message)
        else:
            ranges[name] = (ends[0], ends[1])
    return ranges
