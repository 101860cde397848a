"""Rewrite the tree so that its code does the same in less time, and keeps no secret in a number."""

from typing import Any

from printkit.rules.python.module import Module
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Node, Variable, bound_in, find, free_in, rewrite, substitute, walk

LARGEST_INLINED = 80
_CHEAP = (Variable, v.Acting, v.Active, v.Whole, v.Setting)


def inlined(module: Module, tree: Any) -> Any:
    """Return the tree with short definitions, and the "only if" lines of rules, inlined."""
    game = module.game

    def instance(meaning: Node, given: dict[Any, Any]) -> Any:
        own = {each: each.but(key=module.fresh()) for each in bound_in(meaning)}
        return inlined(module, substitute(meaning, own | given))

    def change(node: Any) -> Any:
        if isinstance(node, v.MayFollow):
            rule = game.named[node.rule]
            test = v.all_of(each for part in rule.sections for each in part.requirements)
            given = dict(zip(rule.parameters, node.given, strict=True)) | {v.Acting(): node.actor}
            return instance(test, given) if test else v.Compare(v.ONE, "==", v.ONE)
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
                return instance(definition.meaning, {THIS: node.card, v.Acting(): node.player})
        return v.all_of(node.tests) if isinstance(node, v.AllOf) else node

    return rewrite(tree, change)


def with_late_values(module: Module, block: st.Block) -> st.Block:
    """Have "let" keep the cards, and not a number made from them.

    Hidden cards are dealt afresh when a bot imagines the game. Such a number would give them away.
    """
    lets = [
        each for each in find(st.Let, block) if isinstance(each.value, v.Value) and find(v.Trait, each.value)
    ]
    for let in lets:
        if bound_in(block).count(let.variable) > 1 or isinstance(let.value, v.Player):
            continue
        kept: list[st.Statement] = []
        value = _from_kept(module, let.value, kept, let)
        if free_in(value) & set(bound_in(value)) or not any(
            isinstance(each, v.Cards) for each in free_in(value)
        ):
            continue
        block = substitute(substitute(block, {let: kept}), {let.variable: value})
    return block


def _from_kept(module: Module, node: Any, kept: list[st.Statement], let: st.Let) -> Any:
    """Return the node in terms of variables, and add to `kept` the statements that set them."""
    definitions = module.game.defined
    if not isinstance(node, Node) or (is_fixed(node, definitions) and not find(Variable, node)):
        return node
    is_of_kinds = isinstance(node, v.Cell | v.Total) and is_fixed(node.trait, definitions)
    is_of_kinds |= (
        isinstance(node, v.Selection) and is_fixed(node.where, definitions) and not free_in(node.where)
    )
    if isinstance(node, v.Selection) and node.where and is_of_kinds:
        return node.but(source=_from_kept(module, node.but(where=None), kept, let))
    if isinstance(node, v.Arithmetic | v.NumberIn | v.OrElse) or (is_of_kinds and isinstance(node, v.Value)):
        return node.but(**{name: _from_kept(module, node.__dict__[name], kept, let) for name in node.parts})
    if isinstance(node, v.Count) and isinstance(node.things, v.Selection):
        return node.but(things=_from_kept(module, node.things, kept, let))
    sorts = {
        v.Card: v.CardVariable,
        v.Cards: v.CardsVariable,
        v.Number: v.NumberVariable,
        Node: v.ValueVariable,
    }
    variable = next(named for sort, named in sorts.items() if isinstance(node, sort))(module.fresh())
    assert isinstance(node, v.Value | v.Cards)
    kept.append(st.Let(variable, node, span=let.span))
    return variable
