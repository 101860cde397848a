"""The table: every pile, who may see it, and all shuffling."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain, repeat, starmap
from random import Random
from sys import intern
from typing import Any, Final, TypeVar

from printkit.core.findings import counted, listing, suggest
from printkit.core.model import Manifest
from printkit.engine.events import Event

Derived = TypeVar("Derived")
# Given the cards of a pile, returns them in their new order.
Shuffler = Callable[[list[str]], list[str]]
# Given a die's number of sides, returns its result.
Roller = Callable[[int], int]

# Who may see a pile. Any other number is the one seat that may.
EVERYONE: Final = 0
NOBODY: Final = -1
TOP_ONLY: Final = -2
# Less a seat's number: all but that seat.
ALL_BUT: Final = -10
# Of a secret role: whoever has it.
HOLDER: Final = -3


class TooFewCards(Exception):
    """A pile was asked for more cards than it holds."""


class WrongSetting(TypeError):
    """A setting is not of the kind that the rules take it for."""

    def __init__(self, setting: str, value: object, wanted: str) -> None:
        super().__init__(
            f"The setting '{setting}' is {value!r}, but the rules need {wanted}. "
            "Change it below [settings] in the game file."
        )


class Box:
    """One edition's cards and settings, shared by all the games played with it. A card is its kind."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        piles = dict.fromkeys(["deck", "supply", *(card.pile for card in manifest.cards)])
        # The cards of each pile that the card list names.
        self.listed = {
            pile: tuple(map(intern, Counter(manifest.quantities(pile)).elements())) for pile in piles
        }
        self.deck, self.supply = self.listed["deck"], self.listed["supply"]
        self.derived: dict[object, Any] = {}

    def number(self, setting: str) -> int:
        """A setting that is a whole number."""
        value = self._setting(setting)
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if not isinstance(value, int):
            raise WrongSetting(
                setting, value, "a whole number" + (", without quotes" if isinstance(value, str) else "")
            )
        return value

    def switch(self, setting: str) -> bool:
        """A setting that is true or false."""
        value = self._setting(setting)
        if isinstance(value, str):
            raise WrongSetting(setting, value, "true or false, without quotes")
        return bool(value)

    def cell(self, kind: str, column: str) -> str:
        """What the card list says of a kind: the first cell of that column that is not blank."""
        cells = (card.cell(column) for card in self.manifest.cards if card.kind == kind)
        return next(filter(None, cells), "")

    def derive(self, work_out: "Callable[[Box], Derived]") -> Derived:
        """`work_out(box)`, called once however many games are played. Its result must not change."""
        if work_out not in self.derived:
            self.derived[work_out] = work_out(self)
        result: Derived = self.derived[work_out]
        return result

    def _setting(self, name: str) -> object:
        settings = self.manifest.settings
        if name not in settings:
            raise LookupError(f"the game file has no setting '{name}'. {suggest(name, settings)}")
        return settings[name]


class Pile(list[str]):
    """A list of cards, top card first. Setting `seen_by` turns it face up or down."""

    __slots__ = ("name", "seen_by")
    name: str
    seen_by: int

    def take(self, count: int | None = None) -> list[str]:
        """Remove and return the top `count` cards, or all of them."""
        cards = self[:count]
        if count is not None and len(cards) < count:
            raise TooFewCards(
                f"'{self.name}' has {counted(len(cards), 'card')} left, and {count:,} must be taken"
            )
        del self[:count]
        return cards

    def put(self, card: str) -> None:
        """Lay a card on top."""
        self.insert(0, card)

    def give(self, card: str, to: "Pile") -> None:
        """Move one card of a kind to the top of another pile."""
        self.remove(card)
        to.insert(0, card)


