"""One game at the table. Its seed and its steps are all that it takes to play it again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

from printkit.engine.audit import check_deal
from printkit.engine.events import Event
from printkit.engine.faults import Fault, guarded
from printkit.engine.interface import clone, engine_of, offered_moves, result_of
from printkit.engine.players.learnt import learnt
from printkit.engine.players.seating import BOTS
from printkit.engine.players.simple import has_keen_bot
from printkit.engine.playout import Playout
from printkit.engine.rules import Move, Rules
from printkit.engine.table import Box
from printkit.web.table.copies import Copies
from printkit.web.table.names import Names
from printkit.web.table.secrecy import (
    after_a_like_move,
    game_with_another_decider,
    must_show_who_decides,
    shows_who_made_it,
)
from printkit.web.table.tricks import trick_piles


class MatchOptions(NamedTuple):
    """People take the first seats."""

    players: int
    people: int
    bot: str
    seed: int


class MadeMove(NamedTuple):
    seat: int
    move: Move
    label: str
    clicked: tuple[int, ...]
    first_event: int
    is_a_persons_choice: bool
    # While it is a secret who decides: the number of the step with which that seat's decisions began.
    secret_since: int | None
    is_anonymous: bool
    other_game: Rules | None


class Match:
    """A fault in the deal is raised. A later one stops play, and is kept in `fault`."""

    def __init__(self, rules: type[Rules], box: Box, setup: MatchOptions) -> None:
        self.setup = setup
        self.steps: list[MadeMove] = []
        self.fault: Fault | None = None
        self.secret_since: int | None = None
        # While it is a secret: a game that looks the same, in which another seat decides.
        self._other_game: Rules | None = None
        # By seat: the steps that have been put into words so far.
        self.logs: dict[int, list[dict[str, object] | None]] = {}
        self._can_only_end = False
        self.playout = Playout(box, setup.players, str(setup.seed), with_history=True)
        self.table = self.playout.table
        with guarded():
            self.playout.deal(rules)
            self.rules = self.playout.rules
            self._count = check_deal(self.rules)
        self.names = Names(self.rules, setup.people)
        self.copies = Copies(self.table, setup.seed)
        self.tricks = trick_piles(rules, box, setup.players)
        # An empty pile is left off the table, unless it began with cards or is a player's and has held some.
        self.used_piles = {name for name, pile in self.table.piles.items() if pile}
        with self.watched():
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

    @property
    def is_bots_move(self) -> bool:
        return self.decider > self.setup.people

    @property
    def must_end(self) -> bool:
        """A person can only end their turn, which is then done for them."""
        return self._can_only_end and 0 < self.decider <= self.setup.people

    def learn_the_game(self) -> None:
        """A bot's first move, or the first hint, would otherwise wait for this."""
        # A fault is for the real game to report.
        with suppress(Fault), guarded():
            learnt(type(self.rules), self.table.box, self.setup.players)

    def make(self, move: Move, clicked: Sequence[int] = ()) -> None:
        with self.watched():
            self._play(move, tuple(clicked))

    def let_bot_move(self) -> None:
        with self.watched():
            self._play(self.choice_of(self.setup.bot), ())

    @property
    def has_learning_bot(self) -> bool:
        learns = self.setup.bot == "search" or (
            self.setup.bot == "keen" and not has_keen_bot(type(self.rules))
        )
        return self.setup.people < self.setup.players and learns

    def choice_of(self, bot: str) -> Move:
        """Seeded by the number of the move, so that no generator has to be wound back by an undo."""
        seen = self.playout.observe(self.rules.seat)
        moves, random = seen.moves, Random(f"{self.setup.seed} {len(self.steps)}")
        return BOTS[bot].choose(seen, moves, random) if len(moves) > 1 else moves[0]

    @property
    def last_choice(self) -> int | None:
        """The number of the last step that a person chose."""
        return max((at for at, step in enumerate(self.steps) if step.is_a_persons_choice), default=None)

    def undone(self) -> "Match":
        """The game before the last move that a person chose."""
        last, match = self.last_choice or 0, Match(type(self.rules), self.table.box, self.setup)
        with match.watched(seconds=3 + last / 100):
            for step in self.steps[:last]:
                match._make(step)
        match.secret_since, match._other_game = self.steps[last].secret_since, self.steps[last].other_game
        return match

    def _play(self, move: Move, clicked: tuple[int, ...]) -> None:
        rules, start, shuffled = self.rules, len(self._events), len(self.table.shuffles)
        before, label = clone(rules, list), self.names.move(move)
        is_chosen = not (self.is_bots_move or self.must_end)
        is_anonymous = engine_of(rules).is_secret(rules) or (
            self.secret_since is not None and not shows_who_made_it(rules, move)
        )
        self._make(
            MadeMove(
                rules.seat,
                move,
                label,
                clicked,
                start,
                is_chosen,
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
            events, shuffles = self._events[start:], self.table.shuffles[shuffled:]
            other = game_with_another_decider(self.rules, last, events, shuffles)
            self._other_game = None if other is None or must_show_who_decides(self.rules) else other
        is_secret = self._other_game is not None or engine_of(self.rules).is_secret(self.rules)
        self.secret_since = len(self.steps) if is_secret else None

    @property
    def _events(self) -> list[Event]:
        return self.table.events or []

    def _make(self, step: MadeMove) -> None:
        self.steps.append(step)
        self.playout.apply(step.move)
        self._count.check()
        self.copies.follow(step.clicked)
        filled = [
            self.table.piles[event.target] for event in self._events[step.first_event :] if event.target
        ]
        self.used_piles |= {
            pile.name for pile in filled if pile.seen_by <= 0 < self.names.place(pile.name).owner
        }
        self._check()

    def _check(self) -> None:
        if self.rules.ending:
            result_of(self.rules)
        else:
            self._can_only_end = list(offered_moves(self.rules)) == [("end",)]
