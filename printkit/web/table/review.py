"""Step through a recorded game, from any seat."""

from collections.abc import Mapping

from printkit.engine.record import Record
from printkit.engine.replay import as_recorded
from printkit.web import Json
from printkit.web.table.dealer import Dealer
from printkit.web.table.match import Timing
from printkit.web.table.question import Question
from printkit.web.table.session import Session


class Review(Session):
    actions = ("go",)

    def __init__(self, dealer: Dealer, record: Record) -> None:
        """The record must be one that replays."""
        deal = dealer.deal(record.players, record.players, "random", 0, record)
        self._whole, self._record, self._seat = deal.match, record, 1
        for written in record.moves:
            move = next(each for each in deal.match.moves if as_recorded(each) == written)
            deal.match.make(move, Timing())
        super().__init__(dealer, deal)
        self.go(0, {"step": 0, "seat": 1})

    @property
    def people(self) -> Mapping[int, str]:
        playtest, seats = self._record.playtest, self.match.table.seats
        return (
            dict(zip(seats, playtest.people, strict=False))
            if playtest
            else {e: self.say("Player {n}", n=e) for e in seats}
        )

    def seat_of(self, visitor: int) -> int:
        return self._seat

    def _ask(self, seat: int) -> Question | None:
        return None

    def state(self, visitor: int) -> Json:
        playtest, names = self._record.playtest, self.seat_names
        notes = [
            {"step": e.move, "who": names.get(e.seat, ""), "card": e.card, "text": e.text}
            for e in (playtest.notes if playtest else ())
        ]
        return self._common(self._seat) | {"mode": "review", "steps": len(self._whole.steps), "notes": notes}

    def go(self, visitor: int, given: Json) -> None:
        with self.lock:
            whole, seats = self._whole, self._whole.table.seats
            self._seat, step = seats[seats.index(given["seat"])], max(0, int(given["step"]))
            self._begin(whole.before(step) if step < len(whole.steps) else whole)
            self.changed()
