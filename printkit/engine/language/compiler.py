"""Compile a game's rules files, and the sentences on its cards, into one Program."""

import re
from collections.abc import Sequence
from contextlib import suppress
from traceback import walk_tb

from printkit.core.findings import Finding, listing
from printkit.engine.faults import RulesMistakes
from printkit.engine.language import phrases  # noqa: F401 (it declares the grammar)
from printkit.engine.language.card_words import CardWords, as_value
from printkit.engine.language.codegen import Writer, waiting_functions
from printkit.engine.language.names import NamedRule
from printkit.engine.language.outline import Outline, add_part
from printkit.engine.language.phrases.blocks import RUN_WAITING_TRIGGERS, read_block
from printkit.engine.language.phrases.calls import ONLY_IF, call, given_to, requirement
from printkit.engine.language.phrases.choices import read_options
from printkit.engine.language.phrases.definitions import compiled
from printkit.engine.language.phrases.headings import Trigger
from printkit.engine.language.program import Program
from printkit.engine.language.random_turns import random_turns
from printkit.engine.language.scope import CardRef, Cards, Piles, Scope, Value
from printkit.engine.language.steps import Call, Decision, Do, Function, If, Instruction, While
from printkit.engine.language.syntax.lines import Line, Mistake, Source, as_written, read_lines
from printkit.engine.language.syntax.words import Word
from printkit.engine.language.turn_loop import turn_stages
from printkit.engine.language.unit import TooManyMistakes, Unit

MISTAKE = "rules-mistake"
_TOO_DEEP = (
    "This is part of too long a chain: of words that are each defined by the next, "
    "or of 'otherwise if' lines. Shorten the chain, or put its values in a column of the card list."
)
# In these sections it is nobody's turn.
_TABLE_SECTIONS = ("set_up", "round_start", "round", "round_end", "between_rounds", "game_end")


def compile_rules(sources: Sequence[Source], words: CardWords) -> Program:
    """Raises RulesMistakes, with a finding for each of the first few mistakes."""
    compiler = _Compiler(words)
    with suppress(TooManyMistakes):
        try:
            compiler.read(sources)
            if not compiler.unit.mistakes:
                return compiler.program()
        except Mistake as mistake:
            compiler.unit.note(mistake)
        except RecursionError as error:
            raise RulesMistakes((Finding("error", MISTAKE, _TOO_DEEP, _place_reached(error)),)) from None
    mistakes = sorted(compiler.unit.mistakes, key=lambda each: (each.source.name, each.word.row))
    raise RulesMistakes(tuple(Finding("error", MISTAKE, each.with_caret(), each.place) for each in mistakes))


def _place_reached(error: RecursionError) -> str:
    """The last line of the rules that the compiler had in hand."""
    held = (each for frame, _ in walk_tb(error.__traceback__) for each in frame.f_locals.values())
    return next(reversed([each.place for each in held if isinstance(each, Line | If | Call)]), "")


