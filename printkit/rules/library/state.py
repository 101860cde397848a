"""A game in progress under plain rules. Its whole state is the table and the plain data below."""

from typing import Any

from printkit.engine.events import Event, What
from printkit.engine.rules import Move, Rules
from printkit.engine.table import Pile, Table
from printkit.rules.library.layout import Continuation, Layout

# A choice's number, where each of its options' moves end, and what goes on once one is made.
Offer = tuple[int, tuple[int, ...], Continuation]


class State(Rules):
    """Only `where` is changed in place, so a copy shares all the rest."""

    # Slots are quicker to read than a dictionary of this size.
    __slots__ = (
        "active",
        "after_section",
        "budget",
        "closing",
        "deed",
        "dice",
        "direction",
        "ending",
        "extra",
        "extra_turns",
        "interrupting",
        "is_first_choice",
        "is_setting_up",
        "is_weighing",
        "last_random_turn",
        "last_turns",
        "lasting",
        "layout",
        "lost",
        "marks",
        "move",
        "moves",
        "next_seat",
        "next_starter",
        "notes",
        "offer",
        "option",
        "out",
        "piles",
        "points",
        "probed",
        "random_play",
        "reason",
        "regular_seat",
        "replaces_card",
        "rolled",
        "round",
        "sealed",
        "seat",
        "secret",
        "serial",
        "sides",
        "skips",
        "slot_piles",
        "starter",
        "table",
        "triggered",
        "turn",
        "used",
        "was_out",
        "where",
        "won",
    )  # fmt: skip

    def __init__(self, table: Table, layout: Layout) -> None:
        super().__init__(table)
        self.layout = layout
        # Whose turn it is (`seat` may be another, who is asked out of turn), and who plays after that.
        self.active = self.starter = self.direction = 1
        self.next_seat = self.next_starter = self.round = 0
        self.skips: tuple[int, ...] = ()
        # The extra turns that are owed and, during one, the seat that play then goes on from.
        self.extra_turns: tuple[int, ...] = ()
        self.regular_seat = 0
        self.out: frozenset[int] = frozenset()
        # At the end of a round, when all are in again.
        self.was_out = self.out
        self.last_turns: tuple[int, ...] | None = None
        # "turn", "round" or "game" while its end is being played, and why the game ends.
        self.closing = self.reason = ""
        # While it is nobody's turn: what follows the section in progress.
        self.after_section: Continuation = ()
        self.is_setting_up, self.is_first_choice = True, False
        self.points = (0,) * (table.players + 1)
        self.won: tuple[int, ...] = ()
        self.lost: frozenset[int] = frozenset()
        # The seat that is acting in secret.
        self.secret = 0
        # The choice that is waiting; `extra` is where the options of a turn's first choice begin.
        self.moves: list[Move] = []
        self.offer: Offer = (0, (), ())
        self.extra: tuple[int, Offer] | None = None
        # A bit for each use of an option that is open once a turn, round or game.
        self.used = 0
        # Moves made at once, and not yet shown.
        self.sealed: tuple[tuple[int, int, Move], ...] = ()
        # The triggers that wait for the statement in hand to end.
        self.triggered: tuple[tuple[Any, ...], ...] = ()
        # The triggers and bonuses in force, and how many there have been.
        self.lasting: tuple[Any, ...] = ()
        self.serial = 0
        self.dice: tuple[int, ...] = ()
        self.sides = 0
        # By seat: the total of its last roll.
        self.rolled = self.points
        # By a card's number: the pile that it lies in, and its marks.
        self.where = layout.first_places.copy()
        self.marks: dict[int, frozenset[str]] = {}
        self.piles: dict[str, Any] = table.piles
        self.notes = table.notes
        # The piles of each row of slots: quicker to go through than their names.
        self.slot_piles: dict[str, tuple[Pile, ...]] = {}
        self.forget_the_move()

    def forget_the_move(self) -> None:
        """These matter only while a move is being made."""
        self.move: Move = ()
        self.option = self.budget = 0
        # Who moves cards just now, and by what verb, for the events to say.
        self.deed = (0, "")
        self.interrupting: tuple[object, ...] = ()
        self.replaces_card = self.is_weighing = False
        # For `random_turns`: the moves made, how many there may be, and the source of chance.
        self.random_play: tuple[Any, ...] = ()
        self.last_random_turn = 0
        # While the table asks why cards cannot be chosen: each test that one fails, with the card.
        self.probed: list[tuple[int, Any]] | None = None

    def tell(self, what: What, **details: Any) -> None:
        if (events := self.table.events) is not None:
            events.append(Event(what, **{"known_to": self.secret, **details}))
