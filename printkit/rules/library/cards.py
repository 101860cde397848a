"""Move, deal and show cards."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import filterfalse

from printkit.engine.events import SOMEWHERE, Event
from printkit.engine.table import EVERYONE, NOBODY, TOP_ONLY, Pile, TooFewCards
from printkit.rules.card_words import Cell
from printkit.rules.library.card import NO_CARD, Card, matching
from printkit.rules.library.lasting import announce_move
from printkit.rules.library.marks import index_in, player_mark, unmark
from printkit.rules.library.state import State
from printkit.rules.library.turns import go_round
from printkit.rules.library.values import broken, without


def down_to(g: State, name: str, kinds: Container[str]) -> list[Card]:
    from_top = g.piles[name][:: -1 if name in g.layout.rows else 1]
    return from_end(
        g, name, next((at for at, card in enumerate(from_top, 1) if card in kinds), len(from_top)), True
    )


def is_face_up(g: State, card: Card) -> bool:
    return bool(card.number) and g.piles[g.where[card.number]].seen_by == EVERYONE


def top(g: State, name: str) -> Card:
    """A stack is listed from its top, and a row from its oldest card."""
    pile: list[Card] = g.piles[name] if name else []
    return pile[-(name in g.layout.rows)] if pile else NO_CARD


def bottom(g: State, name: str) -> Card:
    pile: list[Card] = g.piles[name] if name else []
    return pile[-(name not in g.layout.rows)] if pile else NO_CARD


def from_end(g: State, name: str, count: int, is_top: bool) -> list[Card]:
    pile: list[Card] = g.piles[name]
    count = max(count, 0)
    return pile[:count] if is_top != (name in g.layout.rows) else pile[max(len(pile) - count, 0) :]


def topmost(g: State, cards: Sequence[Card]) -> Card:
    return cards[-(g.where[cards[0].number] in g.layout.rows)] if cards else NO_CARD


def topmost_of_kind(g: State, kind: str, name: str) -> Card:
    pile: Sequence[Card] = g.piles[name][::-1] if name in g.layout.rows else g.piles[name]
    return pile[pile.index(kind)] if kind in pile else NO_CARD


def of_kind(kind: str, cards: Sequence[Card], otherwise: Card = NO_CARD) -> Card:
    return cards[cards.index(kind)] if kind in cards else otherwise


def still_in(g: State, card: Card, name: str) -> Card:
    """Return the card, or if it has left the pile, another of its kind."""
    return card if g.where[card.number] == name else of_kind(card, g.piles[name])


def next_card(g: State, name: str) -> Card:
    if not g.piles[name]:
        for _, refill in g.layout.needed.get(name, ()):
            _run_instead(g, refill, NO_CARD, name)
    return top(g, name)


def only_card(g: State, kind: str) -> Card:
    return next((of_kind(kind, pile) for pile in g.piles.values() if kind in pile), Card(kind))


def copies(g: State, card: Card, count: int) -> list[Card]:
    """Return the card, and others of its kind from its pile."""
    if not card.number or count < 1:
        return []
    found, kind = [card], card.kind
    for each in g.piles[g.where[card.number]]:
        if each.kind is kind and each is not card:
            found.append(each)
    return found[:count]


def one_of_each(kinds: Iterable[str], pile: Sequence[Card]) -> list[Card]:
    return [pile[pile.index(kind)] for kind in kinds if kind in pile]


def move(g: State, card: Card, target: str, at_bottom: bool = False) -> None:
    if not (number := card.number):
        return
    layout, table = g.layout, g.table
    if target in layout.unusual:
        if target in layout.slots:
            target = _sorted(g, card, target) if target in layout.sorted_by else _free_slot(g, target)
        for kinds, rule in layout.instead.get(target, ()):
            if card in kinds and _run_instead(g, rule, card, target) is not None:
                return
        if layout.when:
            _trigger(g, target, card, target)
        if g.lasting:
            announce_move(g, card, target)
    source = g.where[number]
    origin, pile = g.piles[source], g.piles[target]
    at = origin.index(card)
    if origin[at] is not card:
        at = index_in(origin, card)
    del origin[at]
    if is_last := (target in layout.rows) is not at_bottom:
        pile.append(card)
    else:
        pile.insert(0, card)
    g.where[number] = target
    if number in g.marks and not (source in layout.in_play and target in layout.in_play):
        unmark(g, (card,))
    if table.events is not None:
        _tell_move(g, card, origin, at, pile, len(pile) - 1 if is_last else 0)
    if table.uses is not None and source in layout.used_by[g.seat] and not g.is_setting_up:
        table.uses.append((card.kind, g.move[0]))


def _tell_move(g: State, card: Card, origin: Pile, index: int, pile: Pile, to_index: int) -> None:
    if (events := g.table.events) is not None:
        audience = g.table.audience(origin, index) | g.table.audience(pile, to_index)
        source, target, (seat, verb) = _position(origin, index), _position(pile, to_index), g.deed
        where = origin.name, source, pile.name, target
        events.append(Event("move", card.kind, *where, audience, seat, text=verb, known_to=g.secret))


def _position(pile: Pile, index: int) -> int:
    return SOMEWHERE if pile.seen_by > 0 else index


def slot_for(g: State, row: str, value: Cell) -> str:
    """Return the pile for a value of a column, or blank if there is none."""
    at = g.layout.slot_index[g.layout.name_of[row]].get(value)
    return "" if at is None else g.layout.slots[row][at]


def _sorted(g: State, card: Card, row: str) -> str:
    if not (slot := slot_for(g, row, g.layout.sorted_by[row][card.kind])):
        raise broken(
            f"'{card}' belongs on none of the piles '{g.layout.name_of[row]}'. Say which it goes to."
        )
    return slot


def _free_slot(g: State, target: str) -> str:
    """Return a row's first empty slot, lying as the row was declared."""
    for pile in g.slot_piles[target]:
        if not pile:
            pile.seen_by = g.layout.seen_by[pile.name]
            return pile.name
    raise broken(f"Every slot of '{target}' is taken. Give it more slots, or put an 'if' before this.")


