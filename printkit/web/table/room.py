"""A table for people on their own devices. Visitor 0 is the host, and each other is that seat."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printkit.engine.interface import offered_moves
from printkit.engine.playtest import LONGEST_NAME
from printkit.engine.rules import Move
from printkit.web import Json
from printkit.web.table.dealer import Deal, Dealer
from printkit.web.table.links import Links, unguessable_seed
from printkit.web.table.match import Match
from printkit.web.table.question import Question
from printkit.web.table.session import Refusal, Session
from printkit.web.table.together import game_ahead

HOST, _LINES_UNDONE = 0, 4


class Early(NamedTuple):
    """A move that waits for the rules to come round to its seat."""

    move: Move
    thought: float | None
    clicked: Sequence[int]


@dataclass
class Company:
    """Who has joined, by seat, and the seats that the host has handed to bots."""

    links: Links
    names: dict[int, str] = field(default_factory=dict)
    handed_over: set[int] = field(default_factory=set)


class Room(Session):
    actions = ("move", "hint", "note", "rate", "join", "undo", "consent", "again", "hand_over", "new")
    # Why the last deal failed, or the table could not be stored. It may name files, and so is for the host.
    trouble = ""

    def __init__(self, dealer: Dealer, deal: Deal, company: Company, pace: float = 1) -> None:
        self.company, self._is_dealing = company, False
        super().__init__(dealer, deal, pace)

    def _begin(self, match: Match) -> None:
        super()._begin(match)
        self.early: dict[int, list[Early]] = defaultdict(list)
        # Who wants to undo, and then who has agreed; and who wants another game.
        self._undoing, self._again = list[int](), set[int]()
        # Whose undo has just been refused.
        self._refused = 0

    @property
    def _guests(self) -> range:
        return range(1, self.match.setup.people + 1)

    @property
    def people(self) -> Mapping[int, str]:
        return {seat: self._name(seat) for seat in self._guests if seat not in self.company.handed_over}

    @property
    def seat_names(self) -> dict[int, str]:
        away = {seat: self.say("{who} (bot)", who=self._name(seat)) for seat in self.company.handed_over}
        return super().seat_names | away

    def _name(self, seat: int) -> str:
        return self.company.names.get(seat) or self.say("Player {n}", n=seat)

    @property
    def _awaited(self) -> list[int]:
        return [seat for seat in self.people if seat not in self.company.names]

    def seat_of(self, visitor: int) -> int:
        return visitor if visitor in self.company.names and not self._awaited else 0

    def _may_play_itself(self) -> bool:
        return not (self._awaited or self._undoing)

    # Pages

    def state(self, visitor: int) -> Json:
        state = self._common(self.seat_of(visitor)) | {"isDealing": self._is_dealing}
        if visitor == HOST:
            return state | self._for_the_host()
        asker, seat, names = next(iter(self._undoing), 0), self.seat_of(visitor), self.seat_names
        early = [copy for each in self.early[visitor] for copy in each.clicked]
        piles = self.match.copies.piles.items() if early else ()
        return state | {
            "mode": "seat",
            "name": self.company.names.get(visitor, ""),
            "awaited": [names[each] for each in self._awaited],
            "isHandedOver": visitor in self.company.handed_over,
            "chosen": [
                f"card/{name}/#{at + 1}"
                for name, pile in piles
                for at, e in enumerate(pile)
                if e.number in early
            ],
            "hasChosen": bool(self.early[visitor]),
            "isRefused": self._refused == visitor,
            "canHint": self.match.decider == seat,
            "canUndo": bool(seat and not asker) and self._has_a_move_to_undo(seat),
            "undoing": self._undo_for(seat, asker) if asker and seat else None,
            "ready": [names[each] for each in sorted(self._again)],
            "again": [names[e] for e in self.people if e not in self._again]
            if visitor in self._again
            else None,
            # A fault's message may name a hidden card.
            "fault": state["fault"] and self.say("The host can see why."),
            "hasTrouble": bool(self.trouble) and not self.match.decider,
        }

    def _undo_for(self, seat: int, asker: int) -> Json:
        lines = self._log(seat).since(self.match.last_choice([asker]) or 0)
        told = [each["text"] for each in self._view(seat).log(lines[:_LINES_UNDONE])]
        return {"who": self.seat_names[asker], "lines": told, "hasAgreed": seat in self._undoing}

    def _for_the_host(self) -> Json:
        company = self.company
        seats = [
            {
                "name": self._name(seat),
                "link": company.links.of(seat),
                "code": company.links.picture(seat),
                "hasJoined": seat in company.names,
                "isHandedOver": seat in company.handed_over,
            }
            for seat in self._guests
        ]
        return {
            "mode": "host",
            "seats": seats,
            "moves": len(self.match.steps),
            "isOver": not self.match.decider,
            "notes": len(self.deal.notes),
            "kept": self.kept,
            "trouble": self.trouble,
        }

    # Choices

    def _ask(self, seat: int) -> Question | None:
        match = self.match
        if seat not in self.people or not match.decider or self._undoing:
            return None
        if match.decider == seat or match.secret_since is not None:
            return super()._ask(seat)
        world = game_ahead(match.playout.observe(seat), [each.move for each in self.early[seat]])
        moves = tuple(offered_moves(world)) if world else ()
        return Question(match, world, moves, len(self.early[seat])) if world and moves[1:] else None

    def _moves_made_by(self, seat: int) -> int:
        return super()._moves_made_by(seat) + len(self.early[seat])

    def _choose(self, seat: int, move: Move, thought: float | None, clicked: Sequence[int]) -> None:
        self._refused = 0
        if self.match.decider == seat:
            self._make(move, thought, clicked)
        else:
            self.early[seat].append(Early(move, thought, clicked))

    def _make(self, move: Move, thought: float | None = None, clicked: Sequence[int] = ()) -> None:
        super()._make(move, thought, clicked)
        while waiting := self.early[self.match.decider]:
            if waiting[0].move in self.match.moves:
                super()._make(*waiting.pop(0))
            else:
                waiting.clear()

    # What guests ask

    def join(self, visitor: int, given: Json) -> None:
        letters = (e for e in unicodedata.normalize("NFC", given["name"]) if e.isprintable() or e.isspace())
        name = " ".join("".join(letters).split())
        with self.lock:
            if visitor == HOST or not 0 < len(name) <= LONGEST_NAME:
                raise Refusal(self.say("Give a name of up to {n} letters.", n=LONGEST_NAME))
            others = (each for seat, each in self.seat_names.items() if seat != visitor)
            if name.casefold() in map(str.casefold, (*others, self.say("You"), self.say("Someone"))):
                raise Refusal(self.say("That name is taken. Choose another."))
            self.company.names[visitor] = name
            self._start_the_clock()
            self.changed()

    def _start_the_clock(self) -> None:
        """Waiting for friends to join is no part of a game's length."""
        if not self.match.steps and not any(self.early.values()):
            self._begin(self.match)

    def _has_a_move_to_undo(self, seat: int) -> bool:
        return seat in self.people and (bool(self.early[seat]) or self.match.last_choice([seat]) is not None)

    def undo(self, visitor: int, given: Json) -> None:
        """A move that nobody has been told of needs no consent."""
        with self.lock:
            if self.early[visitor]:
                self.early[visitor].pop()
            elif self._has_a_move_to_undo(visitor) and not self._undoing:
                self._agree(visitor)
            self.changed()

    def consent(self, visitor: int, given: Json) -> None:
        with self.lock:
            if visitor in self.people and self._undoing:
                if given["agrees"] is True:
                    self._agree(visitor)
                else:
                    self._refused, self._undoing = self._undoing[0] * (self._undoing[0] != visitor), []
                self.changed()

    def _agree(self, seat: int) -> None:
        self._undoing, self._refused = [*self._undoing, seat], 0
        if set(self._undoing) >= set(self.people):
            asker = self._undoing[0]
            self._begin(self.match.before(self.match.last_choice([asker]) or 0))
            self.match.remark(self.say("A move by {who} is taken back.", who=self._name(asker)))

    def again(self, visitor: int, given: Json) -> None:
        with self.lock:
            if visitor == HOST or self.match.decider:
                return
            self._again.add(visitor)
            self.changed()
            if not self._again >= set(self.people):
                return
        self._deal_for_all()

    # What the host asks

    def hand_over(self, visitor: int, given: Json) -> None:
        with self.lock:
            seat = self._guests[self._guests.index(given["seat"])]
            if visitor == HOST and self.deal.game.rules:
                handed = self.company.handed_over
                self.company.handed_over = handed | {seat} if given["toBot"] else handed - {seat}
                said = (
                    "A bot now plays for {who}." if given["toBot"] else "The bot no longer plays for {who}."
                )
                if handed != self.company.handed_over:
                    self.match.remark(self.say(said, who=self._name(seat)))
                self._undoing = []
                self._start_the_clock()
                self.changed()

    def new(self, visitor: int, given: Json) -> None:
        if visitor == HOST:
            self._deal_for_all()

    def _deal_for_all(self) -> None:
        setup, trouble = self.match.setup, ""
        with self.lock:
            if self._is_dealing:
                return
            self._is_dealing = True
            self.changed()
        try:
            self._deal_again(setup.players, setup.people, setup.bot, unguessable_seed())
        except Refusal as refusal:
            trouble = str(refusal)
        finally:
            with self.lock:
                self._is_dealing, self.trouble, self._again = False, trouble, set()
                self.changed()

    def _close(self) -> None:
        """A game that is only stopped will go on, so its shuffles stay out of any record."""

    def _replace(self, deal: Deal) -> None:
        if self.match.decider and (self.match.steps or self.deal.notes):
            self._keep()
        super()._replace(deal)
