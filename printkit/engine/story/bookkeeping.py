"""Drop from a chapter what no player would mention, and give each choice the card moves that it names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from printkit.engine.events import Event
from printkit.engine.story.names import Names
from printkit.engine.story.verbs import CARRYING, CHOOSING, IDLE
from printkit.engine.story.witness import Chapter, Choice, Happening, Moved

# In the place of a choice that is not told: what follows it is another sentence.
PAUSE = Event("decide")


def worth_telling(chapter: Chapter, names: Names) -> list[Happening]:
    """Return copies of the chapter's happenings, which leaves it as it was."""
    happenings = [replace(each) if isinstance(each, Moved | Choice) else each for each in chapter.happenings]
    happenings = list(_without_idle_choices(_unsealed(happenings)))
    _claim_moves(happenings, names)
    is_a_turn = chapter.start.what == "turn"
    dropped = {*_passing_through(happenings, names, is_a_turn), *_picks_for_swaps(happenings)}
    return [each for each in happenings if not (isinstance(each, Moved | Choice) and each in dropped)]


def _picks_for_swaps(happenings: Sequence[Happening]) -> set[Choice]:
    """Return the choices that only pick out a card for a swap, which tells both."""
    picks: set[Choice] = set()
    swapped: set[str] = set()
    for each in reversed(happenings):
        if isinstance(each, Moved) and each.verb == "swap":
            swapped.add(each.card)
        elif isinstance(each, Choice) and not each.moved and each.move[0] in CARRYING | CHOOSING:
            picks.update([each] if swapped.intersection(each.cards) else [])
    return picks


def _unsealed(happenings: Sequence[Happening]) -> list[Happening]:
    """Move each choice that was made at once to where it takes effect. Their first "reveal" stays."""
    told: list[Happening] = []
    waiting: list[Choice] = []
    for each in happenings:
        if isinstance(each, Event) and each.what == "reveal":
            made = (one for one in reversed(told) if isinstance(one, Choice) and one.seat == each.seat)
            told += [] if waiting else [each]
            if choice := next(made, None):
                told.remove(choice)
                waiting.append(choice)
            continue
        seats = [choice.seat for choice in waiting]
        seat = 0 if isinstance(each, Choice) else getattr(each, "seat", 0)
        ready = seats.index(seat) + 1 if seat in seats else len(seats)
        # Whoever acted last may have more to do.
        if waiting and seat and seat not in seats and seat == getattr(told[-1], "seat", 0):
            ready = 0
        told += [*waiting[:ready], each]
        del waiting[:ready]
    return told + waiting


def _without_idle_choices(happenings: Sequence[Happening]) -> Iterator[Happening]:
    have_chosen: set[int] = set()
    for before, each, following in zip(
        [None, *happenings], happenings, [*happenings[1:], None], strict=False
    ):
        if isinstance(each, Choice):
            hurts = (
                isinstance(following, Event)
                and following.what == "count"
                and following.seat not in (0, each.seat)
            )
            is_idle = each.move[0] in IDLE or (each.is_forced and each.seat in have_chosen and not hurts)
            # Taking up a "you may" is told by what follows.
            is_idle |= each.move == ("accept",) and each.label != "accept"
            if is_idle and len(each.move) == 1:
                # A trigger that is taken up is told with what it does.
                yield from [PAUSE] * (each.move != ("accept",) or getattr(before, "what", "") != "trigger")
                continue
            have_chosen.add(each.seat)
        yield each


def _claim_moves(happenings: Sequence[Happening], names: Names) -> None:
    """ "Buy Rocket" tells the first move of that card, and of others like it that go the same way."""
    choices: list[Choice] = []
    for each in happenings:
        if isinstance(each, Choice):
            each.moved = []
            choices.append(each)
        elif isinstance(each, Moved):
            # Where everyone picks a card to pass, none moves until all have picked.
            waiting = (
                c for c in choices if c.move == (each.verb, each.card) and c.seat == each.seat and not c.moved
            )
            choice = next(waiting, choices[-1] if choices else None)
            if choice and _is_named(each, choice, names):
                each.is_chosen = True
                choice.moved.append(each)


def _is_named(moved: Moved, choice: Choice, names: Names) -> bool:
    is_destroyed = moved.verb == "destroy" != choice.move[0]
    if moved.card not in choice.cards or choice.move[0] in CHOOSING or is_destroyed:
        return False
    if first := next((each for each in choice.moved if each.card == moved.card), None):
        is_return = moved.verb == "swap" and (first.source, first.target) == (moved.target, moved.source)
        return is_return or (first.source, first.target) == (moved.source, moved.target)
    if moved.verb == "swap" and not choice.cards[1:]:
        return False
    if choice.piles:
        return moved.source in choice.piles
    source = names.place(moved.source)
    # A kind that was only declared does not tell of a card in another pile.
    is_meant = source.name == "hand" or moved.card == choice.move[0]
    is_own = is_meant and source.owner == choice.seat and not moved.was_face_down
    return is_own or (moved.seat, moved.verb) == (choice.seat, choice.move[0])


def _passing_through(happenings: Sequence[Happening], names: Names, is_a_turn: bool) -> set[Moved]:
    """Return the moves into and out of working piles that need no telling.

    A working pile is not a hand, and is emptied in the same chapter in which the card came to it.
    """
    dropped: set[Moved] = set()
    # By pile and card: how it came there, and after how many choices.
    arrivals: dict[tuple[str, str], list[tuple[Moved, int]]] = defaultdict(list)
    choices = 0
    for route, run in groupby(happenings, lambda e: isinstance(e, Moved) and (e.source, e.target)):
        if not route:
            choices += sum(isinstance(each, Choice) or each is PAUSE for each in run)
            continue
        moves = [each for each in run if isinstance(each, Moved)]
        is_working = moves[-1].empties and names.place(route[0]).name != "hand"
        if route[0] == route[1] and names.place(route[0]).name == "hand":
            dropped.update(moves)
        untold: list[Moved] = []
        for move in moves:
            came = arrivals[move.source, move.card]
            arrival, since = came.pop() if came else (None, 0)
            arrivals[move.target, move.card].append((move, choices))
            if arrival and is_working and arrival not in dropped:
                untold += _untold(arrival, move, since == choices, is_a_turn)
        # A list of cards that are discarded together must be whole.
        is_partial = moves[0].verb == "discard" and not {*moves} <= {*untold}
        dropped.update(each for each in untold if not (is_partial and each in moves))
    return dropped


def _untold(arrival: Moved, departure: Moved, is_at_once: bool, is_a_turn: bool) -> list[Moved]:
    is_own = arrival.seat and (arrival.seat == departure.seat or not is_a_turn)
    if arrival.source == departure.target and arrival.verb in CARRYING and not arrival.is_chosen:
        return [arrival, departure]
    if departure.is_chosen or departure.was_face_down:
        return []
    if departure.verb == "discard" and is_own:
        if arrival.was_face_down and arrival.verb in CARRYING:
            arrival.verb = "turn up"
        return [departure]
    if is_at_once and not arrival.is_chosen and arrival.verb != "deal":
        departure.source, departure.was_face_down = arrival.source, arrival.was_face_down
        departure.empties = False
        departure.verb = "receive" if arrival.verb == "pass" else departure.verb
        return [arrival]
    return []