def _run_instead(g: State, rule: object, card: Card, target: str) -> bool | None:
    """Do the rule, and return whether it asks for another card. One that is in progress gives None."""
    if rule in g.interrupting:
        return None
    deed, g.interrupting = g.deed, (*g.interrupting, rule)
    outer, g.replaces_card = g.replaces_card, False
    rule(g, g.layout.owner.get(target) or g.active, card)  # type: ignore[operator]
    g.deed, g.interrupting = deed, g.interrupting[:-1]
    is_replaced, g.replaces_card = g.replaces_card, outer
    return is_replaced


def _trigger(g: State, key: str, card: Card, pile: str) -> None:
    for kinds, rule in g.layout.when.get(key, ()):
        if card in kinds:
            g.triggered += ((rule, g.layout.owner.get(pile) or g.active, card),)


def move_all(g: State, cards: Sequence[Card], target: str, at_bottom: bool = False) -> None:
    """Cards from a stack keep their order. In a row of slots, they share one slot."""
    if not cards:
        return
    layout, source = g.layout, g.where[cards[0].number]
    if target in layout.slots and target not in layout.sorted_by:
        target = _free_slot(g, target)
    is_last = (target in layout.rows) is not at_bottom
    in_turn = cards[:] if is_last or source in layout.rows else cards[::-1]
    is_whole = cards is g.piles.get(source) and source != target and source not in layout.in_play
    if is_whole and g.table.events is None and target not in layout.unusual:
        _move_pile(g, source, in_turn, target, is_last)
        return
    for card in in_turn:
        move(g, card, target, at_bottom)


def _move_pile(g: State, source: str, cards: Sequence[Card], target: str, is_last: bool) -> None:
    """The same as one by one, where no rule can notice."""
    g.piles[source].clear()
    if is_last:
        g.piles[target] += cards
    else:
        g.piles[target][:0] = cards[::-1]
    for card in cards:
        g.where[card.number] = target
    if g.marks:
        unmark(g, cards)
    if g.table.uses is not None and source in g.layout.used_by[g.seat] and not g.is_setting_up:
        g.table.uses += [(card.kind, g.move[0]) for card in cards]


