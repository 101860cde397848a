"""The code that one game's rules share: constants, functions, and the places whose use is counted."""

from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from printkit.rules.python.steps import Code, Function
from printkit.rules.tree.game import GameRules
from printkit.rules.tree.nodes import Node, Variable
from printkit.rules.tree.statements import Option
from printkit.rules.tree.values import Condition, Player


class Probe(NamedTuple):
    """A test that a `card` must pass for an option. Of several that it fails, the highest `rank` is told."""

    option: Option
    chooser: Player
    card: Variable
    test: Condition
    rank: int


@dataclass
class Module:
    game: GameRules
    # None, unless the program is for the table.
    probes: list[Probe] | None = None
    functions: list[Function] = field(default_factory=list)
    # Python that runs once for each box and number of players: before the functions, and after them.
    preamble: Code = field(default_factory=list)
    tables: Code = field(default_factory=list)
    # Each watched place, with what it is, and its number.
    watched: dict[tuple[str, str], int] = field(default_factory=dict)
    # By watched place: a test for the most that says nothing of ties, or a deal that may run short.
    questions: dict[int, Node] = field(default_factory=dict)
    # The names of the functions of definitions and of named rules.
    names: dict[object, str] = field(default_factory=dict)
    has_triggers: bool = False
    # Whether a sentence starts a trigger or a bonus; and whether two cards of one kind can come to differ.
    has_lasting: bool = False
    has_states: bool = False
    # Whether a player can be put out.
    has_outs: bool = False
    # Whether the rules ask who played a card.
    notes_players: bool = False
    _numbers: "count[int]" = field(default_factory=count)
    _constants: dict[str, str] = field(default_factory=dict)

    def fresh(self, prefix: str = "v") -> str:
        return f"{prefix}{next(self._numbers)}"

    def constant(self, code: str, place: str, late: bool = False) -> str:
        """Return a name for something that is worked out once: if `late`, after the piles are declared."""
        if code not in self._constants:
            self._constants[code] = f"K{len(self._constants)}"
            (self.tables if late else self.preamble).append((f"{self._constants[code]} = {code}", place))
        return self._constants[code]

    def watch(self, place: str, what: str) -> int:
        return self.watched.setdefault((place, what), len(self.watched))
