"""Roll dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import cast

from printkit.engine.rules import Move
from printkit.rules.library.state import State
from printkit.rules.library.values import broken

MOST_DICE = MOST_SIDES = 100


MOST_HANDFULS = 5_000


def roll(g: State, seat: int, count: int, sides: int) -> int:
    if count > MOST_DICE or not 1 <= sides <= MOST_SIDES:
        raise broken(f"A roll may be of {MOST_DICE} dice at most, each with 1 to {MOST_SIDES} sides.")
    g.dice, g.sides = tuple(g.table.roll(sides) for _ in range(count)), sides
    if g.dice:
        _note_roll(g, seat, g.dice, ())
    return sum(g.dice)


def _note_roll(g: State, seat: int, results: tuple[int, ...], old: tuple[int, ...]) -> None:
    g.rolled = (*g.rolled[:seat], sum(g.dice), *g.rolled[seat + 1 :])
    g.tell("roll", seat=seat, value=results, words=old, audience=frozenset(g.table.seats))


def use_dice(g: State, seat: int, verb: str, shown: Sequence[int]) -> int:
    """Roll again, or put aside, dice that show these numbers. They go from the lowest up."""
    old, left = tuple(sorted(shown)), list(g.dice)
    for number in old:
        left.remove(number)
    results = tuple(g.table.roll(g.sides) for _ in old) if verb == "reroll" else ()
    g.dice = (*left, *results)
    if results:
        _note_roll(g, seat, results, old)
    elif old:
        g.tell("spend", seat=seat, words=old, audience=frozenset(g.table.seats))
    return sum(old)


def handfuls(verb: str, dice: Sequence[int], most: int, may_stop: bool) -> list[Move]:
    """Return a move for each different way to pick so many of the dice."""
    counts, most = sorted(Counter(dice).items()), min(most, len(dice))
    if prod(count + 1 for _, count in counts) > MOST_HANDFULS:
        raise broken(f"There are over {MOST_HANDFULS:,} ways to pick these dice. Pick them one at a time.")
    ways: Iterator[tuple[int, ...]] = (
        sum(each, ()) for each in product(*([(die,) * n for n in range(count + 1)] for die, count in counts))
    )
    picks = sorted(
        (each for each in ways if 0 < len(each) <= most and (may_stop or len(each) == most)),
        key=lambda each: (len(each), each),
    )
    return [cast(Move, (verb, *each)) for each in picks]


def alike(dice: Sequence[int]) -> int:
    return max(Counter(dice).values())


def different(dice: Sequence[int]) -> int:
    return len(set(dice))


def run(dice: Sequence[int]) -> int:
    return max(next(length for length in range(1, len(dice) + 1) if die + length not in dice) for die in dice)
