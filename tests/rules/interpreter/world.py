"""The state of a game, and of a rule in progress."""

from collections import Counter
from dataclasses import dataclass, field, replace

from printkit.engine.faults import Fault
from printkit.engine.table import ALL_BUT, EVERYONE, NOBODY, TOP_ONLY
from printkit.rules.card_words import as_value, cells_of
from printkit.rules.tree import statements as st
from printkit.rules.tree.facts import has_states
from printkit.rules.tree.nodes import has

LARGEST = 10**12


def broken(message):
    return Fault("rule-fault", message)


@dataclass(eq=False)
class Card:
    """One with no pile only stands for its kind."""

    kind: str
    pile: "Pile | None" = None
    marks: frozenset = frozenset()
    counters: Counter = field(default_factory=Counter)


@dataclass(eq=False)
class Pile:
    """A stack is listed from its top, and a row from its oldest card. One of `slots` has no cards itself."""

    name: str
    spec: object
    owner: int
    number: int = 0
    slots: "list[Pile] | None" = None
    cards: list = field(default_factory=list)
    # Of a slot: what moves call it, and its row or grid.
    word: object = 0
    row: "Pile | None" = None

    def __post_init__(self):
        self.lie_as_declared()

    def lie_as_declared(self):
        viewers = {"everyone": EVERYONE, "owner": self.owner, "top": TOP_ONLY, "others": ALL_BUT - self.owner}
        self.seen_by = viewers.get(self.spec.seen_by, NOBODY)

    def parts(self):
        return [self] if self.slots is None else self.slots

    def from_top(self):
        cards = [card for part in self.parts() for card in part.cards]
        return cards if self.spec.is_stack else cards[::-1]

    def insert(self, at, card):
        if card.pile:
            card.pile.cards.remove(card)
        self.cards.insert(at, card)
        card.pile, card.marks, card.counters = self, frozenset(), Counter()


class World:
    def __init__(self, tree, words, box, players, shuffler):
        self.tree, self.words, self.box, self.shuffler = tree, words, box, shuffler
        self.seats = list(range(1, players + 1))
        self.kinds = list(cells_of(box.manifest, "kind"))
        # Both by name and owner. The table's own have owner None.
        self.piles, self.kept = {}, {}
        self.points = Counter()
        self.turn, self.round, self.active, self.starter, self.direction = 1, 0, 1, 1, 1
        self.was_out = set()
        self.out, self.missed, self.extra_turns, self.next_seat, self.last_turns = set(), [], [], 0, None
        self.next_starter = 0
        self.is_setting_up, self.is_first_choice = True, False
        self.won, self.reason, self.ending = [], "", ""
        # The options that are used up, the triggers that wait, and the "instead" rules in progress.
        self.used, self.triggered, self.interrupting = set(), [], {}
        self.lasting, self.is_weighing, self.dice, self.sides, self.deed = [], False, [], 0, (0, "")
        self.has_lasting = has((st.Whenever, st.Modify), tree)
        self.has_states = has_states(tree)
        self.lost, self.rolled, self.team_count = set(), Counter(), players
        self.steps = 0
        self._columns = {}

    def parts(self):
        return [part for pile in dict.fromkeys(self.piles.values()) for part in pile.parts()]

    def team(self, seat):
        return [each for each in self.seats if (each - seat) % self.team_count == 0] if seat else [0]

    def is_in_play(self, pile):
        return bool(pile) and (self.has_lasting or self.has_states) and pile.spec.name in self.tree.in_play

    def announce(self, event, seat, thing=0, what=""):
        for each in self.lasting:
            each.hear(event, what, seat, thing)

    def roll(self):
        return int(self.shuffler([str(face + 1) for face in range(self.sides)])[0])

    def owners(self, declared):
        return self.seats[: self.team_count if declared.by_team else None] if declared.is_own else [None]

    def column(self, name):
        if name not in self._columns:
            cells = cells_of(self.box.manifest, name)
            self._columns[name] = cells if name == "kind" else {k: self.read(c) for k, c in cells.items()}
        return self._columns[name]

    def read(self, cell):
        return as_value(cell, self.words.spellings)

    def listed(self, column, value):
        """Return the values of a cell, which may list several."""
        lists = self.words.lists.get(column, {})
        return next(([*map(self.read, lists[cell])] for cell in lists if self.read(cell) == value), [value])

    def ring(self, start, direction=None):
        """Return every seat in the order of play. From nobody, they are in the order of their numbers."""
        way, count = direction or self.direction, len(self.seats)
        return [(start - 1 + way * step) % count + 1 for step in range(count)] if start else self.seats

    def still_in(self, start=1):
        return [seat for seat in self.ring(start) if seat not in self.out]

    def others(self, seat):
        return [each for each in self.still_in(seat) if each != seat]

    def beside(self, seat, steps):
        if len(self.out) == len(self.seats) and steps:
            return 0
        for _ in range(abs(steps) if seat else 0):
            around = self.ring(seat, 1 if steps > 0 else -1)
            seat = next(each for each in [*around[1:], seat] if each not in self.out)
        return seat

    def step(self):
        self.steps += 1
        if self.steps > 20_000:
            raise Fault("endless-loop", "Nobody is asked anything.")


@dataclass
class Frame:
    """`attempts` are the variables that become false if something falls short."""

    world: World
    you: int
    names: dict = field(default_factory=dict)
    rule: object = None
    attempts: tuple = ()

    def given(self, names):
        return replace(self, names=self.names | names)

    def falls_short(self, is_short=True):
        self.names.update(dict.fromkeys(self.attempts if is_short else (), False))


def of_kinds(kinds, cards):
    """Return a different one of the cards for each of the kinds: the first that is left."""
    found = []
    for kind in kinds:
        found += [card for card in cards if card.kind == kind and card not in found][:1]
    return found
