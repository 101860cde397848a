"""Move, deal and shuffle cards, and set off the rules that watch for it."""

from printkit.engine.faults import Fault
from printkit.rules.tree.events import BY_VERB, KILLING
from printkit.rules.tree.game import THIS, Trigger
from tests.rules.interpreter.running import follow
from tests.rules.interpreter.values import fits
from tests.rules.interpreter.world import Card, Frame, broken, of_kinds


def triggers(world, event, pile):
    found = (each for each in world.tree.rules if isinstance(each, Trigger) and each.event == event)
    return [each for each in found if each.pile in ("", pile.spec.name)]


def _set_off(world, event, card, pile, is_instead):
    found = (each for each in triggers(world, event, pile) if each.is_instead == is_instead)
    return [each for each in found if fits(each.where, Card(card.kind), Frame(world, 0))]


def _interrupt(world, rules, card, pile):
    """Do the first rule that is not in progress. Return None, or whether it asks for another card."""
    for rule in rules:
        if id(rule) not in world.interrupting:
            world.interrupting[id(rule)], deed = False, world.deed
            assert not list(follow(rule, world, pile.owner or world.active, {THIS: card}))
            world.deed = deed
            return world.interrupting.pop(id(rule))
    return None


def _queue(world, event, card, pile):
    rules = _set_off(world, event, card, pile, False)
    world.triggered += [follow(each, world, pile.owner or world.active, {THIS: card}) for each in rules]


def free_slot(pile):
    if pile.slots is None:
        return pile
    if not (slot := next((each for each in pile.slots if not each.cards), None)):
        raise broken("every slot is taken")
    slot.lie_as_declared()
    return slot


def move(world, card, target, at_bottom=False):
    if not (card and card.pile):
        return
    if target.slots and target.spec.by:
        fitting = [slot for slot in target.slots if slot.word == world.column(target.spec.by)[card.kind]]
        if not fitting:
            raise broken("no pile for it")
        target = fitting[0]
    target = free_slot(target)
    if _interrupt(world, _set_off(world, "goes", card, target, True), card, target) is None:
        _queue(world, "goes", card, target)
        stays, kept = world.is_in_play(card.pile) and world.is_in_play(target), (card.marks, card.counters)
        _announce(world, card, target, stays)
        target.insert(len(target.cards) if target.spec.is_stack == at_bottom else 0, card)
        if stays:
            card.marks, card.counters = kept


def _announce(world, card, target, stays):
    seat, verb = world.deed
    if seat and verb in BY_VERB:
        world.announce(BY_VERB[verb], seat, card)
    if stays:
        return
    if world.is_in_play(target):
        world.announce("enter", target.owner, card)
    if world.is_in_play(card.pile):
        world.announce("leave", card.pile.owner, card)
        if verb in KILLING:
            world.announce("die", card.pile.owner, card)
    world.lasting = [each for each in world.lasting if each.anchor is not card]


def move_all(world, cards, target, at_bottom):
    """Cards from a stack keep their order. In a row of slots, they share one slot."""
    target = free_slot(target) if cards and not target.spec.by else target
    is_from_stack = cards and (not cards[0].pile or cards[0].pile.spec.is_stack)
    for card in cards[::-1] if is_from_stack and target.spec.is_stack != at_bottom else cards:
        move(world, card, target, at_bottom)


def refill(world, pile):
    for rule in [] if pile.from_top() else triggers(world, "needed", pile):
        _interrupt(world, [rule], None, pile)


def deal(world, source, count, event, target):
    dealt = []
    while count > 0:
        world.step()
        refill(world, source)
        if not source.from_top():
            if world.is_setting_up and event == "dealt":
                raise Fault("too-few-cards", source.name)
            break
        card = source.from_top()[0]
        is_replaced = _interrupt(world, _set_off(world, event, card, target, True), card, target)
        count -= not is_replaced
        if is_replaced is None:
            if source is target:
                break
            move(world, card, target)
            dealt.append(card)
            _queue(world, event, card, card.pile)
    return dealt


def shuffle(world, pile):
    if pile.cards:
        for at, card in enumerate(of_kinds(world.shuffler([card.kind for card in pile.cards]), pile.cards)):
            pile.insert(at, card)


def rotate(piles):
    """Each pile's cards go to the next, slot by slot, and set off no rule."""
    piles = list(dict.fromkeys(piles))
    held = [[list(part.cards) for part in pile.parts()] for pile in piles]
    for parts, target in zip(held, piles[1:] + piles[:1], strict=True):
        for cards, part in zip(parts, target.parts(), strict=True):
            for card in cards:
                part.insert(len(part.cards), card)


def gather(world):
    for part in world.parts():
        part.lie_as_declared()
        part.cards.clear()
    for pile, cards in world.first_places.items():
        for card in cards:
            card.pile = None
            pile.insert(len(pile.cards), card)
