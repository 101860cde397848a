"""What the names in a game's rules stand for."""

from dataclasses import dataclass, field

from printkit.engine.language.syntax.lines import Line
from printkit.engine.language.syntax.words import Stems


@dataclass(frozen=True)
class PileSpec:
    """A declared pile. `seen_by` is "everyone", "nobody", "owner", "top" or "active player"."""

    name: str
    is_own: bool
    seen_by: str
    is_stack: bool
    # Code for the number of slots, if it has any.
    slots: str
    # The pile of the card list whose cards it starts with, if any: "deck", "supply", …
    holds: str
    place: str


@dataclass(frozen=True)
class Variable:
    """A "counter", "note", "role", "flag" or "list", which lasts a "turn", a "round" or the "game"."""

    name: str
    sort: str
    is_own: bool
    lasts: str
    start: str
    place: str


@dataclass(eq=False)
class Definition:
    """A word that the rules define: "a card is playable if …", "the worth of a card is …"."""

    line: Line
    function: str
    is_used: bool = False
    is_compiled: bool = False
    is_in_progress: bool = False
    # Whether it depends on the card list and the settings alone, and so is worked out once.
    is_fixed: bool = False
    code: str = ""


@dataclass(eq=False)
class NamedRule:
    """`signature` has its fixed words, and "card", "pile", "player" or "number" for what it is given."""

    title: str
    signature: tuple[Stems | str, ...]
    # For each thing that it is given, the words by which its lines may refer to it.
    given: tuple[Stems, ...]
    function: str
    parts: list[Line] = field(default_factory=list)
    is_used: bool = False
