"""The piles, cards and notes of a Program, laid out for one box and number of players."""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from functools import cached_property, partial
from string import ascii_lowercase
from sys import intern
from types import SimpleNamespace
from typing import Any

from printkit.core.findings import counted
from printkit.core.grouping import grouped
from printkit.engine.faults import Fault
from printkit.engine.table import ALL_BUT, EVERYONE, HOLDER, NOBODY, TOP_ONLY, Box, TooFewCards
from printkit.rules.card_words import Cell, as_value, cells_of
from printkit.rules.library.card import NO_CARD, Card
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
        self.slot_words: dict[str, Cell] = {}
        # By slot: its row or grid. By the name of those: where each word's slot is, and a grid's width.
        self.row_of: dict[str, str] = {}
        self.slot_index: dict[str, dict[Cell, int]] = {}
        self.widths: dict[str, int] = {}
        self.several: set[str] = set()
        # By a set of piles for each value of a column: the value of each kind.
        self.sorted_by: dict[str, Mapping[str, Cell]] = {}
        self.name_of: dict[str, str] = {}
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
        # The teams, if there are any; each seat's own, by seat; and the names of what a team has in common.
        self.teams: tuple[tuple[int, ...], ...] = ()
        self.team_of: list[tuple[int, ...]] = [(seat,) for seat in range(players + 1)]
        self.by_team: Collection[str] = ()
        self.is_score_by_team = False
        self.secrets: dict[str, int] = {}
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
        is_watched = self.when or self.instead or self.has_lasting or self.sorted_by
        self.unwatched = set() if is_watched else self.seen_by.keys() - self.rows
        # By card: the pile in which it begins.
        self.first_places = [""] * len(self.cards)
        for source, name in self.sources.items():
            for card in self.listed.get(source, ()):
                self.first_places[card.number] = name

    def each(self, name: str) -> tuple[str, ...]:
        """By seat. Nobody's is blank, and a team's goes by its first seat."""
        seats = [team[0] for team in self.team_of] if name in self.by_team else range(self.players + 1)
        return ("", *(intern(f"{name} {seat}") for seat in seats[1:]))

    def _keys(self, name: str, is_own: bool) -> list[tuple[int, str]]:
        keys = enumerate(dict.fromkeys(self.each(name)))
        return list(keys)[1:] if is_own else [(0, name)]

    def form_teams(self, count: int, size: int, by_team: Collection[str]) -> None:
        """Given their `count` or their `size`. They take turns round the table."""
        if (given := count or size) < 1 or self.players % given:
            teams = counted(count, "equal team") if count else f"teams of {size}"
            raise Fault(
                "rule-fault",
                f"{counted(self.players, 'player')} cannot form {teams}. Change 'players' in the game file.",
            )
        count, self.by_team = count or self.players // size, by_team
        self.teams = tuple(tuple(range(first, self.players + 1, count)) for first in range(1, count + 1))
        self.team_of[1:] = [self.teams[seat % count] for seat in range(self.players)]

    @cached_property
    def kind_with(self) -> dict[Cell, Card]:
        """By a value of any column: the first kind that has it."""
        names = dict.fromkeys(name for card in self.box.manifest.cards for name in card.fields)
        cells = [(cell, kind) for name in names for kind, cell in self.column(name).items() if cell != ""]
        return {cell: self.samples[kind] for cell, kind in reversed(cells)}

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
        return {kind: number(card) for kind, card in (self.samples | {"": NO_CARD}).items()}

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

    def declare(self, name: str, is_own: bool, lasts: str, start: object, is_secret: bool) -> None:
        for seat, key in self._keys(name, is_own):
            self.keepers[key] = name, seat
            if is_secret:
                self.secrets[key] = HOLDER if self.program.kept[name] == "role" else seat or NOBODY
            if isinstance(start, list):
                self.cleared[lasts].append(key)
            else:
                self.resets[lasts][key] = start

    def declare_pile(
        self, name: str, is_own: bool, seen_by: str, is_stack: bool, holds: str, slots: int | None
    ) -> None:
        if slots is not None and slots > max(len(self.box.deck), 100):
            raise TooFewCards(f"the deck is smaller than one {name}")
        for seat, key in self._keys(name, is_own):
            parts = (key,) if slots is None else tuple(f"{key} {number}" for number in range(1, slots + 1))
            if slots is not None:
                self.slots[key] = parts
                self.slot_numbers |= {part: number for number, part in enumerate(parts, 1)}
                self.slot_words |= {part: self.slot_numbers[part] for part in parts}
                self.row_of |= dict.fromkeys(parts, key)
            viewers = {"everyone": EVERYONE, "owner": seat, "top": TOP_ONLY, "others": ALL_BUT - seat}
            self.seen_by |= dict.fromkeys(parts, viewers.get(seen_by, NOBODY))
            self.name_of[key] = name
            self.owner |= dict.fromkeys((key, *parts), seat)
            self.rows.update(() if is_stack else parts)
            self._parts.setdefault(name, []).extend(parts)
        if holds:
            self.sources[holds] = name

    def shape_grid(self, name: str, width: int) -> None:
        """A space is named by its column's letter and its row's number: "b1"."""
        if not 1 <= width <= len(ascii_lowercase):
            raise Fault("rule-fault", f"A grid has 1 to {len(ascii_lowercase)} columns.")
        self.widths[name] = width
        count = max(map(self.slot_numbers.__getitem__, self.every_part(name)), default=0)
        self._name_slots(name, [f"{ascii_lowercase[at % width]}{at // width + 1}" for at in range(count)])

    def sort_piles(self, name: str, cells: Mapping[str, Cell], values: Sequence[Cell]) -> None:
        self.sorted_by |= {key: cells for key, each in self.name_of.items() if each == name}
        self._name_slots(name, values)

    def _name_slots(self, name: str, words: Sequence[Cell]) -> None:
        self.slot_index[name] = {word: at for at, word in enumerate(words)}
        self.slot_words |= {part: words[self.slot_numbers[part] - 1] for part in self.every_part(name)}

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
