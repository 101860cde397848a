"""Words for dice, for what lies on a card, and for a hint."""

from typing import cast

from printkit.core.findings import counted, listing
from printkit.engine.events import Event
from printkit.engine.story.names import Names

_UNTIL = {
    "turn": " this turn",
    "round": " this round",
    "next turn": " for a turn",
    "end of next turn": " for a turn",
}


def dice_told(event: Event) -> tuple[str, str]:
    """Return the verb, and the rest."""
    old, new = (
        listing([*map(str, dice)], most=20) for dice in (event.words, cast(tuple[int, ...], event.value))
    )
    if event.what == "spend":
        return "spend", f"the {old}"
    return ("reroll", f"the {old}, for {new}") if old else ("roll", new)


def _card(event: Event, names: Names) -> str:
    owner, card = names.place(event.pile).owner, names.card(event.card) if event.card else "card"
    return f"{names.whose(owner)} {card}" if owner else card if event.card else "a card"


def counters_told(event: Event, names: Names, copies: int = 1) -> str:
    change = abs(event.number)
    if event.what == "bonus":
        gets = f"×{copies} each get" if copies > 1 else "gets"
        return f"{_card(event, names)} {gets} {event.number:+} {event.text}{_UNTIL.get(str(event.value), '')}"
    if event.text == "damage":
        told = f"{'takes' if event.number > 0 else 'heals'} {change} damage"
    else:
        told = (
            f"{'gets' if event.number > 0 else 'loses'} {counted(change, f'{event.text} counter'.lstrip())}"
        )
    total = f" ({event.position} in all)" if event.text == "damage" else f" (now {event.position})"
    return f"{_card(event, names)} {told}" + total * (event.position != event.number)


def hint_told(event: Event, names: Names) -> str:
    """Return words like "seat 2’s cards 1 and 3 are red"."""
    value, places = cast(tuple[object, ...], event.value)[0], [str(int(at) + 1) for at in event.words]
    whose = names.whose(names.place(event.pile).owner)
    if not places:
        return f"none of {whose} cards is {value}"
    return (
        f"{whose} card{'s' if places[1:] else ''} {listing(places, most=20)} "
        f"{'are' if places[1:] else 'is'} {value}"
    )