def play(g: State, cards: Sequence[Card], target: str, seat: int, at_bottom: bool = False) -> None:
    """Move them, and in a shared pile note who played them."""
    if len(cards) == 1:
        move(g, cards[0], target, at_bottom)
    else:
        move_all(g, cards, target, at_bottom)
    if not g.layout.owner[target]:
        g.marks = marks = g.marks.copy()
        for card in cards:
            if card.number:
                marks[card.number] = player_mark(seat)


def deal(g: State, source: str, count: int, how: str, target: str) -> tuple[Card, ...]:
    """As many as there are; but a set-up that runs out of cards is a fault."""
    layout, pile = g.layout, g.piles[source]
    if source in layout.unwatched and g.table.events is None and source != target:
        if count == 1 and pile and target in layout.rows and pile[0].number not in g.marks:
            g.piles[target].append(card := pile.pop(0))
            g.where[card.number] = target
            return (card,)
        if 0 <= count <= len(pile) and not g.marks:
            return _deal_at_once(g, pile, count, target)
    dealt: list[Card] = []
    rules, end = layout.instead.get(how, ()), -(source in layout.rows)
    while count > 0:
        card = pile[end] if pile else next_card(g, source)
        if not card:
            if g.is_setting_up and how == "dealt":
                raise TooFewCards(f"'{source}' runs out while '{target}' is dealt")
            break
        count -= 1
        for kinds, rule in rules:
            if card in kinds and (is_replaced := _run_instead(g, rule, card, target)) is not None:
                count += is_replaced
                go_round(g)
                break
        else:
            if source == target:
                break
            move(g, card, target)
            dealt.append(card)
            if layout.when:
                _trigger(g, how, card, g.where[card.number])
    return tuple(dealt)


def _deal_at_once(g: State, source: list[Card], count: int, target: str) -> tuple[Card, ...]:
    """The same as one by one, where no rule can notice."""
    cards, where = source[:count], g.where
    del source[:count]
    if target in g.layout.slots:
        free = list(filterfalse(None, g.slot_piles[target]))
        for card, pile in zip(cards, free, strict=False):
            pile.append(card)
            where[card.number] = name = pile.name
            pile.seen_by = g.layout.seen_by[name]
        if len(free) < count:
            _free_slot(g, target)
        return tuple(cards)
    if target in g.layout.rows:
        g.piles[target] += cards
    else:
        g.piles[target][:0] = cards[::-1]
    for card in cards:
        where[card.number] = target
    return tuple(cards)


def deal_out(g: State, source: str, hands: Sequence[str]) -> None:
    for nth in range(len(g.piles[source])):
        deal(g, source, 1, "drawn", hands[(g.active + nth - 1) % g.table.players + 1])


