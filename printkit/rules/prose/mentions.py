"""Who and what a passage has spoken of, so that "you", "they" and "it" are never in doubt."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from printkit.engine.story.verbs import does
from printkit.rules.prose.edition import Edition
from printkit.rules.prose.kinds import CARD, Noun
from printkit.rules.tree import values as v
from printkit.rules.tree.game import GameRules
from printkit.rules.tree.nodes import Node


class Person(NamedTuple):
    name: str
    them: str
    whose: str
    is_plural: bool = False

    def does(self, verb: str) -> str:
        if not self.is_plural:
            return does(verb)
        return "are" + verb.removeprefix("be") if verb.split()[0] == "be" else verb

    def says(self, verb: str) -> str:
        return f"{self.name} {self.does(verb)}"


YOU, THEY = Person("you", "you", "your", True), Person("they", "them", "their", True)


def called(name: str) -> Person:
    return Person(name, name, f"{name}’s")


class Held(NamedTuple):
    """A card or cards that a step has named: what they are, and where they came from."""

    noun: Noun = CARD
    source: Node | None = None


class Mentions(ABC):
    """Any sort of phrase can hold any other, so the ways into the subclasses are declared here.

    Phrases must be asked for in the order in which they are read.
    """

    def __init__(self, edition: Edition, tree: GameRules, nouns: Collection[str]) -> None:
        """`nouns` are the defined words that take "a"."""
        self.edition, self.tree, self.nouns = edition, tree, nouns
        # What has been spoken of, and so must be explained: each is a sort and a name, like ("word", "safe").
        self.terms: dict[tuple[str, str], None] = {}
        self.start(())

    def start(self, you: Collection[Node]) -> None:
        """Begin a passage in which these are the reader."""
        self.you = {*you, *((v.Active(), v.Acting(), v.Starter()) if self.edition.players[-1] == 1 else ())}
        # By variable: how it is first named, and what it is called after that.
        self.unnamed: dict[Node, Callable[[], str]] = {}
        self.names: dict[Node, str] = {}
        self.held: dict[Node, Held] = {}
        self.last_player: Node | None = None
        self.last_card: Node | None = None

    @contextmanager
    def within(self, *, you: Node | None = None) -> Iterator[None]:
        """What is named inside is forgotten afterwards."""
        saved = set(self.you), dict(self.held), self.last_player, self.last_card
        self.you = {you} if you else self.you
        yield
        was = self.last_player, self.last_card
        self.you, self.held = saved[:2]
        self.last_player, self.last_card = (
            a if a == b else None for a, b in zip(saved[2:], was, strict=True)
        )

    def forget_named_player(self) -> None:
        """A new sentence names a player again, unless they have no name."""
        self.last_player = self.last_player if isinstance(self.last_player, v.PlayerVariable) else None

    def note(self, sort: str, name: str = "") -> str:
        self.terms[sort, name] = None
        return name

    @abstractmethod
    def value(self, node: Node) -> str: ...

    @abstractmethod
    def figure(self, node: Node) -> str: ...

    @abstractmethod
    def test(self, node: v.Condition) -> str: ...

    @abstractmethod
    def bound(self, sign: v.Sign, number: v.Value, noun: str = "") -> str: ...

    @abstractmethod
    def most(self, best: str, tally: v.Tally) -> str: ...
