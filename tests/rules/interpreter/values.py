"""What players, piles, cards and numbers stand for. Nobody is 0, and no card and no pile are None."""

import operator
import re
from functools import singledispatch
from itertools import combinations, product

from printkit.rules.library.groups import GroupShape
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Variable
from tests.rules.interpreter.world import LARGEST, Card, Frame, broken, of_kinds

BEST = {"max": max, "min": min, "sum": sum, "different": lambda each: len(set(each))}
_BLANKS = {v.CardVariable: None, v.PileVariable: None, v.CardsVariable: (), v.ValueVariable: ""}


@singledispatch
def value(node, f):
    raise NotImplementedError(node)


def means(sort, function):
    value.register(sort, function)


def whole(found):
    if isinstance(found, str) and found:
        raise broken(f"'{found}' is no number")
    if abs(found or 0) > LARGEST:
        raise broken("too large")
    return found or 0


def number(node, f):
    return whole(value(node, f))


def fits(where, each, f):
    return not where or value(where.test, f.given({where.variable: each}))


def defined(sort, name, f, player, card=None):
    inner = Frame(f.world, value(player, f) if player else 0, {THIS: card})
    return value(f.world.tree.defined[sort, name].meaning, inner)


means(Variable, lambda node, f: f.names.get(node, _BLANKS.get(type(node), 0)))

# Players

means(v.Acting, lambda node, f: f.you)
means(v.Active, lambda node, f: f.world.active)
means(v.Starter, lambda node, f: f.world.starter)
means(v.Nobody, lambda node, f: 0)
means(v.Role, lambda node, f: f.world.kept[node.name, None])
means(v.Seat, lambda node, f: seat if (seat := number(node.number, f)) in f.world.seats else 0)
means(v.Owner, lambda node, f: card.pile.owner if (card := value(node.card, f)) and card.pile else 0)
means(v.FirstOf, lambda node, f: next(iter(value(node.players, f)), 0))
means(v.Leader, lambda node, f: seats[0] if len(seats := leaders(node, f)) == 1 else 0)


@value.register
def _(node: v.Beside, f):
    if node.way == "partner":
        seat = value(node.player, f)
        return next((each for each in f.world.ring(seat, 1)[1:] if each in f.world.team(seat)), 0)
    way, half = f.world.direction, len(f.world.seats) // 2
    steps = {"after": way, "before": -way, "opposite": half * way, "left": 1, "right": -1}
    return f.world.beside(value(node.player, f), steps[node.way])


@value.register
def _(node: v.Players, f):
    besides, is_team = value(node.besides, f) if node.besides else None, isinstance(node.besides, v.Team)
    start = node.start or (node.besides.player if is_team else node.besides)
    left_out = f.world.team(besides) if is_team else [besides]
    ring = f.world.ring if node.with_out else f.world.still_in
    seats = [seat for seat in ring(value(start, f) if start else 1) if seat not in left_out]
    seats = dict.fromkeys(f.world.team(seat)[0] for seat in seats) if node.by_team else seats
    return [seat for seat in seats if fits(node.where, seat, f)]


@value.register
def _(node: v.Team, f):
    seat = value(node.player, f)
    if node.is_other and f.world.team_count != 2:
        raise broken("no other team")
    return (
        min(set(f.world.seats) - set(f.world.team(seat))) if node.is_other and seat else f.world.team(seat)[0]
    )


@value.register
def _(node: v.PlayedBy, f):
    card = value(node.card, f)
    return card.counters["played by"] or card.pile.owner if card and card.pile else 0


@value.register
def _(node: v.Tally, f):
    seats = (
        f.world.team(value(node.team, f))
        if node.team
        else value(v.Players(node.besides, by_team=node.by_team), f)
    )
    return {seat: number(node.number, f.given({node.variable: seat})) for seat in seats}


def leaders(node, f):
    tally = value(node.tally, f)
    return [seat for seat in tally if tally[seat] == BEST[node.best](tally.values())]


# Piles


def key(node, f):
    """Return the name and owner of a pile, or of something else that the table keeps."""
    if (owner := value(node.owner, f) if node.owner else None) == 0:
        raise broken(f"nobody's {node.name}")
    declared = f.world.tree.store.get(node.name) if not isinstance(node, v.NamedPile) else None
    return node.name, f.world.team(owner)[0] if declared and declared.by_team else owner


means(v.NamedPile, lambda node, f: f.world.piles[key(node, f)])


@value.register
def _(node: v.Slot, f):
    if (row := value(node.row, f)).spec.by:
        return next((slot for slot in row.slots if slot.word == value(node.number, f)), None)
    slots, at = row.slots, number(node.number, f)
    if not 1 <= at <= len(slots):
        raise broken("no such slot")
    return slots[at - 1]


means(v.PileOf, lambda node, f: (card := value(node.card, f)) and card.pile)
means(v.SlotOf, lambda node, f: getattr(getattr(e := value(node.what, f), "pile", e), "word", 0))
means(v.Slots, lambda node, f: pile(node.row, f).slots)