def gained(g: State, name: str, before: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(without(g.piles[name], before))


def swap(g: State, card: Card, other: Card) -> None:
    """Each takes the other's place."""
    layout, at, other_at = g.layout, g.where[card.number], g.where[other.number]
    if not (at and other_at) or at == other_at:
        return
    if at in layout.unusual or other_at in layout.unusual:
        move(g, card, other_at)
        move(g, other, at)
        return
    pile, other_pile, own = g.piles[at], g.piles[other_at], layout.used_by[g.seat]
    index, other_index = pile.index(card), other_pile.index(other)
    # The first of its kind is nearly always the very card, which saves two calls.
    if pile[index] is not card or other_pile[other_index] is not other:
        index, other_index = index_in(pile, card), index_in(other_pile, other)
    if g.table.uses is not None and card != other and g.move and (at in own or other_at in own):
        g.table.uses.append(((card if at in own else other).kind, g.move[0]))
    pile[index], other_pile[other_index] = other, card
    g.where[card.number], g.where[other.number] = other_at, at
    if g.marks:
        unmark(g, [card, other])
    if g.table.events is not None:
        _tell_move(g, card, pile, index, other_pile, other_index)
        _tell_move(g, other, other_pile, other_index + 1, pile, index)


def rotate(g: State, names: Sequence[str]) -> None:
    """Each pile's cards go to the next pile, and set off no rule."""
    piles = [g.piles[name] for name in dict.fromkeys(names)]
    for pile, count, target in zip(piles, list(map(len, piles)), piles[1:] + piles[:1], strict=True):
        if g.marks:
            unmark(g, pile[:count])
        for _ in range(count):
            target.append(card := pile.pop(0))
            g.where[card.number] = target.name
            _tell_move(g, card, pile, 0, target, len(target) - 1)


def gather(g: State) -> None:
    """Every card goes back to where it began, and every pile lies as it was declared."""
    g.marks, g.where = {}, g.layout.first_places.copy()
    for pile, seen_by in zip(g.piles.values(), g.layout.seen_by.values(), strict=True):
        pile.seen_by = seen_by
        if pile:
            pile.clear()
    for source, pile in g.table.sources.items():
        pile += g.layout.listed.get(source, ())
    g.tell("gather")


def shuffle(g: State, name: str) -> None:
    """A record tells only the order of the kinds, so cards of one kind stay in their order."""
    if pile := g.piles[name]:
        if g.marks:
            unmark(g, pile)
        if len(cards := dict(zip(pile, pile, strict=True))) == len(pile):
            g.table.shuffle(pile)
            pile[:] = map(cards.__getitem__, pile)
            return
        by_kind: defaultdict[str, list[Card]] = defaultdict(list)
        for card in reversed(pile):
            by_kind[card.kind].append(card)
        g.table.shuffle(pile)
        pile[:] = map(list.pop, map(by_kind.__getitem__, pile))


def at_random(g: State, cards: Sequence[Card]) -> Card:
    """Return one of some cards that lie in different places, or among others."""
    if len(set(cards)) > 1:
        g.table.shuffles.append(order := g.table.shuffler(list(cards)))
        return of_kind(order[0], cards)
    return cards[0] if cards else NO_CARD


def put_in_order(g: State, cards: Sequence[Card], kinds: Sequence[str], target: str) -> None:
    target = _free_slot(g, target) if target in g.layout.slots else target
    pile, ordered = g.piles[target], matching(kinds, cards)
    if g.marks:
        unmark(g, cards)
    for card in cards:
        origin = g.piles[g.where[card.number]]
        del origin[index := index_in(origin, card)]
        g.where[card.number] = target
        if origin is not pile:
            _tell_move(g, card, origin, index, pile, 0)
    pile[:0] = ordered
    # The others see the cards go back, but not which goes where.
    g.tell("shuffle", pile=target, number=len(ordered), seat=g.seat)
    for at, card in enumerate(ordered if g.table.events is not None else ()):
        g.tell("show", card=card.kind, pile=target, position=at, audience=frozenset([g.seat]))


def show(g: State, cards: Iterable[Card], seat: int) -> None:
    """To one seat, or with 0 to all."""
    if g.table.events is None:
        return
    viewers, (actor, verb) = frozenset([seat] if seat else g.table.seats), g.deed
    for card in (each for each in cards if each.number):
        index = index_in(pile := g.piles[g.where[card.number]], card)
        details = {"position": _position(pile, index), "audience": viewers | g.table.audience(pile, index)}
        g.tell("show", card=card.kind, pile=pile.name, seat=actor, text=verb, number=seat, **details)


def turn_pile(g: State, name: str, is_up: bool) -> None:
    """Turned down again, a hand is still seen by its owner."""
    pile = g.piles[name]
    declared = g.layout.seen_by[name]
    pile.seen_by = EVERYONE if is_up else NOBODY if declared in (EVERYONE, TOP_ONLY) else declared
    if is_up:
        show(g, pile, 0)
    else:
        g.tell("hide", pile=name)


def turn_card(g: State, card: Card, is_up: bool) -> None:
    if not card.number:
        return
    if len(pile := g.piles[name := g.where[card.number]]) > 1:
        raise broken(
            f"One card of '{name}' cannot lie unlike the rest. Give the pile slots, or 'reveal' the card."
        )
    if is_up and g.table.events is None:
        pile.seen_by = EVERYONE
    else:
        turn_pile(g, name, is_up)


def tell_effect(g: State, seat: int, card: Card) -> None:
    """Whoever does a card's effect shows the card."""
    g.tell("effect", card=card.kind, seat=seat, audience=frozenset(g.table.seats))


def point_out(g: State, seat: int, name: str, column: str, value: Cell, kinds: frozenset[str]) -> None:
    places = tuple(at for at, card in enumerate(g.piles[name]) if card in kinds)
    everyone = frozenset(g.table.seats)
    g.tell("hint", seat=seat, pile=name, text=column, value=(value, kinds), words=places, audience=everyone)
