"""Read a game's rules files, and the sentences on its cards, into one tree."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from printkit.rules.card_words import EFFECT, CardWords, Row
from printkit.rules.resolve import phrases
from printkit.rules.resolve.blocks import read_block, read_line, read_options
from printkit.rules.resolve.cancelling import Cancelled
from printkit.rules.resolve.costs import with_costs
from printkit.rules.resolve.outline import Outline, add_part
from printkit.rules.resolve.owners import with_the_past_noted
from printkit.rules.resolve.phrases.named import LETTER_KEY, LETTERED
from printkit.rules.resolve.phrases.piles import face_up_rows
from printkit.rules.resolve.scope import Context, Mention, Scope, span_of
from printkit.rules.resolve.triggers import for_everyone
from printkit.rules.resolve.unit import Heading, TooManyMistakes, Unit, refuse_children
from printkit.rules.resolve.variables import (
    out_of_reach,
    with_absent_cards_skipped,
    with_absent_players_skipped,
    with_loops_extended,
    without_dead_stores,
)
from printkit.rules.syntax.lines import Line, Mistake, Remedy, Source, as_written, read_lines
from printkit.rules.syntax.parser import parse
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import (
    TABLE_SECTIONS,
    THIS,
    Effect,
    GameRules,
    NamedRule,
    Part,
    Rule,
    Section,
    Trigger,
)
from printkit.rules.tree.nodes import Span, Variable, find

phrases.declare_all()

ONLY_IF = ("only", "if")
# Bold type and icons are for the eye.
_MARKUP = re.compile(r"\*\*|\*(?=\w)|(?<=[\w.])\*")


# "{coin}{coin}" is two coins, and "pay {coin}" one.
_ICONS = re.compile(
    r"(?i)(\{[a-z ]+\})\1+|(?:(?<=gain )|(?<=lose )|(?<=pay )|(?<=\+))\{[a-z ]+\}(?!\{| equal)"
)


def cell_source(text: str, place: str) -> Source:
    text = _ICONS.sub(lambda found: f"{found[0].count('{')} {found[1] or found[0]}", text)
    return Source(place, _MARKUP.sub("", text).replace("}{", " ").replace("{", "").replace("}", ""), True)


class GameReader:
    """After `read`, the mistakes of the rules files are in `unit`. A card's spoils only its own effect."""

    def __init__(self, sources: Sequence[Source], words: CardWords, with_effects: bool = True) -> None:
        self.with_effects = with_effects
        self.sources, self.unit = sources, Unit(words, words.vocabulary())
        self.outline, self.top = Outline(self.unit), Line(sources[0], (Word("", "", 1),))
        self.sections: dict[object, Heading] = {}
        # By kind of card: the first mistake in its effect.
        self.effect_mistakes: dict[str, Mistake] = {}
        self.lines: list[Line] = []
        self.lowest_wins = False
        # Triggers at the margin, which hold from the end of set-up on.
        self.standing: list[Line] = []

    def read(self) -> GameRules | None:
        """Return None if the rules files have mistakes."""
        tree = None
        with suppress(TooManyMistakes):
            try:
                tree = self._read()
            except Mistake as mistake:
                self.unit.note(mistake)
        self.unit.mistakes.sort(key=lambda each: (each.source.name, each.word.row))
        return None if self.unit.mistakes else tree

    def mistake_in(self, cell: Source) -> Mistake | None:
        """Return the first mistake of a cell that is not in the card list."""
        try:
            lines = read_lines(cell)
            self.lines += lines
            self._effect("", lines)
        except Mistake as mistake:
            return mistake
        return self.effect_mistakes.pop("", None)

    def reading_of(self, cell: Source) -> Rule | None:
        """Return what some words would mean on a card, or None if they are no rule."""
        with suppress(Mistake):
            reading = self._effect("", read_lines(cell))
            self.effect_mistakes.pop("", None)
            return reading
        return None

    def _read(self) -> GameRules | None:
        unit, outline, effects = self.unit, self.outline, self._effect_lines()
        outline.gather_locals(line for lines in effects.values() for line in lines)
        files = [read_lines(source) for source in self.sources]
        self.lines = [line for lines in (*files, *effects.values()) for line in lines]
        outline.read(files)
        if unit.mistakes:
            return None
        for prefix, line in outline.headings:
            try:
                self._heading(prefix, line)
            except Mistake as mistake:
                unit.note(mistake)
        unit.has_turns = "turn" in self.sections
        definitions = outline.definitions.read_all()
        # Set-up comes first, as it tells other rules how full to refill a pile.
        order = sorted(self.sections, key=lambda key: key not in ("set_up", "round_start"))
        read = {key: self._section(key, self.sections[key]) for key in order}
        if standing := tuple(map(self._standing, self.standing)):
            set_up = read.get("set_up") or Section("set_up", sections=(), span=standing[0].span)
            read["set_up"] = set_up.but(sections=set_up.sections + standing)
        rules = [*map(read.__getitem__, self.sections | read), *map(self._named, unit.rules.values())]
        if not unit.mistakes:
            self._check_whole()
        rules += filter(
            None, (self._effect(kind, lines) for kind, lines in effects.items() if self.with_effects)
        )
        if unit.mistakes:
            return None
        named = {rule.name: rule for rule in rules if isinstance(rule, NamedRule)}
        finished = tuple(without_dead_stores(with_costs(rule, named)) for rule in rules)
        negative = _tested_below_zero((finished, definitions))
        return GameRules(
            tuple(unit.piles.values()),
            tuple(
                each.but(may_be_negative=True) if each.name in negative else each
                for each in unit.kept.values()
            ),
            definitions,
            finished,
            self.lowest_wins,
            unit.kinds,
            frozenset(unit.cards.lists),
            tuple(spec.name for spec in face_up_rows(unit)),
        )

    def _heading(self, prefix: str, line: Line) -> None:
        parses = (parse(line.words, part, self.unit.vocabulary) for part in ("heading", "trigger"))
        if not next(parses) and next(parses):
            self.standing.append(line)
            return
        heading = read_line(Scope(self.unit, line), "heading")
        if heading in ("lowest_wins", "highest_wins"):
            refuse_children(line)
            self.lowest_wins = heading == "lowest_wins"
            return
        key, given = (heading, ()) if isinstance(heading, str) else (heading[0], (heading[1].noun,))
        rule = self.sections.get(key) or Heading(as_written(line.words), given=given)
        # Two headings that are worded differently may be about the same thing, and then both hold.
        is_twin = isinstance(key, Trigger) and all(each.stems != line.stems for each in rule.lines)
        add_part(rule, prefix or "also" * (key == "first_choice" or is_twin), line)
        self.sections[key] = rule

    def _section(self, key: Any, heading: Heading) -> Rule:
        span = span_of(heading.lines[0])
        if isinstance(key, Trigger):
            mentions = (Mention("card", ("this",), THIS), Mention("card", heading.given[0], THIS))
            context = Context(section="instead" if key.is_instead else "rule")
            return key.but(sections=self._parts(heading, context, mentions), parameters=(THIS,), span=span)
        context = Context(v.Active(), v.Active(), section="table" if key in TABLE_SECTIONS else "turn")
        context = context._replace(is_after_a_turn=key == "turn_end")
        if key != "first_choice":
            return Section(key, sections=self._parts(heading, context), span=span)
        parts = []
        for line in heading.lines:
            options = read_options(Scope(self.unit, line, context), line.children)
            parts.append(
                self._part(line, (), (st.Choice(v.Active(), "can", options, span=span_of(line)),), ())
            )
        return Section(key, sections=tuple(parts), span=span)

    def _standing(self, line: Line) -> Part:
        steps = read_block(Scope(self.unit, line, Context(v.Active(), v.Active(), section="turn")), [line])
        return self._part(line, (), for_everyone(steps), ())

    def _named(self, heading: Heading) -> Rule:
        sorts = [part for part in heading.signature if isinstance(part, str)]
        parameters = tuple(
            parameter("number" if name == ("number",) else sort, at)
            for at, (sort, name) in enumerate(zip(sorts, heading.given, strict=True))
        )
        mentions = [Mention(*each) for each in zip(sorts, heading.given, parameters, strict=True)]
        mentions += [
            Mention("lead", e.name, v.GroupLead(e.meaning, None)) for e in mentions if e.sort == "cards"
        ]
        parts = self._parts(heading, Context(rule=heading.title), tuple(mentions))
        return NamedRule(heading.title, sections=parts, parameters=parameters, span=span_of(heading.lines[0]))

    def _parts(
        self, heading: Heading, context: Context, mentions: tuple[Mention, ...] = ()
    ) -> tuple[Part, ...]:
        parts = []
        for line in heading.lines:
            tests, lines = [], []
            for child in line.children:
                if child.stems[:2] != ONLY_IF or not context.rule:
                    lines.append(child)
                    continue
                try:
                    test = read_line(Scope(self.unit, child, context, mentions), "requirement")
                    tests.append(test.but(span=span_of(child)))
                except Mistake as mistake:
                    self.unit.note(mistake)
            body = read_block(Scope(self.unit, line, context, mentions), lines)
            parts.append(self._part(line, tuple(tests), body, mentions))
        return tuple(parts)

    def _part(
        self, line: Line, tests: tuple[v.Condition, ...], body: st.Block, mentions: tuple[Mention, ...]
    ) -> Part:
        body = with_loops_extended(without_dead_stores(with_the_past_noted(body)))
        part = Part(tests, with_absent_players_skipped(with_absent_cards_skipped(body)), span=span_of(line))
        for mark in () if self.unit.mistakes else find(Cancelled, body):
            message = "Nothing follows that could be cancelled. Put this line before what it may stop."
            self.unit.note(self._mistake_at(mark.span, message))
        known = {each.meaning for each in mentions if isinstance(each.meaning, Variable)}
        for variable, span in () if self.unit.mistakes else out_of_reach(part, known, part.span):
            self.unit.note(self._out_of_reach(variable, span))
        return part

    def _out_of_reach(self, variable: Variable, span: Span) -> Mistake:
        message = "This is about one of several players or cards, but stands apart from their sentence."
        if variable.key.startswith(LETTER_KEY):
            message = f"Nothing has been called '{variable.key.removeprefix(LETTER_KEY)}' here."
        return self._mistake_at(span, message)

    def _mistake_at(self, span: Span, message: str) -> Mistake:
        mistake = self.line_at(span).mistake(message)
        mistake.part = "statement"
        return mistake

    def line_at(self, span: Span) -> Line:
        """Return the sentence that a node comes from."""
        lines = [each for top in self.lines for each in top.walk() if each.place == span.place]
        before = [
            each for each in lines if (each.words[0].row, each.words[0].column) <= (span.row, span.column)
        ]
        return (before or lines or [self.top])[-1]

    def _check_whole(self) -> None:
        if not any(spec.holds == "deck" for spec in self.unit.piles.values()):
            remedy = Remedy(addition="there is a draw pile, face down, holding the deck")
            self.unit.note(self.top.mistake("No pile holds the deck.", None, remedy))
        elif not {"turn", "round"} & self.sections.keys():
            remedy = Remedy(addition="on your turn\n  choose one\n    - pass")
            self.unit.note(self.top.mistake("Nobody ever plays.", None, remedy))

    def _effect_lines(self) -> dict[str, list[Line]]:
        lines: dict[str, list[Line]] = {}
        for kind, sentences in self.unit.cards.effects.items():
            try:
                lines[kind] = read_lines(cell_source(*next(each for each in sentences.items() if each[0])))
            except Mistake as mistake:
                self.effect_mistakes[kind] = mistake
        return lines

    def _effect(self, kind: str, lines: list[Line]) -> Rule | None:
        """A cell's mistake spoils only its own card."""
        if not lines:
            return None
        unit, mentions = self.unit, (Mention("card", ("this",), THIS),)
        before, unit.mistakes = unit.mistakes, []
        with suppress(TooManyMistakes):
            part = self._part(
                lines[0], (), read_block(Scope(unit, lines[0], Context(), mentions), lines), mentions
            )
        own, unit.mistakes = unit.mistakes, before
        if own:
            self.effect_mistakes[kind] = own[0]
            return None
        return Effect(kind, sections=(part,), parameters=(THIS,), span=part.span)

    def unlike(self, tree: GameRules) -> Iterator[tuple[str, Row, Row]]:
        """Yield each word or column that the rules read, with two rows of one kind that differ in it."""
        for name in dict.fromkeys(each.name for each in find(v.Trait, tree) if not each.is_defined):
            if name != EFFECT and (rows := self.unit.cards.unlike_rows(name)):
                yield f"the column '{name}'", *rows
        for word in dict.fromkeys(each.word for each in find(v.IsA, tree) if not each.is_defined):
            if word in self.unit.partly:
                yield f"the word '{word}'", *self.unit.partly[word]


def parameter(sort: str, number: int) -> Variable:
    """Return what a named rule is given. Explicit rules call the first "card X", and the second "card Y"."""
    return LETTERED[sort](f"{LETTER_KEY}{sort} {'XY'[number]}")


def _tested_below_zero(tree: object) -> set[str]:
    """Rules that ask whether a counter is below 0 expect that it can be."""
    names = set()
    for test in find(v.Compare, tree):
        number = test.right.number if isinstance(test.right, v.Whole) else None
        is_negative = isinstance(test.right, v.Arithmetic) and test.right.left == v.ZERO
        if isinstance(test.left, v.Stored) and (is_negative or (number == 0 and test.sign in ("<", ">="))):
            names.add(test.left.name)
    return names