class _Compiler:
    def __init__(self, words: CardWords) -> None:
        self.words, self.spellings = words, words.spellings()
        cells = {
            name: [as_value(cell, self.spellings) for cell in each] for name, each in words.columns.items()
        }
        self.unit = Unit(words.vocabulary(), cells | {"kind": list(words.kinds)})
        self.outline = Outline(self.unit)
        self.sections: dict[object, NamedRule] = {}
        self.triggers: dict[object, Trigger] = {}
        self.findings: list[Finding] = []
        self.lowest_wins = self.has_first_choice = False

    def read(self, sources: Sequence[Source]) -> None:
        unit, outline = self.unit, self.outline
        self.top, self.last_file = Line(sources[0], (Word("", "", 1),)), sources[-1].name
        effects = self._effect_lines()
        outline.gather_locals(line for lines in effects.values() for line in lines)
        outline.read([read_lines(source) for source in sources])
        if unit.mistakes:
            return
        for prefix, line in outline.headings:
            try:
                self._heading(prefix, line)
            except Mistake as mistake:
                unit.note(mistake)
        self.triggers = {key: trigger for key, trigger in self.triggers.items() if key in self.sections}
        unit.has_turns = "turn" in self.sections
        unit.has_when = any(not trigger.is_instead for trigger in self.triggers.values())
        for definition in (*outline.definitions.values(), *outline.tie_breaks):
            compiled(Scope(unit, definition.line), definition, is_used=False)
        # Set-up comes first, as it tells other rules how full to refill a pile.
        for key in sorted(self.sections, key=lambda key: key not in ("set_up", "round_start")):
            self._section(key, self.sections[key])
        for rule in outline.rules.values():
            self._rule(rule)
        if not unit.mistakes:
            self._check_whole()
        if ("effects", "") in unit.mentioned and not unit.mistakes:
            self._effects(effects)

    def _heading(self, prefix: str, line: Line) -> None:
        heading: str | Trigger = self.unit.understand(Scope(self.unit, line), "heading")
        if heading in ("lowest_wins", "highest_wins"):
            self.lowest_wins = heading == "lowest_wins"
            return
        key = heading if isinstance(heading, str) else line.stems
        if isinstance(heading, Trigger):
            self.triggers[key] = heading
        given = (heading.fits.noun,) if isinstance(heading, Trigger) else ()
        rule = NamedRule(as_written(line.words), ("card",) * len(given), given, f"r{next(self.unit.numbers)}")
        rule = self.sections.get(key, rule)
        add_part(rule, prefix or "also" * (key == "first_choice"), line)
        self.sections[key] = rule

    def _function(self, rule: NamedRule, name: str, line: Line, section: str) -> tuple[Function, Scope]:
        scope = Scope(self.unit, line, section=section, rule=rule.function)
        parameters, meanings, on_return = ["you"], list[object](), tuple[str, ...]()
        for sort in (part for part in rule.signature if isinstance(part, str)):
            parameters.append(local := scope.variable())
            if sort == "card":
                parameters.append(at := scope.variable())
                on_return = on_return or (f"g.landed = {at}",)
                meanings.append(CardRef(local, at, is_local=True))
            else:
                sorts = {"cards": Cards(local, is_local=True), "pile": Piles(local), "value": Value(local)}
                meanings.append(sorts.get(sort, local))
        scope.locals = given_to(rule, meanings)
        for each in scope.locals:
            if each.sort == "cards":
                first = f"first({each.meaning.pairs}, ('', ''))"
                scope.remember("lead", each.name, CardRef(f"{first}[0]", f"{first}[1]"))
        function = Function(name, tuple(parameters), line.place, on_return=on_return)
        self.unit.functions.append(function)
        return function, scope

    def _rule(self, rule: NamedRule, section: str = "rule") -> tuple[Function, Scope]:
        """A rule that house rules have added to does each of its parts in turn."""
        whole, scope = self._function(rule, rule.function, rule.parts[0], section)
        given = [each for each in scope.locals if each.sort != "lead"]
        requirement(scope, rule, given)
        for number, line in enumerate(rule.parts):
            part, inner = whole, scope
            if len(rule.parts) > 1:
                part, inner = self._function(rule, f"{rule.function}_{number}", line, section)
                whole.body += call(scope, NamedRule("", rule.signature, rule.given, part.name), given)
            lines = [child for child in line.children if child.stems[:2] != ONLY_IF or section != "rule"]
            part.body += [Do(self.unit.watch(line.place, "rule"), line.place), *read_block(inner, lines)]
        return whole, scope

    def _section(self, key: object, rule: NamedRule) -> None:
        place = rule.parts[0].place
        if key == "first_choice":
            function, scope = self._function(rule, rule.function, rule.parts[0], "rule")
            options = [
                each for line in rule.parts for each in read_options(scope.but(line=line), line.children)
            ]
            if not any(option.offer for option in options):
                return
            function.body, self.has_first_choice = [Decision("you", options, place)], True
        elif isinstance(key, str):
            function, _ = self._rule(rule, "table" if key in _TABLE_SECTIONS else "turn")
        else:
            self._trigger(self.triggers[key], rule)
            return
        function.always_waits = key == "turn"

    def _trigger(self, trigger: Trigger, rule: NamedRule) -> None:
        function, scope = self._rule(rule, "instead" if trigger.is_instead else "turn")
        function.always_waits = not trigger.is_instead
        place, spec = function.place, trigger.piles and trigger.piles.spec
        if trigger.fits.tests:
            self.unit.note(scope.mistake("Name only kinds of card here. Put the rest in an 'if' below."))
        table = "NEEDED" if trigger.event == "needed" else "INSTEAD" if trigger.is_instead else "WHEN"
        keys = f"every_part({spec.name!r})" if spec else f"({trigger.event!r},)"
        entry = f"({trigger.fits.kinds or 'KINDS'}, {rule.function})"
        self.unit.tables.append((f"for key in {keys}: {table}.setdefault(key, []).append({entry})", place))

    def _check_whole(self) -> None:
        unit = self.unit
        if unit.has_when:
            kept = Do("trigger, g.triggered = g.triggered[0], g.triggered[1:]", self.top.place, ("trigger",))
            running = Call("trigger[0]", ("*trigger[1:]",), self.top.place, is_dynamic=True)
            loop = While("g.triggered", [kept, running], self.top.place)
            unit.functions.append(Function(RUN_WAITING_TRIGGERS, (), self.top.place, [loop]))
        waiting = waiting_functions(unit.functions)
        for key, trigger in self.triggers.items():
            if trigger.is_instead and self.sections[key].function in waiting:
                message = "This acts as a card moves, so it can ask nobody and end nothing. Use 'when a …'."
                unit.note(self.sections[key].parts[0].mistake(message))
        if not any(spec.holds == "deck" for spec in unit.piles.values()):
            message = (
                "No pile holds the deck. Add the line 'there is a draw pile, face down, holding the deck'."
            )
            unit.note(self.top.mistake(message))
        elif not {"turn", "round"} & self.sections.keys():
            unit.note(
                self.top.mistake("Nobody ever plays. Add a part that starts with the line 'on your turn'.")
            )

    def _effect_lines(self) -> dict[str, list[Line]]:
        lines: dict[str, list[Line]] = {}
        self.unreadable: dict[str, Mistake] = {}
        for kind, sentences in self.words.effects.items():
            text, place = next((text, place) for text, place in sentences.items() if text)
            try:
                # Bold type and icons are for the eye.
                lines[kind] = read_lines(
                    Source(place, re.sub(r"\*\*|\*(?=\w)|(?<=[\w.])\*|[{}]", "", text), True)
                )
            except Mistake as mistake:
                lines[kind], self.unreadable[kind] = [], mistake
        return lines

    def _effects(self, effects: dict[str, list[Line]]) -> None:
        """A sentence that is not understood is a warning: the card is played, and does nothing."""
        unit = self.unit
        for kind, lines in effects.items():
            if len(places := list(self.words.effects[kind].values())) > 1:
                message = (
                    f"Cards of the kind '{kind}' have different effects, at {listing(places)}, but "
                    "they are all alike to the rules. Give each effect a kind of its own."
                )
                self.findings.append(Finding("error", "mixed-effects", message, places[-1]))
            unit.mistakes = [self.unreadable[kind]] if kind in self.unreadable else []
            watched, body = len(unit.watched), list[Instruction]()
            rule = NamedRule(kind, ("card",), (("this",),), f"r{next(unit.numbers)}")
            function, scope = self._function(rule, rule.function, (lines or [self.top])[0], "turn")
            with suppress(TooManyMistakes):
                body = read_block(scope, lines)
            if unit.mistakes:
                del unit.watched[watched:]
                mistake = unit.mistakes[0]
                message = (
                    f"The effect of '{kind}' is printed, but does nothing in play. {mistake.with_caret()}"
                )
                self.findings.append(Finding("warning", "effect-not-played", message, mistake.place))
                continue
            function.body, function.always_waits = body, True
            self.unit.tables.append((f"EFFECTS[{kind!r}] = {rule.function}", function.place))
        unit.mistakes = []

    def program(self) -> Program:
        unit, outline, place = self.unit, self.outline, self.top.place
        writer = Writer(unit.functions, self.has_first_choice)
        if turn := self.sections.get("turn"):
            stages = turn_stages(unit, {key: rule.function for key, rule in self.sections.items()})
            writer.add_turn_loop(stages, turn.parts[0].place)
            writer.code += random_turns(writer, stages, turn.parts[0].place)
        code = [*unit.preamble, *writer.code]
        for spec in unit.piles.values():
            described = f"{spec.name!r}, {spec.is_own}, {spec.seen_by!r}, {spec.is_stack}, {spec.holds!r}"
            code.append((f"declare_pile({described}, {spec.slots or None})", spec.place))
        for each in unit.variables.values():
            code.append((f"declare({each.name!r}, {each.is_own}, {each.lasts!r}, {each.start})", each.place))
        code += unit.tables
        for key, rule in self.sections.items():
            if isinstance(key, str) and (key != "first_choice" or self.has_first_choice):
                at = rule.parts[0].place
                code.append((f"SECTIONS[{key!r}] = {rule.function}, {rule.function in writer.waiting}", at))
        code += [(f"CHOICES.append(({asks}, {at!r}, {labels!r}))", at) for asks, at, labels in writer.choices]
        for name, key in (("SCORE", ("formula", ("score",))), ("ROUNDS", ("rounds", ()))):
            code.append(
                (
                    f"{name} = {outline.definitions[key].function if key in outline.definitions else None}",
                    place,
                )
            )
        code.append((f"TIE_BREAKS = [{', '.join(each.function for each in outline.tie_breaks)}]", place))
        code.append(
            (f"LOWEST_WINS, HAS_POINTS = {self.lowest_wins}, {('scoring', '') in unit.mentioned}", place)
        )
        source, places = "\n".join(line for line, _ in code), tuple(at for _, at in code)
        try:
            compile(source, "<rules>", "exec")
        except (SyntaxError, RecursionError, MemoryError) as error:
            at = places[(getattr(error, "lineno", 0) or 1) - 1]
            message = "This is too involved to be played. Split it into shorter sentences or rules."
            raise RulesMistakes((Finding("error", MISTAKE, message, at),)) from None
        declared = {name: each.place for name, each in (unit.piles | unit.variables).items()}
        findings = (*self.findings, *self._unused())
        return Program(
            source, places, tuple(unit.watched), frozenset(unit.mentioned), declared, self.spellings, findings
        )

    def _unused(self) -> list[Finding]:
        """A base's rule that a house rule has made needless is no slip of the variant's."""
        unit = self.unit
        unused = [
            (f"No line does the rule '{rule.title}'", rule.parts[0].place)
            for rule in self.outline.rules.values()
            if not rule.is_used
        ]
        unused += [
            (f"No line uses '{name}'", each.place)
            for sort, declared in (("pile", unit.piles), ("variable", unit.variables))
            for name, each in declared.items()
            if (sort, name) not in unit.mentioned and not getattr(each, "holds", "")
        ]
        unused += [
            (f"No line uses the word '{' '.join(name)}'", each.line.place)
            for (_, name), each in self.outline.definitions.items()
            if not each.is_used and name not in ((), ("score",))
        ]
        return [
            Finding(
                "warning",
                "unused-rule",
                f"{what}, so it takes no part in the game. Use it, or remove it.",
                place,
            )
            for what, place in unused
            if place.startswith(f"{self.last_file}:")
        ]
