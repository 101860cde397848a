"""What every sort of table does: it makes each viewer's page, takes moves, and lets bots play at a pace."""

import hashlib
import json
import re
import threading
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import ClassVar

from printkit.core.findings import PrintkitError
from printkit.core.paths import shown
from printkit.engine.faults import Fault, guarded
from printkit.engine.playtest import LONGEST_NOTE, STARS, Note
from printkit.engine.rules import Move, spell
from printkit.engine.story.verbs import IDLE
from printkit.web import Json
from printkit.web.table.dealer import Deal, Dealer
from printkit.web.table.log import Log
from printkit.web.table.match import Match, Timing
from printkit.web.table.question import Question
from printkit.web.table.view import SeatView

# In seconds: the time to take in a move, or a finished trick; and the longest wait that is not a break.
_PAUSE, _PAUSE_AT_A_TRICK, _LONGEST_WAIT = 1.1, 2.0, 600
MOST_NOTES = 200


class Refusal(Exception):
    """Its message is for whoever asked."""


class Session(ABC):
    """A visitor goes by a number. Hold `lock` to read or change anything, and then call `changed`."""

    # What a visitor may ask for: each is a method, given the visitor and the request.
    actions: ClassVar[tuple[str, ...]] = ()

    def __init__(self, dealer: Dealer, deal: Deal, pace: float = 1) -> None:
        """At `pace` 0, nothing waits to be taken in."""
        self.dealer, self.deal, self._pace = dealer, deal, pace
        self.lock = threading.Condition()
        # Each is called after any change.
        self.listeners: set[Callable[[], object]] = set()
        # By visitor: the pictures whose address it has been given.
        self.given: dict[int, set[str]] = defaultdict(set)
        self._pages: dict[int, tuple[str, bytes]] = {}
        self._questions: dict[int, Question | None] = {}
        self._one_deal = threading.Lock()
        self._is_running = False
        self._begin(deal.match)

    @property
    def match(self) -> Match:
        return self.deal.match

    @property
    @abstractmethod
    def people(self) -> Mapping[int, str]:
        """The name of each seat that a person plays."""

    @abstractmethod
    def state(self, visitor: int) -> Json: ...

    @abstractmethod
    def seat_of(self, visitor: int) -> int:
        """Return the seat whose cards a visitor sees, or 0."""

    def _may_play_itself(self) -> bool:
        return False

    def page(self, visitor: int) -> tuple[str, bytes]:
        """Return a visitor's state as JSON, after a tag that changes only when that does."""
        with self.lock:
            if visitor not in self._pages:
                text = json.dumps(self.state(visitor))
                self.given[visitor].update(re.findall(r'"src": "pictures/(\w+)', text))
                self._pages[visitor] = _tag(text), text.encode()
            return self._pages[visitor]

    def changed(self) -> None:
        self._pages, self._questions = {}, {}
        self.lock.notify_all()
        for listener in list(self.listeners):
            listener()

    def _begin(self, match: Match) -> None:
        self.deal.match, self._logs, self._asked_at = match, dict[int, Log](), dict[int, float]()
        self._moved_at = time.monotonic()
        self._shown_until = self._moved_at + _PAUSE * self._pace

    # Pages

    def say(self, text: str, **values: object) -> str:
        return self.match.names.say(text, **values)

    @property
    def seat_names(self) -> dict[int, str]:
        return {e: self.people.get(e) or self.say("Bot {n}", n=e) for e in self.match.table.seats}

    def _view(self, seat: int) -> SeatView:
        return SeatView(self.match, seat, self.deal.pictures, self.seat_names)

    def _log(self, seat: int) -> Log:
        if seat not in self._logs:
            self._logs[seat] = Log(self.match, seat)
        return self._logs[seat]

    def whole_log(self, visitor: int) -> list[Json]:
        with self.lock:
            seat = self.seat_of(visitor)
            return self._view(seat).log(self._log(seat).read()[0]) if seat else []

    def _common(self, seat: int) -> Json:
        """What any page is told. With seat 0, there is no table."""
        match, game, table, question = self.match, self.deal.game, None, None
        if seat and not match.fault:
            with match.watched():
                view, (lines, fresh) = self._view(seat), self._log(seat).read()
                if asked := self.question(seat):
                    self._asked_at.setdefault(seat, time.monotonic())
                    question = view.question(asked, lines) | {"id": self._question_id(seat, asked.moves)}
                table = view.to_json(lines, fresh)
        is_known = match.secret_since is None or match.decider == seat
        return {
            "title": game.title,
            "deal": self.deal.id,
            "hasRules": bool(game.rules),
            "hasRulebook": self.deal.pictures.has_rulebook,
            "back": self.deal.pictures.back,
            "viewer": seat,
            "step": len(match.steps) if table else 0,
            "decider": match.decider if table and is_known else 0,
            "table": table,
            "question": question if table else None,
            "rating": self.deal.ratings.get(seat, 0),
            "fault": str(match.fault.finding(game)) if match.fault else "",
        }

    def question(self, seat: int) -> Question | None:
        if seat not in self._questions:
            self._questions[seat] = self._ask(seat)
        return self._questions[seat]

    def _ask(self, seat: int) -> Question | None:
        match = self.match
        if match.decider != seat:
            return None
        return Question(
            match, match.playout.observe(seat).imagine(Random(0)), match.moves, match.made_in_a_row(seat)
        )

    def _moves_made_by(self, seat: int) -> int:
        return sum(step.seat == seat for step in self.match.steps)

    def _question_id(self, seat: int, moves: Sequence[Move]) -> str:
        """A second tab, or a double click, must not answer the next question."""
        return _tag(repr((self.deal.id, seat, self._moves_made_by(seat), [*map(spell, moves)])))

    # Moves

    def move(self, visitor: int, given: Json) -> None:
        with self.lock:
            match, seat = self.match, self.seat_of(visitor)
            with match.watched():
                asked = seat and self.question(seat)
            if match.fault or not asked or given["question"] != self._question_id(seat, asked.moves):
                raise Refusal(self.say("The game had moved on, and this page has caught up."))
            move = dict(enumerate(asked.moves))[given["move"]]
            copies = (dict(enumerate(match.copies.piles[pile]))[at] for pile, at in given.get("cards", ()))
            clicked = [copy.number for copy in copies]
            thought = time.monotonic() - self._asked_at.pop(seat, time.monotonic())
            self._choose(
                seat, move, round(min(thought, _LONGEST_WAIT), 1) if asked.moves[1:] else None, clicked
            )
            self.changed()

    def _choose(self, seat: int, move: Move, thought: float | None, clicked: Sequence[int]) -> None:
        self._make(move, thought, clicked)

    def _make(self, move: Move, thought: float | None = None, clicked: Sequence[int] = ()) -> None:
        match, now = self.match, time.monotonic()
        start, tricks = len(match.events), len(match.tricks.taken)
        self._asked_at.pop(match.decider, None)
        match.make(move, Timing(thought, round(min(now - self._moved_at, _LONGEST_WAIT), 2)), clicked)
        self._moved_at, events = now, match.events[start:]
        is_heard = events and len(events[0].audience) == match.table.players and move[0] not in IDLE
        if is_heard or any(each.card and len(each.audience) > 1 for each in events):
            self._shown_until = (
                now + (_PAUSE_AT_A_TRICK if match.tricks.taken[tricks:] else _PAUSE) * self._pace
            )
        if match.secret_since is not None:
            # A bot that answered at once would be known for one.
            self._shown_until = now + Random().uniform(2, 5) * self._pace
        if not match.decider:
            self._keep()

    def _is_due(self) -> bool:
        """Whether the next move is a bot's, or a person's only one."""
        match = self.match
        return (
            bool(match.decider)
            and (match.decider not in self.people or not match.moves[1:])
            and self._may_play_itself()
        )

    def play_due_move(self) -> bool:
        """Return whether there was one. Nobody is held up while a bot thinks."""
        with self.lock:
            if not self._is_due():
                return False
            match, steps, fault = self.match, len(self.match.steps), None
        try:
            with guarded():
                move = match.choice_of(match.setup.bot)
        except Fault as error:
            fault = error
        with self.lock:
            if match is self.match and steps == len(match.steps) and self._is_due():
                if fault:
                    match.fault = fault
                    self._keep()
                else:
                    self._make(move)
                self.changed()
        return True

    @contextmanager
    def running(self) -> Iterator[None]:
        """Let bots, and moves that are no choice, play themselves."""
        self._is_running = True
        threading.Thread(target=self._run, daemon=True).start()
        try:
            yield
        finally:
            with self.lock:
                self._is_running = False
                self.lock.notify_all()
                self._close()

    def _run(self) -> None:
        while self._is_running:
            with self.lock:
                wait = self._shown_until - time.monotonic()
                # A person is shown their only move before it is made.
                if (
                    self.match.decider in self.people
                    and self.match.moves[:1]
                    and self.match.moves[0][0] not in IDLE
                ):
                    wait = max(wait, self._moved_at + 1.5 * _PAUSE * self._pace - time.monotonic())
                if not self._is_due() or wait > 0:
                    self.lock.wait(wait if self._is_due() else None)
                    continue
            self.play_due_move()

    def hint(self, visitor: int, given: Json) -> Json:
        """Return the number of the move that the search bot would make."""
        with self.lock:
            match, seat = self.match, self.seat_of(visitor)
            if not seat or match.decider != seat:
                return {}
            moves, asked = match.moves, self._question_id(seat, match.moves)
        try:
            with guarded():
                return {"hint": moves.index(match.choice_of("search", seat)), "question": asked}
        except Fault:  # The game may have moved on meanwhile.
            return {}

    # What people say, and records

    def note(self, visitor: int, given: Json) -> Json:
        with self.lock:
            seat, match, text = self.seat_of(visitor), self.match, " ".join(given["text"].split())
            if not (seat and 0 < len(text) <= LONGEST_NOTE):
                raise Refusal(self.say("Write a note of up to {n} letters.", n=LONGEST_NOTE))
            if sum(each.seat == seat for each in self.deal.notes) >= MOST_NOTES:
                raise Refusal(self.say("A player can leave {n} notes in one game.", n=MOST_NOTES))
            cards = dict(enumerate(match.table.box.manifest.cards))
            card = "" if given.get("card") is None else cards[given["card"]].title
            last = "".join(line.text for line in self._log(seat).read()[0][-1:])
            moment = self._view(seat).words(last)
            self.deal.notes.append(Note(seat, len(match.steps), text, card, moment))
            self._said()
            return {"message": self.say("Your note is kept with this game.")}

    def rate(self, visitor: int, given: Json) -> None:
        with self.lock:
            if (seat := self.seat_of(visitor)) and not self.match.decider:
                self.deal.ratings[seat] = STARS[STARS.index(given["stars"])]
                self._said()

    def _said(self) -> None:
        if not self.match.decider:
            self._keep()
        self.changed()

    # What became of the last record: where it is, or why it could not be written.
    kept = ""

    def _keep(self) -> None:
        deal = self.deal
        if deal.game.rules:
            try:
                path = self.dealer.save(
                    deal, self.dealer.record(deal, self.people), seed=str(self.match.setup.seed)
                )
                self.kept = self.say("Saved as {file}.", file=shown(path))
            except PrintkitError as error:
                self.kept = str(error)

    def _close(self) -> None:
        """The game is left unfinished. Its notes must not be lost."""
        if self.deal.notes:
            self._keep()

    def _deal_again(self, players: int, people: int, bot: str, seed: int | None = None) -> None:
        """Call it without the lock: new cards are drawn, and a bot may have to learn. May raise Refusal."""
        if not self._one_deal.acquire(blocking=False):
            return
        try:
            deal = self.dealer.deal(players, people, bot, seed)
        except PrintkitError as error:
            raise Refusal(str(error)) from None
        finally:
            self._one_deal.release()
        with self.lock:
            self._replace(deal)
            self.changed()

    def _replace(self, deal: Deal) -> None:
        self._close()
        self.deal, self.kept = deal, ""
        self._begin(deal.match)


def _tag(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
