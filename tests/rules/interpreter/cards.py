"""The statements that handle cards."""

from collections import Counter
from itertools import permutations

from printkit.engine.table import EVERYONE, NOBODY
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_unseen_hand, only_kinds
from printkit.rules.tree.nodes import has
from tests.rules.interpreter import moving
from tests.rules.interpreter.choices import ask, ways
from tests.rules.interpreter.running import do
from tests.rules.interpreter.values import cards, number, parts, pile, piles, value
from tests.rules.interpreter.world import broken, of_kinds


def _result(node, found, f):
    f.names[node.result] = (found[-1] if found else None) if isinstance(node.result, v.Card) else found


def _note_deed(node, handled, f):
    f.world.deed = value(node.actor, f), node.verb
    for card in handled if isinstance(node, st.Show) and not node.viewer else ():
        f.world.announce("reveal", value(node.actor, f), card)


def _topmost(among):
    return among[0 if among[0].pile.spec.is_stack else -1] if among else None


def _next_of(some, verb, taken, f):
    """Return the next of some cards, or None."""
    world, selection, how = f.world, some.selection, some.how
    source = pile(selection.source, f) if isinstance(selection.source, v.Pile) else None

    def left():
        return [card for card in cards(selection, f) if card not in taken]

    def listing():
        moves = {}
        for card, words in ways(
            st.CardPick(
                v.CardVariable(""), selection, is_unseen_hand(selection.source, some.chooser, world.tree.pile)
            ),
            f,
        ):
            if card not in taken:
                moves.setdefault((verb, *words), card)
        return moves | {("done",): None} if moves and some.may_stop else moves

    if source and source.slots is None:
        is_one_kind = len(only_kinds(selection.where, world.tree.kinds) or ()) == 1 and not some.may_stop
        is_one_kind &= not (world.has_states and getattr(selection.source, "name", "") in world.tree.in_play)
        if how == "top" and not selection.where:
            moving.refill(world, source)
        elif how != "random" and is_one_kind:
            how = "top"
        elif how == "random" or (
            how == "chosen"
            and source.spec.seen_by != "others"
            and source.seen_by not in (EVERYONE, value(some.chooser, f))
        ):
            moving.shuffle(world, source)
            how = "top"
    if how == "top":
        return _topmost(left())
    if how == "random":
        kinds = [card.kind for card in left()]
        return next(iter(of_kinds(world.shuffler(kinds) if len(set(kinds)) > 1 else kinds, left())), None)
    return (yield from ask(value(some.chooser, f), listing, f))


def _move(node, moved, f):
    moving.move_all(f.world, moved, target := pile(node.target, f), node.at_bottom)
    for card in moved if not target.owner and has(v.PlayedBy, f.world.tree) else ():
        card.marks, card.counters = frozenset(), Counter({"played by": value(node.actor, f)})


def _one_by_one(node, f):
    some, taken = node.cards, []
    wanted = number(some.count, f) if some.count else None
    while (wanted is None or len(taken) < wanted) and (
        card := (yield from _next_of(some, node.verb, taken, f))
    ):
        taken.append(card)
        _note_deed(node, [card], f)
        if isinstance(node, st.Move):
            _move(node, [card], f)
    f.falls_short(not taken if some.may_stop or wanted is None else len(taken) < wanted)
    return taken


@do.register
def _(node: st.Handling, f):
    if isinstance(node.cards, st.Some):
        found = yield from _one_by_one(node, f)
    else:
        is_off_the_top = isinstance(node.cards, v.EndCard | v.EndCards) and node.cards.end == "top"
        if is_off_the_top and isinstance(node.cards.pile, v.NamedPile) and not getattr(node, "viewer", None):
            moving.refill(f.world, pile(node.cards.pile, f))
        found = cards(node.cards, f)
        if isinstance(node.cards, v.Card | v.EndCards | v.Copies):
            f.falls_short(len(found) < (1 if isinstance(node.cards, v.Card) else number(node.cards.count, f)))
        _note_deed(node, found, f)
        if isinstance(node, st.Move) and found:
            _move(node, found, f)
    _result(node, found, f)


