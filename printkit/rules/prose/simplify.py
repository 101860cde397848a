"""The rules as one edition plays them, less what is there only to make them run."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from printkit.rules.prose.edition import Edition
from printkit.rules.prose.idioms import (
    TRICK,
    Circumstance,
    in_blocks,
    with_idioms,
    without_working_piles,
)
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS, Effect, GameRules, NamedRule, Rule, Section, Trigger
from printkit.rules.tree.nodes import (
    Node,
    Tree,
    Variable,
    bound_in,
    find,
    free_in,
    has,
    rewrite,
    substitute,
    walk,
)
from printkit.rules.tree.statements import Block

_PASSES = 6


def simplified(edition: Edition, described: Collection[str]) -> GameRules:
    """`described` are the places whose words the designer has given. A rule there keeps its own."""
    tree = edition.tree
    rules: tuple[Rule, ...] = tuple(
        each for each in tree.rules if not isinstance(each, Effect) or each.kind in edition.quantities
    )
    for _ in range(_PASSES):
        before = rules
        edition.idle = _idle_piles(edition, rules)
        rules = _inlined(_pruned(edition, rules), edition, described)
        if rules == before:
            break
    rules = in_blocks(rewrite(with_idioms(rules), lambda node: _plainer(node, edition)), _without_aliases)
    rules = tuple(each for each in rules if not _only_gives_reasons(each))
    working = {each.name for each in tree.piles if not each.holds and each.name != "hand"}
    rules = without_working_piles(rules, working)
    definitions = rewrite(tree.definitions, lambda node: settled(node, edition))
    return replace(tree, rules=_with_first_trick(rules, edition), definitions=definitions)


def _idle_piles(edition: Edition, rules: tuple[Rule, ...]) -> set[str]:
    used = {"hand", *(e.name for e in edition.tree.piles if e.holds and edition.manifest.total(e.holds))}
    for node in walk(rules):
        filled = (
            node if isinstance(node, st.SwapPiles | st.SlotPick | v.Slots) else getattr(node, "target", ())
        )
        used.update(each.name for each in walk(filled) if isinstance(each, v.NamedPile | v.EveryPile))
    return edition.tree.pile.keys() - used


def _pruned(edition: Edition, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """Drop what the settings switch off, and what is about cards that the edition lacks."""
    named = {each.name: each for each in rules if isinstance(each, NamedRule)}

    def change(node: Any) -> Any:
        if isinstance(node, v.MayFollow) and (test := _requirement(named[node.rule], node)):
            return test
        return settled(node, edition)

    kept = (e for e in rules if not isinstance(e, Trigger) or e.where is None or edition.kinds(e.where))
    return rewrite(tuple(kept), change)


def settled(node: Any, edition: Edition) -> Any:
    def truth(test: v.Condition | None) -> object:
        return test is None or edition.value(test, {})

    match node:
        case v.AllOf() | v.AnyOf() if truth(node) is None:
            tests = [each for each in node.tests if truth(each) is None]
            return (
                v.all_of(tests) if isinstance(node, v.AllOf) or not tests[1:] else node.but(tests=(*tests,))
            )
        case st.If() if (holds := truth(node.test)) is not None:
            return list(node.body if holds else node.otherwise)
        case st.If(body=()):
            return (
                node.but(test=v.negated(node.test), body=node.otherwise, otherwise=())
                if node.otherwise
                else []
            )
        case st.Option():
            wheres = [e.selection.where if isinstance(e, st.CardPick) else None for e in node.picks]
            if truth(node.test) is False or not all(map(edition.kinds, wheres)):
                return []
            return node.but(test=None) if truth(node.test) else node
        case st.Choice(options=()) | st.For(body=()) | st.ForPlayer(body=()) | st.Signal(what="nothing"):
            return []
        case st.Move(cards=v.Selection() as cards, result=None) if edition.number(v.Count(cards)) == 0:
            return []
        case st.Deal(count=count, result=None) | st.Repeat(times=count) if edition.number(count) == 0:
            return []
        case st.Repeat() if edition.number(node.times) == 1:
            return list(node.body)
        case st.ForPlayer(player=v.Seat() as seat) if (edition.number(seat.number) or 0) > edition.players[
            -1
        ]:
            return []
    return node


def _given(rule: NamedRule, call: Any, tree: Tree) -> Tree:
    given = (call.count,) if isinstance(call, st.DrawByRule) else call.given
    return substitute(tree, {v.Acting(): call.actor, **dict(zip(rule.parameters, given, strict=True))})


def _requirement(rule: NamedRule, call: Any) -> v.Condition | None:
    return v.all_of(_given(rule, call, each) for part in rule.sections for each in part.requirements)


def _inlined(rules: tuple[Rule, ...], edition: Edition, described: Collection[str]) -> tuple[Rule, ...]:
    """A rule that is short, or done in just one place, is told there."""
    calls = [each for each in walk(rules) if isinstance(each, st.Follow | st.DrawByRule)]
    uses = Counter(each.rule for each in calls)
    on_cards = {getattr(e, "rule", "") for rule in rules if isinstance(rule, Effect) for e in walk(rule)}
    short: dict[str, NamedRule] = {}
    for rule in (each for each in rules if isinstance(each, NamedRule)):
        steps = find(st.Statement, rule)
        leaves = any(isinstance(each, st.Signal) and each.what == "stop" for each in steps)
        is_said = rule.place in described or (rule.name in on_cards and steps[1:])
        if not (leaves or is_said or has((st.Follow, st.DrawByRule), rule)) and (
            uses[rule.name] == 1 or len(steps) <= 2
        ):
            short[rule.name] = rule

    def change(node: Any) -> Any:
        if isinstance(node, st.Option | st.May) and node.body:
            # The option's own test has the rule's requirements in it.
            first = node.body[0]
            is_known = isinstance(first, st.If) and set(v.conjuncts(first.test)) <= set(
                v.conjuncts(node.test)
            )
            return node.but(body=(*first.body, *node.body[1:])) if is_known else node  # type: ignore[attr-defined]
        if not isinstance(node, st.Follow | st.DrawByRule) or node.rule not in short:
            return node
        rule = short[node.rule]
        body = _given(rule, node, tuple(step for part in rule.sections for step in part.body))
        if result := getattr(node, "result", None):
            return body[0].but(result=result) if len(body) == 1 and isinstance(body[0], st.Deal) else node
        if node.place in described:
            return node
        test = _requirement(rule, node)
        return st.If(test, body=body, span=node.span) if test else list(body)

    rules = rewrite(rules, change)
    called = {getattr(each, "rule", "") for each in walk(rules)} | on_cards
    return tuple(each for each in rules if not isinstance(each, NamedRule) or each.name in called)


def _plainer(node: Any, edition: Edition) -> Any:
    match node:
        case st.If(otherwise=()) if _is_a_guard(node.test):
            return list(node.body)
        case st.ForPlayer(player=v.PlayerVariable() | v.Active() | v.Acting()):
            return list(substitute(node.body, {node.variable: node.player}))
        case st.Attempt():
            return list(node.body)
        case st.For(among=v.Players(besides=None, where=None)) if edition.players[-1] == 1:
            return list(substitute(node.body, {node.variable: v.Active()}))
        case st.Whenever():
            return _for_its_holder(node)
        case v.Formula() if node.name != "score" and _uses(node.name, edition.tree) == 1:
            meaning = edition.tree.defined["formula", node.name]
            if not isinstance(meaning.meaning, v.Cases) and len(walk(meaning)) < 8:
                return substitute(meaning.meaning, {v.Acting(): node.owner} if node.owner else {})
        case st.CardPick(selection=cards) | st.Some(selection=cards) if cards.where:
            tests = v.all_of(_spelt_out(each, edition.tree) for each in v.conjuncts(cards.where.test))
            return node.but(selection=cards.but(where=cards.where.but(test=tests)))
    return node


def _without_aliases(block: Block) -> Block:
    for at, step in enumerate(block):
        is_alias = isinstance(step, st.Let) and isinstance(step.value, Variable | v.Active | v.Acting)
        if is_alias and isinstance(step, st.Let) and {*bound_in(block[at + 1 :])}.isdisjoint(step.values()):
            return *block[:at], *_without_aliases(substitute(block[at + 1 :], {step.variable: step.value}))
    return block


def _only_gives_reasons(rule: Rule) -> bool:
    """At the end of the game, "end the game" only says why."""
    is_last = isinstance(rule, Section) and rule.name == "game_end"
    return is_last and all(isinstance(each, st.If | st.End) for each in find(st.Statement, rule))


def _uses(formula: str, tree: GameRules) -> int:
    return sum(each.name == formula for each in find(v.Formula, tree))


def _is_a_guard(test: v.Condition) -> bool:
    """Players need not be told to skip what is about a card that is not there."""
    match test:
        case v.Compare(left=v.Count(things=v.CardVariable()), sign=">=", right=v.Whole(number=1)):
            return True
    return False


def _for_its_holder(trigger: st.Whenever) -> st.Whenever:
    holder = trigger.lasting.holder
    test, body = substitute((trigger.test, trigger.body), {v.Acting(): holder})
    if (is_holder := v.Same(trigger.player, holder)) not in v.conjuncts(test):
        return trigger.but(test=test, body=body)
    test = v.all_of(each for each in v.conjuncts(test) if each != is_holder)
    return substitute(trigger.but(test=test, body=body), {trigger.player: holder})


def forbidden(test: v.Condition, card: Node) -> tuple[v.Condition, tuple[v.Condition, ...]] | None:
    """If a test says "no such card, unless …", return what such a card is, and the exceptions."""
    about = [each for each in getattr(test, "tests", ()) if card in free_in(each)]
    if not (isinstance(test, v.AnyOf) and len(about) == 1 and isinstance(about[0], v.Not)):
        return None
    return about[0].test, tuple(each for each in test.tests if each != about[0])


def _spelt_out(test: v.Condition, tree: GameRules) -> v.Condition:
    """A word like "leadable" is the rules' way to forbid some cards."""
    if isinstance(test, v.IsA) and test.is_defined:
        meaning: Any = tree.defined["word", test.word].meaning
        if forbidden(meaning, THIS):
            return substitute(meaning, {THIS: test.card, v.Acting(): test.player or v.Acting()})  # type: ignore[no-any-return]
    return test


