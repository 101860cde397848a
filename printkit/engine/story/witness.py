"""Note a game's events as they happen, with what can be seen only at that moment."""

import re
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from printkit.engine.events import SOMEWHERE, Event
from printkit.engine.interface import engine_of
from printkit.engine.replay import Replay
from printkit.engine.rules import Move
from printkit.engine.story.names import Names, StoryNames
from printkit.engine.story.positions import contents, table_lines
from printkit.engine.table import ALL_BUT, NOBODY


@dataclass(eq=False)
class Moved:
    """One card's move. `empties` is whether it was the last in its pile."""

    card: str
    source: str
    target: str
    seat: int
    verb: str
    empties: bool
    was_face_down: bool
    goes_under: bool
    # Whether the choice before it names it, and so tells it.
    is_chosen: bool = False


@dataclass(eq=False)
class Choice:
    """A seat's move. It names `cards`, which lay in `piles`; `moved` is where those then went."""

    seat: int
    move: Move
    label: str
    is_forced: bool
    cards: list[str]
    piles: list[str] = field(default_factory=list)
    moved: list[Moved] = field(default_factory=list)
    is_secret: bool = False


@dataclass
class Dealt:
    """The table after a deal, which is told in place of each card's move."""

    lines: list[str]


Happening = Choice | Moved | Dealt | Event


@dataclass
class Chapter:
    """A turn, or what happens at the start or the close of a round, from the event that begins it."""

    start: Event
    # Before it, and after.
    old_scores: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    is_repeat: bool = False
    happenings: list[Happening] = field(default_factory=list)


class Witness(list[Event]):
    """Stands in for the table's list of events, from before the deal."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._table = replay, replay.table
        self.opening: list[str] = []
        self.chapters = [Chapter(Event("round", number=1))]
        self._is_dealing, self._has_begun = True, False
        self._seen: set[Hashable] = set()

    @cached_property
    def names(self) -> Names:
        return StoryNames(self._replay.rules)

    def choose(self, move: Move, is_forced: bool) -> None:
        """Call it before the move is made."""
        rules, names = self._replay.rules, self.names
        label = engine_of(rules).label(rules, move, names.card, names.seat)
        # A verb may be the name of the card that it uses up.
        cards = [str(word) for word in move if word in names.kinds]
        if cards[1:] and move[0] != "order":
            label = label.replace(", ".join(map(names.card, cards)), names.cards(cards))
        self.chapters[-1].happenings.append(
            Choice(rules.seat, move, label, is_forced, cards, is_secret=engine_of(rules).is_secret(rules))
        )

    def pause(self) -> None:
        """Call it whenever the rules wait for a move, or have ended."""
        chapter = self.chapters[-1]
        chapter.scores = self._scores()
        if self._is_dealing:
            lines = table_lines(self._table, self.names, self.names.kinds)
            if self._has_begun:
                chapter.happenings.append(Dealt(lines))
            else:
                self.opening = lines
            chapter.old_scores, self._is_dealing, self._has_begun = chapter.scores, False, True

    def append(self, event: Event) -> None:
        happenings = self.chapters[-1].happenings
        if event.what in ("turn", "round", "close"):
            self._begin(event)
        elif not self._has_begun or (self._is_dealing and event.what in ("move", "shuffle", "show", "hide")):
            return
        elif event.what == "gather":
            self._gathered()
        elif event.what == "pick":
            if event.pile and happenings and isinstance(happenings[-1], Choice):
                self._picked(happenings[-1], event.pile)
        elif event.what == "move":
            source = self._table.piles[event.pile]
            goes_under = event.target_position > 0 and not self._is_a_row(event.target)
            seen = not source, source.seen_by == NOBODY, goes_under
            happenings.append(Moved(str(event.card), event.pile, event.target, event.seat, event.text, *seen))
        elif event.what != "show" or not self._was_just_shown(event):
            happenings.append(event)

    def _is_a_row(self, pile: str) -> bool:
        return self.names.layout is not None and pile in self.names.layout.rows

    def _was_just_shown(self, event: Event) -> bool:
        """A pile that is looked at and then searched is shown twice."""
        latest = reversed(self.chapters[-1].happenings)
        shown = list(takewhile(lambda each: isinstance(each, Event) and each.what == "show", latest))
        is_placed = event.position != SOMEWHERE
        return shown.count(event) >= (1 if is_placed else self._table.piles[event.pile].count(event.card))

    def _scores(self) -> tuple[int, ...]:
        # In mid-move, a formula may be about a card that is not there.
        with suppress(Exception):
            return tuple(self._replay.rules.scores())
        return self.chapters[-1].scores

    def _begin(self, event: Event) -> None:
        self.pause()
        scores = self.chapters[-1].scores
        position = event.what, event.seat, scores, contents(self._table)
        self.chapters.append(Chapter(event, scores, scores, position in self._seen))
        self._seen.add(position)

    def _gathered(self) -> None:
        """Points banked for the cards of a pile count twice until the cards are gathered."""
        self._is_dealing = True
        if self.chapters[-1].start.what == "round" and self.chapters[1:]:
            self.chapters[-2].scores = self._scores()

    def _picked(self, choice: Choice, pile: str) -> None:
        """A label gives a slot, or the owner of a pile, by number. Put those in words."""
        names, cards = self.names, self._table.piles[pile]
        place, row = names.place(pile), names.pile(pile, choice.seat)
        choice.piles.append(pile)
        if cards.seen_by < ALL_BUT and ALL_BUT - cards.seen_by == choice.seat:
            at = next((word for word in choice.move if isinstance(word, int) and 0 < word <= len(cards)), 0)
            choice.cards += [str(cards[at - 1])] if at else []
            choice.label = (
                _reworded(choice.label, str(at), names.card(str(cards[at - 1]))) if at else choice.label
            )
        elif names.is_one_of_several(pile) and any(word in cards for word in choice.move[2:]):
            choice.label = _reworded(choice.label, pile, row)
        elif place.slot:
            card = str(cards[-1 if self._is_a_row(pile) else 0]) if cards else ""
            choice.cards += [card] if card else []
            held = names.card(card) or names.slot(pile)
            if f" {pile} " in f"{choice.label} ":
                choice.label = _reworded(choice.label, pile, f"{held} {'in' if card else 'of'} {row}")
            else:
                choice.label = _reworded(choice.label, str(names.slot_word(pile)), held)
        elif place.owner:
            for card in map(names.card, choice.cards):
                whose = names.whose(place.owner, choice.seat)
                if place.owner in choice.move:
                    choice.label = _reworded(choice.label, f"{place.owner} {card}", f"{whose} {card}")


def _reworded(label: str, old: str, new: str) -> str:
    return re.sub(rf"(?<= )(?<!seat )(?<!slot ){re.escape(old)}(?= |$)", lambda _: new, label, count=1)
