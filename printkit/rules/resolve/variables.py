"""Tidy a rule's variables: drop those that nothing reads, and keep each use within reach of its binding."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import (
    Node,
    Span,
    Variable,
    bound_in,
    find,
    free_in,
    has,
    rewrite,
    used_in,
    walk,
)
from printkit.rules.tree.statements import Block

Tree = TypeVar("Tree")


def without_dead_stores(tree: Tree) -> Tree:
    """Many statements name their cards only in case a later one says "it"."""
    uses = Counter(used_in(tree))

    def dropped(node: Any) -> Any:
        if isinstance(node, st.Attempt) and not uses[node.done]:
            return list(node.body)
        return node.but(result=None) if "result" in node.binders and not uses[node.result] else node

    return rewrite(tree, dropped)


def with_loops_extended(block: Block) -> Block:
    """In "each player draws a card. They discard it", the second sentence is done by each of them too."""

    def extended(steps: Block) -> Block:
        kept: list[st.Statement] = []
        for step in steps:
            last = kept[-1] if kept else None
            needs = free_in(step).intersection(_bound_in_loops(last)) if last else set()
            if (
                isinstance(last, st.For | st.Attempt)
                and needs
                and needs.difference(bound_in(tuple(kept[:-1])))
            ):
                kept[-1] = last.but(body=extended((*last.body, step)))
            else:
                kept.append(step)
        return tuple(kept)

    def within(node: Any) -> Any:
        blocks = {name: node.__dict__[name] for name in ("body", "otherwise") if name in node.parts}
        return node.but(**{name: extended(each) for name, each in blocks.items() if type(each) is tuple})

    if not has(st.For, block):
        return block
    return extended(rewrite(block, within))


def _bound_in_loops(step: st.Statement) -> list[Variable]:
    if isinstance(step, st.For):
        return bound_in(step)
    return _bound_in_loops(step.body[-1]) if isinstance(step, st.Attempt) and step.body else []


def out_of_reach(tree: object, known: set[Variable], at: Span) -> Iterator[tuple[Variable, Span]]:
    """Yield each variable that is read where it has no value. Those that get one are added to `known`."""
    if isinstance(tree, tuple):
        for each in tree:
            yield from out_of_reach(each, known, at)
    elif isinstance(tree, Variable):
        if tree not in known:
            yield tree, at
    elif isinstance(tree, Node):
        own = [tree.__dict__[name] for name in tree.binders if tree.__dict__[name]]
        is_local = tree.is_closed or isinstance(tree, st.For | st.AtOnce | st.Option)
        inner = {*known} if is_local else known
        if not (isinstance(tree, st.Let | st.Attempt) or "result" in tree.binders):
            inner.update(own)
        at = tree.span if isinstance(tree, st.Statement | st.Option) and tree.place else at
        for name in tree.parts:
            if name not in tree.binders:
                yield from out_of_reach(tree.__dict__[name], inner, at)
        inner.update(own)


def _within(step: st.Statement, change: Callable[[Block], Block]) -> st.Statement:
    if isinstance(step, st.Choice | st.AtOnce):
        return step.but(options=tuple(each.but(body=change(each.body)) for each in step.options))
    if isinstance(step, st.If):
        return step.but(body=change(step.body), otherwise=change(step.otherwise))
    return step.but(body=change(step.body)) if isinstance(step, st.Compound) else step


def with_absent_players_skipped(block: Block, doubtful: frozenset[Variable] = frozenset()) -> Block:
    """After "choose a player who …", nothing is asked about them if there was no such player."""
    kept: list[st.Statement] = []
    for step in block:
        guards, inner = [], doubtful
        if isinstance(step, st.If):
            settled = {each.left for each in find(v.Same, step.test) if each.right == v.Nobody()}
            guards = [e for e in dict.fromkeys(find(Variable, step.test)) if e in doubtful - settled]
            inner = doubtful.difference(guards, settled)
        step = _within(step, partial(with_absent_players_skipped, doubtful=inner))
        for each in guards:
            step = st.If(v.Not(v.Same(each, v.Nobody())), body=(step,), span=step.span)  # type: ignore[arg-type]
        kept.append(step)
        picks = (each.pick for each in find(st.Choose, step) if isinstance(each.pick, st.PlayerPick))
        doubtful |= {pick.variable for pick in picks if pick.players.where}
    return tuple(kept)


def with_absent_cards_skipped(block: Block, doubtful: Mapping[Variable, str] = {}) -> Block:
    """In "you may discard a card. If it is not red, …", nothing follows if there was no such card."""
    doubtful, kept = dict(doubtful), list[st.Statement]()
    for step in block:
        inner, guards = doubtful, []
        if isinstance(step, st.If):
            counted = [each.things for each in find(v.Count, step.test)]
            asked = [each for each in dict.fromkeys(find(Variable, step.test)) if each in doubtful]
            guards = [each for each in asked if each not in counted and doubtful[each] == step.place]
            inner = (
                {} if isinstance(step.test, v.Done) else {e: p for e, p in doubtful.items() if e not in asked}
            )
        step = _within(step, partial(with_absent_cards_skipped, doubtful=inner))
        for each in guards:
            step = st.If(v.Compare(v.Count(each), ">=", v.ONE), body=(step,), span=step.span)  # type: ignore[arg-type]
        kept.append(step)
        for part in (node for node in walk(step) if isinstance(node, st.If | st.May)):
            results = (getattr(each, "result", None) for each in walk(part.body))
            doubtful |= {each: part.place for each in results if isinstance(each, v.CardVariable)}
    return tuple(kept)
