"""Tell a dead position, from which no play can end the game, from a game that is merely long."""

from collections.abc import Hashable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from printkit.core.findings import counted
from printkit.engine.audit import offered_moves
from printkit.engine.rules import Rules
from printkit.engine.table import Pile
from printkit.runtime.time_limit import TimeLimit

MOST_TRIES = 600
# The search plays at this turn, so that rules which stop at some turn are seen to stop.
FAR_OFF_TURN = 10**9


class _LeftToChance(Exception):
    """A shuffle has too many outcomes to try."""


@dataclass(frozen=True)
class DeadEnd:
    reason: str
    # Every position that can still be reached, if it took a search to find the dead end.
    positions: frozenset[Hashable] = frozenset()

    def holds(self, rules: Rules) -> bool:
        """Whether a game has arrived in it."""
        return _fingerprint(rules) in self.positions if self.positions else bool(rules.stuck())


def find_dead_end(rules: Rules, limit: TimeLimit) -> DeadEnd | None:
    """Ask the rules, and then try every line of play. None: the game can end, or the lines are too many."""
    if reason := rules.stuck():
        return DeadEnd(reason)
    try:
        positions = _reachable(rules, limit)
    except Exception:  # A shuffle, state that cannot be copied, or a fault on a line that nobody played.
        return None
    if not positions:
        return None
    circle = counted(len(positions), "position")
    reason = f"Whatever anyone does, play only circles among {circle}, and no move ends the game."
    return DeadEnd(reason, frozenset(positions))


def _reachable(start: Rules, limit: TimeLimit) -> set[Hashable]:
    seen, waiting, tries = {_fingerprint(start)}, [start], 0
    while waiting:
        rules = waiting.pop()
        for move in offered_moves(_copy(rules)):
            limit.restart()
            tries += 1
            after = _copy(rules)
            after.apply(move)
            if after.ending or tries > MOST_TRIES:
                return set()
            if (position := _fingerprint(after)) not in seen:
                seen.add(position)
                waiting.append(after)
    return seen


def _unchanging(rules: Rules) -> dict[int, Any]:
    return {id(each): each for each in (rules.box, rules.box.manifest, *rules.box.derived.values())}


def _copy(rules: Rules) -> Rules:
    table = rules.table
    twin = deepcopy(rules, _unchanging(rules) | {id(table.shuffler): _shuffle, id(table.shuffles): []})
    twin.turn = FAR_OFF_TURN
    return twin


def _shuffle(cards: list[str]) -> list[str]:
    if len(set(cards)) > 1:
        raise _LeftToChance
    return list(cards)


def _fingerprint(rules: Rules) -> Hashable:
    """Equal for two games that are alike in everything but the turn's number."""
    table = rules.table
    skipped = {*_unchanging(rules), id(rules), id(table)}

    def frozen(value: object) -> Hashable:
        if id(value) in skipped:
            return None
        if isinstance(value, Pile):
            return value.name, value.seen_by, tuple(value)
        if isinstance(value, list | tuple):
            return tuple(map(frozen, value))
        if isinstance(value, dict):
            return tuple(map(frozen, value.items()))
        if isinstance(value, set | frozenset):
            return frozenset(map(frozen, value))
        if hasattr(value, "__dict__") and not callable(value):
            return repr(type(value)), frozen(vars(value))
        return getattr(value, "__qualname__", None) or repr(value)

    state = {name: value for name, value in sorted(vars(rules).items()) if name != "turn"}
    return frozen([state, table.piles, table.tallies])