@do.register
def _(node: st.Deal, f):
    count, source, dealt = number(node.count, f), pile(node.source, f), []
    f.world.deed = node.actor and value(node.actor, f), "draw"
    for target in piles(node.target, f):
        dealt += (more := moving.deal(f.world, source, count, "drawn" if node.actor else "dealt", target))
        f.falls_short(len(more) < count)
    _result(node, dealt, f)


@do.register
def _(node: st.DrawByRule, f):
    hand, count = pile(v.NamedPile("hand", node.actor), f), number(node.count, f)
    before = list(hand.cards)
    yield from do(st.Follow(node.actor, node.rule, (node.count,)), f)
    _result(node, gained := [card for card in hand.cards if card not in before], f)
    f.falls_short(len(gained) < count)


@do.register
def _(node: st.DealOut, f):
    source, seats = pile(node.source, f), f.world.ring(f.world.active, 1)
    f.world.deed = 0, "deal"
    for nth in range(len(source.from_top())):
        moving.deal(f.world, source, 1, "drawn", f.world.piles["hand", seats[nth % len(seats)]])


@do.register
def _(node: st.Shuffle, f):
    for part in parts(node.piles, f):
        moving.shuffle(f.world, part)


@do.register
def _(node: st.Gather, f):
    moving.gather(f.world)


@do.register
def _(node: st.Swap, f):
    card, other = value(node.card, f), value(node.other, f)
    if not (card and other and card.pile and other.pile) or card.pile is other.pile:
        return
    here, there = card.pile, other.pile
    f.world.deed = 0, "swap"
    if f.world.has_lasting or any(moving.triggers(f.world, "goes", each) for each in (here, there)):
        moving.move(f.world, card, there)
        moving.move(f.world, other, here)
    else:
        at = here.cards.index(card)
        there.insert(there.cards.index(other), card)
        here.insert(at, other)


@do.register
def _(node: st.SwapPiles, f):
    moving.rotate([pile(node.pile, f), pile(node.other, f)])


@do.register
def _(node: st.PassPiles, f):
    seats = [seat for seat in f.world.ring(1, 1 if node.side == "left" else -1) if seat not in f.world.out]
    moving.rotate([f.world.piles[node.name, seat] for seat in seats])


@do.register
def _(node: st.PassCards, f):
    world, picked = f.world, []
    seat, held = v.PlayerVariable("passing"), v.CardsVariable("held")
    for each in world.still_in(value(node.start, f)):
        f.names.update(
            {seat: each, held: cards(v.Selection(v.NamedPile("hand", v.Seat(v.Whole(each))), node.where), f)}
        )
        some = st.Some(
            node.count,
            v.Selection(held),
            "top" if len(only_kinds(node.where, world.tree.kinds) or "  ") == 1 else "chosen",
            seat,
        )
        picked += [(each, card) for card in (yield from _one_by_one(st.PickOut(seat, "pass", some), f))]
    for each, card in picked:
        world.deed = each, "pass"
        moving.move(world, card, world.piles["hand", world.beside(each, 1 if node.side == "left" else -1)])


@do.register
def _(node: st.PutInOrder, f):
    held = [card for card in cards(node.cards, f) if card.pile]
    if len(held) > 7:
        raise broken("too many to put in order")
    moves = {("order", *each): each for each in permutations(card.kind for card in held) if each}
    if order := (yield from ask(value(node.actor, f), lambda: moves, f)):
        target = moving.free_slot(pile(node.target, f)) if node.target else held[0].pile
        for at, card in enumerate(of_kinds(order, held)):
            target.insert(at, card)


@do.register
def _(node: st.TurnOver, f):
    if isinstance(node.what, v.Place):
        turned = parts(node.what, f)
    else:
        turned = [card.pile for card in cards(node.what, f) if card.pile]
        if any(len(each.cards) > 1 for each in turned):
            raise broken("one card cannot lie unlike the rest")
    for each in turned:
        each.seen_by = EVERYONE if node.is_up else NOBODY
        if not node.is_up and each.spec.seen_by in ("owner", "others"):
            each.lie_as_declared()


@do.register
def _(node: st.Mark, f):
    for card in (each for each in cards(node.cards, f) if each.pile):
        kept = card.marks - {node.mark, f"~{node.mark}"} if node.mark else frozenset()
        card.marks = (
            card.marks | {node.mark, f"~{node.mark}" if node.is_brief else node.mark} if node.is_set else kept
        )
