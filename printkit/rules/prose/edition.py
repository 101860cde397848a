"""What is known of one edition before play: its numbers, its cards, and which rules can ever apply."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from printkit.core.cells import is_private
from printkit.core.model import Manifest
from printkit.rules.card_words import CardWords, Cell, as_value, cells_of, played_cards
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS, GameRules
from printkit.rules.tree.nodes import Node

Known = Cell | bool | None
# By variable: the kind of the card that it stands for.
Cards = Mapping[Node, str]
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a // b if b else None,
    "/up": lambda a, b: -(-a // b) if b else None,
    "%": lambda a, b: a % b if b else None,
    "max": max,
    "min": min,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Edition:
    """`names` has each kind's name, where it may be printed. `idle` are the piles that stay empty."""

    def __init__(
        self, tree: GameRules, words: CardWords, manifest: Manifest, players: range, names: Mapping[str, str]
    ) -> None:
        self.tree, self.words, self.manifest, self.players, self.names = tree, words, manifest, players, names
        self.idle: set[str] = set()
        self._columns: dict[str, dict[str, str]] = {}

    @cached_property
    def quantities(self) -> dict[str, int]:
        kinds = {card.kind for card in played_cards(self.manifest)}
        return {kind: count for kind, count in self.manifest.quantities().items() if count and kind in kinds}

    @cached_property
    def private(self) -> set[str]:
        """The columns that the designer keeps to themselves."""
        cells = (each for card in self.manifest.cards for each in card.fields.items())
        return {header.casefold() for header, cell in cells if is_private(cell)}

    def column(self, name: str) -> dict[str, str]:
        if name not in self._columns:
            self._columns[name] = cells_of(self.manifest, name)
        return self._columns[name]

    def number(self, node: Node | None) -> int | None:
        """Return the number that a node always stands for, if there is one."""
        value = node and self.value(node, {})
        return value if type(value) is int else None

    def kinds(self, where: v.Where | None) -> list[str]:
        """Return the kinds that may fit."""
        if where is None:
            return list(self.quantities)
        return [
            kind for kind in self.quantities if self.value(where.test, {where.variable: kind}) is not False
        ]

    def value(self, node: Node, cards: Cards) -> Known:
        """Return None for what only play can tell."""
        match node:
            case v.Whole():
                return node.number
            case v.Text():
                return as_value(node.text, self.words.spellings)
            case v.Setting() | v.Switch():
                value = self.manifest.settings[node.name]
                if isinstance(value, str):
                    return as_value(value, self.words.spellings)
                return bool(value) if isinstance(node, v.Switch) else int(value)
            case v.SeatCount():
                return self.players[0] if len(self.players) == 1 else None
            case v.Cell() | v.IsA() if node.card in cards:
                return self._of_a_kind(node, cards[node.card])
            case v.IsA():
                return None if self.kinds(v.Where(THIS, node.but(card=THIS))) else False
            case v.Count(things=v.Selection() as things):
                is_idle = getattr(things.source, "name", "") in self.idle
                return 0 if is_idle or not self.kinds(things.where) else None
            case v.HoldsEach():
                return None if self.kinds(node.where) else False
            case v.Arithmetic() | v.Compare():
                sides = [0 if (n := self.value(e, cards)) == "" else n for e in (node.left, node.right)]
                return _OPERATIONS[node.sign](*sides) if all(type(n) is int for n in sides) else None
            case v.Same():
                left, right = self.value(node.left, cards), self.value(node.right, cards)
                return None if left is None or right is None else left == right
            case v.Not():
                return None if (value := self.value(node.test, cards)) is None else not value  # type: ignore[assignment]
            case v.AllOf() | v.AnyOf():
                values, decisive = [self.value(e, cards) for e in node.tests], isinstance(node, v.AnyOf)
                return decisive if decisive in values else None if None in values else not decisive
            case v.Cases():
                holding = ((not e.test or self.value(e.test, cards), e.value) for e in node.cases)
                holds, result = next(each for each in holding if each[0] is not False)
                return self.value(result, cards) if holds else None
            case v.OrElse():
                first = self.value(node.value, cards)
                return self.value(node.otherwise, cards) if isinstance(first, str) else first
            case v.NumberIn() if (text := self.value(node.text, cards)) is not None:
                return int(([0, *re.findall(r"\d{1,9}", str(text))])[-1])
        return None

    def _of_a_kind(self, node: v.Cell | v.IsA, kind: str) -> Known:
        if isinstance(node, v.IsA):
            if node.is_defined:
                return self.value(self.tree.defined["word", node.word].meaning, {THIS: kind})
            return kind in self.tree.kinds[node.word]
        name = node.trait.name
        if node.trait.is_changed or name in self.tree.listing_columns:
            return None
        if node.trait.is_defined:
            return self.value(self.tree.defined["measure", name].meaning, {THIS: kind})
        return as_value(self.column(name)[kind], self.words.spellings)
