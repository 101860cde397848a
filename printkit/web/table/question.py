"""What a seat is asked, in words: the choice, each move, and why a card cannot be chosen."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat, takewhile
from random import Random

from printkit.core.cells import is_private
from printkit.engine.events import Event
from printkit.engine.interface import engine_of, offered_moves
from printkit.engine.rules import Move, Rules
from printkit.engine.story.verbs import CARRYING, IDLE
from printkit.engine.story.witness import Chapter
from printkit.engine.view import View
from printkit.web.table.clicks import Click, Clicks
from printkit.web.table.log import happenings, told
from printkit.web.table.match import Match, lying
from printkit.web.table.trials import Trial

MOST_TRIED, _MOST_FORESEEN, _LINES_FORESEEN, _LONGEST_OUTCOME = 400, 8, 4, 160
_FEWEST_GUESSES, _MOST_GUESSES = 3, 24
# Where an option's words go on to say whence and whither.
_DETAILS = re.compile(r" (?:from|in|for|to|that|whose|who|with an? \w+ from) .*")


class Question:
    """`world` is the game as the seat imagines it, and `made` is how many such moves it has made in a row.

    The seats in its words have yet to be named.
    """

    def __init__(self, match: Match, world: Rules, moves: Sequence[Move], made: int) -> None:
        self._match, self._names, self._say = match, match.names, match.names.say
        self._world, self._seat, self._made, self.moves = world, world.seat, made, moves
        self._view, self._engine = View(world.table, world.seat), engine_of(world)
        self._asking = self._engine.asking(world)
        self._tried = [Trial(world).make(move) for move in moves[:MOST_TRIED]]
        self._tried += [[]] * (len(moves) - MOST_TRIED)

    @cached_property
    def clicks(self) -> list[list[Click]]:
        return list(map(Clicks(self._world, self._names, self.moves).of, self.moves, self._tried))

    @cached_property
    def labels(self) -> list[str]:
        return list(map(self._label, self.moves, self._tried))

    def _label(self, move: Move, events: Sequence[Event]) -> str:
        picked = [each.pile for each in events if each.what == "pick" and each.pile]
        touched = (pile for each in events for pile in (each.pile, each.target) if pile)
        seen = {pile: "".join(self._view.cards(pile)[:1]) for pile in picked}
        label = self._names.label(self._world, move)
        return self._names.move(
            label, self._seat, dict.fromkeys([*picked, *touched]), lambda e: seen.get(e, "")
        )

    @cached_property
    def options(self) -> list[str]:
        """For each move, the option that it is one of."""
        return [
            label if not move[1:] else self._say(words) if words else self._generic(move)
            for move, label, words in zip(
                self.moves, self.labels, self._asking.options or repeat(""), strict=False
            )
        ]

    def _generic(self, move: Move) -> str:
        if move[0] == "order":
            return self._say("put the cards in order, top card first")
        if move[0] in ("reroll", "spend") and move[1:]:
            return self._say("reroll some dice" if move[0] == "reroll" else "spend some dice")
        label = self._engine.phrase(self._world, move, lambda _: self._say("a card"), self._names.seat)
        return label._replace(things=[e if not e.isdigit() else "…" for e in label.things]).filled(
            self._names.language
        )

    def short(self, option: str) -> str:
        return _DETAILS.sub("", option) if self._names.language.is_english and " a" in option else option

    @property
    def text(self) -> str:
        say, options = self._say, list(dict.fromkeys(self.options))
        if len(self.moves) == 1:
            return say("Your only move: {move}.", move=self.labels[0])
        if self.moves[-1] == ("decline",):
            return say("Do you want to {move}?", move=self.labels[0])
        if options[1:]:
            is_plain = not any(move[1:] for move in self.moves)
            words = self._names.language.listing(dict.fromkeys(map(self.short, options)), "or")
            # "Keep or boot another player" would keep a player.
            if self._names.language.is_english and " " not in options[-2] and not is_plain:
                words = words.replace(f"{options[-2]} or ", f"{options[-2]}, or ", 1)
            return words + ("?" if is_plain else ".")
        return self._one_option(options[0])

    def _one_option(self, option: str) -> str:
        verb, is_english = str(self.moves[0][0]), self._names.language.is_english
        left, place = self._ahead(0)
        if left != 1 and left != self._ahead(1)[0]:
            left = 1
        if is_english and left + self._made > 1:
            option = re.sub(r"\ba card(?: from your hand)?", f"{left + self._made} cards", option, count=1)
        if place and (verb in CARRYING or verb == "pass") and " to " not in option:
            option = self._say("{move} to {place}", move=option, place=place)
        return self._say("{move}: {n} to go.", move=option, n=left) if left + self._made > 1 else f"{option}."

    def _ahead(self, seed: int) -> tuple[int, str]:
        """Return how many such moves are still asked of the seat, and where the first one's card ends up."""
        trial, verb, count = Trial(self._world, seed), self.moves[0][0], 0
        while trial.is_same_question and (
            trial.rules.seat != self._seat or self._asks_only(trial.rules, verb)
        ):
            if trial.rules.seat == self._seat and count < len(
                [e for e in trial.events if e.what == "decide"]
            ):
                break
            count += trial.rules.seat == self._seat
            trial.make()
        kind, pile = next((e.words[1:2] for e in trial.events if e.what == "decide"), ()), ""
        for event in (each for each in trial.events if each.what == "move" and (each.card,) == kind):
            if event.pile == (pile or f"hand {self._seat}"):
                pile = event.target
        place = self._names.place(pile)
        if place.name == "hand":
            return count, self._names.seat(place.owner) * (place.owner != self._seat)
        return count, pile and self._names.pile(pile)

    @staticmethod
    def _asks_only(rules: Rules, verb: object) -> bool:
        return all(move[0] == verb for move in offered_moves(rules))

    @property
    def is_out_of_turn(self) -> bool:
        return self._asking.active not in (0, self._seat)

    @property
    def effect(self) -> str:
        """The words of the card that asks, or of the limit that does."""
        line = self._engine.asking_line(self._world)
        for card in (each for each in self._world.box.manifest.cards if line and each.where == line):
            words = card.printed_cells().get(
                next((h for h in card.fields if h.casefold() == "effect"), ""), ""
            )
            return card.title + (
                f": {re.sub(r'[*{}]', '', words)}" if words and not is_private(words) else ""
            )
        return self._engine.quoted_rule(line) * self._names.language.is_english

    @property
    def about(self) -> list[tuple[str, int]]:
        """The cards in the open that the choice is about."""
        open_to_all = View(self._world.table, 0)
        return [(pile, at) for pile, at in self._asking.about if open_to_all[pile][at]]

    def why_not(self) -> dict[tuple[str, int], str]:
        reasons = self._engine.why_not(self._world)
        return {(pile, at): self._say(text) for (pile, at), text in reasons.items() if self._view[pile][at]}

    @cached_property
    def outcomes(self) -> list[str]:
        """What each move is sure to do first, if it names nothing or answers another's card."""
        is_an_answer = self.is_out_of_turn and self.about
        few = [move for move in self.moves if is_an_answer or not move[1:]][:_MOST_FORESEEN]
        is_now = self._match.decider == self._seat
        return [self._foreseen(move) if is_now and move in few else "" for move in self.moves]

    def _foreseen(self, move: Move) -> str:
        """It is sure if it comes out alike on every deal that is tried. Only a move of cards needs few."""
        seen, outcomes = self._match.playout.observe(self._seat), set[str]()
        for guess in range(_MOST_GUESSES):
            world = seen.imagine(Random(guess))
            tried = Trial(world).make(move)[1:]
            sure = list(self._sure(tried))
            events = [e for e in sure if e.what != "pick" and (e.what, e.text) != ("order", "next")]
            is_idle = not move[1:] and move[0] not in IDLE and [e.what for e in tried[:1]] == ["turn"]
            outcomes.add(self._say("Nothing changes.") if is_idle else self._told(events, world))
            is_cut = any(
                e.what == "counter" for e in takewhile(lambda e: e.what != "turn", tried[len(sure) :])
            )
            if len(outcomes) > 1 or (guess >= _FEWEST_GUESSES and all(e.what == "move" for e in events)):
                break
        return outcomes.pop() + " …" * is_cut if len(outcomes) == 1 and "" not in outcomes else ""

    def _told(self, events: Sequence[Event], world: Rules) -> str:
        deeds = happenings(events, lying(world.table), self._names, self._seat)
        chapter = Chapter(Event("turn", seat=self._seat), happenings=list(deeds))
        lines = [line.text for line in told(chapter, self._names, self._seat)]
        text = "\n".join([*lines[:_LINES_FORESEEN], *"…" * (len(lines) > _LINES_FORESEEN)])
        return text if len(text) <= _LONGEST_OUTCOME else ""

    def _sure(self, events: Sequence[Event]) -> Iterator[Event]:
        """Stop where chance comes in: what follows a card from a hidden pile may depend on it."""
        blind = None
        for event in takewhile(
            lambda e: e.what not in ("turn", "round", "close", "roll", "show", "shuffle"), events
        ):
            if blind and (event.what, event.pile, event.target) != blind:
                return
            if event.what == "move" and event.card not in self._view.cards(event.pile):
                blind, event = (event.what, event.pile, event.target), event._replace(card="")
            yield event
