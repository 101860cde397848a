"""A table on one screen, which people pass round."""

from collections.abc import Mapping, Sequence

from printkit.engine.rules import Move
from printkit.engine.table import TOP_ONLY
from printkit.web import Json
from printkit.web.table.dealer import Deal
from printkit.web.table.match import Match
from printkit.web.table.question import Question
from printkit.web.table.session import Session


class Screen(Session):
    """`viewer` is the seat whose cards are on the screen, or 0 while it changes hands."""

    actions = ("move", "hint", "note", "rate", "undo", "pass_on", "save", "new")
    viewer = 0
    # When it is a secret who decides, all the people get the screen in turn: those who are still to hand
    # it on, and the step at which it last set out.
    _round: tuple[int, ...] = ()
    _round_began: int | None = None

    def _begin(self, match: Match) -> None:
        super()._begin(match)
        if not match.steps or match.secret_since != self._round_began:
            self._round, self._round_began = (), None
        self.viewer = self.viewer or int(match.setup.people == 1)
        self._settle()

    def _replace(self, deal: Deal) -> None:
        self.viewer = 0
        super()._replace(deal)

    @property
    def people(self) -> Mapping[int, str]:
        return {seat: self.say("Player {n}", n=seat) for seat in range(1, self.match.setup.people + 1)}

    def seat_of(self, visitor: int) -> int:
        # What has happened since the screen set out would tell whether the decider has had it yet.
        return 0 if self._is_onlooker else self.viewer

    def state(self, visitor: int) -> Json:
        setup, state = self.match.setup, self._common(self.seat_of(visitor))
        if state["table"] and setup.people == 1:
            state["table"]["seats"][0]["name"] = self.say("You")
        return state | {
            "mode": "screen",
            "viewer": self.viewer,
            "decider": state["decider"] if self._may_move or not self._round else 0,
            "setup": {"players": setup.players, "people": setup.people, "bot": setup.bot},
            "counts": sorted({*self.deal.counts, setup.players}),
            "isDone": self._is_done_in_round,
            "passTo": self.people[self._next_person] if self._next_person else "",
            "canUndo": self._can_undo,
            "kept": "" if self.match.decider else self.kept,
        }

    def _ask(self, seat: int) -> Question | None:
        return super()._ask(seat) if self._may_move else None

    def _make(self, move: Move, thought: float | None = None, clicked: Sequence[int] = ()) -> None:
        super()._make(move, thought, clicked)
        self._settle()

    def _may_play_itself(self) -> bool:
        """Nothing is played while the screen changes hands, or for someone who has yet to be given it."""
        return self._may_move if self.match.decider in self.people else self.viewer > 0 and not self._round

    def undo(self, visitor: int, given: Json) -> None:
        with self.lock:
            if self._can_undo:
                self._begin(self.match.before(self.match.last_choice(self.people) or 0))
                self.changed()

    def pass_on(self, visitor: int, given: Json) -> None:
        """Once to hide the cards, and again to show the next player's."""
        with self.lock:
            match = self.match
            if given["viewer"] != self.viewer:
                return
            if self._is_done_in_round:
                self._round, self.viewer = self._round[1:], 0
                # A bot that was seen to take its turn after the people would be known for the decider.
                while not self._round and match.decider > match.setup.people:
                    if match.secret_since != self._round_began:
                        break
                    with match.watched():
                        super()._make(match.choice_of(match.setup.bot))
                self._settle()
            elif self._next_person:
                self.viewer = 0 if self.viewer else self._next_person
            self.changed()

    def save(self, visitor: int, given: Json) -> Json:
        with self.lock:
            self._keep()
            return {"message": self.kept}

    def new(self, visitor: int, given: Json) -> None:
        self._deal_again(int(given["players"]), int(given["people"]), str(given["bot"]))

    @property
    def _may_move(self) -> bool:
        match = self.match
        if self._round and (self._round[0] != self.viewer or match.secret_since != self._round_began):
            return False
        return match.decider == self.viewer > 0

    @property
    def _is_done_in_round(self) -> bool:
        return self._round[:1] == (self.viewer,) and not self._may_move

    @property
    def _is_onlooker(self) -> bool:
        since = self.match.steps[self._round_began :]
        return self._is_done_in_round and not any(step.seat == self.viewer for step in since)

    @property
    def _can_undo(self) -> bool:
        """People take back only their own moves, unless the rules have gone wrong."""
        match, last = self.match, self.match.last_choice(self.people)
        if last is None or match.fault:
            return last is not None
        # Were it open after a bot's secret choice and shut after a person's, it would tell which that was.
        is_past = match.setup.people > 1 and any(step.is_anonymous for step in match.steps[last + 1 :])
        return match.steps[last].seat == self.viewer and not (is_past or self._is_onlooker)

    @property
    def _next_person(self) -> int:
        """Who must be given the screen; 0 if it stays where it is."""
        decider = self.match.decider
        wanted = self._round[0] if self._round else decider if decider in self.people else 0
        return 0 if wanted == self.viewer > 0 else wanted or int(not self.viewer)

    def _settle(self) -> None:
        match = self.match
        if not match.decider:
            self._round, self._round_began = (), None
        is_due = match.secret_since not in (None, self._round_began) and match.decider
        if is_due and not self._round and match.setup.people > 1:
            self._round, self._round_began = tuple(self.people), match.secret_since
        has_secrets = (
            match.table.secrets
            or any(not TOP_ONLY <= pile.seen_by <= 0 for pile in match.table.piles.values())
            or any(len(event.audience) == 1 for event in match.events)
        )
        if not (has_secrets or self._round):
            self.viewer = self._next_person or self.viewer
