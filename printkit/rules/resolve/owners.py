"""Whose a card was, once a sentence has moved it: "destroy a creature. Its owner draws a card"."""

from typing import Any

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import find, rewrite, walk
from printkit.rules.tree.statements import Block


class Whose(v.Player):
    """Stands for a card's owner until the moves before it are known. A holder is who has it now."""

    card: v.Card
    is_holder: bool


def with_owners_noted(block: Block) -> Block:
    """Note the owner before each move that would hide them."""
    if not find(Whose, block):
        return block
    noted: dict[int, v.PlayerVariable] = {}
    moves: dict[int, v.PlayerVariable] = {}
    latest: dict[v.Card, list[st.Move]] = {}
    for node in walk(block):
        if isinstance(node, st.Move) and isinstance(card := node.result or node.cards, v.CardVariable):
            latest.setdefault(card, []).append(node)
        elif isinstance(node, Whose) and (move := _hiding(node, latest.get(node.card, []))):
            name = v.PlayerVariable(f"owner {len(moves)} {move.place}")
            noted[id(node)] = moves.setdefault(id(move), name)
    block = rewrite(block, lambda node: _noting(node, moves[id(node)]) if id(node) in moves else node)
    return rewrite(block, lambda node: noted.get(id(node)) or as_it_lies(node))


def as_it_lies(node: Any) -> Any:
    return v.Owner(node.card, span=node.span) if isinstance(node, Whose) else node


def _hiding(asked: Whose, moves: list[st.Move]) -> st.Move | None:
    moves = [each for each in moves if all(node is not asked for node in walk(each))]
    if not moves or not _owner_of(moves[-1].target):
        return moves[-1] if moves else None
    is_from_nobody = isinstance(source := _source(moves[-1]), v.NamedPile) and not source.owner
    return None if asked.is_holder or is_from_nobody or asked.place != moves[-1].place else moves[-1]


def _owner_of(pile: object) -> v.Player | None:
    return _owner_of(pile.row) if isinstance(pile, v.Slot) else getattr(pile, "owner", None)


def _source(move: st.Move) -> object:
    return move.cards.selection.source if isinstance(move.cards, st.Some) else None


def _noting(move: st.Move, name: v.PlayerVariable) -> list[st.Statement]:
    if owner := _owner_of(_source(move)):
        return [st.Let(name, owner, span=move.span), move]
    card: Any = move.result or move.cards
    first: list[st.Statement] = []
    if move.result and isinstance(move.cards, st.Some):
        first = [st.PickOut(move.actor, "choose", move.cards, result=card, span=move.span)]
    elif move.result:
        first = [st.Let(card, move.cards, span=move.span)]  # type: ignore[arg-type]
    return [*first, st.Let(name, v.Owner(card), span=move.span), move.but(cards=card, result=None)]
