"""Put a chapter's happenings into words, a clause at a time."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import TypeVar

from printkit.core.findings import counted, listing, singular
from printkit.engine.events import PAID, Event
from printkit.engine.story.bookkeeping import PAUSE
from printkit.engine.story.card_moves import Clause, deed, move_clauses, shuffled_in
from printkit.engine.story.dice_and_counters import counters_told, dice_told, hint_told
from printkit.engine.story.names import Names
from printkit.engine.story.verbs import CHOOSING, DRAWING, VERBS, does
from printkit.engine.story.witness import Choice, Dealt, Happening, Moved

Sort = TypeVar("Sort", Choice, Moved, Event)
# These have no words, and say where the next clause goes.
NEW_LINE = Clause(0, "")
NEW_SENTENCE = Clause(0, "", begins_sentence=True)
_ORDERS = {
    "start": "will start the next round",
    "next": "goes next",
    "extra": "gets another turn",
    "miss": "misses a turn",
    "out": "is out",
    "in": "is back in",
    "lost": "loses the game",
}
_THEIR = {"your": "their", "yours": "theirs", "yourself": "themselves", "you": "they"}


class Teller:
    """Tells one chapter. `totals` are the scores to give after a seat's last points in it."""

    def __init__(
        self, happenings: Sequence[Happening], names: Names, is_a_turn: bool, totals: Mapping[int, int]
    ) -> None:
        self._names, self._is_a_turn, self._totals = names, is_a_turn, totals
        self._kept = names.layout.kept if names.layout else {}
        # The next to be told is last.
        self._waiting = [each for each in reversed(happenings) if not getattr(each, "is_chosen", False)]
        self._mentioned: set[str] = set()
        self._looked_at: set[tuple[int, str]] = set()
        self._last = NEW_LINE

    def clauses(self) -> Iterator[Clause | Dealt]:
        while self._waiting:
            first = self._waiting.pop()
            if isinstance(first, Dealt):
                yield first
                continue
            for self._last in self._tell(first):  # noqa: B020
                yield self._last

    def _tell(self, first: Choice | Moved | Event) -> list[Clause]:
        if isinstance(first, Choice):
            # What an answer does to a card is news, though the card has been named.
            if self._last.seat not in (0, first.seat):
                self._mentioned.clear()
            self._mentioned.update(() if first.move[0] in CHOOSING else first.cards)
            clauses = list(self._choice(first))
            if first.is_secret and clauses and clauses[0].seat:
                clauses[0] = clauses[0]._replace(text=f"secretly {clauses[0].text}")
            return [each._replace(begins_sentence=not at) for at, each in enumerate(clauses)]
        return list(self._moves(first) if isinstance(first, Moved) else self._event(first))

    def _take(self, sort: type[Sort], fits: Callable[[Sort], object]) -> list[Sort]:
        """Take the next happenings, for as long as they fit."""
        taken: list[Sort] = []
        while self._waiting and isinstance(each := self._waiting[-1], sort) and fits(each):
            taken.append(each)
            self._waiting.pop()
        return taken

    def _choice(self, choice: Choice) -> Iterator[Clause]:
        seat, names, verb = choice.seat, self._names, choice.label.partition(" ")[0]
        following = self._waiting[-1] if self._waiting else None
        # "Flip Wolf" has said what turning it up shows.
        self._take(Event, lambda each: each.what == "show" and each.card in choice.cards and not each.number)
        # "Bids 3" has said what their bid now is.
        self._take(Event, lambda each: each.what == "note" and (each.text, each.value) == choice.move)
        if choice.moved:
            price = self._price(seat)
            if self._is_one_deed(choice):
                route = choice.moved[0].source, choice.moved[0].target
                more = [] if price else self._take(Choice, lambda each: self._is_like(each, choice, route))
                moves = [move for each in (choice, *more) for move in each.moved]
                yield Clause(seat, deed(seat, verb, moves, names) + price)
            else:
                yield Clause(seat, self._worded(choice) + price)
        elif choice.move[0] == "order" and choice.cards:
            yield Clause(
                seat, f"puts back {listing(list(map(names.card, choice.cards)), most=9)} (top first)"
            )
        elif isinstance(following, Moved) and self._says_as_much(following, choice):
            following.verb = verb if choice.label in DRAWING and following.verb == "draw" else following.verb
            self._waiting.pop()
            yield from self._moves(following, choice)
        elif isinstance(following, Event) and self._is_its_wording(following, choice):
            self._waiting.pop()
            yield from self._event(following)
        elif not self._is_told_later(choice):
            yield Clause(seat, self._worded(choice))

    def _is_told_later(self, choice: Choice) -> bool:
        """Return whether what follows will name the card that is drawn, or the seat that is chosen."""
        seat = choice.move[-1]
        is_of_a_seat = isinstance(seat, int) and choice.label == f"choose {self._names.seat(seat)}"
        for each in reversed(self._waiting):
            # "Discard a card and gain 2 coins" goes on to ask which card.
            if isinstance(each, Choice) and each.cards and not choice.cards and " a card" in choice.label:
                return (each.seat, each.move[0]) == (choice.seat, choice.move[0])
            if isinstance(each, Choice | Dealt):
                piles = [*each.piles, *(m.target for m in each.moved)] if isinstance(each, Choice) else []
                return is_of_a_seat and seat in self._owners(piles)
            if isinstance(each, Event):
                if is_of_a_seat and each.what in ("score", "count", "order", "show"):
                    return seat in (each.seat, *self._owners([each.pile]))
            elif is_of_a_seat:
                return seat in self._owners([each.source, each.target])
            elif each.verb == choice.move[0] == "draw" and each.seat == choice.seat and not choice.cards:
                return True
        return False

    def _owners(self, piles: Sequence[str]) -> list[int]:
        return [self._names.place(pile).owner for pile in piles]

    def _is_one_deed(self, choice: Choice) -> bool:
        """Return whether the label is only a verb and a card."""
        return choice.label.partition(" ")[2] == self._names.card(choice.moved[0].card)

    def _is_like(self, other: Choice, choice: Choice, route: tuple[str, str]) -> bool:
        if not other.moved or (other.seat, other.move[0]) != (choice.seat, choice.move[0]):
            return False
        # One with a consequence has its own sentence.
        is_last = all(each is PAUSE or not isinstance(each, Event) for each in self._waiting[-2:-1])
        return (
            is_last and self._is_one_deed(other) and (other.moved[0].source, other.moved[0].target) == route
        )

    def _says_as_much(self, moved: Moved, choice: Choice) -> bool:
        verb = choice.label.partition(" ")[0]
        if (
            verb == "choose"
            and moved.card in choice.cards
            and (moved.seat == choice.seat or not choice.cards[1:])
        ):
            return True
        is_same = moved.verb == verb or (moved.verb == "draw" and choice.label in DRAWING)
        return is_same and moved.seat == choice.seat and not choice.cards

    def _is_its_wording(self, event: Event, choice: Choice) -> bool:
        """Return whether the option only says what the event tells, like "gain 2 coins"."""
        words = choice.label.split()
        if event.what == "show":
            return bool(event.number) and choice.move == (event.text, event.card)
        if event.what in ("counter", "bonus") or (event.what == "mark" and event.number):
            return choice.move[0] == "choose" and choice.cards == [event.card]
        if event.what == "hint" or (event.what in ("roll", "spend") and event.words):
            return choice.move[0] in ("tell", "hint", "clue", "reroll", "spend")
        if event.what == "score":
            return event.seat == choice.seat and bool({"point", "points"} & {*words})
        is_count = event.what == "count" and event.seat == choice.seat
        return is_count and any(singular(word) == singular(event.text) for word in words[1:])

    def _price(self, seat: int) -> str:
        paid = self._take(
            Event, lambda each: each.what == "count" and each.seat == seat and each.value == PAID
        )
        amounts = (
            _amount(-each.number, each.text) + (f" ({each.position} left)" if each.position else "")
            for each in paid
        )
        return f" for {' and '.join(amounts)}" if paid else ""

    def _worded(self, choice: Choice) -> str:
        """A label may not start with a verb, as in "heads" and "tails". One that names something does."""
        verb, _, rest = choice.label.partition(" ")
        names_something = choice.cards or any(isinstance(word, int) for word in choice.move)
        if verb.casefold() not in VERBS and not (names_something and verb.isalpha() and verb.islower()):
            return f"chooses ‘{choice.label}’"
        for kind, count in Counter(each.card for each in choice.moved).items():
            if count > 1 == choice.cards.count(kind):
                rest = rest.replace(self._names.card(kind), self._names.cards([kind] * count), 1)
        rest = re.sub(r"\byou(rs?|rself)?\b", lambda found: _THEIR[found[0]], rest)
        rest = re.sub(r"(?<=\band )[a-z]+", lambda found: _if_a_verb(found[0]), rest)
        return f"{does(verb.casefold())} {rest}".rstrip()

    def _moves(self, first: Moved, choice: Choice | None = None) -> Iterator[Clause]:
        moves = [first, *self._take(Moved, lambda each: (each.seat, each.verb) == (first.seat, first.verb))]
        # The same choice, made again and again, is one deed.
        while choice and self._is_repeated(choice, first):
            self._waiting.pop()
            moves += self._take(
                Moved, lambda each: (each.source, each.target) == (first.source, first.target)
            )
        self._mentioned.update(each.card for each in moves)
        target = moves[-1].target
        mixed = list(takewhile(lambda each: each.target == target, reversed(moves)))[::-1]
        is_mixed = self._names.place(target).name != "hand" and self._take(
            Event, lambda each: each.what == "shuffle" and each.pile == target and not each.number
        )
        if plain := moves[: -len(mixed)] if is_mixed else moves:
            yield from move_clauses(plain, self._names, self._is_a_turn)
        if is_mixed:
            yield shuffled_in(mixed, self._names)

    def _is_repeated(self, choice: Choice, moved: Moved) -> bool:
        match self._waiting[-2:]:
            case [Moved() as then, Choice() as again]:
                is_alike = (then.source, then.target) == (moved.source, moved.target)
                return is_alike and (again.seat, again.move) == (choice.seat, choice.move)
        return False

    def _event(self, event: Event) -> Iterator[Clause]:
        names, seat = self._names, event.seat
        match event.what:
            case "reveal":
                yield NEW_LINE
            case "decide":
                yield NEW_SENTENCE
            case "say":
                yield Clause(seat, f"says “{event.text}”")
            case "score":
                yield from self._points(event)
            case "count" | "note" | "list":
                yield from self._kept_thing(event)
            case "order":
                yield from self._order(event)
            # A pile that has been looked at is shown once more when a card is picked from it.
            case "show" if event.text == "search" and (seat, event.pile) in self._looked_at:
                pass
            case "show" if event.text:
                yield self._shown(event)
            # A mark on a card that has just been played or taken is the rules' own reminder.
            case "mark" if event.number and event.card not in self._mentioned:
                alike = self._take(Event, lambda e: e.what == "mark" and e.number and e.text == event.text)
                cards = names.cards(each.card for each in (event, *alike))
                owners = {names.place(each.pile).owner for each in (event, *alike)}
                cards = (
                    f"{names.whose(*owners)} {cards}"
                    if event.text == "tapped" and owners - {0} and len(owners) == 1
                    else cards
                )
                yield Clause(0, f"{cards} {'are' if alike else 'is'} {event.text}")
            case "roll" | "spend":
                yield Clause(seat, "{}s {}".format(*dice_told(event)))
            case "counter" | "bonus":
                same = self._take(Event, lambda each: each == event and each.what == "bonus")
                yield Clause(0, counters_told(event, names, 1 + len(same)))
            case "hint":
                yield Clause(seat, f"points out that {hint_told(event, names)}")
            case "trigger" if (
                self._waiting
                and self._waiting[-1] is not PAUSE
                and getattr(self._waiting[-1], "what", "") != "trigger"
            ):
                yield Clause(0, f"{names.whose(seat)} {names.card(event.card)} acts:")
            case "hide":
                self._take(Event, lambda e: e.what == "hide" and names.pile(e.pile) == names.pile(event.pile))
                part = "a card in " if names.place(event.pile).slot else ""
                yield Clause(0, f"{part}{names.pile(event.pile)} is turned face down")
            case "effect" if event.card not in self._mentioned:
                yield Clause(seat, f"uses {names.card(event.card)}", begins_sentence=True)
            # A hand is shuffled only to pick from it at random.
            case "shuffle" if not event.number and names.place(event.pile).name != "hand":
                yield Clause(0, f"{names.pile(event.pile)} is shuffled")

    def _points(self, event: Event) -> Iterator[Clause]:
        seat = event.seat
        more = self._take(Event, lambda each: each.what == "score" and each.seat == seat)
        points = sum(each.number for each in (event, *more))
        is_last = not any(isinstance(e, Event) and (e.what, e.seat) == ("score", seat) for e in self._waiting)
        total = self._totals.get(seat, points) if is_last else points
        if points:
            told = f"{'scores' if points > 0 else 'loses'} {counted(abs(points), 'point')}"
            told += " for the team" if self._names.scoring_with(seat)[1:] else ""
            yield Clause(seat, told if total == points else f"{told} (now {total})")

    def _kept_thing(self, event: Event) -> Iterator[Clause]:
        """Notes, flags and what the table's counters are set to are for the rules alone."""
        seat, name, sort = event.seat, event.text, self._kept.get(event.text)
        if event.what == "count" and (receipt := self._receipt(event)):
            amount, receiver = _amount(-event.number, name), self._names.seat(receipt.seat)
            yield Clause(seat, f"hands {amount} to {receiver} (now {event.position} and {receipt.position})")
        elif event.what == "count":
            more = self._take(
                Event,
                lambda e: (e.what, e.seat, e.text) == ("count", seat, name) and e.number * event.number > 0,
            )
            change, total = sum(each.number for each in (event, *more)), (event, *more)[-1].position
            told = f"{'gains' if change > 0 else 'loses'} {_amount(abs(change), name)}"
            told = told if total == change else f"{told} (now {total})"
            # The blow may have been greater than what was left to lose.
            if change < 0 == total and getattr(self._waiting and self._waiting[-1], "text", "") == "lost":
                told = f"loses their last {_amount(-change, name)}"
            if seat and self._names.layout and name in self._names.layout.by_team:
                yield Clause(0, f"{self._names.team(seat)} {told}")
            elif seat:
                yield Clause(seat, told)
            else:
                yield Clause(0, f"the {name} counter goes {'up' if change > 0 else 'down'} to {total}")
        elif sort == "counter" and seat:
            yield Clause(
                seat,
                f"has {_amount(event.value, name)}"
                if name.endswith("s")
                else f"sets their {name} to {event.value}",
            )
        elif sort == "role" and isinstance(event.value, int) and event.value:
            yield Clause(event.value, f"becomes the {name}")
        elif sort == "list" and event.position:
            entry = self._names.card(str(event.value))
            yield Clause(seat, f"adds {entry} to their {name}" if seat else f"{entry} is added to the {name}")

    def _receipt(self, loss: Event) -> Event | None:
        """Take the gain that follows, if the counters have changed hands."""
        gain = self._waiting[-1] if self._waiting else None
        if not (
            isinstance(gain, Event) and loss.number < 0 and loss.seat and gain.seat not in (0, loss.seat)
        ):
            return None
        is_same = (gain.what, gain.text, gain.number) == ("count", loss.text, -loss.number)
        return gain if is_same and self._waiting.pop() else None

    def _order(self, event: Event) -> Iterator[Clause]:
        if event.text == "reverse":
            yield Clause(0, "the direction of play is reversed")
        elif event.text == "last" and event.number:
            left = "one turn remains" if event.number == 1 else f"{event.number} turns remain"
            yield Clause(0, f"just {left}" + (f" ({event.value})" if event.value else ""))
        elif event.text in _ORDERS and (event.text, self._last[:2]) != (
            "next",
            (event.seat, "takes the trick"),
        ):
            is_first = event.text == "next" and not self._is_a_turn
            yield Clause(event.seat, "goes first" if is_first else _ORDERS[event.text])

    def _shown(self, event: Event) -> Clause:
        names, seat = self._names, event.seat

        def manner(each: Event) -> object:
            return each.what, each.seat, each.text, each.number, names.pile(each.pile)

        shown = [event, *self._take(Event, lambda each: manner(each) == manner(event))]
        cards, place = names.cards(each.card for each in shown), names.place(event.pile)
        where = f" in {names.pile(event.pile, seat)}" if place.owner not in (0, seat) else ""
        if not seat:
            return Clause(0, f"{cards} {'are' if shown[1:] else 'is'} turned up in {names.pile(event.pile)}")
        if event.text in ("look", "search"):
            self._looked_at.add((seat, event.pile))
            return Clause(seat, f"looks at {cards}{where}")
        return Clause(
            seat, f"shows {cards}{where}" + (f" to {names.seat(event.number)}" if event.number else "")
        )


def _amount(number: object, name: str) -> str:
    """'2 coins', but '1 coin'."""
    return f"{number} {singular(name) if number == 1 else name}"


def _if_a_verb(word: str) -> str:
    return does(word) if word in VERBS else word
