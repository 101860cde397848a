"""Rewrite the tree so that its code does the same in less time."""

from typing import Any

from printkit.rules.python.module import Module
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Node, Variable, bound_in, find, rewrite, substitute, walk

LARGEST_INLINED = 80
_CHEAP = (Variable, v.Acting, v.Active, v.Whole, v.Setting)


def inlined(module: Module, tree: Any) -> Any:
    """Return the tree with short definitions, and the "only if" lines of rules, inlined."""
    game = module.game
    picked = {THIS, *(each.variable for each in walk(tree) if isinstance(each, v.Where | st.Pick))}

    def change(node: Any) -> Any:
        if isinstance(node, v.MayFollow):
            rule = game.named[node.rule]
            test = v.all_of(each for part in rule.sections for each in part.requirements)
            given = dict(zip(rule.parameters, node.given, strict=True)) | {v.Acting(): node.actor}
            return instance(module, test, given) if test else v.Compare(v.ONE, "==", v.ONE)
        if isinstance(node, v.IsA) and node.is_defined and isinstance(node.card, _CHEAP):
            definition = game.defined["word", node.word]
            is_short = sum(1 for _ in walk(definition.meaning)) <= LARGEST_INLINED
            is_shallow = all(
                game.defined["word", e.word].is_fixed for e in find(v.IsA, definition.meaning) if e.is_defined
            )
            if (
                not definition.is_fixed
                and is_short
                and is_shallow
                and isinstance(node.player or v.ONE, _CHEAP)
            ):
                is_found = None if node.card in picked else v.Compare(v.Count(node.card), ">=", v.ONE)
                test = instance(module, definition.meaning, {THIS: node.card, v.Acting(): node.player})
                return v.all_of([is_found, test])
        return v.all_of(node.tests) if isinstance(node, v.AllOf) else node

    return rewrite(tree, change)


def instance(module: Module, meaning: Node, given: dict[Any, Any]) -> Any:
    """Return a copy of a meaning, with variables of its own and with what it is given filled in."""
    own = {each: each.but(key=module.fresh()) for each in bound_in(meaning)}
    return inlined(module, substitute(meaning, own | given))