def _with_first_trick(rules: tuple[Rule, ...], edition: Edition) -> tuple[Rule, ...]:
    """Where hands only shrink, by a card a trick, a full hand means the first trick."""
    hand, turns = v.NamedPile("hand", v.Active()), tuple(e for e in rules if not _is_dealing(e))
    deals = [each for each in find(st.Deal, rules) if getattr(each.target, "name", "") == "hand"]
    moves = [each for each in find(st.Move, turns) if "hand" in {e.name for e in find(v.NamedPile, each)}]
    if (
        len(deals) != 1
        or has(st.Deal, turns)
        or moves
        or not any(e.target == TRICK for e in find(st.Move, turns))
    ):
        return rules
    if any(has((st.Move, st.DrawByRule), each) for each in rules if _is_dealing(each)):
        return rules
    size = edition.number(deals[0].count)

    def change(node: Any) -> Any:
        match node:
            case v.Compare(left=v.Count(things=v.Selection(where=None) as held), sign="<" | ">=" | "==") if (
                held.source == hand and size and edition.number(node.right) == size
            ):
                return v.negated(Circumstance("first trick"), node.sign == "<")
        return node

    def in_options(block: Block) -> Block:
        return tuple(rewrite(each, change) if isinstance(each, st.Choice) else each for each in block)

    return in_blocks(rules, in_options)


def _is_dealing(rule: Rule) -> bool:
    return isinstance(rule, Section) and rule.name in ("set_up", "round_start", "round")
