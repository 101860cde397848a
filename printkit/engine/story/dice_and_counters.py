"""Words for a roll, and for counters on a card."""

from typing import cast

from printkit.core.findings import counted, listing
from printkit.engine.events import Event
from printkit.engine.story.names import Names


def dice_told(event: Event) -> str:
    dice = listing([str(each) for each in cast(tuple[int, ...], event.value)], most=20)
    return f"the {event.number} again, and gets {dice}" if event.number else dice


def counters_told(event: Event, names: Names) -> str:
    owner, change = names.place(event.pile).owner, abs(event.number)
    card = names.card(event.card) if event.card else "card"
    which = f"{names.whose(owner)} {card}" if owner else card if event.card else "a card"
    if event.text == "damage":
        told = f"{'takes' if event.number > 0 else 'heals'} {change} damage"
    else:
        told = (
            f"{'gets' if event.number > 0 else 'loses'} {counted(change, f'{event.text} counter'.lstrip())}"
        )
    return f"{which} {told}" + (f" (now {event.position})" if event.position != event.number else "")
