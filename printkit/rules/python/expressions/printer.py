"""Python for an expression of any sort."""

from printkit.rules.python.expressions.conditions import Conditions
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node, Variable


class Expressions(Conditions):
    def apart(self, place: str) -> "Expressions":
        return Expressions(self.module, place)

    def of(self, node: Node) -> str:
        if isinstance(node, Variable):
            return self.local(node)
        if isinstance(node, v.Card):
            return self.card(node)
        if isinstance(node, v.Cards):
            return f"tuple({self.cards(node)})"
        return self.pile_name(node) if isinstance(node, v.Pile) else self.value(node)
