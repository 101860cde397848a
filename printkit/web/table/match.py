"""One game at the table. Its seed and its steps are all that it takes to play it again."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

from printkit.core.language import Language
from printkit.engine.audit import check_deal
from printkit.engine.events import Event
from printkit.engine.faults import Fault, guarded
from printkit.engine.interface import Label, clone, engine_of, offered_moves, result_of
from printkit.engine.observation import Observation
from printkit.engine.players.learnt import learnt
from printkit.engine.players.seating import BOTS
from printkit.engine.playout import Playout
from printkit.engine.record import Record
from printkit.engine.replay import Replay
from printkit.engine.rules import Move, Rules
from printkit.engine.table import EVERYONE, NOBODY, TOP_ONLY, Box, Table
from printkit.web.table.copies import Copies
from printkit.web.table.layout import plan_of
from printkit.web.table.names import Names
from printkit.web.table.secrecy import (
    after_a_like_move,
    game_with_another_decider,
    must_show_who_decides,
    shows_who_made_it,
)
from printkit.web.table.tricks import Tricks


class MatchOptions(NamedTuple):
    """People take the first seats."""

    players: int
    people: int
    bot: str
    seed: int


class Lying(NamedTuple):
    """What everyone sees of a pile. `top` is blank unless it is face up."""

    size: int
    is_face_down: bool
    top: str


class Timing(NamedTuple):
    """`thought` is None unless a person chose the move. `taken` counts from the move before."""

    thought: float | None = None
    taken: float = 0


class MadeMove(NamedTuple):
    seat: int
    move: Move
    label: Label
    clicked: tuple[int, ...]
    timing: Timing
    is_forced: bool
    # The place of the line that asked for it.
    line: str
    turn: int
    first_event: int
    before: Mapping[str, Lying]
    # While it is a secret who decides: the number of the step with which that seat's decisions began.
    secret_since: int | None
    is_anonymous: bool
    other_game: Rules | None


def lying(table: Table) -> dict[str, Lying]:
    return {
        name: Lying(
            len(pile),
            pile.seen_by == NOBODY,
            pile[0] if pile and pile.seen_by in (EVERYONE, TOP_ONLY) else "",
        )
        for name, pile in table.piles.items()
    }


class Match:
    """A fault in the deal is raised. A later one stops play, and is kept in `fault`.

    With a `record`, that gives the shuffles and rolls.
    """

    def __init__(
        self,
        rules: type[Rules],
        box: Box,
        setup: MatchOptions,
        language: Language,
        record: Record | None = None,
    ) -> None:
        self.setup, self._record = setup, record
        self.steps: list[MadeMove] = []
        # By the number of steps before them: what the log says of the table itself, such as an undo.
        self.remarks: dict[int, list[str]] = {}
        self.fault: Fault | None = None
        self.secret_since: int | None = None
        # While it is a secret: a game that looks the same, in which another seat decides.
        self._other_game: Rules | None = None
        self.moves: Sequence[Move] = ()
        chance = Replay(box, setup.players, record.shuffles, record.rolls).table if record else None
        self.playout = Playout(box, setup.players, str(setup.seed), with_history=True, table=chance)
        self.table = self.playout.table
        with guarded():
            self.playout.deal(rules)
            self.rules = self.playout.rules
            self._count = check_deal(self.rules)
        self.names = Names(self.rules, language)
        self.copies = Copies(self.table, setup.seed)
        self.plan = plan_of(rules, box, setup.players)
        self.tricks = Tricks(self.names, self.plan.tricks, setup.players)
        # Bots think while the pages are being made, and so each has a memory of its own.
        self._minds = {seat: Observation(self.rules, seat, self.playout.history) for seat in self.table.seats}
        with self.watched():
            for mind in self._minds.values():
                mind.memory.look()
            self._check()
            self._note_secrecy(None, 0, 0)

    @contextmanager
    def watched(self, seconds: float | None = None) -> Iterator[None]:
        try:
            with guarded(seconds):
                yield
        except Fault as fault:
            self.fault = fault

    @property
    def decider(self) -> int:
        """0 once play has stopped."""
        return 0 if self.fault or self.rules.ending else self.rules.seat

    def learn_the_game(self) -> None:
        """A bot's first move, or the first hint, would otherwise wait for this."""
        # A fault is for the real game to report.
        with suppress(Fault), guarded():
            learnt(type(self.rules), self.table.box, self.setup.players)

    def make(self, move: Move, timing: Timing, clicked: Sequence[int] = ()) -> None:
        with self.watched():
            self._play(move, timing, tuple(clicked))

    def choice_of(self, bot: str, seat: int = 0) -> Move:
        """Seeded by the number of the move, so that no generator has to be wound back by an undo."""
        moves, random = self.moves, Random(f"{self.setup.seed} {len(self.steps)}")
        return (
            BOTS[bot].choose(self._minds[seat or self.rules.seat], moves, random) if moves[1:] else moves[0]
        )

    def made_in_a_row(self, seat: int) -> int:
        """Return how many moves the seat has just made in answer to the line that asks now."""
        line, made = engine_of(self.rules).asking_line(self.rules), 0
        for step in reversed(self.steps):
            if (step.seat, step.line, step.turn, step.move[0]) != (
                seat,
                line,
                self.rules.turn,
                self.moves[0][0],
            ):
                break
            made += 1
        return made

    def last_choice(self, seats: Collection[int]) -> int | None:
        """Return the number of the last step that a person in one of the seats chose."""
        chosen = (at for at, e in enumerate(self.steps) if e.seat in seats and e.timing.thought is not None)
        return max(chosen, default=None)

    def remark(self, text: str) -> None:
        self.remarks.setdefault(len(self.steps), []).append(text)

    def before(self, number: int) -> "Match":
        """Return the game as it was before that step."""
        match = Match(type(self.rules), self.table.box, self.setup, self.names.language, self._record)
        with match.watched(seconds=3 + number / 100):
            for step in self.steps[:number]:
                match._make(step)
        match.remarks = {at: list(each) for at, each in self.remarks.items() if at <= number}
        match.secret_since, match._other_game = self.steps[number].secret_since, self.steps[number].other_game
        return match

    def _play(self, move: Move, timing: Timing, clicked: tuple[int, ...]) -> None:
        rules, start, shuffled = self.rules, len(self.events), len(self.table.shuffles)
        before, engine = clone(rules, list), engine_of(rules)
        is_anonymous = engine.is_secret(rules) or (
            self.secret_since is not None and not shows_who_made_it(rules, move)
        )
        self._make(
            MadeMove(
                rules.seat,
                move,
                self.names.label(rules, move),
                clicked,
                timing,
                len(self.moves) == 1,
                engine.asking_line(rules),
                rules.turn,
                start,
                lying(self.table),
                self.secret_since,
                is_anonymous,
                self._other_game,
            )
        )
        other = self._other_game and after_a_like_move(self._other_game, move)
        # The same seat may be next whoever made the secret choice, and then the secret is over.
        if is_anonymous and self.decider == before.seat and other and other.seat != self.decider:
            self._other_game = other
        else:
            self._note_secrecy((before, move), start, shuffled)

    def _note_secrecy(self, last: tuple[Rules, Move] | None, start: int, shuffled: int) -> None:
        self._other_game = None
        if self.decider and self.setup.players > 1:
            events, shuffles = self.events[start:], self.table.shuffles[shuffled:]
            other = game_with_another_decider(self.rules, last, events, shuffles)
            self._other_game = None if other is None or must_show_who_decides(self.rules) else other
        is_secret = self._other_game is not None or engine_of(self.rules).is_secret(self.rules)
        self.secret_since = len(self.steps) if is_secret else None

    @property
    def events(self) -> list[Event]:
        return self.table.events or []

    def _make(self, step: MadeMove) -> None:
        self.steps.append(step)
        self.playout.apply(step.move)
        self._count.check()
        self.copies.follow(step.clicked)
        self.tricks.follow(self.events[step.first_event :], step.first_event)
        self._check()

    def _check(self) -> None:
        self.moves = () if self.rules.ending else tuple(offered_moves(self.rules))
        if self.rules.ending:
            result_of(self.rules)
