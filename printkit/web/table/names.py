"""What seats, piles and moves are called at the table, in the game's language."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from printkit.core.findings import capital
from printkit.core.language import Language
from printkit.engine.interface import Label, engine_of
from printkit.engine.rules import Move, Rules
from printkit.engine.story import names
from printkit.engine.table import ALL_BUT

_IN_FULL = {"end": "end your turn", "done": "stop here"}
# Stands for whoever made a secret choice.
SOMEONE = 255
# Until a sentence is finished, each seat is one character. So a person's name is never taken for grammar.
_FIRST = 0xF0000
_SEAT = re.compile(f"([{chr(_FIRST)}-{chr(_FIRST + SOMEONE)}])(’s)?")


class Names(names.StoryNames):
    def __init__(self, rules: Rules, language: Language) -> None:
        super().__init__(rules)
        self.language, self.say = language, language.say
        for kind in (each for each in self.kinds if self.kinds[each] == capital(each.replace("-", " "))):
            # A kind whose cards have several names goes by its own, which is translated as a word.
            self.kinds[kind] = capital(self.say(kind).replace("-", " "))
        self.numbers = {kind: at for at, kind in enumerate(self.kinds)}

    def seat(self, seat: int) -> str:
        return chr(_FIRST + seat)

    def finished(self, text: str, people: Mapping[int, str], viewer: int = 0) -> str:
        """Return the text with the seats' names, and in English with "you" for the viewer."""

        def name(found: re.Match[str]) -> str:
            seat = ord(found[1]) - _FIRST
            if seat == viewer and self.language.is_english:
                word = "your" if found[2] else "you"
                return word if found.start() else capital(word)
            return people.get(seat, self.say("Someone")) + (found[2] or "")

        return _SEAT.sub(name, capital(text))

    def card(self, kind: str) -> str:
        if not kind:
            return self.say("a card")
        return super().card(kind) if self.language.is_english else self.kinds.get(kind, kind)

    def cards(self, kinds: Iterable[str]) -> str:
        if self.language.is_english:
            return super().cards(kinds)
        counts = Counter(kinds)
        hidden = counts.total() if len(counts) > names.MOST_KINDS_NAMED else counts[""]
        seen = (
            self.card(kind) + f" ×{n}" * (n > 1)
            for kind, n in counts.items()
            if kind and hidden < counts.total()
        )
        return self.language.listing(
            [*seen, *[self.language.count(hidden, "{n} card", "{n} cards")] * bool(hidden)]
        )

    def target(self, pile: str, kind: str) -> str:
        """A kind goes by a number, since its id may be the designer's own business."""
        return f"card/{pile}/{self.numbers[kind]}"

    def team(self, seat: int) -> str:
        return f"{self.seat(seat)}’s team"

    def pile(self, name: str, subject: int = 0) -> str:
        if self.language.is_english:
            return super().pile(name, subject)
        owner = self.place(name).owner
        return f"{self.title(name)} ({self.seat(owner)})" if owner not in (0, subject) else self.title(name)

    def title(self, name: str) -> str:
        """Return what is written under a pile, or on a token."""
        place, word = self.place(name), self.slot_word(name)
        title = capital(self.say(place.name))
        if self.is_one_of_several(name):
            return f"{title} {word}" if word == place.slot else f"{title}: {self.say(str(word))}"
        return title

    def slot(self, name: str) -> str:
        return (
            super().slot(name) if self.language.is_english else self.say("place {n}", n=self.slot_word(name))
        )

    def label(self, rules: Rules, move: Move) -> Label:
        """Call it while the move is legal."""
        phrase, things = engine_of(rules).phrase(rules, move, self.card, self.seat)
        if not things and phrase in _IN_FULL:
            return Label(_IN_FULL[phrase])
        if self.language.is_english:
            if (phrase, len(things)) == ("keep", 0) and not engine_of(rules).dice(rules):
                return Label("keep your cards")
            settings = rules.box.manifest.settings
            phrase = re.sub(r"\w+_\w+", lambda found: str(settings.get(found[0], found[0])), phrase)
        return Label(phrase, things)

    def move(self, label: Label, seat: int, piles: Iterable[str], card_in: Callable[[str], str]) -> str:
        """Return a move with its slots in words. It touches `piles`, each with a known `card_in` it."""
        things = list(label.things)
        for pile in piles:
            for at, thing in enumerate(label.things):
                if things[at] == thing:
                    things[at] = self._placed(thing, seat, pile, card_in(pile))
        return Label(label.phrase, things).filled(self.language)

    def _placed(self, thing: str, seat: int, pile: str, card: str) -> str:
        place = self.place(pile)
        if thing.isdigit() and self._rules.table.piles[pile].seen_by < ALL_BUT:
            return self.card(card) if card else self.say("card {n}", n=thing)
        if self.is_one_of_several(pile):
            return self.pile(pile, seat) if thing == pile else thing
        if place.slot and thing in (pile, str(self.slot_word(pile))):
            what = self.card(card) if card else self.slot(pile)
        elif place.owner and thing.startswith(f"{place.owner} ") and not place.slot:
            what = thing.partition(" ")[2]
        else:
            return thing
        is_own = place.owner in (0, seat)
        return what if is_own else self.say("{card} in {pile}", card=what, pile=self.pile(pile, seat))
