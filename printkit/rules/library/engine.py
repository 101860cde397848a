"""What the engine can do with a game under plain rules: more, and faster, than with one in Python."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from printkit.engine.faults import Fault
from printkit.engine.interface import Asking, Engine, Label, Showing, TableLayout
from printkit.engine.rules import Move
from printkit.engine.table import Box, Shuffler
from printkit.rules.library.card import Card, exchanged, matching
from printkit.rules.library.game import PlainRules, phrase_of
from printkit.rules.library.lasting import bonus_of
from printkit.rules.library.layout import Layout
from printkit.rules.library.marks import BRIEF, PLAYED_BY
from printkit.rules.library.secrets import guess_secrets
from printkit.rules.library.state import State
from printkit.rules.program import Program

# The parts of a game's state that can hold cards, besides its piles.
_HOLDING_CARDS = ("offer", "extra", "moves", "move", "sealed", "triggered", "lasting")


class PlainEngine(Engine):
    tells_events = keeps_cards = True

    def __init__(self, program: Program) -> None:
        self.program, self.lowest_wins, self.findings = program, program.lowest_wins, program.findings
        self.questions, self.facts, self.source = program.questions, program.facts, program.source

    def copy(self, rules: PlainRules, shuffler: Shuffler) -> PlainRules:
        twin = object.__new__(type(rules))
        twin.take_state(rules, rules.table.copy(shuffler))
        return twin

    def state(self, rules: PlainRules) -> dict[str, object]:
        twin = self.copy(rules, list)
        twin.forget_the_move()
        skipped = ("table", "layout", "slot_piles", "piles", "notes", "where", "marks", "serial")
        marks = [rules.marks.get(card.number) for pile in rules.piles.values() for card in pile]
        return {name: getattr(twin, name) for name in State.__slots__ if name not in skipped} | {
            "marks": marks
        }

    def moves(self, rules: PlainRules) -> Sequence[Move]:
        return rules.legal_moves()

    def result(self, rules: PlainRules) -> tuple[tuple[int, ...], tuple[int, ...]]:
        scores = tuple(rules.scores())
        return scores, tuple(rules.winners(scores))

    def play_randomly(
        self, rules: PlainRules, count: int, last_turn: int, random: Random, made: list[Move]
    ) -> bool:
        rules.play_randomly(count, last_turn, random.random, made)
        return True

    def phrase(
        self, rules: PlainRules, move: Move, card: Callable[[str], str], seat: Callable[[int], str]
    ) -> Label:
        return rules.label(move, card, seat)

    def phrases(self) -> list[str]:
        program = self.program
        options = (each for choice in program.options for each in choice)
        words = (
            *map(phrase_of, program.labels),
            *options,
            *(text for _, text in program.reasons),
            *program.names,
        )
        return list(dict.fromkeys(filter(None, words)))

    def asking(self, rules: PlainRules) -> Asking:
        options, spots = self.program.options, []
        chosen = map(rules.option_of, range(len(rules.moves) if options else 0))
        for card in (each for each in rules.offer[2] if isinstance(each, Card)):
            spots += _spots_of(rules, card)
        is_a_turn = not rules.after_section and not rules.is_setting_up
        return Asking(
            tuple(options[offer[0]][at] for offer, at in chosen),
            tuple(spots),
            rules.active * is_a_turn,
            rules.round,
            rules.out,
        )

    def why_not(self, rules: PlainRules) -> dict[tuple[str, int], str]:
        twin, reasons, found = self.copy(rules, list), self.program.reasons, dict[tuple[str, int], str]()
        twin.probed = probed = list[tuple[int, Card]]()
        with suppress(Fault, KeyError):
            twin.moves_afresh()
        for number, card in sorted(probed, key=lambda each: (reasons[each[0]][0], -each[0])):
            for name, _ in _spots_of(rules, card):
                # Cards that are alike are listed once.
                alike = (at for at, other in enumerate(rules.piles[name]) if other == card)
                found |= {(name, at): reasons[number][1] for at in alike}
        return found

    def layout(self, rules: PlainRules) -> TableLayout:
        layout = rules.layout
        return TableLayout(
            layout.owner,
            layout.slot_numbers,
            layout.rows,
            self.program.is_scored,
            self.program.kept,
            layout.slot_words,
            layout.widths,
            layout.several,
            layout.by_team,
            self.program.titles,
            layout.team_of,
            bool(layout.score),
        )

    def teams(self, rules: PlainRules) -> Sequence[tuple[int, ...]]:
        return rules.layout.teams or ([tuple(rules.table.seats)] if self.program.is_together else [])

    def is_secret(self, rules: PlainRules) -> bool:
        return bool(rules.secret) and not rules.ending

    def quoted_rule(self, place: str) -> str:
        return dict(self.program.quotations).get(place, "")

    def asking_line(self, rules: PlainRules) -> str:
        return rules.layout.choices[rules.offer[0]][1]

    def dice(self, rules: PlainRules) -> Sequence[int]:
        return rules.dice

    def showing(self, rules: PlainRules, pile: str, at: int) -> Showing:
        card = rules.piles[pile][at]
        marks = [each.partition(":") for each in sorted(rules.marks.get(card.number, ())) if each[0] != BRIEF]
        counters = {name: int(count) for name, _, count in marks if count}
        columns = dict.fromkeys(each.what for each in rules.lasting if each.event == "bonus")
        bonuses = {name: bonus for name in columns if (bonus := bonus_of(rules, name, card))}
        player = counters.pop(PLAYED_BY, 0)
        return Showing(tuple(name for name, _, count in marks if not count), counters, bonuses, player)

    def rearrange(self, rules: PlainRules, piles: Mapping[str, Sequence[str]]) -> None:
        """Names and marks stay with the places, so that they tell nothing of the cards that were there."""
        changes = [
            (name, at, old, kind)
            for name, kinds in piles.items()
            for at, (old, kind) in enumerate(zip(rules.piles[name], kinds, strict=True))
            if old != kind
        ]
        cards = matching((kind for *_, kind in changes), (old for _, _, old, _ in changes))
        others: dict[int, Card] = {}
        for (name, at, old, _), card in zip(changes, cards, strict=True):
            rules.piles[name][at] = others[old.number] = card
            rules.where[card.number] = name
        for name in _HOLDING_CARDS:
            setattr(rules, name, exchanged(getattr(rules, name), others))
        rules.marks = {others[n].number if n in others else n: marks for n, marks in rules.marks.items()}

    def forget_secrets(self, rules: PlainRules, seat: int, random: Random) -> None:
        if rules.sealed:
            rules.reseal(seat, random)
        guess_secrets(rules, seat, random)

    def ruled_out(self, rules: PlainRules, move: Move) -> tuple[str, frozenset[str]] | None:
        """Try the move with only its own cards, and then with one more. The real hand is not looked at."""
        name, samples = f"hand {rules.seat}", rules.layout.samples
        if name not in rules.piles or rules.sealed:
            return None
        twin = self.copy(rules, list)
        named = [samples[str(word)] for word in move[1:] if word in samples]

        def is_legal(*more: Card) -> bool:
            twin.piles[name][:] = [*named, *more]
            twin.take_state(rules, twin.table)
            return move in twin.moves_afresh()

        with suppress(Fault):
            if is_legal() and not is_legal(*samples.values()):
                lacking = frozenset(kind for kind, card in samples.items() if not is_legal(card))
                return (name, lacking) if 0 < len(lacking) < len(samples) else None
        return None

    def reached(self, box: Box) -> set[int]:
        layouts: list[Any] = [each for each in box.derived.values() if isinstance(each, Layout)]
        return {
            at
            for each in layouts
            if each.program is self.program
            for at, was in enumerate(each.reached)
            if was
        }


def _spots_of(rules: PlainRules, card: Card) -> list[tuple[str, int]]:
    name = rules.where[card.number] if card else ""
    return [(name, at) for at, each in enumerate(rules.piles.get(name, ())) if each.number == card.number]
