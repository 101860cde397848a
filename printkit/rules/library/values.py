"""Numbers, seats and cards, as the compiled rules work them out."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import filterfalse
from types import SimpleNamespace
from typing import Any

from printkit.engine.faults import Fault
from printkit.rules.library.card import NO_CARD, Card
from printkit.rules.library.state import State

LARGEST = 10**12
MOST_NUMBERS = 1_000


def broken(message: str) -> Fault:
    return Fault("rule-fault", message)


class Numbers(dict[str, int]):
    """A column by kind, with 0 for a blank cell."""

    def __init__(self, cells: Mapping[str, str | int], column: object) -> None:
        super().__init__({kind: int(cell or 0) for kind, cell in cells.items() if isinstance(cell or 0, int)})
        self.cells, self.column = cells, column

    def __missing__(self, kind: str) -> int:
        raise broken(f"The {self.column} of '{kind}' is '{self.cells[kind]}', and a whole number is needed.")


class _Memo(dict[Any, Any]):
    def __init__(self, work_out: Callable[[Any], object]) -> None:
        self.work_out = work_out

    def __missing__(self, key: object) -> object:
        if len(self) > MOST_NUMBERS:
            self.clear()
        return self.setdefault(key, self.work_out(key))


def by_note(word: Callable[..., object], note: str) -> Mapping[object, Mapping[Card, object]]:
    """Return, for each value of a note, what a defined word is for each kind."""
    return _Memo(lambda value: _Memo(partial(word, SimpleNamespace(notes={note: value}), 0)))


def as_number(value: object) -> int:
    if isinstance(value, int) and -LARGEST <= value <= LARGEST:
        return value
    if isinstance(value, int):
        raise broken(f"A number has grown past {LARGEST:,}. Look for something that doubles again and again.")
    if value:
        raise broken(f"'{value}' is used as a number, but it is none.")
    return 0


def times(left: int, right: int) -> int:
    return as_number(left * right)


def divide(left: int, right: int, sign: str) -> int:
    if not right:
        raise broken(f"{left} is divided by 0. Put an 'if' before this.")
    return left % right if sign == "%" else -(-left // right) if sign == "/up" else left // right


def number_in(value: object) -> int:
    digits = re.findall(r"[0-9]{1,9}", str(value))
    return int(digits[-1]) if digits else 0


def numbers_from(least: int, most: int) -> range:
    if most - least >= MOST_NUMBERS:
        raise broken(f"A choice may be among {MOST_NUMBERS:,} numbers at most.")
    return range(least, most + 1)


def first(items: Sequence[Any], otherwise: object = 0) -> Any:
    return items[0] if items else otherwise


def last(cards: Sequence[Card]) -> Card:
    return cards[-1] if cards else NO_CARD


def one(card: Card) -> tuple[Card, ...]:
    return (card,) if card else ()


def without(cards: Iterable[Card], others: Iterable[Card]) -> list[Card]:
    numbers = {card.number for card in others}
    return [card for card in cards if card.number not in numbers]


def together(cards: Sequence[Card], others: Iterable[Card]) -> list[Card]:
    both = list(cards)
    for card in others:
        if card not in cards or without([card], cards):
            both.append(card)
    return both


def values_of(
    cells: Mapping[str, Any], lists: Mapping[Any, Iterable[object]], among: Iterable[str] | None = None
) -> tuple[object, ...]:
    """Return a column's different values. `lists` has those of each cell that lists several."""
    found = cells.values() if among is None else map(cells.__getitem__, among)
    values = dict.fromkeys([each for cell in found for each in lists.get(cell, (cell,))] if lists else found)
    return tuple(value for value in values if value != "")


def share(one: object, other: object, lists: Mapping[Any, Iterable[object]]) -> bool:
    return one == other or not set(lists.get(one, (one,))).isdisjoint(lists.get(other, (other,)))


def leaders(best: Callable[..., int], results: Mapping[int, int]) -> list[int]:
    wanted = best(results.values(), default=0)
    return [seat for seat, result in results.items() if result == wanted]


def alone(g: State, seats: Sequence[int], watched: int | None = None, asked: int = 0) -> int:
    """Return the one seat that leads, or nobody. A tie that the rules are silent on is noted at `watched`."""
    if len(seats) == 1:
        return seats[0]
    if watched is not None and seats and (not asked or asked in seats):
        g.layout.reached[watched] = 1
    return 0


def noting_several(g: State, cards: Sequence[Card], watched: int) -> Sequence[Card]:
    if cards[1:]:
        g.layout.reached[watched] = 1
    return cards


def slots_of(slots: Mapping[str, Sequence[Any]], rows: Iterable[str]) -> list[Any]:
    return [slot for row in rows for slot in slots[row]]


def any_empty(slots: Mapping[str, Sequence[Sequence[str]]], rows: Iterable[str]) -> bool:
    for row in rows:
        piles = slots[row]
        # The first slot mostly settles it.
        if not ((piles and piles[0]) or any(piles)):
            return True
    return False


def slot_numbered(slots: Sequence[str], number: int) -> str:
    if not 1 <= number <= len(slots):
        raise broken(f"There is no slot {number}: they run from 1 to {len(slots)}.")
    return slots[number - 1]


def piles_of(names: Sequence[str], seats: Iterable[int]) -> list[str]:
    return [names[seat] for seat in seats]


def seat_numbered(g: State, number: int) -> int:
    return number if number in g.table.seats else 0


def clockwise(g: State, seat: int) -> tuple[int, ...]:
    """All who are still in, in the order of play, from a seat on."""
    seats = g.layout.circles[g.direction][seat]
    return tuple(filterfalse(g.out.__contains__, seats)) if g.out else seats


def others(g: State, seat: int) -> tuple[int, ...]:
    seats = g.layout.others[g.direction][seat]
    return tuple(filterfalse(g.out.__contains__, seats)) if g.out else seats


def in_or_out(g: State, seat: int, besides: int) -> tuple[int, ...]:
    return tuple(each for each in g.layout.circles[g.direction][seat] if each != besides)


def starting(g: State, seats: Sequence[int], seat: int) -> tuple[int, ...]:
    return tuple(each for each in clockwise(g, seat) if each in seats)


def beside(g: State, seat: int, steps: int) -> int:
    if not seat or not steps:
        return seat
    around = g.layout.circles[1 if steps > 0 else -1][seat]
    if not g.out:
        return around[abs(steps) % len(around)]
    seats = [each for each in (*around[1:], seat) if each not in g.out]
    return seats[(abs(steps) - 1) % len(seats)] if seats else 0


def in_seat_order(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(seats))
