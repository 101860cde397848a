"""Settle first whom a statement names, such as "the player with the most coins".

The statement may change who that is. And one that has a variable for nobody is passed over.
"""

from collections.abc import Iterator
from typing import Any

from printkit.rules.python.module import Module
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node, Variable, bound_in, free_in, rewrite, substitute

_NAMING = ("owner", "actor", "chooser", "viewer", "who")


def with_players_settled(module: Module, block: st.Block) -> st.Block:
    def is_sure(player: Node) -> bool:
        if isinstance(player, v.Beside):
            return (
                not module.has_outs
                and player.way != "partner"
                and not isinstance(player.player, Variable)
                and is_sure(player.player)
            )
        if isinstance(player, v.Team):
            return isinstance(player.player, v.Acting | v.Active)
        return isinstance(player, Variable | v.Acting | v.Active | v.Starter)

    def settled(node: Any) -> Any:
        if not isinstance(node, st.Statement) or isinstance(node, st.Compound | st.Choice | st.AtOnce):
            return node
        own = set(bound_in(node))
        doubtful = (each for each in _named(node) if not is_sure(each) and own.isdisjoint(free_in(each)))
        names = {each: v.PlayerVariable(module.fresh()) for each in doubtful}
        lets = [st.Let(name, player, span=node.span) for player, name in names.items()]
        return [*rewrite(tuple(lets), settled), substitute(node, names)]

    return rewrite(block, settled)


def _named(tree: object) -> Iterator[v.Player]:
    """Yield those who act, and whose things are used. What is asked of each card or player is left."""
    if isinstance(tree, tuple):
        for each in tree:
            yield from _named(each)
    elif isinstance(tree, Node) and not isinstance(tree, v.Where | v.Tally):
        for name, part in zip(tree.parts, tree.values(), strict=True):
            yield from [part] if name in _NAMING and isinstance(part, v.Player) else _named(part)
