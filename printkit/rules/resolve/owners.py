"""What a card was, once a sentence has moved it: "destroy a creature. Its owner draws a card"."""

from collections.abc import Iterator
from typing import Any

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.events import BY_VERB, KILLING
from printkit.rules.tree.nodes import Node, Variable, bound_in, rewrite, walk
from printkit.rules.tree.statements import Block

_OUT_OF_PLAY = (*KILLING, *(verb for verb, event in BY_VERB.items() if event == "trash"))
# A node, after the statements that it is in.
Path = tuple[Any, ...]


class Whose(v.Player):
    """Stands for a card's owner until the moves before it are known. A holder is who has it now."""

    card: v.Card
    is_holder: bool


def with_the_past_noted(block: Block) -> Block:
    """Note a card's owner, counters and changed numbers before each move that would hide them."""
    if not any(map(_is_lost_in_a_move, walk(block))):
        return block
    noted: dict[int, Variable] = {}
    notes: dict[int, dict[Any, Variable]] = {}
    moves: dict[v.Card, Path] = {}
    for path in _in_order_of_play(block, ()):
        node = path[-1]
        if isinstance(node, st.Move) and isinstance(card := node.result or node.cards, v.CardVariable):
            moves[card] = path
        elif _is_lost_in_a_move(node) and (move := moves.get(node.card)) and _hides(move[-1], node):
            # Before any "if" that may keep the move from happening.
            apart = (each for each in move if all(each is not other for other in path))
            step = next((each for each in apart if node.card not in bound_in(each)), move[-1])
            sort = v.PlayerVariable if isinstance(node, Whose) else v.NumberVariable
            name = sort(f"past {len(noted)} {step.place}")
            noted[id(node)] = notes.setdefault(id(step), {}).setdefault(as_it_lies(node).but(), name)
    return _rebuilt(block, noted, notes)  # type: ignore[no-any-return]


def as_it_lies(node: Any) -> Any:
    return v.Owner(node.card, span=node.span) if isinstance(node, Whose) else node


def _is_lost_in_a_move(node: Node) -> bool:
    return isinstance(node, Whose | v.OnCard) or (isinstance(node, v.Cell) and node.trait.is_changed)


def _in_order_of_play(tree: object, within: Path) -> Iterator[Path]:
    """A statement comes after its own words, and a body after its test."""
    if isinstance(tree, tuple):
        for each in tree:
            yield from _in_order_of_play(each, within)
    elif isinstance(tree, Node):
        inner = (*within, tree) if isinstance(tree, st.Statement) else within
        for name in sorted(tree.parts, key=lambda name: name in ("body", "otherwise")):
            yield from _in_order_of_play(tree.__dict__[name], inner)
        yield (*within, tree)


def _hides(move: st.Move, asked: Node) -> bool:
    if not isinstance(asked, Whose):
        return move.verb in _OUT_OF_PLAY and asked.place == move.place
    is_from_nobody = isinstance(source := _source(move), v.NamedPile) and not source.owner
    return not _owner_of(move.target) or not (asked.is_holder or is_from_nobody or asked.place != move.place)


def _owner_of(pile: object) -> v.Player | None:
    return _owner_of(pile.row) if isinstance(pile, v.Slot) else getattr(pile, "owner", None)


def _source(move: st.Statement) -> object:
    cards = getattr(move, "cards", None)
    return cards.selection.source if isinstance(cards, st.Some) else None


def _rebuilt(tree: Any, noted: dict[int, Variable], notes: dict[int, dict[Any, Variable]]) -> Any:
    if type(tree) is tuple:
        parts = (_rebuilt(each, noted, notes) for each in tree)
        return tuple(each for part in parts for each in (part if type(part) is list else [part]))
    if not isinstance(tree, Node) or id(tree) in noted:
        return noted.get(id(tree), tree)
    node = as_it_lies(tree.but(**{name: _rebuilt(tree.__dict__[name], noted, notes) for name in tree.parts}))
    return _noting(node, notes[id(tree)]) if id(tree) in notes else node


def _noting(step: Any, names: dict[Any, Variable]) -> list[st.Statement]:
    if (owner := _owner_of(_source(step))) and all(isinstance(each, v.Owner) for each in names):
        return [*(st.Let(name, owner, span=step.span) for name in names.values()), step]
    lets = [st.Let(name, rewrite(each, as_it_lies), span=step.span) for each, name in names.items()]
    if not (isinstance(step, st.Move) and step.result):
        return [*lets, step]
    if isinstance(step.cards, st.Some):
        first: st.Statement = st.PickOut(step.actor, "choose", step.cards, result=step.result, span=step.span)
    else:
        first = st.Let(step.result, step.cards, span=step.span)
    return [first, *lets, step.but(cards=step.result, result=None)]
