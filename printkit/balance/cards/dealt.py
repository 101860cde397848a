"""Measure a card by swapping it into a seat's first hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from printkit.balance.run.plan import Runner
from printkit.balance.stats.outcome import Gain
from printkit.engine.table import Shuffler, Table
from printkit.runtime.time_limit import TimeLimit


def gains_when_dealt(runner: Runner, numbers: range, limit: TimeLimit) -> Iterator[Gain]:
    """Each seed is played with each kind in the seat's hand, and compared with the mean card."""
    plan, positions, copies = runner.plan, dealt_positions(runner), Counter(runner.box.deck)
    for number in numbers:
        if (seat := number % plan.players + 1) not in positions:
            continue
        chance = Random(f"{plan.seed}:{number}").random()
        swaps = {kind: _Swap(positions[seat], kind, chance) for kind in copies}
        outcomes = {kind: runner.play(number, limit, swap.applied_to) for kind, swap in swaps.items()}
        if not any(outcome.given_up for outcome in outcomes.values()):
            usual = [outcomes[kind] for kind in copies.elements()]
            yield from (outcomes[kind].gain_over(usual, seat, kind) for kind in copies)


@dataclass
class _Swap:
    """In the first shuffle, one copy of a kind, picked by `chance`, changes places with a card."""

    position: int
    kind: str
    chance: float
    is_done: bool = False

    def applied_to(self, shuffler: Shuffler) -> Shuffler:
        def shuffle(cards: list[str]) -> list[str]:
            order = shuffler(cards)
            if not self.is_done and (copies := [at for at, card in enumerate(order) if card == self.kind]):
                other = copies[int(self.chance * len(copies))]
                order[other], order[self.position] = order[self.position], self.kind
            self.is_done = True
            return order

        return shuffle


def dealt_positions(runner: Runner) -> dict[int, int]:
    """For each seat, a place in the first shuffle whose card it is dealt. Found by changing one at a time."""

    def deal(first: Sequence[str]) -> Table:
        orders = [list(first)] if first else []
        table = Table(runner.box, runner.plan.players, lambda cards: orders.pop() if orders else list(cards))
        runner.rules(table).set_up()
        return table

    def held(table: Table, seat: int) -> Counter[str]:
        own = (
            pile
            for name, pile in table.piles.items()
            if name.endswith(f" {seat}") and pile.seen_by in (0, seat)
        )
        return Counter(card for pile in own for card in pile)

    usual = deal(())
    order = usual.shuffles[0] if usual.shuffles else []
    positions: dict[int, int] = {}
    for at, card in enumerate(order):
        other = next((each for each in range(len(order) - 1, at, -1) if order[each] != card), None)
        if other is None or len(positions) == usual.players:
            break
        table = deal([order[{at: other, other: at}.get(each, each)] for each in range(len(order))])
        for seat in usual.seats:
            if (held(table, seat) - held(usual, seat))[order[other]]:
                positions.setdefault(seat, at)
    return positions
