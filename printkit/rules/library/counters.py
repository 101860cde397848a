"""Scores, counters, notes and lists."""

from printkit.engine.events import What
from printkit.rules.library.state import State
from printkit.rules.library.teams import teams_of
from printkit.rules.library.values import as_number, broken, clockwise

LONGEST_LIST = 10_000


def score(g: State, seat: int, points: int) -> int:
    g.points = (*g.points[:seat], as_number(g.points[seat] + points), *g.points[seat + 1 :])
    if g.table.events is not None and points:
        g.tell("score", seat=seat, number=points)
    return abs(points)


def score_of(g: State, seat: int) -> int:
    """Each member of a team has the team's score."""
    formula, members = g.layout.score, g.layout.team_of[seat]
    if not members[1:]:
        return g.points[seat] + formula(g, seat) if formula and seat else g.points[seat]
    counted = members[:1] if g.layout.is_score_by_team else members
    return sum(g.points[each] for each in members) + sum(formula(g, each) for each in counted if formula)


def _tell_of(g: State, key: str, what: What, **details: object) -> None:
    if g.table.events is not None:
        name, seat = g.layout.keepers[key]
        g.tell(what, seat=seat, text=name, known_to=g.table.knower(key) or g.secret, **details)


def is_tied(g: State) -> bool:
    scores = [score_of(g, seat) for seat in teams_of(g, clockwise(g, 1))]
    return scores.count((min if g.layout.program.lowest_wins else max)(scores, default=0)) > 1


def add(g: State, key: str, amount: int, why: str = "") -> int:
    g.notes[key] = total = as_number(as_number(g.notes[key]) + amount)
    if g.table.events is not None and amount:
        _tell_of(g, key, "count", number=amount, position=total, value=why)
    return abs(amount)


def at_most(amount: int, held: object) -> int:
    """Return how much of an amount can be taken from what someone has."""
    return min(amount, max(as_number(held), 0))


def note(g: State, key: str, value: object) -> None:
    old, g.notes[key] = g.notes[key], value
    if g.table.events is not None and value != old:
        _tell_of(g, key, "note", value=value)


def add_to(g: State, key: str, value: object) -> None:
    if len(words := g.table.tallies[key]) >= LONGEST_LIST:
        raise broken(f"A list has grown past {LONGEST_LIST:,} entries.")
    words.append(str(value))
    _tell_of(g, key, "list", value=str(value), position=len(words))


def clear_list(g: State, key: str) -> None:
    if words := g.table.tallies[key]:
        words.clear()
        _tell_of(g, key, "list")
