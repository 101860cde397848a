"""What all the expressions of one function share: its locals, and the module's constants."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from printkit.rules.python.module import Module
from printkit.rules.python.simplify import inlined
from printkit.rules.python.steps import define
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS, Definition
from printkit.rules.tree.nodes import Node, Variable


@dataclass
class Listing:
    """While a choice's moves are listed, no card moves, so what is looked up again and again is kept."""

    # By pile: "set" if a loop asks whether it holds a kind, and "counts" if it asks how many.
    searched: dict[v.Pile, str] = field(default_factory=dict)
    # By the code of each thing that is kept: its local.
    kept: dict[str, str] = field(default_factory=dict)


class Base(ABC):
    """For one function. `place` is the line in hand.

    Any sort of expression can hold any other, so the ways into the subclasses are declared here.
    """

    def __init__(self, module: Module, place: str) -> None:
        self.module, self.game, self.place = module, module.game, place
        self.locals: dict[Variable, str] = {}
        # The players who cannot be nobody, and the cards whose pile is at hand.
        self.somebodies: set[Node] = {v.Acting(), v.Active()}
        self.pile_of: dict[Node, str] = {}
        self.listing: Listing | None = None
        # The locals that hold what was worked out before the loop in hand.
        self.hoisted: dict[Node, str] = {}

    def local(self, variable: Variable) -> str:
        if variable not in self.locals:
            self.locals[variable] = self.module.fresh()
        return self.locals[variable]

    def constant(self, code: str) -> str:
        return self.module.constant(code, self.place)

    def key(self, name: str, owner: v.Player | None) -> str:
        """Return the name under which the table keeps a thing: "market", or "hand 2" for seat 2."""
        return f"{self.constant(f'each({name!r})')}[{self.player(owner)}]" if owner else repr(name)

    def defined(self, definition: Definition) -> str:
        """Return the function of a definition, which is written when it is first needed."""
        if definition not in self.module.names:
            name = self.module.names[definition] = self.module.fresh("d")
            inner, meaning = self.apart(definition.place), inlined(self.module, definition.meaning)
            inner.locals[THIS] = "card"
            worked_out = inner.value if definition.is_word else inner.number
            code = inner.test(meaning) if isinstance(meaning, v.Condition) else worked_out(meaning)
            blank = "''" if definition.is_word else {"measure": "0", "word": "False"}.get(definition.sort)
            code += f" if card else {blank}" if blank else ""
            body = [(f"return {code}", definition.place)]
            self.module.preamble += define(name, "g, you, card=NO_CARD", body, definition.place)
        return self.module.names[definition]

    @abstractmethod
    def apart(self, place: str) -> "Base":
        """Return a printer for another function, which has none of these locals."""

    @abstractmethod
    def player(self, node: v.Player) -> str: ...

    @abstractmethod
    def card(self, node: v.Card) -> str: ...

    @abstractmethod
    def number(self, node: v.Value) -> str: ...

    @abstractmethod
    def value(self, node: Node) -> str: ...

    @abstractmethod
    def test(self, node: v.Condition, may_fold: bool = True) -> str: ...
