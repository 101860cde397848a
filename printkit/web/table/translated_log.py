"""The log in any language but English: whole phrases from a catalogue, with no grammar of our own."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from printkit.engine.events import Event
from printkit.engine.story.witness import Choice, Happening, Moved
from printkit.web.table.names import SOMEONE, Names

_ORDERS = {
    "next": "{who} goes next.",
    "extra": "{who} gets another turn.",
    "miss": "{who} misses a turn.",
    "out": "{who} is out.",
    "lost": "{who} loses the game.",
    "reverse": "The direction of play is reversed.",
    "last": "The last turns begin.",
}


def translated(
    happenings: Sequence[Happening], names: Names, winning: Sequence[str]
) -> Iterator[tuple[int, str]]:
    """Yield each line, with the seat that it is about."""
    cards, named = list(winning), list[str]()
    told = (each for each in happenings if not (isinstance(each, Moved) and each.is_chosen))
    for route, run in groupby(
        told, lambda e: isinstance(e, Moved) and (names.place(e.source).name, e.target)
    ):
        alike = list(run)
        if route:
            yield _moves([each for each in alike if isinstance(each, Moved)], names, cards)
        for each in alike:
            if isinstance(each, Choice) and each.seat == SOMEONE:
                yield 0, names.say("Someone makes a secret choice.")
            elif isinstance(each, Choice):
                named = each.cards
                yield each.seat, f"{names.seat(each.seat)}: {each.label}."
            elif isinstance(each, Event) and each.what == "show" and each.card in named:
                continue
            elif isinstance(each, Event) and (text := _event(each, names)):
                yield each.seat, text


def _moves(moves: Sequence[Moved], names: Names, winning: list[str]) -> tuple[int, str]:
    first, say = moves[0], names.say
    source, target = names.place(first.source), names.place(first.target)
    cards, seat = names.cards(each.card for each in moves), target.owner or source.owner
    if winning and winning[0] in (each.card for each in moves[len(moves) < 2 :]):
        seat = first.seat or seat
        return seat, say(
            "{who} takes the trick with {card}.", who=names.seat(seat), card=names.card(winning.pop(0))
        )
    if target.name == "hand" and first.was_face_down and source.owner in (0, seat):
        return seat, say("{who} draws {cards}.", who=names.seat(seat), cards=cards)
    if first.verb == "discard" and source.owner:
        return source.owner, say("{who} discards {cards}.", who=names.seat(source.owner), cards=cards)
    return seat, f"{cards}: {names.pile(first.source)} → {names.pile(first.target)}"


def _event(event: Event, names: Names) -> str:
    say, who, card = names.say, names.seat(event.seat), names.card(event.card)
    kept = names.layout.kept.get(event.text) if names.layout else None
    whose = f"{who}: " * bool(event.seat)
    match event.what:
        case "score":
            return whose + names.language.count(
                event.number, "{n} point", "{n} points", n=f"{event.number:+}"
            )
        case "count":
            return f"{whose}{names.title(event.text)} {event.number:+} ({event.position})"
        case "note" if kept == "role" and isinstance(event.value, int) and event.value:
            return f"{names.title(event.text)}: {names.seat(event.value)}"
        case "list" if event.position:
            return f"{whose}{names.title(event.text)} + {names.card(str(event.value))}"
        case "roll" if isinstance(event.value, tuple):
            return say("{who} rolls {dice}.", who=who, dice=names.language.listing(event.value))
        case "counter" | "bonus":
            return f"{card}: {names.title(event.text)} {event.number:+}"
        case "show" if event.text and event.card:
            return say("{card} is shown.", card=card)
        case "hint" if isinstance(event.value, tuple):
            places = ", ".join(str(int(at) + 1) for at in event.words) or "–"
            return f"{whose}{names.pile(event.pile)}, {say(str(event.value[0]))}: {places}"
        case "say":
            return f"{whose}“{say(event.text)}”"
        case "order" if event.text in _ORDERS:
            return say(_ORDERS[event.text], who=who)
        case "shuffle" if not event.number and names.place(event.pile).name != "hand":
            return say("Shuffled: {pile}.", pile=names.pile(event.pile))
    return ""
