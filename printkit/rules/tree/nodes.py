"""The base of every node, and ways to search and rewrite a tree."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, dataclass_transform

Tree = TypeVar("Tree")
Found = TypeVar("Found", bound="Node")


_PLAIN = frozenset((str, int, bool, type(None)))


class Span(NamedTuple):
    """`place` is like "rules.txt:8", and `row` and `column` are within the file or the cell."""

    place: str = ""
    row: int = 0
    column: int = 0
    length: int = 0


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
@dataclass(frozen=True, eq=False)
class Node:
    """Two nodes are equal if they mean the same, wherever they were written."""

    span: Span = field(default=Span(), kw_only=True, compare=False)
    parts: ClassVar[tuple[str, ...]] = ()
    # The parts that bring a variable into being, as against using one.
    binders: ClassVar[tuple[str, ...]] = ()
    # Whether those variables have no meaning outside it.
    is_closed: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        # A class with no fields of its own needs no new methods, and making them slows every start.
        if "__annotations__" in vars(cls):
            dataclass(frozen=True, eq=False, repr=False)(cls)
            fields = cls.__dataclass_fields__
            cls.parts = tuple(n for n, each in fields.items() if each.compare and n not in vars(Node))

    @property
    def place(self) -> str:
        return self.span.place

    def local_variables(self) -> list["Variable"]:
        return [each for name in self.binders if self.is_closed and (each := self.__dict__[name])]

    def values(self) -> tuple[Any, ...]:
        return tuple([self.__dict__[name] for name in self.parts])

    def inside(self) -> tuple["Node", ...]:
        """Return every node within it. Trees are searched again and again, so that is kept."""
        if (known := self.__dict__.get("_inside")) is None:
            known = self.__dict__["_inside"] = tuple(_nodes_in(self.values()))
        return known

    def but(self, **changes: Any) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _hash=None, _inside=None, **changes)
        return twin

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Node) and type(other) is type(self) and self.values() == other.values()
        )

    def __hash__(self) -> int:
        if not (known := self.__dict__.get("_hash")):
            known = self.__dict__["_hash"] = hash((type(self).__name__, self.values()))
        return int(known)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.values()))})"


class Variable(Node):
    """Something that one part of a rule names, and later parts refer to."""

    key: str


def walk(tree: object) -> list[Node]:
    """Return every node of a node or a tuple, in the order of the text."""
    return [tree, *tree.inside()] if isinstance(tree, Node) else _nodes_in(tree)


def _nodes_in(tree: object) -> list[Node]:
    found: list[Node] = []
    waiting = [tree]
    while waiting:
        each = waiting.pop()
        if isinstance(each, Node):
            known = each.__dict__.get("_inside")
            found += (each, *(known or ()))
            waiting += each.values()[::-1] if known is None else ()
        elif isinstance(each, tuple):
            waiting += each[::-1]
    return found


def find(sort: type[Found], tree: object) -> list[Found]:
    return [node for node in walk(tree) if isinstance(node, sort)]


def has(sorts: type[Node] | tuple[type[Node], ...], tree: object) -> bool:
    return any(isinstance(node, sorts) for node in walk(tree))


def rewrite(tree: Tree, change: Callable[[Any], Any]) -> Tree:
    """Apply `change` to each node, from the leaves up. A list that it returns is spliced in."""
    if isinstance(tree, Node):
        parts = {
            name: new
            for name in tree.parts
            if type(old := tree.__dict__[name]) not in _PLAIN and (new := rewrite(old, change)) is not old
        }
        return change(tree.but(**parts) if parts else tree)  # type: ignore[no-any-return]
    if not isinstance(tree, tuple) or hasattr(tree, "_fields"):
        return tree
    items: list[Any] = []
    for each in tree:
        new = rewrite(each, change)
        items += new if type(new) is list else [new]
    is_same = len(items) == len(tree) and all(new is old for new, old in zip(items, tree, strict=True))
    return tree if is_same else tuple(items)  # type: ignore[return-value]


def substitute(tree: Tree, values: Mapping[Any, Any]) -> Tree:
    return rewrite(tree, lambda node: values.get(node, node)) if values else tree


def bound_in(tree: object) -> list[Variable]:
    found = (node.__dict__[name] for node in walk(tree) for name in node.binders)
    return [each for each in found if each]


def used_in(tree: object) -> list[Variable]:
    """Return the variables that the tree reads, once for each use."""
    return list((Counter(find(Variable, tree)) - Counter(bound_in(tree))).elements())


def free_in(tree: object) -> set[Variable]:
    """Return the variables that the tree reads, and does not itself give a value."""
    return set(find(Variable, tree)).difference(bound_in(tree))


def renumbered(tree: Tree, tag: str = "") -> Tree:
    """Return the tree with its own variables numbered in order, so that equal meanings are equal trees."""
    numbers = count()

    def own_names(node: Node) -> Node:
        # A description's variable means nothing outside it, whatever else has its name.
        return substitute(
            node, {each: each.but(key=f"own {next(numbers)}") for each in node.local_variables()}
        )

    tree = rewrite(tree, own_names)
    names = {each: each.but(key=f"{tag}{at}") for at, each in enumerate(dict.fromkeys(bound_in(tree)))}
    return substitute(tree, names)
