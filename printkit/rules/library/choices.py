"""Put a choice to a seat, and keep secret what is."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from printkit.engine.rules import Move
from printkit.rules.library.card import Card
from printkit.rules.library.layout import Continuation
from printkit.rules.library.state import Offer, State
from printkit.rules.library.values import broken

MOST_TO_ORDER = 7


def ask(g: State, seat: int, moves: list[Move], offer: Offer) -> None:
    """Wait for a seat's move. A turn's first choice also offers what the rules add to it."""
    g.extra = None
    if g.is_first_choice and seat == g.active and not g.sealed:
        g.is_first_choice = False
        more = g.layout.sections["first_choice"][0], asked_again(g, offer), seat
        while more:
            more = more[0](g, more)
        count = len(moves)
        moves += g.moves
        if g.moves and len(set(moves)) < len(moves):
            ends = tuple(count + end for end in g.offer[1])
            _, moves[:], (_, ends, _) = without_repeats(seat, moves, (0, ends, ()))
            g.offer = g.offer[0], tuple(end - count for end in ends), g.offer[2]
        g.extra = count, g.offer
    g.seat, g.moves, g.offer = seat, moves, offer


def without_repeats(seat: int, moves: list[Move], offer: Offer) -> tuple[int, list[Move], Offer]:
    """A move that two options offer belongs to the first."""
    if len(set(moves)) < len(moves):
        offer = offer[0], tuple(len(set(moves[:end])) for end in offer[1]), offer[2]
        moves = list(dict.fromkeys(moves))
    return seat, moves, offer


def asked_again(g: State, offer: Offer) -> Continuation:
    return (g.layout.choices[offer[0]][0], *offer[2][1:])


def counts(cards: Iterable[Card]) -> dict[Card, int]:
    """Return the first card of each kind, with how many there are."""
    held: dict[Card, int] = {}
    for card in cards:
        held[card] = held[card] + 1 if card in held else 1
    return held


def orders(cards: Sequence[Card]) -> list[Move]:
    if len(cards) > MOST_TO_ORDER:
        raise broken(f"{len(cards)} cards are too many to put in order: {MOST_TO_ORDER} is the most.")
    return [("order", *each) for each in dict.fromkeys(permutations(cards)) if each]


def seal(g: State, option: int) -> None:
    g.sealed += ((g.seat, option, g.move),)
    keep_secret(g)


def unseal(g: State) -> tuple[tuple[int, int, Move], ...]:
    sealed, g.sealed = g.sealed, ()
    for seat, _, move in sealed if g.table.events is not None else ():
        g.tell("reveal", seat=seat, text=" ".join(map(str, move)))
    return sealed


def picked_from(g: State, pile: str) -> None:
    g.tell("pick", pile=pile, audience=g.table.audience(g.piles[pile], 0))


def keep_secret(g: State) -> None:
    g.tell("pick", audience=frozenset([g.seat]))
