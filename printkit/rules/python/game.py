"""A whole game as one Python module."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.rules.python.expressions.printer import Expressions
from printkit.rules.python.lasting import Lasting, add_moments
from printkit.rules.python.late_values import with_late_values
from printkit.rules.python.module import Module
from printkit.rules.python.moves import column_values
from printkit.rules.python.named_players import with_players_settled
from printkit.rules.python.random_turns import random_turns
from printkit.rules.python.statements import RUN_TRIGGERS
from printkit.rules.python.steps import Call, Code, Decision, Do, Function, Instruction, Option, While
from printkit.rules.python.turn_loop import start_of, turn_stages
from printkit.rules.python.writer import Writer
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import has_states
from printkit.rules.tree.game import (
    THIS,
    Effect,
    GameRules,
    Kept,
    NamedRule,
    Part,
    PileSpec,
    Rule,
    Section,
    Trigger,
)
from printkit.rules.tree.nodes import find, has, substitute


class Printer:
    def __init__(self, game: GameRules, has_probes: bool = False) -> None:
        self.game, self.module = game, Module(game, [] if has_probes else None)
        # By a choice's number.
        self.options: list[Sequence[Option]] = []
        self.place = game.piles[0].place
        self.code = Expressions(self.module, self.place)
        self.sections: dict[str, str] = {}
        self.has_random_turns = False
        # The triggers that act as a card moves, though they would have to wait for a player.
        self.impatient: list[Rule] = []

    def lines(self) -> Code:
        game, module = self.game, self.module
        module.has_triggers = any(isinstance(rule, Trigger) and not rule.is_instead for rule in game.rules)
        module.has_lasting = has((st.Whenever, st.Modify), game)
        module.has_states, module.notes_players = has_states(game), has(v.PlayedBy, game)
        module.has_triggers |= module.has_lasting
        module.has_outs = has(st.Lose, game) or any(each.what == "out" for each in find(st.TurnChange, game))
        self._teams()
        names = [module.fresh("r") for _ in game.rules]
        module.names |= {
            rule.name: name
            for rule, name in zip(game.rules, names, strict=True)
            if isinstance(rule, NamedRule)
        }
        for rule, name in zip(game.rules, names, strict=True):
            self._rule(rule, name)
        if module.has_lasting:
            add_moments(module, self.sections, self.game.has_rounds, self.place)
        if module.has_triggers:
            module.functions.append(Function(RUN_TRIGGERS, (), self.place, self._running_triggers()))
        writer = Writer(module.functions, "first_choice" in self.sections)
        for rule, name in zip(game.rules, names, strict=True):
            if isinstance(rule, Trigger) and rule.is_instead and name in writer.waiting:
                self.impatient.append(rule)
        if "turn" in self.sections:
            self.code.place = place = next(
                each.place for each in module.functions if each.name == self.sections["turn"]
            )
            stages = turn_stages(self.code, self.sections)
            writer.add_turn_loop(stages, place)
            short_cut = random_turns(writer, stages, place)
            writer.code += short_cut
            self.has_random_turns = bool(short_cut)
        declarations, endings = self._declarations(), self._endings(writer)
        return [*module.preamble, *writer.code, *declarations, *module.tables, *endings]

    def _teams(self) -> None:
        """They come before all else, since the names of their piles depend on them."""
        game = self.game
        for each in (e for e in game.definitions if e.sort in ("teams", "team size")):
            assert isinstance(each.meaning, v.Value)
            number = self.code.number(each.meaning)
            declared: list[PileSpec | Kept] = [*game.piles, *game.kept]
            given = f"{number}, 0" if each.sort == "teams" else f"0, {number}"
            names = tuple(thing.name for thing in declared if thing.by_team)
            self.module.preamble.append((f"LAYOUT.form_teams({given}, {names!r})", each.place))

    def _prepared(self, block: st.Block) -> st.Block:
        return with_late_values(self.module, with_players_settled(self.module, block))

    def _function(self, rule: Rule, name: str, part: Part) -> Function:
        body = self._prepared(part.body)
        is_instead = isinstance(rule, Trigger) and rule.is_instead
        code = Lasting(self.module, part.place, body, may_wait=not is_instead)
        parameters = ("you", *map(code.local, rule.parameters))
        with code.knowing(*rule.parameters):
            steps = ([] if isinstance(rule, Effect) else code.reached(part.place, "rule")) + code.block(body)
        self.module.functions.append(function := Function(name, parameters, part.place, steps))
        return function

    def _rule(self, rule: Rule, name: str) -> None:
        """A rule that house rules have added to does each of its parts in turn."""
        if isinstance(rule, Section) and rule.name == "first_choice":
            self._first_choice(rule, name)
            return
        if isinstance(rule, Effect):
            rule = rule.but(sections=(_with_its_slot_kept(rule.sections[0]),))
        if len(rule.sections) == 1:
            whole = self._function(rule, name, rule.sections[0])
        else:
            parts = [self._function(rule, f"{name}_{at}", part) for at, part in enumerate(rule.sections)]
            given = ("you", *(self.module.fresh() for _ in rule.parameters))
            whole = Function(name, given, rule.place, [Call(part.name, given, part.place) for part in parts])
            self.module.functions.append(whole)
        if isinstance(rule, Section):
            self.sections[rule.name], whole.always_waits = name, rule.name == "turn"
        elif isinstance(rule, Effect):
            whole.always_waits = True
            self.module.tables.append((f"EFFECTS[{rule.kind!r}] = {name}", rule.place))
        elif isinstance(rule, Trigger):
            whole.always_waits = not rule.is_instead
            table = "needed" if rule.event == "needed" else "instead" if rule.is_instead else "when"
            keys = f"LAYOUT.every_part({rule.pile!r})" if rule.pile else f"({rule.event!r},)"
            entry = f"({self.code.kinds(rule.where)}, {name})"
            self.module.tables.append(
                (f"for key in {keys}: LAYOUT.{table}.setdefault(key, []).append({entry})", rule.place)
            )

    def _first_choice(self, rule: Section, name: str) -> None:
        choices = [each for part in rule.sections for each in part.body if isinstance(each, st.Choice)]
        options = tuple(option for each in choices for option in each.options)
        (choice,) = self._prepared((choices[0].but(options=options),))
        assert isinstance(choice, st.Choice)
        steps = Lasting(self.module, rule.place, choice).decision(v.Active(), choice.options, False, False)
        (decision,) = steps
        assert isinstance(decision, Decision)
        if any(option.offer for option in decision.options):
            # The rule returns to the choice that its options have joined.
            decision = replace(decision, again="g.is_first_choice = True; return k")
            self.sections[rule.name] = name
            self.module.functions.append(Function(name, ("you",), rule.place, [decision]))

    def _declarations(self) -> Code:
        lines: Code = []
        for spec in self.game.piles:
            self.code.place = spec.place
            described = f"{spec.name!r}, {spec.is_own}, {spec.seen_by!r}, {spec.is_stack}, {spec.holds!r}"
            slots = self.code.number(spec.slots) if spec.slots else None
            values = spec.by and column_values(self.code, v.Trait(spec.by))
            calls = [f"declare_pile({described}, {f'len({values})' if values else slots})"]
            calls += [f"several.add({spec.name!r})"] if spec.is_several else []
            calls += (
                [f"sort_piles({spec.name!r}, {self.code.table(v.Trait(spec.by))}, {values})"]
                if values
                else []
            )
            calls += [f"shape_grid({spec.name!r}, {self.code.number(spec.columns)})"] if spec.columns else []
            lines += [(f"LAYOUT.{call}", spec.place) for call in calls]
        for kept in self.game.kept:
            self.code.place = kept.place
            described = f"{kept.name!r}, {kept.is_own}, {kept.lasts!r}"
            lines.append(
                (f"LAYOUT.declare({described}, {start_of(self.code, kept)}, {kept.is_secret})", kept.place)
            )
        return lines

    def _running_triggers(self) -> list[Instruction]:
        """A card's trigger is done whole before the next that was set off with it."""
        place, is_whole = self.place, self.module.has_lasting
        queue = "batch" if is_whole else "g.triggered"
        taking = Do(f"trigger, {queue} = {queue}[0], {queue}[1:]", place, ("trigger",))
        loop = While(
            queue, [taking, Call("trigger[0]", ("*trigger[1:]",), place, is_dynamic=True)], place, is_whole
        )
        if not is_whole:
            return [loop]
        batching = Do("batch, g.triggered = g.triggered, ()", place, ("batch",))
        return [While("g.triggered", [batching, loop], place, is_bounded=True)]

    def _endings(self, writer: Writer) -> Code:
        lines = [
            f"LAYOUT.sections[{key!r}] = {name}, {name in writer.waiting}"
            for key, name in self.sections.items()
        ]
        lines += [
            f"LAYOUT.choices.append(({asks}, {at!r}, {[each.label for each in options]!r}))"
            for asks, at, options in writer.choices
        ]
        self.options = [options for *_, options in writer.choices]
        for each in self.game.definitions:
            if each.sort == "tie break":
                lines.append(f"LAYOUT.tie_breaks.append({self.code.defined(each)})")
            elif each.sort == "rounds" or (each.sort, each.name) == ("formula", "score"):
                lines.append(f"LAYOUT.{each.name or 'rounds'} = {self.code.defined(each)}")
                lines += ["LAYOUT.is_score_by_team = True"] if each.name and each.same_for else []
        if self.module.has_lasting or self.module.has_states:
            rows = " + ".join([*(f"LAYOUT.every_part({name!r})" for name in self.game.in_play), "[]"])
            lines.append(f"LAYOUT.has_lasting, LAYOUT.in_play = {self.module.has_lasting}, frozenset({rows})")
        lines.append(f"LAYOUT.has_rounds = {self.game.has_rounds}")
        if "turn" in self.sections:
            lines.append("LAYOUT.begin_turn, LAYOUT.close_turn = BEGIN_TURN, CLOSE_TURN")
            lines.append(f"LAYOUT.has_random_turns = {self.has_random_turns}")
        return [(line, self.place) for line in lines]


def _with_its_slot_kept(part: Part) -> Part:
    """ "This lane" stays the lane in which a card took effect, even if that effect removes the card."""
    slot, kept, moves = v.SlotOf(THIS), v.ValueVariable("own slot"), find(st.Move, part.body)
    is_lasting = has((st.Whenever, st.Modify), part.body)
    if (
        is_lasting
        or not moves
        or slot not in find(v.SlotOf, part.body)
        or any(e.cards == THIS for e in moves)
    ):
        return part
    return part.but(body=(st.Let(kept, slot), *substitute(part.body, {slot: kept})))
