"""List the moves of a choice, by trying every way to pick, and ask a seat for one."""

from contextlib import suppress
from functools import singledispatch

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import Section
from tests.rules.interpreter.running import Again, Stop, block, do
from tests.rules.interpreter.values import (
    bonus,
    cards,
    column_values,
    dice_of,
    eligible,
    fits,
    groups,
    kinds,
    number,
    parts,
    value,
)
from tests.rules.interpreter.world import Card, Frame, broken, of_kinds


@singledispatch
def ways(pick, f):
    """Yield each thing that can be picked, and the words by which a move names it."""
    raise NotImplementedError(pick)


def _slot_words(slot, rows):
    return (rows.name, slot.owner, slot.word) if isinstance(rows, v.EveryPile) else (slot.word,)


def _spelt(card, f):
    """Cards of one kind and pile that differ in counters or bonuses are told apart by a number."""
    if not f.world.has_states:
        return card.kind
    columns = [each.node.trait for each in f.world.lasting if isinstance(each.node, st.Modify)]
    alike = [each for each in card.pile.cards if each.kind == card.kind]
    states = [
        (e.marks, frozenset((+e.counters).items()), *(bonus(e, name, f) for name in columns)) for e in alike
    ]
    nth = list(dict.fromkeys(states)).index(states[alike.index(card)]) + 1
    return card.kind if nth == 1 else f"{card.kind}#{nth}"


@ways.register
def _(pick: st.CardPick, f):
    source = pick.selection.source
    is_by_slot = isinstance(source, v.NamedPile | v.EveryPile) and f.world.tree.pile[source.name].slots
    is_spread = is_by_slot and f.world.tree.pile[source.name].is_spread and not pick.is_blind
    for card in cards(source, f):
        if is_spread:
            if fits(pick.selection.where, card, f):
                yield card, (*_slot_words(card.pile, source), _spelt(card, f))
            continue
        if is_by_slot and card is not card.pile.from_top()[0]:
            continue
        if pick.is_blind:
            yield from (
                [(card, (card.pile.cards.index(card) + 1,))] if fits(pick.selection.where, card, f) else ()
            )
        elif fits(pick.selection.where, card, f):
            owner = (card.pile.owner,) if isinstance(source, v.EveryPile) else ()
            yield card, _slot_words(card.pile, source) if is_by_slot else (*owner, _spelt(card, f))


@ways.register
def _(pick: st.KindPick, f):
    for kind in kinds(pick.where, f):
        held = of_kinds([kind], cards(pick.hand, f) if pick.hand else [])
        yield held[0] if held else Card(kind), (kind,)


@ways.register
def _(pick: st.SlotPick, f):
    for slot in parts(pick.rows, f):
        is_open = pick.state in ("", "filled" if slot.cards else "empty")
        if is_open and (not pick.test or value(pick.test, f.given({pick.variable: slot}))):
            yield slot, _slot_words(slot, pick.rows)


@ways.register
def _(pick: st.DiePick, f):
    return [(die, (die,)) for die in dice_of(pick.dice, f)]


@ways.register
def _(pick: st.PlayerPick, f):
    return [(seat, (seat,)) for seat in value(pick.players, f)]


@ways.register
def _(pick: st.NumberPick, f):
    if len(numbers := range(number(pick.least, f), number(pick.most, f) + 1)) > 1_000:
        raise broken("too many numbers")
    return [(each, (each,)) for each in numbers]


@ways.register
def _(pick: st.ValuePick, f):
    return [(each, (each,)) for each in column_values(pick.trait, pick.cards and cards(pick.cards, f), f)]


@ways.register
def _(pick: st.GroupPick, f):
    among = eligible(pick.group, cards(pick.pile, f), f)
    return [(of_kinds(each, among), each) for each in groups(pick.group, among, f)]


def _spellings(words, f, picked, spelt=()):
    if not words:
        yield spelt, picked
    elif isinstance(words[0], str):
        yield from _spellings(words[1:], f, picked, (*spelt, words[0]))
    else:
        for each, more in ways(words[0], f.given(picked)):
            yield from _spellings(words[1:], f, picked | {words[0].variable: each}, (*spelt, *more))


def _use(option, seat, f):
    return option.once_a, id(f.rule), id(option), seat


def offers(options, seat, f):
    """Return, by move, its option and what it picks. A move that is offered twice is the first of them."""
    found = {}
    for option in options:
        for move, picked in (
            _spellings(option.words, f, {}) if _use(option, seat, f) not in f.world.used else ()
        ):
            if not option.test or value(option.test, f.given(picked)):
                found.setdefault(move, (option, picked))
    return found


def _note(option, seat, f):
    if option.once_a:
        f.world.used.add(_use(option, seat, f))


def ask(seat, listing, f, is_optional=True, may_add=True):
    """Return what `listing` has for the chosen move, or None if there is nothing to choose."""
    world = f.world
    while (moves := listing()) or not is_optional:
        more = {}
        if world.is_first_choice and seat == world.active and may_add:
            world.is_first_choice = False
            rule = next(
                (e for e in world.tree.rules if isinstance(e, Section) and e.name == "first_choice"), None
            )
            choices = [each for part in (rule.sections if rule else ()) for each in part.body]
            extra = Frame(world, seat, {}, rule)
            more = offers([option for each in choices for option in each.options], seat, extra)
        move = yield seat, list(moves | more)
        if move in moves:
            return moves[move]
        with suppress(Stop):
            try:
                yield from _take(*more[move], seat, extra)
            except Again:
                world.is_first_choice = True
    return None


def _take(option, picked, seat, f):
    _note(option, seat, f)
    f.names.update(picked)
    yield from block(option.body, f)


@do.register
def _(node: st.Choice, f):
    is_made = False
    while True:
        seat = value(node.chooser, f)
        chosen = yield from ask(seat, lambda: offers(node.options, seat, f), f, node.sort != "must")  # noqa: B023
        if not chosen:
            return f.falls_short(not is_made)
        try:
            return (yield from _take(*chosen, seat, f))
        except Again:
            is_made = True
            if node.sort == "or":
                raise


@do.register
def _(node: st.May, f):
    def listing():
        return {("decline",): False} | ({("accept",): True} if not node.test or value(node.test, f) else {})

    is_accepted = yield from ask(value(node.chooser, f), listing, f)
    f.falls_short(not is_accepted)
    yield from block(node.body if is_accepted else (), f)


@do.register
def _(node: st.Choose, f):
    option, seat = st.Option(("choose", node.pick), None, "", ()), value(node.chooser, f)
    chosen = yield from ask(seat, lambda: offers([option], seat, f), f)
    f.names.update(chosen[1] if chosen else {})
    f.falls_short(not chosen)


def _still_there(picked, lay):
    """Another's choice may have taken a card. Then one of its kind from the same pile will do."""
    if not isinstance(picked, Card) or picked.pile is lay:
        return picked
    return next(iter(of_kinds([picked.kind], lay.cards)), None)


@do.register
def _(node: st.AtOnce, f):
    sealed = []
    for seat in value(node.players, f):
        f.names[node.variable] = seat
        chosen = yield from ask(seat, lambda: offers(node.options, seat, f), f, may_add=not sealed)  # noqa: B023
        if chosen:
            _note(chosen[0], seat, f)
            sealed.append((seat, *chosen, {name: getattr(e, "pile", None) for name, e in chosen[1].items()}))
    for seat, option, picked, places in sealed:
        f.names[node.variable] = seat
        f.names.update({name: _still_there(each, places[name]) for name, each in picked.items()})
        yield from block(option.body, f)
