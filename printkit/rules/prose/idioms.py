"""Turn the steps by which the tree spells something out back into the one thing that players call it."""

from collections.abc import Callable
from dataclasses import field
from typing import Any, Literal, cast

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Tree, bound_in, find, free_in, has, rewrite, substitute, walk
from printkit.rules.tree.statements import Block

TRICK = v.NamedPile("trick")
LED = v.EndCard("bottom", TRICK)
IS_LEADING = v.Compare(v.Count(v.Selection(TRICK)), "==", v.ZERO)
DAMAGE = "damage"


class ShuffleInto(st.Statement):
    actor: v.Player
    cards: v.Cards
    target: v.Pile


class SetAside(st.Handling):
    """The cards go to a pile that only holds them until a later step."""


class Damage(st.Statement):
    """`health` is what destroys the card."""

    card: v.Card
    amount: v.Value
    health: str


class Fight(st.Statement):
    card: v.Card
    other: v.Card
    power: str
    health: str


class InTurn(st.For):
    """Until someone does what the verb says."""

    verb: str = field(kw_only=True)


class Answerer(v.Player):
    verb: str


class Answerable(st.Statement):
    verb: str


class Circumstance(v.Condition):
    """It is the first trick; no option was open; someone did what the verb says; or that still stands."""

    what: Literal["first trick", "cannot", "someone", "stands"]
    verb: str = ""


class FollowsSuit(v.Condition):
    """If the player can."""

    card: v.Card
    trait: v.Trait


def in_blocks(tree: Tree, change: Callable[[Block], Block]) -> Tree:
    def changed(node: Any) -> Any:
        blocks = {name: getattr(node, name, None) for name in ("body", "otherwise")}
        new = {name: change(old) for name, old in blocks.items() if isinstance(old, tuple)}
        return node.but(**new) if any(new[name] != blocks[name] for name in new) else node

    return rewrite(tree, changed)


def with_idioms(tree: Tree) -> Tree:
    tree = rewrite(tree, _in_one_node)
    for idiom in (_shuffled_in, _damage, _fight, _answers, _fallback, _passed_on, _chosen_first, _pot):
        tree = in_blocks(tree, lambda block: _applied(idiom, block))  # noqa: B023
    return tree


def _applied(idiom: Callable[[Block], Block | None], block: Block) -> Block:
    """An idiom is given the rest of the block, and returns that anew if it starts with the idiom."""
    at = 0
    while at < len(block):
        block = (*block[:at], *(idiom(block[at:]) or block[at:]))
        at += 1
    return block


def _in_one_node(node: Any) -> Any:
    match node:
        case v.AnyOf(tests=(first, v.Same(left=v.Cell() as own, right=v.Cell(card=led)), v.Compare())) if (
            first == IS_LEADING and led == LED
        ):
            return FollowsSuit(own.card, own.trait)
        case st.While(
            test=v.Compare(left=v.Count(things=v.Selection(where=None) as held) as count, sign="<") as test,
            body=(st.Deal(count=v.Whole(number=1), result=None) as deal,),
        ) if held.source == deal.target:
            return deal.but(count=v.Arithmetic("-", test.right, count))
    return node


def _pot(steps: Block) -> Block | None:
    """What one counter loses, another gains."""
    match steps:
        case (
            st.Change(verb="pay" | "lose", store=v.Stored() as source, result=v.NumberVariable()) as out,
            st.Change(verb="gain", store=v.Stored() as target, result=None) as into,
            *rest,
        ) if (
            into.amount == out.result
            and out.result not in free_in(tuple(rest))
            and bool(source.owner) != bool(target.owner)
        ):
            return st.Transfer(
                "give" if source.owner else "steal", out.amount, source, target, span=out.span
            ), *rest
    return None


def _shuffled_in(steps: Block) -> Block | None:
    match steps:
        case (st.Move(cards=v.Cards(), result=None) as move, st.Shuffle() as then, *rest) if (
            then.piles == move.target
        ):
            return ShuffleInto(move.actor, cast(v.Cards, move.cards), move.target, span=move.span), *rest
    return None


def _damage(steps: Block) -> Block | None:
    match steps:
        case (
            st.Change(verb="gain", store=v.OnCard(name="damage") as on) as change,
            st.If(body=(st.Move(verb="destroy"),), otherwise=()) as lethal,
            *rest,
        ) if on in find(v.OnCard, lethal.test) and (health := find(v.Trait, lethal.test)):
            return Damage(on.card, change.amount, health[-1].name, span=change.span), *rest
    return None


def _fight(steps: Block) -> Block | None:
    match steps:
        case (
            st.Let(value=v.Cell() as one) as first,
            st.Let(value=v.Cell() as other) as second,
            Damage() as dealt,
            Damage() as taken,
            *rest,
        ) if (dealt.values()[:2], taken.values()[:2]) == (
            (other.card, first.variable),
            (one.card, second.variable),
        ) and free_in(tuple(rest)).isdisjoint((first.variable, second.variable)):
            return Fight(one.card, other.card, one.trait.name, dealt.health, span=dealt.span), *rest
    return None


