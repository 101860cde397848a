"""What a position is worth to a seat, by the cards and counters that each has. It may look at every card."""

from collections.abc import Hashable, Iterator

from printkit.engine.interface import engine_of, sides_of
from printkit.engine.players.aspects import split_name
from printkit.engine.players.traits import Traits
from printkit.engine.rules import Rules

RATE = 0.04
# A seat's piles and counters, each with its name for any seat and how much it counts.
Snapshot = tuple[list[tuple[str, float, tuple[str, ...]]], list[tuple[str, float]]]


class Critic:
    """It estimates the lead that is still to be gained: as the game begins, and as it ends."""

    def __init__(self, rules: Rules, traits: Traits) -> None:
        table, layout, sides = rules.table, engine_of(rules).layout(rules), sides_of(rules)
        numbers = {
            name: (each, max(map(abs, each.values())))
            for name, each in (traits.numbers | traits.yields).items()
        }
        self._marks: dict[str, list[tuple[Hashable, float]]] = {
            kind: [
                ("card", 0.5),
                *[(("is", kind), 1.0)] * traits.has_few_kinds,
                *((name, each[kind] / most) for name, (each, most) in numbers.items() if each[kind]),
            ]
            for kind in traits.kinds
        }
        self._piles: dict[int, list[tuple[str, str, float]]] = {}
        self._notes: dict[int, list[tuple[str, str, float]]] = {}
        roles = {name for name, sort in layout.kept.items() if sort == "role"} if layout else set()
        for side in sides:
            # What lies on the table counts only where there is no opponent.
            shares = {
                seat: 1 if seat in side else -len(side) / (table.players - len(side)) for seat in table.seats
            }
            shares[0] = len(sides) == 1
            piles = (
                (name, split_name(name)[0], layout.owner[name] if layout else split_name(name)[1])
                for name in table.piles
            )
            notes = ((name, *split_name(name)) for name, note in table.notes.items() if isinstance(note, int))
            own = [(name, word, shares[at]) for name, word, at in piles if shares.get(at)]
            counted = [
                (name, word, shares[at]) for name, word, at in notes if shares.get(at) and word not in roles
            ]
            self._piles |= dict.fromkeys(side, own)
            self._notes |= dict.fromkeys(side, counted)
        # Real parts are for the end of the game, and imaginary parts are added in for the time that is left.
        self.weights: dict[tuple[str, Hashable], complex] = {}
        self._worth: dict[str, dict[str, complex]] = {}
        self._largest: dict[str, float] = {}
        self.settle()

    def settle(self) -> None:
        """Work out each card's worth in each pile from the weights."""
        get = self.weights.get
        for word in {word for piles in self._piles.values() for _, word, _ in piles}:
            self._worth[word] = {
                kind: sum(get((word, mark), 0) * size for mark, size in marks)
                for kind, marks in self._marks.items()
            }

    def worth(self, rules: Rules, seat: int) -> complex:
        piles, notes, total = rules.table.piles, rules.table.notes, 0j
        for name, word, share in self._piles[seat]:
            if pile := piles[name]:
                total += share * sum(map(self._worth[word].__getitem__, pile))
        for name, word, share in self._notes[seat]:
            total += share * self.weights.get((word, ""), 0) * notes[name] / self._largest.get(word, 1)
        return total

    def inputs(self, rules: Rules, seat: int) -> dict[tuple[str, Hashable], float]:
        inputs: dict[tuple[str, Hashable], float] = {}
        for key, size in self._sizes(rules, seat):
            inputs[key] = inputs.get(key, 0) + size
        return inputs

    def _sizes(self, rules: Rules, seat: int) -> Iterator[tuple[tuple[str, Hashable], float]]:
        for name, word, share in self._piles[seat]:
            pile = rules.table.piles[name]
            for kind in dict.fromkeys(pile):
                count = share * pile.count(kind)
                yield from (((word, mark), count * size) for mark, size in self._marks[kind])
        for name, word, share in self._notes[seat]:
            note = rules.table.notes[name]
            largest = self._largest[word] = max(self._largest.get(word, 1), abs(note) / 4)
            yield (word, ""), share * note / largest

    def learn(self, inputs: dict[tuple[str, Hashable], float], time_left: float, gained: float) -> None:
        """Normalised least mean squares."""
        get = self.weights.get
        guess = sum(get(key, 0) * size for key, size in inputs.items())
        step = (
            RATE * (gained - at_time(guess, time_left)) / (1 + sum(size * size for size in inputs.values()))
        )
        for key, size in inputs.items():
            self.weights[key] = get(key, 0) + complex(step * size, step * size * time_left)


def at_time(worth: complex, time_left: float) -> float:
    return worth.real + worth.imag * time_left
