"""What has happened, in words. It is given only the events as one seat saw them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from printkit.core.findings import capital, counted, listing
from printkit.engine.events import Event
from printkit.engine.story.dice_and_counters import counters_told, dice_told, hint_told
from printkit.web.table.names import Names

SECRET = "A secret choice"


def headline(events: Sequence[Event], label: str, names: Names) -> str:
    """`label` is the whole move, which only those who heard its words may read."""
    decision = events[0]
    if decision.words:
        return names.with_slot(label, (event.pile for event in events))
    return f"{capital(decision.text.replace('_', ' '))}, in secret" if decision.text else SECRET


def sentences(events: Sequence[Event], names: Names, actor: int) -> list[str]:
    def subject(event: Event) -> object:
        return event.what, names.place(event.pile).name, names.pile(event.target), event.seat

    told: list[str] = []
    for is_deal, run in groupby(events, lambda event: event.what == "move"):
        together: dict[object, list[Event]] = {}
        # A deal goes round a card at a time, and is told hand by hand.
        for at, (key, same) in enumerate(groupby(run, subject)):
            together.setdefault(key if is_deal else at, []).extend(same)
        told += (capital(sentence) for same in together.values() for sentence in _tell(same, names, actor))
    return told


def _tell(events: Sequence[Event], names: Names, actor: int) -> Iterator[str]:
    first, cards = events[0], names.cards(event.card for event in events)
    piles = listing(list(dict.fromkeys(names.pile(event.pile, actor) for event in events)))
    if first.what == "move":
        is_from_all = len({names.place(event.pile).owner for event in events}) > 2
        source = f"the players’ {names.place(first.pile).name} piles" if is_from_all else piles
        verb = "goes" if len(events) == 1 else "go"
        yield f"{cards} {verb} from {source} to {names.pile(first.target, actor)}."
    elif first.what == "show":
        verb = "shown" if first.card else "looked at"
        yield f"{cards} in {piles} {'are' if events[1:] else 'is'} {verb}."
    elif first.what == "shuffle" and first.number:
        yield f"the top of {piles} is put in order."
    elif first.what == "shuffle":
        yield f"{piles} {'is' if piles == names.pile(first.pile, actor) else 'are'} shuffled."
    elif first.what == "gather":
        yield "the cards are gathered."
    elif first.what == "round":
        yield f"round {first.number} begins."
    elif first.what == "reveal":
        yield from (f"{names.seat(each.seat)} chose: {names.spelt(each.text)}." for each in events)
    elif first.what in ("roll", "spend"):
        yield from (f"{names.does(first.seat, verb)} {dice}." for verb, dice in map(dice_told, events))
    elif first.what == "hint":
        yield from (f"{hint_told(each, names)}." for each in events)
    elif first.what == "trigger" and first.card:
        yield f"{names.whose(first.seat)} {cards} {'act' if events[1:] else 'acts'}."
    elif first.what == "order" and first.text == "lost":
        yield f"{names.does(first.seat, 'lose')} the game."
    elif first.what in ("counter", "bonus"):
        yield from (f"{counters_told(each, names)}." for each in events)
    elif first.what == "say":
        yield from (f"{names.does(each.seat, 'say')} “{each.text}”" for each in events)
    # Python rules' points are worked out from their scores, which may count hidden cards.
    elif first.what == "score" and names.layout and (points := sum(each.number for each in events)):
        yield f"{names.does(first.seat, 'score' if points > 0 else 'lose')} {counted(abs(points), 'point')}."
