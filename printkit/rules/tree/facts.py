"""What can be known of a tree without playing it."""

from collections.abc import Mapping

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import Definition, PileSpec
from printkit.rules.tree.nodes import Node, find, free_in, has, walk

Definitions = Mapping[tuple[str, str], Definition]
_FIXED = (
    *(v.Whole, v.Text, v.Setting, v.Switch, v.SeatCount, v.Cell, v.Arithmetic, v.NumberIn, v.OrElse),
    *(v.Not, v.AllOf, v.AnyOf, v.Compare, v.Same, v.Where, v.CardVariable, v.Cases, v.Case, v.OneOf),
)


def is_fixed(tree: object, definitions: Definitions) -> bool:
    """Return whether it depends only on the settings, and on the kinds of the cards that it names."""
    for node in walk(tree):
        if isinstance(node, v.Trait) and node.is_changed:
            return False
        if isinstance(node, v.IsA | v.Trait):
            key = ("word", node.word) if isinstance(node, v.IsA) else ("measure", node.name)
            # A definition that has a mistake is taken to be fixed, so that it causes no more.
            if node.is_defined and key in definitions and not definitions[key].is_fixed:
                return False
        elif not isinstance(node, _FIXED):
            return False
    return True


def depends_on_player(tree: Node) -> bool:
    return bool(find(v.Acting, tree))


def only_kinds(where: v.Where | None, kinds: Mapping[str, tuple[str, ...]]) -> tuple[str, ...] | None:
    """Return the kinds to which words of the card list limit a description, or None if they do not."""
    return _kinds(where.test, where.variable, kinds) if where else None


def _kinds(test: v.Condition, card: Node, kinds: Mapping[str, tuple[str, ...]]) -> tuple[str, ...] | None:
    if isinstance(test, v.IsA) and test.card == card and not test.is_defined:
        return kinds[test.word]
    if not isinstance(test, v.AllOf | v.AnyOf):
        return None
    parts = [_kinds(each, card, kinds) for each in test.tests]
    known = [each for each in parts if each is not None]
    if isinstance(test, v.AnyOf):
        return tuple(dict.fromkeys(kind for each in known for kind in each)) if known == parts else None
    return tuple(kind for kind in known[0] if all(kind in each for each in known)) if known else None


def same_kind(where: v.Where | None) -> v.Card | None:
    """Return the card whose kind is all that a description asks for."""
    test = where and where.test
    if not (where and isinstance(test, v.Same) and test.left == v.Cell(where.variable, v.KIND)):  # type: ignore[arg-type]
        return None
    other = test.right
    is_its_kind = isinstance(other, v.Cell) and other.trait == v.KIND and where.variable not in free_in(other)
    return other.card if isinstance(other, v.Cell) and is_its_kind else None


def has_states(tree: Node) -> bool:
    """Return whether two cards of one kind in play can come to differ in ways that a move must tell apart."""
    return has((v.OnCard, st.Modify), tree) or any(each.is_brief for each in find(st.Mark, tree))


def is_unseen_hand(source: Node, chooser: v.Player, piles: Mapping[str, PileSpec]) -> bool:
    """Return whether it is the chooser's own pile, which only the others see."""
    return (
        isinstance(source, v.NamedPile) and piles[source.name].seen_by == "others" and source.owner == chooser
    )


def keeps_its_direction(change: st.Change, may_be_negative: bool) -> bool:
    """Return whether an amount below 0 counts as none: armour that outweighs a blow does not heal.

    A number that is printed with a minus sign is meant to work the other way, and so is a score by formula.
    """
    is_a_difference = any(each.sign == "-" for each in _sums(change.amount))
    if isinstance(change.store, v.Score):
        return change.verb == "lose" and is_a_difference
    if change.verb == "lose":
        return not isinstance(change.amount, v.Whole | v.Setting | v.Cell | v.Total)
    return change.verb == "gain" and is_a_difference and not may_be_negative


def _sums(number: Node) -> list[v.Arithmetic]:
    is_a_sum = isinstance(number, v.Arithmetic) and number.sign in ("+", "-")
    return [number, *_sums(number.left)] if isinstance(number, v.Arithmetic) and is_a_sum else []
