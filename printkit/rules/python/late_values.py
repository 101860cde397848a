"""Have "let" keep the cards, and not a number made from them.

Hidden cards are dealt afresh when a bot imagines the game. Such a number would give them away.
"""

from typing import Any

from printkit.rules.python.module import Module
from printkit.rules.python.simplify import instance
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Node, Variable, bound_in, find, free_in, has, substitute

_VARIABLES = {
    v.Card: v.CardVariable,
    v.Cards: v.CardsVariable,
    v.Number: v.NumberVariable,
    v.Value: v.ValueVariable,
}
# Definitions that use others are followed only so far, since each may double the code.
_DEEPEST = 3


def with_late_values(module: Module, block: st.Block) -> st.Block:
    for let in find(st.Let, block):
        is_about_kinds = has((v.Trait, v.IsA, v.Formula), let.value)
        if not is_about_kinds or isinstance(let.value, v.Player | v.Cards):
            continue
        keeper = _Keeper(module, let)
        value = keeper.in_variables(let.value)
        if (
            any(isinstance(each, v.Cards) for each in free_in(value))
            and bound_in(block).count(let.variable) == 1
        ):
            block = substitute(substitute(block, {let: keeper.lets}), {let.variable: value})
    return block


class _Keeper:
    def __init__(self, module: Module, let: st.Let) -> None:
        self.module, self.definitions, self.span = module, module.game.defined, let.span
        self.lets: list[st.Statement] = []

    def in_variables(self, node: Any, depth: int = 0) -> Any:
        """Return the node in terms of variables, and add to `lets` the statements that set them."""
        if not isinstance(node, Node) or (self._is_fixed(node) and not find(Variable, node)):
            return node
        if depth < _DEEPEST and (meaning := self._meaning(node)):
            return self.in_variables(meaning, depth + 1)
        if (
            isinstance(node, v.Selection)
            and node.where
            and self._is_fixed(node.where)
            and not free_in(node.where)
        ):
            return node.but(source=self.in_variables(node.but(where=None), depth))
        if isinstance(node, v.Count) and isinstance(node.things, v.Selection):
            return node.but(things=self.in_variables(node.things, depth))
        is_of_kinds = isinstance(node, v.Cell | v.Total) and self._is_fixed(node.trait)
        if is_of_kinds or isinstance(node, v.Arithmetic | v.NumberIn | v.OrElse):
            parts = (name for name in node.parts if name != "trait")
            return node.but(**{name: self.in_variables(getattr(node, name), depth) for name in parts})
        assert isinstance(node, v.Value | v.Cards)
        variable = next(named for sort, named in _VARIABLES.items() if isinstance(node, sort))(
            self.module.fresh()
        )
        self.lets.append(st.Let(variable, node, span=self.span))
        return variable

    def _is_fixed(self, node: Node) -> bool:
        return is_fixed(node, self.definitions)

    def _meaning(self, node: Node) -> Any:
        """Return what a defined number comes to, if it depends on more than a card's kind."""
        if isinstance(node, v.Formula):
            return instance(
                self.module,
                self.definitions["formula", node.name].meaning,
                {v.Acting(): node.owner or v.Nobody()},
            )
        if not isinstance(node, v.Cell) or self._is_fixed(node.trait) or node.trait.is_changed:
            return None
        if self.definitions["measure", node.trait.name].is_word:
            return None
        given = {THIS: node.card, v.Acting(): node.trait.player}
        meaning = instance(self.module, self.definitions["measure", node.trait.name].meaning, given)
        # Of no card, it is 0.
        return v.Arithmetic("*", v.Count(node.card), meaning)