def pile(node, f):
    if not (found := value(node, f)):
        raise broken("no pile")
    return found


def piles(place, f):
    if not isinstance(place, v.EveryPile):
        return [pile(place, f)]
    others = v.Players(place.besides, with_out=f.world.tree.pile[place.name].is_spread)
    seats = value(others, f) if place.besides else f.world.seats
    return list(dict.fromkeys(f.world.piles[place.name, seat] for seat in seats))


def parts(place, f):
    return [part for each in piles(place, f) for part in each.parts()]


# Cards


def cards(node, f):
    """Return a new list of the cards of a place, a card or several."""
    if isinstance(node, v.Place):
        return [card for part in parts(node, f) for card in part.cards]
    found = value(node, f)
    return [found] if isinstance(found, Card) else list(found or ())


def kinds(where, f):
    return [kind for kind in f.world.kinds if fits(where, Card(kind), f)]


def bonus(card, name, f):
    if f.world.is_weighing:
        return 0
    f.world.is_weighing = True
    total = sum(each.bonus(name, card) for each in f.world.lasting)
    f.world.is_weighing = False
    return total


def cell(card, trait, f):
    if trait.is_changed:
        printed = whole(cell(card, trait.but(is_changed=False), f))
        total = printed + bonus(card, trait.name, f) if card else 0
        return max(total, min(printed, 0)) if trait.name in ("cost", "price") else total
    if trait.is_defined:
        blank = "" if f.world.tree.defined["measure", trait.name].is_word else 0
        found = defined("measure", trait.name, f, trait.player, card) if card else blank
        return found if blank == "" or isinstance(found, tuple) else whole(found)
    return f.world.column(trait.name).get(card.kind, "") if card else ""


def column_values(trait, among, f):
    among = map(Card, f.world.kinds) if among is None else among
    found = (each for card in among for each in f.world.listed(trait.name, cell(card, trait, f)))
    return [each for each in dict.fromkeys(found) if each != ""]


means(v.Selection, lambda node, f: [card for card in cards(node.source, f) if fits(node.where, card, f)])
means(v.OneOfEach, lambda node, f: of_kinds(kinds(node.where, f), cards(node.pile, f)))
means(v.Both, lambda node, f: list(dict.fromkeys(cards(node.first, f) + cards(node.second, f))))
means(v.Except, lambda node, f: [e for e in cards(node.cards, f) if e not in cards(node.without, f)])


@value.register
def _(node: v.EndCard, f):
    lying = found.from_top() if (found := value(node.pile, f)) else []
    return lying[0 if node.end == "top" else -1] if lying else None


@value.register
def _(node: v.EndCards, f):
    lying = pile(node.pile, f).from_top()[:: 1 if node.end == "top" else -1]
    return [card for card in cards(node.pile, f) if card in lying[: max(number(node.count, f), 0)]]


@value.register
def _(node: v.OnlyCard, f):
    lying = (card for part in f.world.parts() for card in part.cards if card.kind == node.kind)
    return next(lying, Card(node.kind))


@value.register
def _(node: v.Extreme, f):
    return BEST[node.best](cards(node.cards, f), key=lambda e: whole(cell(e, node.trait, f)), default=None)


@value.register
def _(node: v.DownTo, f):
    lying = pile(node.pile, f).from_top()
    count = next((at + 1 for at, card in enumerate(lying) if fits(node.where, card, f)), len(lying))
    return value(v.EndCards("top", v.Whole(count), node.pile), f)


means(v.Tops, lambda node, f: [part.from_top()[0] for part in parts(node.piles, f) if part.cards])
means(v.OneOf, lambda node, f: tuple(number(each, f) for each in node.numbers))
means(v.LastRoll, lambda node, f: f.world.rolled[value(node.player, f)])
means(v.Cases, lambda node, f: value(next(e.value for e in node.cases if not e.test or value(e.test, f)), f))


@value.register
def _(node: v.KindWith, f):
    wanted, columns = value(node.value, f), f.world.words.columns
    found = (kind for name in columns for kind, each in f.world.column(name).items() if each == wanted != "")
    return next(map(Card, found), None)


@value.register
def _(node: v.BestTotal, f):
    cells = (cell(card, node.trait, f) for card in cards(node.cards, f))
    ways = (each if isinstance(each, tuple) else [*map(int, str(each or 0).split(" or "))] for each in cells)
    totals = [*map(sum, product(*ways))]
    return max([total for total in totals if total <= number(node.limit, f)] or [min(totals)])


means(v.OnCard, lambda node, f: card.counters[node.name] if (card := value(node.card, f)) else 0)


def dice_of(node, f):
    tests = (v.Compare(v.Whole(die), node.sign, node.number or v.Whole(die)) for die in f.world.dice)
    return [test.left.number for test in tests if value(test, f)]


@value.register
def _(node: v.Dice, f):
    dice = dice_of(node, f)
    how = BEST | {"count": len, "alike": lambda each: max(map(each.count, each))}
    how["run"] = lambda each: max(
        high - low + 1 for low in each for high in each if {*range(low, high + 1)} <= {*each}
    )
    return how[node.how](dice) if dice else 0