def _answers(steps: Block) -> Block | None:
    """The rules note who has answered, and go on asking only while nobody has."""
    match steps:
        case (st.Let(variable=v.PlayerVariable() as who, value=v.Nobody()), asking, *rest):
            verbs = [
                str(each.words[0]) if isinstance(each, st.Option) else each.label.partition(" ")[0]
                for each in walk(asking)
                if isinstance(each, st.Option | st.May)
                and any(step.variable == who for step in find(st.Let, each.body))
            ]
            if not verbs:
                return None
            verb, nobody = (
                verbs[0] if len(set(verbs)) == 1 and verbs[0] != "accept" else "do so",
                v.Same(who, v.Nobody()),
            )
            asking = _without_lets(asking, who)
            if isinstance(asking, st.For) and [getattr(each, "test", None) for each in asking.body] == [
                nobody
            ]:
                body = asking.body[0].body  # type: ignore[attr-defined]
                asking = InTurn(asking.variable, asking.among, verb=verb, body=body, span=asking.span)
            is_one = not has(st.For, asking)
            answered: v.Condition = v.Done(who.key) if is_one else Circumstance("someone", verb)
            # Each answer may be answered in turn.
            if [type(each) for each in rest[:3]] == [st.Let, st.Let, st.While] and who in bound_in(rest[2]):
                rest[:3], answered = [Answerable(verb, span=asking.span)], Circumstance("stands", verb)
            return asking, *substitute(
                substitute(tuple(rest), {nobody: v.Not(answered)}), {who: Answerer(verb)}
            )
    return None


def _without_lets(tree: Tree, variable: Any) -> Tree:
    return rewrite(tree, lambda node: [] if isinstance(node, st.Let) and node.variable == variable else node)


def _fallback(steps: Block) -> Block | None:
    match steps:
        case (
            st.Let(variable=made, value=v.Whole(number=0)),
            st.Choice() as choice,
            st.If() as test,
            *rest,
        ) if isinstance(made, v.Value) and test.test == v.Compare(made, "==", v.ZERO):
            return _without_lets(choice, made), test.but(test=Circumstance("cannot")), *rest
    return None


def _chosen_first(steps: Block) -> Block | None:
    """What cannot be chosen is not used, which goes without saying."""
    match steps:
        case (st.Attempt(body=(st.Choose() as choice,)) as attempt, st.If(otherwise=()) as then, *rest) if (
            then.test == attempt.done and attempt.done not in free_in(tuple(rest))
        ):
            return choice, *then.body, *rest
    return None


def _passed_on(steps: Block) -> Block | None:
    """Cards go into a pile, the piles go round, and each is picked up."""
    match steps:
        case (
            st.For(
                among=v.Players(where=None, besides=None), body=(st.Move(cards=st.Some() as some) as out,)
            ),
            st.PassPiles() as passing,
            st.For(body=(st.Move(cards=v.Selection(source=v.NamedPile() as pile, where=None)) as back,)),
            *rest,
        ) if some.count and some.how == "chosen" and not some.may_stop:
            names = [getattr(each, "name", "") for each in (some.selection.source, back.target, out.target)]
            if names == ["hand", "hand", passing.name] and pile.name == passing.name:
                where = some.selection.where
                return st.PassCards(some.count, passing.side, v.Active(), where, span=out.span), *rest
    return None


def without_working_piles(tree: Tree, names: set[str]) -> Tree:
    """Leave out each of these piles whose cards are always taken out again in the block that put them in."""
    for name in sorted(names):
        emptied = in_blocks(tree, lambda block: _applied(lambda steps: _held(steps, name), block))  # noqa: B023

        def is_tidying(node: Any) -> bool:
            return isinstance(node, st.Move) and _is_all_of(node.cards, name)  # noqa: B023

        tidy = rewrite(emptied, lambda node: [] if is_tidying(node) else node)
        is_gone = not any(getattr(e, "name", "") == name for e in find(v.Place, tidy))
        tree = tidy if is_gone and has(SetAside, tidy) and emptied != tree else tree
    return tree


def _is_all_of(cards: object, name: str) -> bool:
    return isinstance(cards, v.Selection) and not cards.where and getattr(cards.source, "name", "") == name


def _held(steps: Block, name: str) -> Block | None:
    first = steps[0]
    if not (isinstance(first, st.Move) and getattr(first.target, "name", "") == name):
        return None
    whole = v.Selection(first.target)
    for at, step in enumerate(steps):
        if isinstance(step, st.Move | st.PutInOrder) and step.cards == whole:
            is_named = isinstance(first.cards, v.CardVariable | v.CardsVariable)
            cards: Any = first.cards if is_named else first.result or v.CardsVariable(f"{first.span} held")
            aside = SetAside(first.actor, first.verb, first.cards, result=None if is_named else cards)
            return aside.but(span=first.span), *steps[1:at], step.but(cards=cards), *steps[at + 1 :]
    return None


def tie_in(test: object) -> v.Leads | None:
    """If a test asks whether several players have the most, return what they would lead in."""
    match test:
        case v.Compare(
            left=v.Count(things=v.Players(where=v.Where(test=v.Leads(ties="all") as leads))),
            sign=">",
            right=v.ONE,
        ):
            return leads
    return None
