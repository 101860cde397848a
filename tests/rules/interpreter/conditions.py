"""Whether conditions hold."""

import operator

from printkit.engine.table import EVERYONE
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import find
from tests.rules.interpreter.values import (
    cards,
    defined,
    eligible,
    groups,
    kinds,
    leaders,
    means,
    number,
    parts,
    piles,
    score,
    shape,
    value,
    whole,
)
from tests.rules.interpreter.world import Frame

_SIGNS = {"<": "lt", "<=": "le", "==": "eq", "!=": "ne", ">=": "ge", ">": "gt"}

means(v.Not, lambda node, f: not value(node.test, f))
means(v.AllOf, lambda node, f: all(value(each, f) for each in node.tests))
means(v.AnyOf, lambda node, f: any(value(each, f) for each in node.tests))
means(
    v.Compare,
    lambda node, f: getattr(operator, _SIGNS[node.sign])(number(node.left, f), number(node.right, f)),
)
means(v.Switch, lambda node, f: f.world.box.manifest.settings[node.name])
means(v.IsOut, lambda node, f: value(node.player, f) in f.world.out | f.world.was_out)
means(v.SharedWin, lambda node, f: len({f.world.team(seat)[0] for seat in winners(f.world)}) > 1)
means(v.Includes, lambda node, f: str(value(node.value, f)) in value(node.words, f))
means(v.IsMarked, lambda node, f: (card := value(node.card, f)) and node.mark in card.marks)
means(
    v.IsFaceUp, lambda node, f: (card := value(node.card, f)) and card.pile and card.pile.seen_by == EVERYONE
)
means(v.IsSameCard, lambda node, f: value(node.card, f) is value(node.other, f))
means(v.LiesIn, lambda node, f: getattr(value(node.card, f), "pile", None) in parts(node.source, f))
means(v.HasGroup, lambda node, f: bool(groups(node.group, cards(node.cards, f), f)))


@value.register
def _(node: v.Same, f):
    columns = [side.trait.name for side in (node.left, node.right) if isinstance(side, v.Cell)]
    one, other = (
        {found, *(each for column in columns for each in f.world.listed(column, found))}
        for found in (value(node.left, f), value(node.right, f))
    )
    return bool(one & other)


@value.register
def _(node: v.IsA, f):
    if not (card := value(node.card, f)):
        return False
    if node.is_defined:
        return defined("word", node.word, f, node.player, card)
    return card.kind in f.world.tree.kinds[node.word]


@value.register
def _(node: v.Leads, f):
    seats = leaders(node, f)
    return value(node.player, f) in seats and (node.ties == "all" or len(seats) == 1)


@value.register
def _(node: v.ForAny, f):
    among = value(node.among, f) if isinstance(node.among, v.Players | v.Slots) else piles(node.among, f)
    return (all if node.is_all else any)(value(node.test, f.given({node.variable: each})) for each in among)


@value.register
def _(node: v.HoldsEach, f):
    wanted = set(kinds(node.where, f))
    return bool(wanted) and wanted <= {card.kind for card in cards(node.pile, f)}


@value.register
def _(node: v.MakesGroup, f):
    among = cards(node.cards, f)
    return (
        shape(node.group, f).fits([each.kind for each in among]) and eligible(node.group, among, f) == among
    )


def named(variable, node, f):
    """Return what a name holds, when it is given this."""
    how = {v.NumberVariable: number, v.CardsVariable: cards}.get(type(variable), value)
    return how(node, f)


def arguments(node, f):
    rule = f.world.tree.named[node.rule]
    return {each: named(each, given, f) for each, given in zip(rule.parameters, node.given, strict=True)}


@value.register
def _(node: v.MayFollow, f):
    inner = Frame(f.world, value(node.actor, f), arguments(node, f))
    return all(
        value(each, inner) for part in f.world.tree.named[node.rule].sections for each in part.requirements
    )


@value.register
def _(node: v.TiedScore, f):
    found = sorted(
        (score(f.world, seat) for seat in value(v.Players(by_team=True), f)),
        reverse=not f.world.tree.lowest_wins,
    )
    return len(found) > 1 and found[0] == found[1]


def scores(world):
    """In a game with no points, a win counts as one."""
    if not hasattr(world, "is_scored"):
        stores = [each.store for each in find(st.Change, world.tree)]
        stores += [each.source for each in find(st.Transfer, world.tree)]
        world.is_scored = ("formula", "score") in world.tree.defined or v.Score in map(type, stores)
    return [score(world, seat) if world.is_scored else int(seat in world.won) for seat in world.seats]


def winners(world):
    breaks = [each.meaning for each in world.tree.definitions if each.sort == "tie break"]
    ranks = {
        seat: [
            seat not in world.lost,
            -found if world.tree.lowest_wins else found,
            *(sum(whole(value(e, Frame(world, each))) for each in world.team(seat)) for e in breaks),
        ]
        for seat, found in enumerate(scores(world), 1)
    }
    best = [seat for seat in ranks if ranks[seat] == max(ranks.values()) and seat not in world.lost]
    wins, losses = find(st.Win, world.tree), find(st.Lose, world.tree)
    are_of_all = all(
        isinstance(e.who, v.Players) and not (e.who.besides or e.who.where) for e in wins + losses
    )
    must_win = wins and (world.team_count == 1 or (are_of_all and (losses or not world.is_scored)))
    return world.won or ([] if must_win and best == world.seats else best)
