"""The top of the tree: what is on the table, the words that the rules define, and what happens when."""

from dataclasses import field
from functools import cached_property
from typing import Literal

from printkit.rules.tree.nodes import Node, Variable
from printkit.rules.tree.statements import Block
from printkit.rules.tree.values import Card, CardVariable, Condition, Group, Value, Where

Period = Literal["turn", "round", "game"]
# The card that a definition, a trigger or an effect is about.
THIS = CardVariable("this")
# In these sections it is nobody's turn.
ABOUT_ROUNDS = ("round", "round_start", "round_end", "between_rounds")
TABLE_SECTIONS = ("set_up", "round_start", "round", "round_end", "between_rounds", "game_end")


class PileSpec(Node):
    """`holds` is the pile of the card list whose cards it starts with, if any: "deck", "supply", …"""

    name: str
    is_own: bool
    seen_by: Literal["everyone", "nobody", "owner", "top", "active player", "others"]
    is_stack: bool
    slots: Value | None = None
    holds: str = ""
    # Of a grid, whose slots are listed row by row.
    columns: Value | None = None
    # Each slot is a pile of this name: one for each value of the column `by`, if there is one.
    is_several: bool = False
    by: str = ""
    by_team: bool = False
    # As it was declared: "draw pile", or "market".
    title: str = field(default="", compare=False)

    @property
    def is_spread(self) -> bool:
        """Whether any card of each slot can be picked, as in a lane, and not just the top one."""
        return self.is_several and not (self.is_stack or self.by) and self.seen_by in ("everyone", "owner")


class Kept(Node):
    """Something other than cards that the table keeps."""

    name: str
    sort: Literal["counter", "note", "role", "flag", "list"]
    is_own: bool
    lasts: Period = "game"
    start: Value | None = None
    may_be_negative: bool = False
    by_team: bool = False
    is_secret: bool = False


class Definition(Node):
    """A "word" for cards, a "measure" of each card, a "formula" for a player, a "shape"; or the game's own.

    A "name" is for a card or a player, and is spelt out wherever it is used.
    """

    sort: Literal["word", "measure", "formula", "shape", "name", "rounds", "tie break", "teams", "team size"]
    name: str
    meaning: Value | Condition | Group | Card
    # Whether it can be worked out for each kind before play.
    is_fixed: bool = field(default=False, compare=False)
    # Whether a measure gives a word; and whether a formula is the same for all of a "team", or the "table".
    is_word: bool = field(default=False, compare=False)
    same_for: Literal["", "team", "table"] = field(default="", compare=False)


class Part(Node):
    """A heading and its lines. House rules may add more parts to a rule."""

    requirements: tuple[Condition, ...]
    body: Block


class Rule(Node):
    sections: tuple[Part, ...] = field(kw_only=True)
    parameters: tuple[Variable, ...] = field(default=(), kw_only=True)


class Section(Rule):
    """`name` is "set_up", "turn", …"""

    name: str


class NamedRule(Rule):
    name: str


class Trigger(Rule):
    """It is about THIS card, which is "drawn", "dealt" or "needed", or "goes" to a pile."""

    is_instead: bool
    event: Literal["drawn", "dealt", "needed", "goes"]
    where: Where | None
    pile: str


class Effect(Rule):
    """The sentences in the `effect` cell of THIS card."""

    kind: str


class GameRules(Node):
    piles: tuple[PileSpec, ...]
    kept: tuple[Kept, ...]
    definitions: tuple[Definition, ...]
    rules: tuple[Rule, ...]
    lowest_wins: bool
    # By word of the card list: the kinds that it means.
    kinds: dict[str, tuple[str, ...]] = field(compare=False)
    # The columns in which some cell lists several values.
    listing_columns: frozenset[str] = field(compare=False)
    # The names of the players' face-up rows, whose cards are in play.
    in_play: tuple[str, ...] = field(compare=False)

    @cached_property
    def pile(self) -> dict[str, PileSpec]:
        return {each.name: each for each in self.piles}

    @cached_property
    def has_rounds(self) -> bool:
        """Or else the whole game is its one round."""
        is_counted = any(each.sort == "rounds" for each in self.definitions)
        return is_counted or any(isinstance(e, Section) and e.name in ABOUT_ROUNDS for e in self.rules)

    @cached_property
    def refilled(self) -> frozenset[str | None]:
        """The piles that have a rule for when a card is needed."""
        return frozenset(e.pile for e in self.rules if isinstance(e, Trigger) and e.event == "needed")

    @cached_property
    def store(self) -> dict[str, Kept]:
        return {each.name: each for each in self.kept}

    @cached_property
    def defined(self) -> dict[tuple[str, str], Definition]:
        return {(each.sort, each.name): each for each in self.definitions}

    @cached_property
    def named(self) -> dict[str, NamedRule]:
        return {each.name: each for each in self.rules if isinstance(each, NamedRule)}