@value.register
def _(node: v.Copies, f):
    card, count = value(node.card, f), max(number(node.count, f), 0)
    if not (card and card.pile):
        return []
    return [card, *(each for each in card.pile.cards if each.kind == card.kind and each is not card)][:count]


# Sets and runs


def shape(group, f):
    def by_kind(trait):
        return {kind: cell(Card(kind), trait, f) for kind in f.world.kinds}

    order = group.order and {kind: whole(each) for kind, each in by_kind(group.order).items()}
    wilds = kinds(group.wilds, f) if group.wilds else ()
    total = group.total and (
        {kind: whole(e) for kind, e in by_kind(group.total.trait).items()},
        group.total.sign,
        number(group.total.number, f),
    )
    return GroupShape(
        group.sign,
        number(group.size, f),
        [*map(by_kind, group.alike)],
        order,
        wilds,
        total,
        group.other and shape(group.other, f),
    )


def eligible(group, among, f):
    return [
        card for card in among if fits(group.where, card, f) or (group.wilds and fits(group.wilds, card, f))
    ]


def groups(group, among, f, are_separate=False):
    """Return the kinds of each group that can be made."""
    finding = shape(group, f).separate if are_separate else shape(group, f).among
    order = {kind: at for at, kind in enumerate(f.world.kinds)}
    return finding([card.kind for card in eligible(group, among, f)], order)


@value.register
def _(node: v.GroupCount, f):
    among = eligible(node.group, cards(node.cards, f), f)
    if not node.may_overlap:
        return len(groups(node.group, among, f, are_separate=True))
    subsets = (
        each for size in range(1, len(among) + 1) for each in combinations([c.kind for c in among], size)
    )
    return sum(map(shape(node.group, f).fits, subsets))


@value.register
def _(node: v.Melded, f):
    among = eligible(node.group, cards(node.cards, f), f)
    worth = node.trait and {kind: whole(cell(Card(kind), node.trait, f)) for kind in f.world.kinds}
    order = {kind: at for at, kind in enumerate(f.world.kinds)}
    return of_kinds(shape(node.group, f).best([card.kind for card in among], order, worth), among)


@value.register
def _(node: v.EveryGroup, f):
    among = eligible(node.group, cards(node.cards, f), f)
    return of_kinds(sum(groups(node.group, among, f, are_separate=True), ()), among)


@value.register
def _(node: v.GroupLead, f):
    among = cards(node.cards, f)
    plain = [card for card in among if not (node.wilds and fits(node.wilds, card, f))]
    return next(iter(plain + among), None)


# Numbers and words


def score(world, seat):
    formula, team = seat and world.tree.defined.get(("formula", "score")), world.team(seat)
    members = [] if not formula else team[:1] if formula.same_for else team
    more = (whole(defined("formula", "score", Frame(world, each), v.Acting())) for each in members)
    return sum(world.points[each] for each in team) + sum(more)


means(v.Whole, lambda node, f: node.number)
means(v.Text, lambda node, f: node.text)
means(v.SoFar, lambda node, f: getattr(f.world, node.period))
means(v.SeatCount, lambda node, f: len(f.world.seats))
means(v.Stored | v.WordList | v.Flag, lambda node, f: f.world.kept[key(node, f)])
means(v.Score, lambda node, f: score(f.world, value(node.owner, f)))
means(v.Formula, lambda node, f: whole(defined("formula", node.name, f, node.owner)))
means(v.Cell, lambda node, f: cell(value(node.card, f), node.trait, f))
means(v.Count, lambda node, f: len((cards if isinstance(node.things, v.Cards) else value)(node.things, f)))
means(v.DifferentWords, lambda node, f: len(set(value(node.words, f))))
means(v.AmongPlayers, lambda node, f: BEST[node.how](value(node.tally, f).values() or [0]))
means(v.NumberIn, lambda node, f: int(["0", *re.findall("[0-9]{1,9}", str(value(node.text, f)))][-1]))
means(v.OrElse, lambda node, f: e if type(e := value(node.value, f)) is int else number(node.otherwise, f))


@value.register
def _(node: v.Setting, f):
    setting = f.world.box.manifest.settings[node.name]
    return f.world.read(setting) if isinstance(setting, str) else int(setting)


@value.register
def _(node: v.Total, f):
    among = cards(node.cards, f)
    if node.how == "different":
        return len(column_values(node.trait, among, f))
    return BEST[node.how]([whole(cell(card, node.trait, f)) for card in among] or [0])


_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "max": max, "min": min}
_DIVISION = {"/": operator.floordiv, "/up": lambda left, right: -(-left // right), "%": operator.mod}


@value.register
def _(node: v.Arithmetic, f):
    left, right = number(node.left, f), number(node.right, f)
    if node.sign in _DIVISION and not right:
        raise broken("divided by 0")
    return whole((_ARITHMETIC | _DIVISION)[node.sign](left, right))
