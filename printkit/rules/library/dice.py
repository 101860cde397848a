"""Roll dice."""

from collections import Counter

from printkit.rules.library.state import State
from printkit.rules.library.values import broken

MOST_DICE = MOST_SIDES = 100


def roll(g: State, seat: int, count: int, sides: int) -> int:
    if count > MOST_DICE or not 1 <= sides <= MOST_SIDES:
        raise broken(f"A roll may be of {MOST_DICE} dice at most, each with 1 to {MOST_SIDES} sides.")
    g.dice, g.sides = tuple(g.table.roll(sides) for _ in range(count)), sides
    if g.dice:
        g.tell("roll", seat=seat, value=g.dice)
    return sum(g.dice)


def reroll(g: State, seat: int, number: int) -> bool:
    """Return whether a die showed that number."""
    if is_there := number in g.dice:
        at, result = g.dice.index(number), g.table.roll(g.sides)
        g.dice = (*g.dice[:at], result, *g.dice[at + 1 :])
        g.tell("roll", seat=seat, number=number, value=(result,))
    return is_there


def alike(dice: list[int]) -> int:
    return max(Counter(dice).values())
