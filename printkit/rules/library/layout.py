"""The piles, cards and notes of a Program, laid out for one box and number of players."""

from collections.abc import Callable, Container
from functools import partial
from sys import intern
from types import SimpleNamespace
from typing import Any

from printkit.core.grouping import grouped
from printkit.engine.table import EVERYONE, NOBODY, TOP_ONLY, Box, TooFewCards
from printkit.rules.card_words import Cell, as_value, cells_of
from printkit.rules.library.card import Card
from printkit.rules.program import Program

Triggers = dict[str, list[tuple[frozenset[str], Any]]]
# A function of the compiled rules, and the locals that it goes on with.
Continuation = tuple[Any, ...]


class Layout:
    """The compiled rules fill it in as they are loaded."""

    def __init__(self, program: Program, box: Box, players: int) -> None:
        self.program, self.box, self.players = program, box, players
        self.kinds = tuple(map(intern, cells_of(box.manifest, "kind")))
        # A card to stand for each kind.
        self.samples = {kind: Card(kind) for kind in self.kinds}
        seats = tuple(range(1, players + 1))
        # By direction, and then by the seat to start from. Nobody (0) starts from the first.
        self.circles = {
            way: [
                seats,
                *(
                    tuple((seat + way * step) % players + 1 for step in range(players))
                    for seat in range(players)
                ),
            ]
            for way in (1, -1)
        }
        self.others = {
            way: [seats, *(circle[1:] for circle in circles[1:])] for way, circles in self.circles.items()
        }
        # Every pile, and who sees it at first.
        self.seen_by: dict[str, int] = {}
        self.sources: dict[str, str] = {}
        self.rows: set[str] = set()
        self.owner: dict[str, int] = {}
        self.slots: dict[str, tuple[str, ...]] = {}
        self.slot_numbers: dict[str, int] = {}
        self._parts: dict[str, list[str]] = {}
        # For each counter, note and list: its declared name, and whose it is.
        self.keepers: dict[str, tuple[str, int]] = {}
        # By how long they last: the notes and their first values, and the lists.
        self.resets: dict[str, dict[str, object]] = {"turn": {}, "round": {}, "game": {}}
        self.cleared: dict[str, list[str]] = {"turn": [], "round": [], "game": []}
        # The bits of `State.used` that each period's start clears.
        self.reopened = {"turn": 0, "round": 0, "game": 0}
        # By name: its function, and whether that may wait.
        self.sections: dict[str, tuple[Any, bool]] = {}
        self.choices: list[tuple[Any, str, list[tuple[str | int, ...]]]] = []
        self.instead: Triggers = {}
        self.when: Triggers = {}
        self.needed: Triggers = {}
        # 1 for each of the program's `watched` places that play has reached.
        self.reached = [0] * len(program.watched)
        self.score: Callable[..., int] | None = None
        self.rounds: Callable[..., int] | None = None
        self.tie_breaks: list[Callable[..., int]] = []
        self.begin_turn: Continuation = ()
        self.close_turn: Continuation = ()
        self.has_rounds = False
        self.has_random_turns = self.has_lasting = False
        # In a game with counters on cards or effects that last: the piles whose cards are in play.
        self.in_play: frozenset[str] = frozenset()
        self._number_the_cards()

    def _number_the_cards(self) -> None:
        self.cards = [Card("")]
        # By pile of the card list.
        self.listed: dict[str, tuple[Card, ...]] = {}
        for pile, kinds in self.box.listed.items():
            rows = grouped((row for row in self.box.manifest.cards if row.pile == pile), lambda row: row.kind)
            copies = {kind: (row for row in each for _ in range(row.quantity)) for kind, each in rows.items()}
            start = len(self.cards)
            self.cards += [Card(kind, at, next(copies[kind])) for at, kind in enumerate(kinds, start)]
            self.listed[pile] = tuple(self.cards[start:])

    def finish(self) -> None:
        """Work out what follows from all that has been declared."""
        self.unusual = {*self.slots, *self.instead, *self.when, *(self.seen_by if self.has_lasting else ())}
        # Where the slots of a row, and of all rows of a name, are among the table's piles.
        order = list(self.seen_by)
        self.spans = {
            name: slice(start := order.index(parts[0]) if parts else 0, start + len(parts))
            for name, parts in (self._parts | self.slots).items()
            if name in self.slots or f"{name} 1" in self.slots
        }
        # A move "uses" the cards that it takes from these piles of its maker's.
        self.used_by = [
            {name for name, owner in self.owner.items() if owner == seat and name not in self.slot_numbers}
            for seat in range(self.players + 1)
        ]
        # The stacks that can be dealt from with no rule noticing.
        self.unwatched = (
            set() if self.when or self.instead or self.has_lasting else self.seen_by.keys() - self.rows
        )
        # By card: the pile in which it begins.
        self.first_places = [""] * len(self.cards)
        for source, name in self.sources.items():
            for card in self.listed.get(source, ()):
                self.first_places[card.number] = name

    def each(self, name: str) -> tuple[str, ...]:
        """By seat. Nobody's is blank."""
        return ("", *(intern(f"{name} {seat}") for seat in range(1, self.players + 1)))

    def setting(self, name: str) -> object:
        value = self.box.manifest.settings[name]
        return as_value(value, self.program.spellings) if isinstance(value, str) else self.box.number(name)

    def column(self, name: str) -> dict[str, Cell]:
        cells = cells_of(self.box.manifest, name)
        read = {
            kind: cell if name == "kind" else as_value(cell, self.program.spellings)
            for kind, cell in cells.items()
        }
        return _Blanks(read)

    def listed_values(self, name: str) -> dict[Cell, tuple[Cell, ...]]:
        """Return the values of each cell of the column that lists several."""
        value = partial(as_value, spellings=self.program.spellings)
        return {value(cell): tuple(map(value, parts)) for cell, parts in self.program.lists[name].items()}

    def by_kind(self, number: Callable[[Card], int]) -> dict[str, int]:
        return {kind: number(card) for kind, card in self.samples.items()} | {"": 0}

    def kinds_where(self, test: Callable[[Card], bool]) -> frozenset[str]:
        return frozenset(kind for kind, card in self.samples.items() if test(card))

    def in_order(self, kinds: Container[str]) -> tuple[Card, ...]:
        return tuple(card for kind, card in self.samples.items() if kind in kinds)

    def once_a(self, period: str, _option: str) -> tuple[int, ...]:
        """By seat: a bit of its own, which is set while the option is used up."""
        first = self.reopened["game"].bit_length()
        bits = tuple(1 << first + seat for seat in range(self.players + 1))
        for each in list(self.reopened)[list(self.reopened).index(period) :]:
            self.reopened[each] |= sum(bits)
        return bits

    def declare(self, name: str, is_own: bool, lasts: str, start: object) -> None:
        for seat, key in list(enumerate(self.each(name)))[1:] if is_own else [(0, name)]:
            self.keepers[key] = name, seat
            if isinstance(start, list):
                self.cleared[lasts].append(key)
            else:
                self.resets[lasts][key] = start

    def declare_pile(
        self, name: str, is_own: bool, seen_by: str, is_stack: bool, holds: str, slots: int | None
    ) -> None:
        if slots is not None and slots > max(len(self.box.deck), 100):
            raise TooFewCards(f"the deck is smaller than one {name}")
        for seat, key in list(enumerate(self.each(name)))[1:] if is_own else [(0, name)]:
            parts = (key,) if slots is None else tuple(f"{key} {number}" for number in range(1, slots + 1))
            if slots is not None:
                self.slots[key] = parts
                self.slot_numbers |= {part: number for number, part in enumerate(parts, 1)}
            viewers = {"everyone": EVERYONE, "owner": seat, "top": TOP_ONLY}.get(seen_by, NOBODY)
            self.seen_by |= dict.fromkeys(parts, viewers)
            self.owner |= dict.fromkeys((key, *parts), seat)
            self.rows.update(() if is_stack else parts)
            self._parts.setdefault(name, []).extend(parts)
        if holds:
            self.sources[holds] = name

    def slot_samples(self) -> list[SimpleNamespace]:
        """Return something with the name of each slot, so that its moves can be made ready."""
        return [SimpleNamespace(name=name) for name in self.slot_numbers]

    def every_part(self, name: str) -> list[str]:
        return self._parts.get(name, [])


class _Blanks(dict[str, Cell]):
    """No card, and a kind that this edition lacks, have blank cells."""

    def __init__(self, cells: dict[str, Cell]) -> None:
        super().__init__(cells | {"": ""})

    def __missing__(self, kind: str) -> str:
        return ""
