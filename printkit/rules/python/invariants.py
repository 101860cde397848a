"""Find what a loop over cards would work out again for each, so that it can be hoisted."""

from collections.abc import Container, Iterator

from printkit.rules.tree import values as v
from printkit.rules.tree.game import Definition, GameRules
from printkit.rules.tree.nodes import Node, Variable, free_in, walk

_HARMLESS = (
    *(v.Whole, v.Text, v.Not, v.AllOf, v.AnyOf, v.Same, v.Cases, v.Case, v.Where, v.CardVariable),
    *(v.Cell, v.EndCard, v.KindWith, v.Count, v.Selection),
)
# Definitions that use others are followed only so far.
_DEEPEST = 3


def invariants(
    tree: object, changing: set[Variable], game: GameRules, somebodies: Container[Node]
) -> list[Node]:
    """Return the tests and cells that depend on none of `changing`, inner ones first.

    They are worked out even where the loop would not have got to them, so only those that cannot fail count.
    """
    nodes = walk(tree)
    changing = changing.union(*(node.local_variables() for node in nodes))
    found = (each for node in reversed(nodes) for each in _costly_parts(node))
    return [
        node
        for node in dict.fromkeys(found)
        if changing.isdisjoint(free_in(node)) and cannot_fail(node, game, somebodies)
    ]


def _costly_parts(node: Node) -> Iterator[Node]:
    if isinstance(node, v.Same):
        yield from (side for side in (node.left, node.right) if isinstance(side, v.Cell))
    elif isinstance(node, v.Compare):
        yield node


def cannot_fail(tree: Node, game: GameRules, somebodies: Container[Node], depth: int = 0) -> bool:
    """A cell that is used as a number may be none, and a pile may be nobody's."""
    for node in walk(tree):
        match node:
            case v.Compare():
                is_safe = isinstance(node.left, v.Count) and isinstance(node.right, v.Whole)
            case v.NamedPile():
                is_safe = not game.pile[node.name].slots and (not node.owner or node.owner in somebodies)
            case v.Stored() | v.Flag():
                is_safe = not node.owner
            case v.Trait(is_changed=True):
                is_safe = False
            case v.Trait(is_defined=True) | v.IsA(is_defined=True):
                word = _defined(node, game)
                is_safe = (word.sort == "word" or word.is_word) and (
                    word.is_fixed or (depth < _DEEPEST and cannot_fail(word.meaning, game, (), depth + 1))
                )
            case _:
                is_safe = isinstance(node, (*_HARMLESS, v.Trait, v.IsA)) or node in somebodies
        if not is_safe:
            return False
    return True


def deciding_note(trait: v.Trait, game: GameRules) -> str:
    """Return the one note, such as trumps, that a defined word depends on besides a card's kind."""
    if not trait.is_defined or not cannot_fail(trait, game, ()):
        return ""
    nodes: list[Node] = [trait]
    for node in nodes:
        if (
            isinstance(node, v.Trait | v.IsA)
            and node.is_defined
            and not (word := _defined(node, game)).is_fixed
        ):
            nodes += walk(word.meaning)
    notes = {each.name for each in nodes if isinstance(each, v.Stored)}
    is_all = not any(isinstance(each, v.NamedPile | v.Flag) for each in nodes)
    return notes.pop() if is_all and len(notes) == 1 else ""


def _defined(node: v.Trait | v.IsA, game: GameRules) -> Definition:
    return game.defined[("word", node.word) if isinstance(node, v.IsA) else ("measure", node.name)]
