"""Find the decisions at which it is a secret who decides, as when the seer wakes.

The last move, or the deal, is made again with the hidden cards in other places. If all that everyone saw is
the same and another seat is asked, then to name the seat would give its cards away.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import cast

from printkit.engine.events import Event
from printkit.engine.history import History
from printkit.engine.interface import clone, engine_of, offered_moves
from printkit.engine.rules import Move, Rules
from printkit.engine.table import EVERYONE, Roller, Shuffler, Table, random_shuffler
from printkit.engine.view import View
from printkit.runtime.time_limit import still_working

# With two seats that might hold a card, one trial in two moves it.
_TRIALS = 20


def game_with_another_decider(
    rules: Rules, last: tuple[Rules, Move] | None, events: Sequence[Event], shuffles: Sequence[Sequence[str]]
) -> Rules | None:
    """Return a game that looks the same but asks another seat, if hidden cards settled who decides now.

    `last` is a copy of the game before its last move, with that move; None after the deal. `events` and
    `shuffles` are those since then.
    """
    table, random = rules.table, Random(0)
    shown = {event.card for event in events if len(event.audience) == table.players}
    shown |= {card for name in table.piles for card in View(table, EVERYONE).cards(name)}
    shown |= {str(word) for word in last[1]} if last else set()
    # Fixing the shown kinds keeps what was seen the same. Freeing them lets a seer change places with a
    # villager after another villager has been turned up.
    ways = [(fixed, _loose_places(last[0], fixed) if last else []) for fixed in (shown, set[str]())]
    for fixed, places in [each for each in ways if each[1] or shuffles or not last] * _TRIALS:
        still_working()
        shuffler = _shuffler_like(shuffles, fixed, random)
        roller = _roller_like(events)
        # These cards may lie as the rules never leave them.
        with suppress(Exception):
            twin = (
                _moved_again(*last, shuffler, roller, places, random)
                if last
                else _dealt_again(rules, shuffler, roller)
            )
            is_another = not twin.ending and twin.seat != rules.seat
            if is_another and _in_the_open(twin.table, twin.table.events or ()) == _in_the_open(
                table, events
            ):
                return twin
    return None


def after_a_like_move(twin: Rules, move: Move) -> Rules:
    """Return a copy of that other game in which its decider has moved too."""
    after = clone(twin, random_shuffler(Random(0)))
    with suppress(Exception):
        moves = offered_moves(after)
        after.apply(move if move in moves else moves[0])
    return after


def shows_who_made_it(rules: Rules, move: Move) -> bool:
    """Return whether a legal move plays a card, for all to see, from a pile that only its maker sees."""
    twin = clone(rules, random_shuffler(Random(0)))
    history, own = (
        History(twin.table),
        {n for n, pile in twin.table.piles.items() if pile.seen_by == twin.seat},
    )
    with suppress(Exception):
        history.apply(twin, move)
    return any(
        event.pile in own and event.card in move and len(event.audience) == twin.table.players
        for event in history.events
    )


def must_show_who_decides(rules: Rules) -> bool:
    """Return whether every move would, as when the holder of the 2 of clubs must lead it."""
    return all(shows_who_made_it(rules, move) for move in offered_moves(rules))


def _dealt_again(rules: Rules, shuffler: Shuffler, roller: Roller) -> Rules:
    table = Table(rules.box, rules.table.players, shuffler)
    table.events, table.roller = [], roller
    twin = type(rules)(table)
    twin.set_up()
    return twin


def _loose_places(rules: Rules, shown: Collection[str]) -> list[list[tuple[str, int]]]:
    """Hidden cards change places only with those that began in the same pile, so that a role stays a role."""
    piles, view = rules.table.piles, View(rules.table, EVERYONE)
    hidden = [(name, at) for name in piles for at, card in enumerate(view[name]) if card is None]
    loose = (set(listed).difference(shown) for listed in rules.box.listed.values())
    groups = ([(name, at) for name, at in hidden if piles[name][at] in kinds] for kinds in loose)
    return [each for each in groups if len({piles[name][at] for name, at in each}) > 1]


def _moved_again(
    before: Rules,
    move: Move,
    shuffler: Shuffler,
    roller: Roller,
    groups: Sequence[Sequence[tuple[str, int]]],
    random: Random,
) -> Rules:
    twin = clone(before, shuffler)
    for places in groups:
        piles = {name: list(twin.table.piles[name]) for name in dict(places)}
        cards = random.sample([piles[name][at] for name, at in places], len(places))
        for (name, at), card in zip(places, cards, strict=True):
            piles[name][at] = card
        engine_of(twin).rearrange(twin, piles)
    twin.table.events, twin.table.roller = [], roller
    twin.apply(move)
    return twin


def _roller_like(events: Iterable[Event]) -> Roller:
    """Everyone has seen the dice."""
    dice = (die for each in events if each.what == "roll" for die in cast(tuple[int, ...], each.value))
    return lambda _sides: next(dice)


def _shuffler_like(shuffles: Iterable[Sequence[str]], shown: Collection[str], random: Random) -> Shuffler:
    """Make a shuffler that leaves the `shown` kinds where the real shuffles put them."""
    orders = iter(shuffles)

    def shuffle(cards: list[str]) -> list[str]:
        left, kept = Counter(cards), {}
        for at, card in enumerate(next(orders, ())[: len(cards)]):
            if card in shown and left[card]:
                kept[at] = card
                left[card] -= 1
        rest = random.sample(list(left.elements()), left.total())
        return [kept[at] if at in kept else rest.pop() for at in range(len(cards))]

    return shuffle


def _in_the_open(table: Table, events: Iterable[Event]) -> object:
    view = View(table, EVERYONE)
    told = [
        (event.text, event.card if len(event.audience) == table.players else "")
        for event in events
        if event.what == "say" or (event.what == "show" and len(event.audience) == table.players)
    ]
    return told, {name: view[name] for name in view.names()}
