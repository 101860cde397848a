"""A cost is paid in full: a choice that has you discard, pay or give is open only if you can."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.events import TAPPED
from printkit.rules.tree.game import NamedRule
from printkit.rules.tree.nodes import Node, bound_in, find, free_in, has, renumbered, rewrite, substitute
from printkit.rules.tree.statements import Block

# In the lines under an option, and in the rules that it does, only these verbs are a price.
_PAYING = ("discard", "pay", "give", "trash", "sacrifice", "exile", "scrap", "banish")
_DEEPEST = 3
Rules = Mapping[str, NamedRule]


class _Need(NamedTuple):
    """So much of something that can be counted. What is gained first is a need below 0."""

    of: v.Value
    amount: v.Value
    is_gain: bool = False


def has_cost(steps: Block) -> bool:
    return any(not isinstance(each, _Need) or not each.is_gain for each in _needs(steps, {}, True, 0))


def with_costs(tree: Any, rules: Rules) -> Any:
    """Return the tree with each choice closed to those who cannot pay for it."""

    def lowered(node: Any) -> Any:
        if not isinstance(node, st.InReturn):
            return node
        if test := _affords(list(_needs(node.price, rules, True, 0)), node.price):
            return st.If(test, body=node.price + node.body, span=node.span)
        if not node.body:
            return list(node.price)
        done = v.Done(f"{node.span}price")
        return [
            st.Attempt(done, body=node.price, span=node.span),
            st.If(done, body=node.body, span=node.span),
        ]

    def closed(node: Any) -> Any:
        if not isinstance(node, st.May | st.Option):
            return node
        own = len(node.body) if isinstance(node, st.May) else node.own
        # An option that is nothing but a rule is open only if that rule's "only if" lines hold.
        first = next((e for e in _unwrapped(node.body) if not _is_a_note(e)), None)
        allowed = None
        rule = rules.get(first.rule) if own and isinstance(first, st.Follow) else None
        if isinstance(first, st.Follow) and rule and any(part.requirements for part in rule.sections):
            allowed = v.MayFollow(first.actor, first.rule, first.given, span=first.span)
        needs = [*_needs(node.body[:own], rules, True, 0), *_needs(node.body[own:], rules, False, 0)]
        known = [
            each for test in (*v.conjuncts(node.test), allowed) if test for each in _implied(test, rules)
        ]
        tests = [each for each in v.conjuncts(_affords(needs, node.body)) if not _is_among(each, known)]
        return node.but(test=v.all_of([node.test, allowed, *tests]))

    return rewrite(rewrite(tree, closed), lowered)


def _is_a_note(step: st.Statement) -> bool:
    return isinstance(step, st.Let) and step.value == v.ONE


def _unwrapped(steps: Block) -> Iterator[st.Statement]:
    for step in steps:
        yield from _unwrapped(step.body) if isinstance(step, st.Attempt | st.Secretly) else [step]


def _implied(test: v.Condition, rules: Rules) -> list[v.Condition]:
    if not isinstance(test, v.MayFollow) or test.rule not in rules:
        return [test]
    rule = rules[test.rule]
    given = dict(zip(rule.parameters, test.given, strict=True)) | {v.Acting(): test.actor}
    required = (each for part in rule.sections for each in part.requirements)
    return [substitute(each, given) for test in required for each in v.conjuncts(test)]


def _is_among(test: v.Condition, tests: list[v.Condition]) -> bool:
    return renumbered(test) in map(renumbered, tests)


def _needs(steps: Block, rules: Rules, is_own: bool, depth: int) -> Iterator[_Need | v.Condition]:
    """Yield what the steps take from their actor, and what they first give."""
    for step in _unwrapped(steps):
        match step:
            case st.Handling() if not isinstance(step, st.PickOut):
                yield from _card_needs(step, is_own)
            case st.PickOut(cards=st.Some(count=v.Value() as count, may_stop=False) as some):
                if is_own and st.Mark(step.result or some.selection, TAPPED, True) in [
                    e.but(is_brief=False) for e in find(st.Mark, steps)
                ]:
                    yield _Need(v.Count(some.selection), count)
            case st.Mark(cards=v.Card() as card, is_set=True) if is_own and step.mark == TAPPED:
                yield v.Not(v.IsMarked(card, TAPPED))
            case st.UseDice(count=v.Value() as count) if step.how != "up to" and (
                is_own or step.verb == "spend"
            ):
                yield _Need(step.dice, count)
            case st.Deal(target=v.Pile() as pile):
                yield _Need(v.Count(v.Selection(pile)), step.count, is_gain=True)
            case st.DrawByRule():
                yield _Need(v.Count(v.Selection(v.NamedPile("hand", step.actor))), step.count, is_gain=True)
            case st.Change(verb="gain"):
                yield _Need(step.store, step.amount, is_gain=True)
            case st.Change() if step.verb == "pay" or (
                is_own and step.verb == "lose" and isinstance(step.store, v.Stored)
            ):
                if step.store not in find(v.Value, step.amount):
                    yield _Need(step.store, step.amount)
            case st.Transfer(verb="give") if step.source not in find(v.Value, step.amount):
                yield _Need(step.source, step.amount)
            case st.InReturn():
                yield from _needs(step.price, rules, True, depth)
                return
            case st.Repeat() | st.For(among=v.Players() | v.Cards()):
                times = step.times if isinstance(step, st.Repeat) else v.Count(step.among)  # type: ignore[arg-type]
                for need in _needs(step.body, rules, is_own, depth):
                    if isinstance(need, _Need) and free_in(need).isdisjoint(bound_in(step)):
                        yield need._replace(amount=v.plus(need.amount, times, "*"))
            case st.Follow() if step.rule in rules and depth < _DEEPEST:
                rule = rules[step.rule]
                given = dict(zip(rule.parameters, step.given, strict=True)) | {v.Acting(): step.actor}
                body = tuple(each for part in rule.sections for each in part.body)
                for need in _needs(body, rules, False, depth + 1):
                    if free_in(need).isdisjoint(bound_in(body)):
                        yield _in_terms_of(need, given)
                return
            case (
                st.Compound()
                | st.Choice()
                | st.AtOnce()
                | st.DoEffect()
                | st.Set()
                | st.SwapPiles()
                | st.Signal(what="stop")
            ):
                # What a later cost is paid from depends on how this goes.
                if not isinstance(step, st.If) or has((st.Signal, st.Change, st.Deal), step):
                    return


def _card_needs(step: st.Handling, is_own: bool) -> Iterator[_Need | v.Condition]:
    cards, is_price = step.cards, is_own or step.verb in _PAYING
    if isinstance(cards, st.Some):
        source = cards.selection.source
        is_ones_own = isinstance(source, v.NamedPile) and source.owner == step.actor
        if is_price and is_ones_own and cards.count and not cards.may_stop:
            # "Discard down to 5" and "half your hand" can always be done.
            if v.Count(v.Selection(source)) not in find(v.Count, cards.count):
                yield _Need(v.Count(cards.selection), cards.count)
            return
    elif is_price and isinstance(cards, v.OneOfEach):
        yield v.HoldsEach(cards.pile, cards.where)
    elif is_price and isinstance(cards, v.Copies) and step.verb in _PAYING:
        each = v.CardVariable(f"{step.span}kind")
        alike = v.Where(each, v.Same(v.Cell(each, v.KIND), v.Cell(cards.card, v.KIND)))
        yield _Need(v.Count(v.Selection(v.NamedPile("hand", step.actor), alike)), cards.count)
    if isinstance(step, st.Move):
        count = cards.count or v.ZERO if isinstance(cards, st.Some) else v.Count(cards)
        yield _Need(
            v.Count(v.Selection(step.target)), v.ONE if isinstance(cards, v.Card) else count, is_gain=True
        )


def _in_terms_of(need: _Need | v.Condition, given: Mapping[Any, Any]) -> _Need | v.Condition:
    if isinstance(need, _Need):
        return need._replace(of=substitute(need.of, given), amount=substitute(need.amount, given))
    return substitute(need, given)


def _affords(needs: list[_Need | v.Condition], steps: Block) -> v.Condition | None:
    """Return what must hold beforehand. What depends on a choice made on the way cannot be known."""
    later, tests = set(bound_in(steps)), dict[object, v.Condition]()
    spent: dict[Node, v.Value] = {}
    gained: dict[Node, v.Value] = {}
    unknown: set[Node] = set()
    for need in needs:
        if not isinstance(need, _Need):
            tests |= {} if later & free_in(need) else {need: need}
            continue
        key, whole = renumbered(need.of), _whole(need.of)
        if later & free_in(tuple(need)):
            unknown |= {whole} if need.is_gain else set()
        elif need.is_gain:
            gained[key] = v.plus(gained.get(key, v.ZERO), need.amount)
        # It is not known what kinds of card will have been gained.
        elif whole not in unknown and (whole == need.of or whole not in gained):
            for each, counted in dict.fromkeys([(key, need.of), (whole, whole)]):
                is_implied = each not in spent and counted != need.of
                total, got = v.plus(spent.get(each, v.ZERO), need.amount), gained.get(each, v.ZERO)
                is_covered = (
                    isinstance(total, v.Whole) and isinstance(got, v.Whole) and got.number >= total.number
                )
                if not (is_covered or is_implied):
                    tests[each, got] = v.compare(counted, ">=", v.plus(total, got, "-"))
                spent[each] = total
    return v.all_of(tests.values())


def _whole(counted: v.Value) -> v.Value:
    """Return the count of the pile that some cards are counted in."""
    if isinstance(counted, v.Count) and isinstance(counted.things, v.Selection):
        return v.Count(v.Selection(counted.things.source))
    return counted
