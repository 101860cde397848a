"""Hold a game's rules to their side of the bargain, after every move."""

from collections.abc import Sequence
from itertools import compress, count
from math import isfinite
from operator import ne

from printkit.engine.faults import Fault
from printkit.engine.rules import Move, Rules
from printkit.engine.table import Table, card_list, difference


class CardCount:
    """Made right after the deal. Raises Fault unless the table holds exactly the manifest's cards."""

    def __init__(self, table: Table) -> None:
        self.table = table
        if error := self._count_all():
            advice = "Deal from table.deck(), and keep every card in one of the table's piles."
            raise Fault("deal-mismatch", f"The deal is not what the card list says: {error}. {advice}")

    def check(self) -> None:
        if not self._changes_add_up() and (error := self._count_all()):
            code = "card-copied" if len(self.table.cards()) > len(self.table.cards_due()) else "card-lost"
            advice = "A card must leave one pile as it joins another."
            raise Fault(code, f"The cards do not add up: {error}. {advice}")

    def _changes_add_up(self) -> bool:
        """A move touches few piles, so only those are counted."""
        piles, last_seen = list(self.table.piles.values()), self._last_seen
        if len(piles) != len(last_seen):
            return False
        before: list[str] = []
        after: list[str] = []
        for changed in compress(count(), map(ne, piles, last_seen)):
            before += last_seen[changed]
            last_seen[changed] = cards = piles[changed].copy()
            after += cards
        try:
            return sorted(before) == sorted(after)
        except TypeError:  # Something that is no card lies in a pile.
            return False

    def _count_all(self) -> str:
        """What is wrong, if anything."""
        self._last_seen = [pile.copy() for pile in self.table.piles.values()]
        due = self.table.cards_due()
        cards = [card if isinstance(card, str) else repr(card) for card in self.table.cards()]
        if sorted(cards) == due:
            return ""
        faults = {"went missing": difference(due, cards), "came from nowhere": difference(cards, due)}
        return ", and ".join(f"{card_list(odd)} {fate}" for fate, odd in faults.items() if odd)


def check_deal(rules: Rules) -> CardCount:
    # A pile called `self.draw` would hide the move `draw`, and Python's own message would not say so.
    for name, value in vars(rules).items():
        if callable(getattr(type(rules), name, None)) and not callable(value):
            raise Fault("rules-class", f"self.{name} hides the method {name}(). Rename one of them.")
    return CardCount(rules.table)


def checked_moves(rules: Rules) -> Sequence[Move]:
    """Return the legal moves, with their form checked."""
    moves = list(rules.legal_moves() or ())
    if not moves:
        advice = "Offer a move that passes, or end the game."
        raise Fault(
            "no-legal-move", f"Seat {rules.seat} has no legal move, yet the game is not over. {advice}"
        )
    if rules.seat not in rules.table.seats:
        raise Fault(
            "bad-seat",
            f"It is the turn of seat {rules.seat!r}, but seats run from 1 to {rules.table.players}.",
        )
    for move in moves:
        if type(move) is not tuple or not move:
            raise Fault(
                "bad-move",
                f"legal_moves() gave {move!r}. A move is a tuple, such as ('play', card) or ('end',).",
            )
    return moves if rules.moves_keep_their_order else sorted(moves, key=repr)


def scores_of(rules: Rules) -> tuple[int, ...]:
    given: object = rules.scores()
    scores = tuple(given) if isinstance(given, Sequence) else ()
    players = rules.table.players
    if len(scores) != players or not all(isinstance(s, int | float) and isfinite(s) for s in scores):
        raise Fault("bad-result", f"scores() must give a list of {players} numbers, not {given!r}.")
    return scores


def checked_result(rules: Rules) -> tuple[tuple[int, ...], tuple[int, ...]]:
    scores, winners, seats = scores_of(rules), set(rules.winners()), rules.table.seats
    if not winners.issubset(seats):
        raise Fault("bad-result", f"winners() must give seats from 1 to {len(seats)}, not {list(winners)!r}.")
    return scores, tuple(sorted(winners))
