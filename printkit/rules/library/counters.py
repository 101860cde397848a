"""Scores, counters, notes and lists."""

from printkit.rules.library.state import State
from printkit.rules.library.values import as_number, broken, clockwise

LONGEST_LIST = 10_000


def score(g: State, seat: int, points: int) -> int:
    g.points = (*g.points[:seat], as_number(g.points[seat] + points), *g.points[seat + 1 :])
    if g.table.events is not None and points:
        g.tell("score", seat=seat, number=points)
    return abs(points)


def score_of(g: State, seat: int) -> int:
    formula = g.layout.score
    return g.points[seat] + formula(g, seat) if formula and seat else g.points[seat]


def is_tied(g: State) -> bool:
    scores = [score_of(g, seat) for seat in clockwise(g, 1)]
    return scores.count((min if g.layout.program.lowest_wins else max)(scores, default=0)) > 1


def add(g: State, key: str, amount: int) -> int:
    g.notes[key] = total = as_number(as_number(g.notes[key]) + amount)
    if g.table.events is not None and amount:
        name, seat = g.layout.keepers[key]
        g.tell("count", seat=seat, text=name, number=amount, position=total)
    return abs(amount)


def at_most(amount: int, held: object) -> int:
    """Return how much of an amount can be taken from what someone has."""
    return min(amount, max(as_number(held), 0))


def note(g: State, key: str, value: object) -> None:
    old, g.notes[key] = g.notes[key], value
    if g.table.events is not None and value != old:
        name, seat = g.layout.keepers[key]
        g.tell("note", seat=seat, text=name, value=value)


def add_to(g: State, key: str, value: object) -> None:
    if len(words := g.table.tallies[key]) >= LONGEST_LIST:
        raise broken(f"A list has grown past {LONGEST_LIST:,} entries.")
    words.append(str(value))
    if g.table.events is not None:
        name, seat = g.layout.keepers[key]
        g.tell("list", seat=seat, text=name, value=str(value), position=len(words))


def clear_list(g: State, key: str) -> None:
    if words := g.table.tallies[key]:
        words.clear()
        name, seat = g.layout.keepers[key]
        g.tell("list", seat=seat, text=name)