class Table:
    """Makes the piles of one game. Between moves, every card must lie in one of them."""

    def __init__(self, box: Box, players: int, shuffler: Shuffler) -> None:
        self.box = box
        self.players = players
        self.seats = range(1, players + 1)
        self.piles: dict[str, Pile] = {}
        self.tallies: dict[str, list[str]] = {}
        # Counters and the like, which everyone sees unless `secrets` says who does.
        self.notes: dict[str, Any] = {}
        self.secrets: Mapping[str, int] = {}
        # Set to a list, it collects what happens.
        self.events: list[Event] | None = None
        # Set to a list, plain rules add each card that a move takes from its maker's piles, with the move.
        self.uses: list[tuple[str, Any]] | None = None
        self.shuffler = shuffler
        self.shuffles: list[list[str]] = []
        # Without one, the shuffler decides.
        self.roller: Roller | None = None
        self.rolls: list[int] = []
        # By the card list's pile: the pile in which its cards began.
        self.sources: dict[str, Pile] = {}

    def pile(self, name: str, seen_by: int = EVERYONE) -> Pile:
        """A new, empty pile."""
        if name in self.piles:
            raise ValueError(f"there is already a pile named '{name}'")
        pile = self.piles[name] = Pile()
        pile.name = name
        pile.seen_by = seen_by
        return pile

    def deck(self, name: str = "draw") -> Pile:
        """A face-down pile of the whole deck, not yet shuffled."""
        pile = self.sources["deck"] = self.pile(name, NOBODY)
        pile += self.box.deck
        return pile

    def supply(self, name: str = "supply") -> Pile:
        """A face-up pile of the cards that the card list keeps in the supply."""
        pile = self.sources["supply"] = self.pile(name)
        pile += self.box.supply
        return pile

    def hands(self, name: str = "hand") -> dict[int, Pile]:
        """A pile for each seat that only that seat sees: "hand 1", "hand 2", …"""
        return {seat: self.pile(f"{name} {seat}", seat) for seat in self.seats}

    def spreads(self, name: str) -> dict[int, Pile]:
        """A face-up pile for each seat."""
        return {seat: self.pile(f"{name} {seat}") for seat in self.seats}

    def tally(self, name: str) -> list[str]:
        """A list of words that everyone sees and that are not cards: badges won, the suit called."""
        return self.tallies.setdefault(name, [])

    def shuffle(self, pile: Pile) -> None:
        """This and `roll` are the only sources of chance, so that a record can hold a whole game."""
        order = self.shuffler(pile)
        self.shuffles.append(order)
        pile[:] = order
        if self.events is not None:
            self.events.append(Event("shuffle", pile=pile.name))

    def roll(self, sides: int) -> int:
        faces = [str(face) for face in range(1, sides + 1)]
        self.rolls.append(self.roller(sides) if self.roller else int(self.shuffler(faces)[0]))
        return self.rolls[-1]

    def audience(self, pile: Pile, index: int) -> frozenset[int]:
        """The seats that see a pile's card."""
        return self.viewers(pile.seen_by, index)

    def viewers(self, seen_by: int, index: int) -> frozenset[int]:
        if seen_by == EVERYONE or (seen_by == TOP_ONLY and index == 0):
            return frozenset(self.seats)
        if seen_by < ALL_BUT:
            return frozenset(self.seats) - {ALL_BUT - seen_by}
        return frozenset([seen_by] * (seen_by > 0))

    def knower(self, name: str) -> int:
        """Return who sees a note or a tally: EVERYONE, NOBODY or a seat."""
        seen_by = self.secrets.get(name, EVERYONE)
        return self.notes[name] or NOBODY if seen_by == HOLDER else seen_by

    def copy(self, shuffler: Shuffler) -> "Table":
        """The same cards in new piles, with no past."""
        twin = Table(self.box, self.players, shuffler)
        piles = twin.piles
        for name, pile in self.piles.items():
            piles[name] = copied = Pile(pile)
            copied.name, copied.seen_by = name, pile.seen_by
        twin.tallies = {name: words.copy() for name, words in self.tallies.items()}
        twin.notes, twin.secrets = self.notes.copy(), self.secrets
        twin.sources = {source: piles[pile.name] for source, pile in self.sources.items()}
        return twin

    def cards(self) -> list[str]:
        """Every card that lies in a pile."""
        return list(chain.from_iterable(self.piles.values()))

    def cards_due(self) -> list[str]:
        """Every card that should, sorted. Rules that never open the supply leave it in the box."""
        return sorted(chain.from_iterable(self.box.listed.get(pile, ()) for pile in {"deck", *self.sources}))


def random_shuffler(random: Random) -> Shuffler:
    # Random.random is the one method whose numbers Python keeps the same in every version.
    a_number_for = partial(next, starmap(random.random, repeat(())))
    return lambda cards: sorted(cards, key=a_number_for)


def difference(cards: Iterable[str], others: Iterable[str]) -> list[str]:
    """The cards that are left when one is taken out for each of `others`."""
    return list((Counter(cards) - Counter(others)).elements())


def card_list(cards: Iterable[str], most: int = 12) -> str:
    """'king ×2, queen and ace'."""
    names = [kind if count == 1 else f"{kind} ×{count}" for kind, count in Counter(cards).items()]
    return listing(names, most) or "nothing"
