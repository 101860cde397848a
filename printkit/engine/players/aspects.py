"""What a bot notices of a position and of each move. It is given only what its seat can see."""

import re
from collections.abc import Hashable, Sequence
from typing import Any

from printkit.engine.interface import engine_of, sides_of
from printkit.engine.observation import Observation
from printkit.engine.players.traits import Traits
from printkit.engine.rules import Move, Rules
from printkit.engine.table import ALL_BUT, NOBODY

# How much of a move an aspect is weighed with: its verb and other plain words, or its cards too.
VERB, BROAD, EXACT = range(3)
Aspect = tuple[Any, ...]
_NAME = re.compile(r"(.*?)(?: (\d+))?(?: (\d+))?")
_MOST_PILES, _MOST_NOTES, _SMALL_PILE = 6, 8, 8


def split_name(name: str) -> tuple[str, int]:
    """ "hand 2" is seat 2's hand. Owner 0 is the table."""
    parts = _NAME.fullmatch(name)
    assert parts
    return parts[1], int(parts[2] or 0)


def rough(number: int) -> int:
    """Small numbers are told apart, and large ones ever less."""
    size = abs(number)
    return number if size < 4 else (size >> (shift := size.bit_length() - 2) << shift) * (number // size)


class Aspects:
    """Each aspect starts with VERB, BROAD or EXACT."""

    def __init__(self, rules: Rules, traits: Traits) -> None:
        self.traits, self.players, table = traits, rules.table.players, rules.table
        layout = engine_of(rules).layout(rules)
        slots = layout.slot_words if layout else {}
        owners = {name: layout.owner[name] if layout else split_name(name)[1] for name in table.piles}
        self._side = {seat: side for side in sides_of(rules) for seat in side}
        # By seat: each name as the table has it, and as it is for any seat.
        self._own: dict[int, list[tuple[str, str]]] = {}
        self._notes: dict[int, list[tuple[str, str]]] = {}
        plain = [name for name in table.piles if name not in slots]
        for seat in table.seats:
            piles = (
                name
                for name in plain
                if owners[name] == seat and ALL_BUT < table.piles[name].seen_by != NOBODY
            )
            self._own[seat] = [(name, split_name(name)[0]) for name in piles][:_MOST_PILES]
            notes = ((name, *split_name(name)) for name in table.notes)
            self._notes[seat] = [(name, word) for name, word, at in notes if at in (0, seat)][:_MOST_NOTES]
        self._shared = [name for name in plain if not owners[name]][:_MOST_PILES]
        self._roles = {name for name, sort in layout.kept.items() if sort == "role"} if layout else set()
        # By seat and by the word for a slot: that slot, and those next to it in a grid.
        self._near: dict[tuple[int, str | int], tuple[str, list[str]]] = {}
        for name, word in slots.items():
            row, number = name.rsplit(" ", 1)
            at, width = (
                int(number) - 1,
                layout.widths.get(split_name(row)[0] if owners[name] else row, 0) if layout else 0,
            )
            steps = [-width, width, *[-1] * (at % width > 0), *[1] * ((at + 1) % width > 0)] if width else []
            beside = [each for step in steps if (each := f"{row} {at + step + 1}") in slots]
            for seat in [owners[name]] if owners[name] else table.seats:
                self._near.setdefault((seat, word), (name, beside))
        self._cards: dict[Move, tuple[str, tuple[str | int, ...]]] = {}

    def marks(self, detail: int, move: Move) -> list[Hashable]:
        """Return the marks of a move that an aspect is weighed with."""
        verb, cards = move[0], self.traits.exact if detail == EXACT else self.traits.broad
        marks: list[Hashable] = [verb]
        marks += [(verb, "of", len(move))] * (len(move) > 2)
        for at, word in enumerate(move[1:4]):
            kind = str(word).partition("#")[0]
            if kind not in cards:
                marks.append((verb, at, word))
            elif detail != VERB:
                marks += ((verb, at, mark) for mark in cards[kind])
        return marks

    def of(
        self, seen: Observation, moves: Sequence[Move], stage: int
    ) -> tuple[list[Aspect], list[list[Aspect]]]:
        """Return the aspects of the position, and those of each move. `stage` is how far the game has got."""
        view, seat, traits = seen.view, seen.seat, self.traits
        parts = [self._cards.get(move) or self._take_apart(move) for move in moves]
        own = [(word, cards) for name, word in self._own[seat] if (cards := view.cards(name))]
        shared = [(name, cards) for name in self._shared if (cards := view.cards(name))]
        notes = [(word, note) for name, word in self._notes[seat] if (note := view.note(name)) is not None]
        common: list[Aspect] = [(EXACT,), (BROAD, "stage", stage)]
        common += ((BROAD, word, rough(len(cards))) for word, cards in own[:1])
        verb = moves[0][0]
        if any(move[0] != verb or not card for move, (card, _) in zip(moves, parts, strict=True)):
            common += self._between_verbs(seen, own, shared, notes)
        # Trumps, or the suit that is wanted.
        called = [(word, note.casefold()) for word, note in notes if isinstance(note, str) and note]
        suit, rank = traits.suit, traits.rank
        contests = [
            (name, len(cards), suit.get(cards[0]), self._to_beat(cards, called), self._stake(cards))
            for name, cards in shared
            if len(cards) < self.players and rank
        ]
        held = [(word, cards, [*map(suit.get, cards)]) for word, cards in own]
        by_card: dict[str, list[Aspect]] = {"": []}
        each: list[list[Aspect]] = []
        for move, (card, words) in zip(moves, parts, strict=True):
            if (aspects := by_card.get(card)) is None:
                aspects = by_card[card] = []
                sort = suit.get(card)
                for word, cards, sorts in held:
                    if traits.has_few_kinds:
                        aspects.append((BROAD, word, "alike", min(cards.count(card), 4)))
                    elif len(cards) <= 2 * _SMALL_PILE:
                        aspects.append((VERB, word, "of its sort", min(sorts.count(sort), 4)))
                for name, size, led, (top_sort, top), stake in contests:
                    is_called = any(sort == note for _, note in called)
                    wins = rank[card] > top if sort == top_sort else is_called
                    aspects += ((BROAD, name, sort == led, wins), (VERB, name, wins, size, stake))
                    aspects.append((VERB, name, "above by", max(-4, min(4, rank[card] - top))))
                for word, note in called:
                    aspects.append((BROAD, word, sort == note))
            each.append(aspects + self._of_words(seen, move, card, words, own) if words else aspects)
        return common, each

    def _take_apart(self, move: Move) -> tuple[str, tuple[str | int, ...]]:
        """Return the first card that it names, and its words that are no cards."""
        kinds = [str(word).partition("#")[0] for word in move[1:]]
        card = next((kind for kind in kinds if kind in self.traits.broad), "")
        words = tuple(
            word for word, kind in zip(move[1:], kinds, strict=True) if kind not in self.traits.broad
        )
        self._cards[move] = card, words
        return card, words

    def _to_beat(self, cards: list[str], called: list[tuple[str, str]]) -> tuple[str | None, int]:
        suit, rank = self.traits.suit, self.traits.rank
        sorts = [*map(suit.get, cards)]
        sort = next((note for _, note in called if note in sorts), sorts[0])
        return sort, max(rank[card] for card, own in zip(cards, sorts, strict=True) if own == sort)

    def _stake(self, cards: list[str]) -> tuple[int, ...]:
        numbers = (each for each in self.traits.numbers.values() if each is not self.traits.rank)
        return tuple(min(rough(sum(map(each.__getitem__, cards))), 4) for each in numbers)

    def _between_verbs(
        self,
        seen: Observation,
        own: list[tuple[str, list[str]]],
        shared: list[tuple[str, list[str]]],
        notes: list[tuple[str, Any]],
    ) -> list[Aspect]:
        """What bears on whether to hit or stand, and not on which card to play."""
        traits, aspects = self.traits, list[Aspect]()
        for word, note in notes:
            if word in self._roles:
                aspects.append((VERB, word, note == seen.seat, note in self._side[seen.seat]))
            elif isinstance(note, int):
                aspects.append((VERB, word, rough(note)))
        for word, cards in (*own, *shared):
            if len(cards) <= _SMALL_PILE:
                aspects.append((VERB, word, "size", len(cards)))
                for name, each in traits.numbers.items():
                    total = sum(map(each.__getitem__, cards))
                    aspects.append((VERB, word, name, total // 2 if total < 24 else rough(total)))
        for word, cards in shared:
            if len(cards) <= _SMALL_PILE and traits.has_few_kinds:
                aspects += ((VERB, word, kind, cards.count(kind)) for kind in dict.fromkeys(cards))
            elif traits.suit and own and len(cards) == 1:
                sorts = [*map(traits.suit.get, own[0][1])]
                aspects.append((VERB, word, "matched", sorts.count(traits.suit[cards[0]])))
        if dice := seen.dice:
            aspects.append((VERB, "dice", max(map(dice.count, dice)), len(set(dice))))
        return aspects

    def _of_words(
        self,
        seen: Observation,
        move: Move,
        card: str,
        words: tuple[str | int, ...],
        own: list[tuple[str, list[str]]],
    ) -> list[Aspect]:
        """A word may be a die, a slot, a seat or a value of some column. Learning shows which matters."""
        aspects: list[Aspect] = []
        if dice := seen.dice:
            kept = list(dice)
            for word in words:
                kept.remove(word) if word in kept else None
            alike = max(map(kept.count, kept), default=0)
            return [(VERB, "kept", len(kept), alike, len(kept) > 1 and max(kept) - min(kept) < len(dice))]
        for at, word in enumerate(words[:2]):
            if near := self._near.get((seen.seat, word)):
                there = seen.view.cards(near[0])[-1:]
                aspects += ((BROAD, "on", mark) for each in there for mark in self.traits.broad[each])
                aspects += ((BROAD, "next to", each) for name in near[1] for each in seen.view.cards(name))
                continue
            if isinstance(word, int) and 0 < word <= self.players:
                aspects.append((BROAD, at, "ally", word in self._side[seen.seat]))
            for name, cards in own[:1]:
                if (column := self._column_with(word)) is not None:
                    aspects.append((VERB, at, name, min([*map(column.get, cards)].count(word), 4)))
        return aspects

    def _column_with(self, word: str | int) -> dict[str, Any] | None:
        columns = self.traits.numbers if isinstance(word, int) else self.traits.sorts
        return next((each for each in columns.values() if word in each.values()), None)
