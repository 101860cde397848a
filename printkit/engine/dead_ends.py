"""Tell a dead position, from which no play can end the game, from a game that is merely long."""

from collections.abc import Hashable
from dataclasses import dataclass

from printkit.core.findings import counted
from printkit.engine.interface import clone, fingerprint, offered_moves
from printkit.engine.rules import Rules
from printkit.runtime.time_limit import TimeLimit

MOST_TRIES = 600
MOST_MOVES_AHEAD = 3_000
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
        return fingerprint(rules) in self.positions if self.positions else bool(rules.stuck())


def find_dead_end(rules: Rules, limit: TimeLimit) -> DeadEnd | None:
    """Ask the rules, and then try every line of play. None: the game can end, or the lines are too many."""
    if reason := rules.stuck():
        return DeadEnd(reason)
    try:
        positions = _reachable(rules, limit)
        if positions and _waits_for_a_turn(rules, positions, limit):
            return None
    except Exception:  # A shuffle, state that cannot be copied, or a fault on a line that nobody played.
        return None
    if not positions:
        return None
    circle = counted(len(positions), "position")
    reason = f"Whatever anyone does, play only circles among {circle}, and no move ends the game."
    return DeadEnd(reason, frozenset(positions))


def _reachable(start: Rules, limit: TimeLimit) -> set[Hashable]:
    seen, waiting, tries = {fingerprint(start)}, [start], 0
    while waiting:
        rules = waiting.pop()
        for move in offered_moves(_copy(rules)):
            limit.restart()
            tries += 1
            after = _copy(rules)
            after.apply(move)
            if after.ending or tries > MOST_TRIES:
                return set()
            if (position := fingerprint(after)) not in seen:
                seen.add(position)
                waiting.append(after)
    return seen


def _waits_for_a_turn(start: Rules, positions: set[Hashable], limit: TimeLimit) -> bool:
    """Return whether play leaves the circle at some coming turn, which the search has skipped."""
    rules = clone(start, _shuffle)
    for number in range(MOST_MOVES_AHEAD):
        limit.restart()
        moves = offered_moves(rules)
        rules.apply(moves[number % len(moves)])
        if rules.ending:
            return True
    return fingerprint(rules) not in positions


def _copy(rules: Rules) -> Rules:
    twin = clone(rules, _shuffle)
    twin.turn = FAR_OFF_TURN
    return twin


def _shuffle(cards: list[str]) -> list[str]:
    if len(set(cards)) > 1:
        raise _LeftToChance
    return list(cards)
