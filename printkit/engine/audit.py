"""Hold a game's rules to their side of the bargain, after every move."""

from collections.abc import Sequence
from numbers import Real

from printkit.engine.faults import Fault
from printkit.engine.rules import Move, Rules
from printkit.engine.table import Table, card_list, difference


class CardCount:
    """Made right after the deal. Raises Fault unless the table holds exactly the manifest's cards."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.due = table.cards_due()
        self.last_seen = table.cards()
        if sorted(self.last_seen, key=str) != self.due:
            advice = "Deal from table.deck(), and keep every card in one of the table's piles."
            raise Fault(
                "deal-mismatch", f"The deal is not what the card list says: {self._error()}. {advice}"
            )

    def check(self) -> None:
        cards = self.table.cards()
        if cards == self.last_seen:
            return
        self.last_seen = cards
        try:
            if sorted(cards) == self.due:
                return
        except TypeError:
            pass  # Something that is no card lies in a pile: it is named below.
        code = "card-lost" if len(cards) <= len(self.due) else "card-copied"
        raise Fault(
            code, f"The cards do not add up: {self._error()}. A card must leave one pile as it joins another."
        )

    def _error(self) -> str:
        cards = [card if isinstance(card, str) else repr(card) for card in self.table.cards()]
        lost, extra = difference(self.due, cards), difference(cards, self.due)
        parts = [f"{card_list(lost)} went missing"] * bool(lost) + [
            f"{card_list(extra)} came from nowhere"
        ] * bool(extra)
        return ", and ".join(parts)


def offered_moves(rules: Rules) -> Sequence[Move]:
    """The legal moves, with their form checked."""
    moves = as_sequence(rules.legal_moves())
    if not moves:
        raise no_move(rules)
    if rules.seat not in rules.table.seats:
        raise Fault(
            "bad-seat",
            f"It is the turn of seat {rules.seat!r}, but seats run from 1 to {rules.table.players}.",
        )
    for move in moves:
        if type(move) is not tuple or not move:
            raise Fault(
                "bad-move",
                f"legal_moves() gave {move!r}. A move is a tuple, such as ('play', 'reef') or ('end',).",
            )
    return moves


def as_sequence(moves: object) -> Sequence[Move]:
    if isinstance(moves, set | frozenset):
        return sorted(moves, key=repr)  # A set's own order differs from run to run.
    return list(moves or ())  # type: ignore[call-overload,no-any-return]


def no_move(rules: Rules) -> Fault:
    message = f"Seat {rules.seat} has no legal move, yet the game is not over. Offer a move that passes, or end the game."
    return Fault("no-legal-move", message)


def result_of(rules: Rules) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A finished game's scores and winners."""
    scores, seats = tuple(rules.scores()), rules.table.seats
    if len(scores) != len(seats) or not all(isinstance(score, Real) for score in scores):
        raise Fault(
            "bad-result", f"scores() must give a number for each of {len(seats)} seats, not {list(scores)!r}."
        )
    winners = set(rules.winners())
    if not winners.issubset(seats):
        raise Fault("bad-result", f"winners() must give seats from 1 to {len(seats)}, not {list(winners)!r}.")
    return scores, tuple(sorted(winners))
