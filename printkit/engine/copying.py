"""Copy and compare games in progress."""

from collections.abc import Hashable
from copy import deepcopy
from typing import Any, TypeVar

from printkit.engine.rules import Rules
from printkit.engine.table import Pile, Shuffler

AnyRules = TypeVar("AnyRules", bound=Rules)
_UNCHANGING = frozenset([str, int, bool, float, type(None), range, frozenset])


def deep_copy(rules: AnyRules, shuffler: Shuffler) -> AnyRules:
    table, twin = rules.table, object.__new__(type(rules))
    copied = table.copy(shuffler)
    known = _shared(rules) | {id(rules): twin, id(table): copied}
    for old, new in ((table.piles, copied.piles), (table.tallies, copied.tallies)):
        known.update(zip(map(id, (old, *old.values())), (new, *new.values()), strict=True))
    twin.__dict__ = _copy(vars(rules), known)
    return twin


def _shared(rules: Rules) -> dict[int, Any]:
    return {id(each): each for each in (rules.box, rules.box.manifest, *rules.box.derived.values())}


def _copy(value: Any, known: dict[int, Any]) -> Any:
    """As deepcopy, but several times as fast for the lists and dictionaries that rules mostly keep."""
    kind = type(value)
    if kind in _UNCHANGING or (kind is tuple and _UNCHANGING.issuperset(map(type, value))):
        return value
    if id(value) in known:
        return known[id(value)]
    if kind is list:
        known[id(value)] = items = list[Any]()
        items += [_copy(each, known) for each in value]
        return items
    if kind is dict:
        known[id(value)] = entries = dict[Any, Any]()
        entries.update({_copy(key, known): _copy(each, known) for key, each in value.items()})
        return entries
    return deepcopy(value, known)


def frozen_state(rules: Rules, attributes: dict[str, object]) -> Hashable:
    table = rules.table
    skipped = {*_shared(rules), id(rules), id(table)}

    def frozen(value: object) -> Hashable:
        if id(value) in skipped:
            return None
        if isinstance(value, str):
            return (str(value), frozen(vars(value))) if hasattr(value, "__dict__") else value
        if isinstance(value, Pile):
            return value.name, value.seen_by, tuple(map(frozen, value))
        if isinstance(value, list | tuple):
            return tuple(map(frozen, value))
        if isinstance(value, dict):
            return tuple(map(frozen, value.items()))
        if isinstance(value, set | frozenset):
            return frozenset(map(frozen, value))
        if hasattr(value, "__dict__") and not callable(value):
            return repr(type(value)), frozen(vars(value))
        return getattr(value, "__qualname__", None) or repr(value)

    state = {name: value for name, value in sorted(attributes.items()) if name != "turn"}
    return frozen([state, table.piles, table.tallies, table.notes])
