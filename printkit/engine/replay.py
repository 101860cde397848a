"""Play a record again, move by move, holding both the record and the rules to account."""

from collections.abc import Sequence

from printkit.core.findings import counted, listing
from printkit.engine.audit import check_deal, scores_of
from printkit.engine.faults import Fault
from printkit.engine.interface import offered_moves, result_of
from printkit.engine.record import bad_record
from printkit.engine.rules import Move, Rules, spell
from printkit.engine.table import Box, Table, card_list, difference


def as_recorded(move: Move) -> str:
    """Return a move as it is read from a record, where any run of spaces is one."""
    return " ".join(spell(move).split())


class Replay:
    """Call `deal`, then `play` for each move. They raise BadRecord or Fault."""

    rules: Rules

    def __init__(
        self, box: Box, players: int, shuffles: Sequence[Sequence[str]], rolls: Sequence[int] = ()
    ) -> None:
        self.table = Table(box, players, self._next_shuffle)
        self.steps: list[dict[str, object]] = []
        self.moment = "the deal"
        self._shuffles, self._rolls, self.table.roller = shuffles, rolls, self._next_roll

    def deal(self, rules: type[Rules]) -> None:
        self.rules = rules(self.table)
        self.rules.set_up()
        self._count = check_deal(self.rules)
        scores_of(self.rules)

    def play(self, written: str) -> Move:
        number = len(self.steps) + 1
        self.moment = f"move {number} ('{written}')"
        if self.rules.ending:
            raise bad_record(
                f"Move {number} ('{written}') comes after the end of the game, when no move is legal."
            )
        legal = self.legal_moves()
        if written not in legal:
            choices = listing([f"'{move}'" for move in sorted(legal)], most=200, last="or")
            raise bad_record(
                f"Move {number} ('{written}') is not legal. Seat {self.rules.seat} could play {choices}."
            )
        self.steps.append(self._decision(legal))
        self.rules.apply(legal[written])
        self._count.check()
        return legal[written]

    def legal_moves(self) -> dict[str, Move]:
        """By their spelling."""
        legal: dict[str, Move] = {}
        for move in offered_moves(self.rules):
            if legal.setdefault(as_recorded(move), move) != move:
                raise Fault("bad-move", f"Two different legal moves are both written '{spell(move)}'.")
        return legal

    def outcome(self) -> dict[str, object]:
        """The line that `printkit replay --json` prints."""
        self.moment = f"the position after {self.moment}"
        if not self.rules.ending:
            # The record of a fault in either of these stops right here.
            upcoming = self._decision(self.legal_moves())
            scores_of(self.rules)
            return {"steps": self.steps, "over": False, "next": upcoming}
        scores, winners = result_of(self.rules)
        return {"steps": self.steps, "over": True, "scores": list(scores), "winners": list(winners)}

    def _decision(self, legal: dict[str, Move]) -> dict[str, object]:
        return {"seat": self.rules.seat, "legal": sorted(legal)}

    def _next_roll(self, sides: int) -> int:
        number = len(self.table.rolls) + 1
        if number > len(self._rolls):
            raise bad_record(f'Roll {number} is missing from "rolls": {self.moment} calls for a die.')
        if not 1 <= (result := self._rolls[number - 1]) <= sides:
            raise bad_record(f"Roll {number}, for {self.moment}, is {result}, but the die has {sides} sides.")
        return result

    def _next_shuffle(self, cards: list[str]) -> list[str]:
        number = len(self.table.shuffles) + 1
        if number > len(self._shuffles):
            wanted = counted(len(cards), "card")
            raise bad_record(f"Shuffle {number} is missing: {self.moment} calls for a shuffle of {wanted}.")
        order = list(self._shuffles[number - 1])
        odd = {"lacks": difference(cards, order), "adds": difference(order, cards)}
        if faults := [f"it {verb} {card_list(kinds)}" for verb, kinds in odd.items() if kinds]:
            raise bad_record(
                f"Shuffle {number}, for {self.moment}, is not a reordering of the "
                f"{counted(len(cards), 'card')} being shuffled: {', and '.join(faults)}."
            )
        return order
