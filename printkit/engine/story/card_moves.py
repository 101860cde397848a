"""Put the moves of cards into words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.core.findings import listing
from printkit.core.grouping import grouped
from printkit.engine.story.names import Names
from printkit.engine.story.verbs import CARRYING, does
from printkit.engine.story.witness import Moved


class Clause(NamedTuple):
    """What a seat does, without its subject; or with seat 0, a whole sentence."""

    seat: int
    text: str
    begins_sentence: bool = False


def move_clauses(moves: Sequence[Moved], names: Names, is_a_turn: bool) -> Iterator[Clause]:
    """Tell moves that follow one another, by one seat and one verb."""
    first = moves[0]
    if not first.seat and first.verb in ("pass", "swap"):
        yield Clause(0, _exchange(moves, names))
        return

    def route(move: Moved) -> object:
        return names.place(move.source).name, names.place(move.target)[:2]

    # A deal goes round a card at a time, and is told hand by hand.
    for alike in grouped(moves, route).values():
        source, target = names.place(alike[0].source), names.place(alike[0].target)
        if first.verb == "destroy" and source.owner:
            for pile, own in grouped(alike, lambda each: each.source).items():
                whose, cards = names.whose(names.place(pile).owner), names.cards(each.card for each in own)
                yield Clause(0, f"{whose} {cards} {'are' if own[1:] else 'is'} destroyed")
        # Between turns, the rules act in the name of a seat that has no part in it.
        elif first.seat and (is_a_turn or first.seat in (source.owner, target.owner)):
            yield Clause(first.seat, deed(first.seat, first.verb, alike, names))
        else:
            yield _by_nobody(alike, names)


def deed(seat: int, verb: str, moves: Sequence[Moved], names: Names) -> str:
    """Return words such as "takes Wolf from seat 2", with only the places that a listener could not guess."""
    first, cards = moves[0], names.cards(each.card for each in moves)
    source, target = names.place(first.source), names.place(first.target)
    whence, whither = _sources(moves, names, seat), _pile_or_seat(first.target, names, seat)
    is_from_hand = source[:2] == ("hand", seat)
    if target.owner and _is_a_trick(moves, names):
        return (
            "takes the trick"
            if target.owner in names.scoring_with(seat)
            else f"gives the trick to {names.seat(target.owner)}"
        )
    if verb == "receive" and source.owner:
        return f"receives {cards} from {names.seat(source.owner)}"
    if verb in CARRYING:
        if first.goes_under or first.source == first.target:
            origin = "" if is_from_hand or first.source == first.target else f" from {whence}"
            return f"puts {cards}{origin} {'at the bottom' if first.goes_under else 'on top'} of {whither}"
        if target.owner == seat != source.owner:
            return f"{does('steal' if verb == 'steal' else 'take')} {cards} from {whence}"
        if not is_from_hand:
            return f"moves {cards} from {whence} to {whither}"
        if target.name == "hand" or verb == "return":
            return f"{does('return' if verb == 'return' else 'give')} {cards} to {whither}"
        return f"adds {cards} to {whither}"
    is_plain = is_from_hand or (verb != "discard" and source.owner in (0, seat))
    is_plain &= verb != "draw" or first.was_face_down
    places = [] if is_plain else ["from", whence]
    is_guessed = target.owner == seat or verb == "discard" or (not target.owner and verb != "draw")
    places += [] if is_guessed else ["to", whither]
    return " ".join([does("turn up" if verb == "turn" else verb), cards, *places])


def shuffled_in(moves: Sequence[Moved], names: Names) -> Clause:
    """Tell moves to a pile that is then shuffled."""
    owner, is_whole = names.place(moves[0].target).owner, moves[-1].empties and len(moves) > 1
    what = _sources(moves, names, owner, is_pile=True) if is_whole else names.cards(m.card for m in moves)
    target = names.pile(moves[0].target, owner)
    if owner:
        return Clause(owner, f"shuffles {what} into {target}")
    is_one = len({each.source for each in moves} if is_whole else moves) == 1
    return Clause(0, f"{what} {'is' if is_one else 'are'} shuffled into {target}")


def _by_nobody(moves: Sequence[Moved], names: Names) -> Clause:
    first, cards = moves[0], names.cards(each.card for each in moves)
    target, whence = names.place(first.target), _sources(moves, names, 0)
    are, go = ("are", "go") if moves[1:] else ("is", "goes")
    if target.owner and _is_a_trick(moves, names):
        return Clause(target.owner, "takes the trick")
    if first.verb == "deal" and target.name == "hand":
        return Clause(target.owner, f"is dealt {cards}")
    if first.verb == "deal":
        return Clause(0, f"{cards} {are} dealt to {names.pile(first.target)}")
    if first.verb == "discard":
        return Clause(0, f"{cards} {are} discarded from {whence}")
    return Clause(0, f"{cards} {go} from {whence} to {_pile_or_seat(first.target, names, 0)}")


def _exchange(moves: Sequence[Moved], names: Names) -> str:
    first = moves[0]
    source, target = names.place(first.source), names.place(first.target)
    if first.verb == "pass":
        if len({each.source for each in moves} | {each.target for each in moves}) == 2:
            return f"the players swap their {source.name.removesuffix('s')}s"
        steps = [names.place(each.target).owner - names.place(each.source).owner for each in moves]
        side = "left" if 1 in steps or (-1 not in steps and target.owner < source.owner) else "right"
        return f"each {source.name} is passed to the {side}"
    piles = names.pile(first.source), names.pile(first.target)
    if len(moves) != 2 or moves[1].source != first.target:
        return f"{piles[0]} is swapped with {piles[1]}"
    return f"{names.card(first.card)} in {piles[0]} is swapped with {names.card(moves[1].card)} in {piles[1]}"


def _is_a_trick(moves: Sequence[Moved], names: Names) -> bool:
    """Return whether they are the one card that each of several seats has played."""
    places = [names.place(each.source) for each in moves]
    if places[0].name == "trick" and moves[-1].empties:
        return True
    are_alone = all(each.empties and not each.was_face_down for each in moves)
    owners = {place.owner for place in places if place.owner and place.name != "hand" and not place.slot}
    return are_alone and len(owners) == len(moves) > 1 and names.place(moves[0].target).owner in owners


def _pile_or_seat(pile: str, names: Names, subject: int) -> str:
    """Another seat's hand is just that seat."""
    place = names.place(pile)
    if names.layout and place.slot and place.name in names.layout.widths:
        return f"{names.slot(pile)} of {names.pile(pile, subject)}"
    is_seat = place.name == "hand" and place.owner not in (0, subject)
    return names.seat(place.owner) if is_seat else names.pile(pile, subject)


def _sources(moves: Sequence[Moved], names: Names, subject: int, is_pile: bool = False) -> str:
    piles = (
        names.pile(m.source, subject) if is_pile else _pile_or_seat(m.source, names, subject) for m in moves
    )
    return listing(list(dict.fromkeys(piles)))
