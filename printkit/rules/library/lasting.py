"""Triggers and bonuses that go on after their sentence, and the events that set the triggers off."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from printkit.rules.library.card import Card
from printkit.rules.library.counters import add, score
from printkit.rules.library.state import State
from printkit.rules.library.values import as_number
from printkit.rules.tree.events import BY_VERB, COSTS, KILLING


class Lasting(NamedTuple):
    """A bonus has the event "bonus", and `what` is its column. `kept` is what its sentence had named."""

    event: str
    what: str
    rule: Any
    kept: tuple[Any, ...]
    holder: int
    until: str
    anchor: Card
    home: str
    since: int
    serial: int
    last_used: int = 0


def begin(
    g: State, event: str, what: str, rule: Any, kept: tuple[Any, ...], holder: int, until: str, anchor: Card
) -> None:
    if anchor or until != "in play":
        g.serial += 1
        g.lasting += (
            Lasting(event, what, rule, kept, holder, until, anchor, g.where[anchor.number], g.turn, g.serial),
        )


def _in_force(g: State, event: str, what: str) -> Iterator[tuple[Lasting, int]]:
    """Yield each with the player whom it calls "you", who changes if its card changes hands."""
    for each in g.lasting:
        if each.event == event and each.what == what:
            pile = g.where[each.anchor.number]
            if pile == each.home:
                yield each, each.holder
            elif pile in g.layout.in_play and each.home in g.layout.in_play:
                yield each, g.layout.owner[pile]


def announce(g: State, event: str, seat: int, thing: object = 0, what: str = "") -> None:
    g.triggered += tuple(
        (each.rule, you, each.serial, each.anchor, seat, thing, *each.kept)
        for each, you in _in_force(g, event, what)
    )


def tell_trigger(g: State, seat: int, card: Card) -> None:
    if card:
        g.tell(
            "trigger", card=card.kind, seat=seat, audience=g.table.audience(g.piles[g.where[card.number]], 0)
        )


def tell_bonuses(g: State, name: str, until: str) -> None:
    """Tell what the bonus that has just begun adds to each card in play."""
    new = g.lasting[-1] if g.lasting else None
    piles = (pile for pile in g.piles.values() if pile.name in g.layout.in_play)
    for pile in piles if new and new.serial == g.serial and (new.event, new.what) == ("bonus", name) else ():
        for card in pile:
            g.is_weighing = True
            amount, g.is_weighing = new and new.rule(g, new.holder, card, *new.kept), False
            if amount:
                details = {"text": name, "number": amount, "value": until}
                g.tell("bonus", card=card.kind, pile=pile.name, audience=g.table.audience(pile, 0), **details)


def announce_each(g: State, event: str, seat: int, cards: Iterable[Card]) -> None:
    for card in filter(None, cards):
        announce(g, event, seat, card)


def announce_move(g: State, card: Card, target: str) -> None:
    """A card that leaves play still hears of that itself."""
    (seat, verb), source, layout = g.deed, g.where[card.number], g.layout
    if seat and verb in BY_VERB:
        announce(g, BY_VERB[verb], seat, card)
    if source in layout.in_play and target in layout.in_play:
        return
    if target in layout.in_play:
        announce(g, "enter", layout.owner[target], card)
    elif source in layout.in_play:
        for event in ("leave", "die")[: 1 + (verb in KILLING)]:
            announce(g, event, layout.owner[source], card)
    g.lasting = tuple(each for each in g.lasting if each.anchor is not card)


def _announce_change(g: State, seat: int, name: str, amount: int) -> None:
    if amount:
        announce(g, "gain" if amount > 0 else "lose", seat or g.active, abs(amount), name)


def add_and_announce(g: State, key: str, amount: int, why: str = "") -> int:
    name, seat = g.layout.keepers[key]
    _announce_change(g, seat, name, amount)
    return add(g, key, amount, why)


def score_and_announce(g: State, seat: int, points: int) -> int:
    _announce_change(g, seat, "", points)
    return score(g, seat, points)


def uses(g: State, serial: int, times: str) -> bool:
    """Return whether a trigger that acts "once", or "once a turn", may act now, and note that it has."""
    found = next((each for each in g.lasting if each.serial == serial), None)
    if not found or found.last_used == g.turn:
        return not found and times != "once"
    used = () if times == "once" else (found._replace(last_used=g.turn),)
    g.lasting = tuple(new for each in g.lasting for new in (used if each is found else (each,)))
    return True


def expire(g: State, moment: str) -> None:
    def is_over(each: Lasting) -> bool:
        is_later = each.since < g.turn
        if each.until == "turn":
            return is_later or moment != "turn start"
        if each.until == "round":
            return moment == "round end"
        own = {"next turn": "turn start", "end of next turn": "turn end"}.get(each.until)
        return moment == own and is_later and each.holder == g.active

    g.lasting = tuple(each for each in g.lasting if not is_over(each))


def with_bonus(g: State, name: str, card: Card, printed: int) -> int:
    total = as_number(printed + bonus_of(g, name, card))
    return max(total, min(printed, 0)) if name.casefold() in COSTS else total


def bonus_of(g: State, name: str, card: Card) -> int:
    """What a bonus asks of a card is judged without bonuses, so that none feeds itself."""
    if not card or g.is_weighing:
        return 0
    g.is_weighing = True
    try:
        return sum(each.rule(g, you, card, *each.kept) for each, you in _in_force(g, "bonus", name))
    finally:
        g.is_weighing = False


def spelt(g: State, card: Card) -> Card:
    """Return a move's word for a card: "wolf#2", if another wolf before it in its pile is not like it."""
    if not card.number:
        return card
    columns = dict.fromkeys(each.what for each in g.lasting if each.event == "bonus")

    def state(each: Card) -> object:
        return g.marks.get(each.number), *(bonus_of(g, name, each) for name in columns)

    states = list(dict.fromkeys(state(each) for each in g.piles[g.where[card.number]] if each == card))
    nth = states.index(state(card)) + 1
    return card if nth == 1 else Card(f"{card}#{nth}", card.number)
