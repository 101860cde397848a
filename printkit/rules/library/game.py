"""The rules class of a game with plain rules."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import count, groupby
from math import floor
from random import Random
from typing import ClassVar

from printkit.engine.faults import Fault
from printkit.engine.interface import Label
from printkit.engine.rules import Move, best_seats
from printkit.engine.table import Pile, Table
from printkit.rules.library import turns
from printkit.rules.library.binding import bound
from printkit.rules.library.card import Card, matching
from printkit.rules.library.choices import asked_again
from printkit.rules.library.counters import score_of
from printkit.rules.library.layout import Continuation
from printkit.rules.library.state import Offer, State
from printkit.rules.library.turns import BUDGET
from printkit.rules.program import Program


class PlainRules(State):
    """Each game's rules are a subclass that sets `program`."""

    program: ClassVar[Program]
    moves_keep_their_order = True

    def __init__(self, table: Table) -> None:
        super().__init__(table, bound(self.program, table.box, table.players))

    def _find_the_slots(self) -> None:
        if spans := self.layout.spans:
            piles = tuple(self.table.piles.values())
            self.slot_piles = {name: piles[span] for name, span in spans.items()}

    def set_up(self) -> None:
        table, layout = self.table, self.layout
        for name, seen_by in layout.seen_by.items():
            pile = table.piles[name] = Pile()
            pile.name, pile.seen_by = name, seen_by
        self._find_the_slots()
        for source, name in layout.sources.items():
            table.sources[source] = table.piles[name]
            table.piles[name] += layout.listed.get(source, ())
        for period, notes in layout.resets.items():
            table.notes |= notes
            table.tallies |= {name: [] for name in layout.cleared[period]}
        table.secrets = layout.secrets
        self._run((turns.begin_game,))

    def _run(self, step: Continuation | None) -> None:
        self.budget = BUDGET
        try:
            while step:
                step = step[0](self, step)
        except (KeyError, RecursionError) as error:
            raise _in_words(error) from None

    def play_randomly(self, count: int, last_turn: int, draw: Callable[[], float], made: list[Move]) -> None:
        """What `simulate --bot random` runs. From the next turn on, `random_turns` makes the moves."""
        most = len(made) + count
        if self.layout.has_random_turns and self.table.events is None:
            self.random_play, self.last_random_turn = (made, most, draw), last_turn
        try:
            while len(made) < most and self.turn <= last_turn and (moves := self.moves or self.legal_moves()):
                at = floor(draw() * len(moves))
                made.append(moves[at])
                self._run(self.take_option(at))
        finally:
            self.random_play, self.last_random_turn = (), 0

    def legal_moves(self) -> list[Move]:
        if not self.moves and not self.ending:
            message = (
                f"Seat {self.seat} must choose here, and no option is open. "
                "Add one that always is, such as '- pass', or write 'choose one if you can'."
            )
            raise Fault("no-legal-move", message, self.layout.choices[self.offer[0]][1])
        return self.moves

    def option_of(self, at: int) -> tuple[Offer, int]:
        offer = self.offer
        if self.extra and at >= self.extra[0]:
            at, offer = at - self.extra[0], self.extra[1]
        return offer, bisect(offer[1], at)

    def take_option(self, at: int) -> Continuation:
        """What goes on once that one of the moves is chosen."""
        offer, self.move = self.offer, self.moves[at]
        if self.extra:
            offer, self.option = self.option_of(at)
        else:
            self.option = bisect(offer[1], at)
        return offer[2]

    def apply(self, move: Move) -> None:
        self._run(self.take_option(self.moves.index(move)))

    def label(self, move: Move, card: Callable[[str], str], seat: Callable[[int], str]) -> Label:
        """A legal move in the words of its option. `card` and `seat` give the words for those."""
        offer, option = self.option_of(self.moves.index(move))
        parts = self.layout.choices[offer[0]][2][option]

        def thing(part: str | int) -> str:
            if part == "#":
                return ", ".join(map(str, move[1:]))
            if isinstance(part, str):
                start, end = (int(each) if each else None for each in part[3:].split(":"))
                return ", ".join(card(str(word)) for word in move[start:end])
            if isinstance(word := move[abs(part)], Card) and word not in self.layout.samples:
                kind, _, nth = word.rpartition("#")
                return f"{card(kind)} #{nth}"
            if part < 0:
                return seat(int(word))
            return card(str(word)) if word in self.layout.samples else str(word)

        blanks = (run for is_blank, run in groupby(parts, _is_a_blank) if is_blank)
        return Label(phrase_of(parts), [" ".join(map(thing, run)) for run in blanks])

    def scores(self) -> list[int]:
        """In a game with no points, a win counts as one."""
        if not self.program.is_scored:
            return [int(seat in self.won) for seat in self.table.seats]
        if self.layout.teams:
            return [score_of(self, seat) for seat in self.table.seats]
        points, formula = self.points, self.layout.score
        return (
            [points[seat] + formula(self, seat) for seat in self.table.seats] if formula else list(points[1:])
        )

    def winners(self, scores: Sequence[int] = ()) -> Sequence[int]:
        """Given the scores, it need not work them out again."""
        if self.won:
            return self.won
        layout, wins = self.layout, self.program.has_wins
        sign, breaks = -1 if self.program.lowest_wins else 1, layout.tie_breaks
        if sign == 1 and not (breaks or self.lost or wins):
            return best_seats(scores or self.scores())
        ranks = [
            (
                seat not in self.lost,
                sign * score,
                *(sum(each(self, member) for member in layout.team_of[seat]) for each in breaks),
            )
            for seat, score in enumerate(scores or self.scores(), 1)
        ]
        best = [seat for seat in best_seats(ranks) if seat not in self.lost]
        # Where all play as one and the rules say how they win, any other end is a loss.
        is_together = wins and (self.program.is_together or len(layout.team_of[1]) == layout.players)
        return () if is_together and len(best) == layout.players else best

    def resume(self) -> None:
        """A worked example starts at the beginning of a turn, with cards that it has laid out by kind."""
        cards = iter(matching(self.table.cards(), self.layout.cards))
        for pile in self.piles.values():
            pile[:] = [next(cards) for _ in pile]
            for card in pile:
                self.where[card.number] = pile.name
        if "turn" in self.layout.sections:
            self.is_first_choice, self.after_section = True, ()
            self._run(turns.restart_turn(self))
        else:
            self.ask_again()

    def ask_again(self) -> None:
        """Work out the moves afresh, after cards have been rearranged."""
        self.is_first_choice = self.extra is not None
        self._run(asked_again(self, self.offer))

    def moves_afresh(self, seat: int = 0) -> list[Move]:
        """What the waiting choice offers now; for a choice made at once, what it offers to a seat."""
        asking = asked_again(self, self.offer)
        self.is_first_choice, self.moves, self.budget = self.extra is not None, [], BUDGET
        asking[0](self, (*asking[:-1], seat) if seat else asking)
        return self.moves

    def reseal(self, seat: int, random: Random) -> None:
        """Replace by chance what the other seats have chosen at once and not yet shown."""
        waiting, sealed = (self.seat, self.moves, self.offer, self.extra), []
        for entry in self.sealed:
            if entry[0] == seat:
                sealed.append(entry)
            elif moves := self.moves_afresh(entry[0]):
                at = int(random.random() * len(moves))
                sealed.append((entry[0], self.option_of(at)[1], moves[at]))
        self.sealed, self.move = tuple(sealed), ()
        self.seat, self.moves, self.offer, self.extra = waiting

    def take_state(self, other: "PlainRules", table: Table) -> None:
        for name in State.__slots__:
            setattr(self, name, getattr(other, name))
        self.table, self.box, self.piles, self.notes = table, table.box, table.piles, table.notes
        self.where = other.where.copy()
        self._find_the_slots()


def _is_a_blank(part: str | int) -> bool:
    return isinstance(part, int) or part == "#" or part.startswith("...")


def phrase_of(parts: Sequence[str | int]) -> str:
    """Return an option's label, like "trade {1} for {2}"."""
    numbers = count(1)
    runs = groupby(parts, _is_a_blank)
    return " ".join(f"{{{next(numbers)}}}" if is_blank else " ".join(map(str, run)) for is_blank, run in runs)


def _in_words(error: KeyError | RecursionError) -> BaseException:
    if isinstance(error, RecursionError):
        message = "Rules set each other off without end here, or hundreds deep. See that this ends sooner."
        fault = Fault("endless-loop", message)
    elif error.args == ("",):
        message = "This is about a player or a card, and there is none just now. Put an 'if' before it."
        fault = Fault("rule-fault", message)
    else:
        return error
    return fault.with_traceback(error.__traceback__)
