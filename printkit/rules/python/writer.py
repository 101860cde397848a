"""Turn steps into Python source.

A rule that never waits for a player is an ordinary function. One that may wait is split into blocks. Each
block returns its continuation: a tuple of the next block and the rule's locals. That tuple is plain,
unchanging data, so a game can be copied in mid-turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from printkit.rules.python.steps import (
    Again,
    Call,
    Code,
    Decision,
    Do,
    For,
    Function,
    If,
    Instruction,
    Leave,
    Option,
    Return,
    Stage,
    While,
    define,
    indented,
    walk,
)


class _Jump(str):
    """A line that only returns a continuation made of locals, and so needs no block of its own."""


@dataclass(frozen=True)
class _Context:
    """The locals that exist, and the code that goes on, returns, or asks again."""

    live: tuple[str, ...]
    then: str
    returns: str
    again: str = ""


@dataclass(frozen=True)
class Choice:
    """A Decision's code: the lines that list its moves, and the continuation that asks it."""

    listing: Code
    asking: str
    # Its seat, moves and Offer; and the locals that say where each option's moves end.
    offered: str
    ends: str


def waiting_functions(functions: Sequence[Function]) -> set[str]:
    waiting = {function.name for function in functions if function.always_waits}
    while more := {f.name for f in functions if f.name not in waiting and waits(f.body, waiting)}:
        waiting |= more
    return waiting


def waits(steps: Sequence[Instruction], waiting: set[str]) -> bool:
    return any(
        isinstance(step, Decision | Leave)
        or (isinstance(step, Call) and (step.is_dynamic or step.function in waiting))
        for step in walk(steps)
    )


def _state(block: str, live: Sequence[str]) -> str:
    return f"({block}, {', '.join(live)})"


def _jump(block: str, live: Sequence[str]) -> _Jump:
    return _Jump(f"return {_state(block, live)}")


def _with(live: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(live + more))


class Writer:
    def __init__(self, functions: Sequence[Function], has_first_choice: bool) -> None:
        self.waiting, self.has_first_choice = waiting_functions(functions), has_first_choice
        self.calls = {f.name: {s.function for s in walk(f.body) if isinstance(s, Call)} for f in functions}
        self.code: Code = []
        # For each choice: the block that puts it, its place, and its options' labels.
        self.choices: list[tuple[str, str, Sequence[Option]]] = []
        self._numbers = count()
        # For `random_turns`. By a step's id: what follows a Call that waits, the While that stands for a
        # For that waits, a Decision's code and an Again's. What follows a Stage is under its name.
        self.functions = {function.name: function for function in functions}
        self.after: dict[int | str, str] = {}
        self.loops: dict[int, While] = {}
        self.asked: dict[int, Choice] = {}
        self.again: dict[int, str] = {}
        for function in functions:
            self._function(function)

    def add_turn_loop(self, stages: Sequence[Stage], place: str) -> None:
        for stage, following in zip(stages, (*stages[1:], stages[0]), strict=True):
            then = following.name.upper()
            self.after[stage.name] = then if stage.rule in self.waiting else ""
            lines = ["you = g.active", *(step.code for step in stage.lines)]
            if stage is stages[0]:
                lines.insert(0, "if g.turn <= g.last_random_turn: return (random_turns,)")
            if stage.rule in self.waiting:
                lines.append(f"return ({stage.rule}, {then}, you)")
            else:
                lines += [f"{stage.rule}(g, you)"] if stage.rule else []
                lines.append(f"return {then}")
            self.code += define(stage.name, "g, s", [(line, place) for line in lines], place)
            self.code.append((f"{stage.name.upper()} = ({stage.name},)", place))

    def _function(self, function: Function) -> None:
        may_wait = function.name in self.waiting
        returns = _Jump("return k") if may_wait else "return"
        context = _Context(("k", *function.parameters), returns, returns)
        body = self._steps(function.body, context, function.place)
        if self.may_recur(function.name):
            body.insert(0, ("spend(g)", function.place))
        if may_wait:
            self._define_block(function.name, body, context, function.place)
        else:
            self.code += define(function.name, ", ".join(("g", *function.parameters)), body, function.place)

    def may_recur(self, name: str) -> bool:
        """A card's effect, which is no function's name, may do any rule."""
        reached = list(self.calls[name])
        for other in reached:
            reached += self.calls.get(other, {name}).difference(reached)
        return name in reached

    def _define_block(self, name: str, body: Code, context: _Context, place: str) -> None:
        self.code += define(name, "g, s", [(f"_, {', '.join(context.live)} = s", place), *body], place)

    def _new_block(self, steps: Sequence[Instruction], context: _Context, place: str) -> str:
        name, body = f"b{next(self._numbers)}", self._steps(steps, context, place)
        if len(body) == 1 and isinstance(body[0][0], _Jump):
            return body[0][0]
        self._define_block(name, body, context, place)
        return _jump(name, context.live)

    def _continuation(self, steps: Sequence[Instruction], context: _Context, place: str) -> str:
        """Write the steps as blocks, the last first, and return the jump to them.

        Recursion would be simpler, but a rule may have hundreds of choices in a row.
        """
        stretches, live = [(context.live, list[Instruction]())], context.live
        for step in steps:
            stretches[-1][1].append(step)
            if isinstance(step, Leave | Return | Again):
                break
            if isinstance(step, Do):
                live = _with(live, step.declares)
            elif self._is_split_at(step):
                stretches.append((live, []))
        then = context.then
        for live, stretch in reversed(stretches):
            then = self._new_block(stretch, replace(context, live=live, then=then), place)
        return then

    def _steps(self, steps: Sequence[Instruction], context: _Context, place: str) -> Code:
        code: Code = []
        for at, step in enumerate(steps):
            if self._is_split_at(step):
                rest = steps[at + 1 :]
                if rest or not isinstance(context.then, _Jump):
                    context = replace(context, then=self._continuation(rest, context, place))
                return code + self._split(step, context)
            code += self._inline(step, context)
            if isinstance(step, Leave | Return | Again):
                return code
            if isinstance(step, Do):
                context = replace(context, live=_with(context.live, step.declares))
        return [*code, (context.then, place)] if context.then else code

    def _is_split_at(self, step: Instruction) -> bool:
        """Whether what follows the step needs a block of its own. Leaving needs none."""
        return any(waits([each], self.waiting) for each in walk([step]) if isinstance(each, Decision | Call))

    def _inline(self, step: Instruction, context: _Context) -> Code:
        place, inner = step.place, replace(context, then="")
        match step:
            case Do():
                return [(step.code, place)]
            case If():
                return self._if(step, inner)
            case While() | For():
                head, spending = loop_head(step)
                if isinstance(step, For):
                    inner = replace(inner, live=_with(inner.live, step.variables))
                body = ([(spending, place)] if spending else []) + self._steps(step.body, inner, place)
                return [(head, place), *indented(body, place)]
            case Call():
                return [(f"{step.function}({', '.join(('g', *step.arguments))})", place)]
            case Leave():
                return [(f"return {step.code}", place)]
            case Return():
                return [(context.returns, place)]
        assert isinstance(step, Again)
        self.again[id(step)] = context.again or "pass"
        return [(self.again[id(step)], place)]

    def _if(self, step: If, context: _Context) -> Code:
        place = step.place
        code = [(f"if {step.condition}:", place), *indented(self._steps(step.then, context, place), place)]
        if otherwise := self._steps(step.otherwise, context, place):
            code += [("else:", place), *indented(otherwise, place)]
        return code

    def _split(self, step: Instruction, context: _Context) -> Code:
        place = step.place
        match step:
            case If():
                return self._if(step, context)
            case Call():
                back = self.after[id(step)] = context.then.removeprefix("return ")
                jump = _jump(step.function, (back, *step.arguments))
                is_ready = not step.is_dynamic and all(map(str.isidentifier, step.arguments))
                return [(jump if is_ready else str(jump), place)]
            case Decision():
                return self._choice(step, context)
            case For():
                left = f"left{next(self._numbers)}"
                take = Do(
                    f"({', '.join(step.variables)}), {left} = {left}[0], {left}[1:]", place, step.variables
                )
                inner = replace(context, live=(*context.live, left))
                loop = self.loops[id(step)] = While(left, [take, *step.body], place, is_bounded=True)
                return [
                    (f"{left} = {step.items}", place),
                    (f"if not {left}: {context.then}", place),
                    *self._split(loop, inner),
                ]
        assert isinstance(step, While)
        name = f"b{next(self._numbers)}"
        around = _jump(name, context.live)
        body = self._steps(step.body, replace(context, then=around), place)
        code = [
            (f"if {step.condition}:", place),
            *indented([(loop_head(step)[1], place), *body], place),
            (context.then, place),
        ]
        self._define_block(name, code, context, place)
        return [(around, place)]

    def _choice(self, step: Decision, context: _Context) -> Code:
        place, number = step.place, len(self.choices)
        asks, answers = f"ask{number}", f"answer{number}"
        self.choices.append((asks, place, step.options))
        again = _jump(asks, context.live)
        inner = context if step.is_implied else replace(context, again=step.again or again)
        listing: Code = [(line, place) for line in (*step.preamble, "m = []")]
        answer: Code = []
        for at, option in enumerate(step.options):
            listing += [(line, option.place) for line in (*option.offer, f"n{at} = len(m)")]
            body = self._steps([*option.on_choice, *option.body], inner, option.place)
            is_last = at == len(step.options) - 1
            answer += body if is_last else [(f"if g.option == {at}:", place), *indented(body, place)]
        ends = "".join(f"n{at}, " for at in range(len(step.options)))
        offered = f"{step.seat}, m, ({number}, ({ends}), {_state(answers, context.live)})"
        if step.has_repeats:
            offered = f"without_repeats({offered})"
        assert id(step) not in self.asked
        self.asked[id(step)] = Choice(listing, _state(asks, context.live), offered, f"({ends})")
        lines = [f"if not m: {context.then}"] if step.is_optional else []
        lines.append(
            f"ask(g, *({offered}))" if self.has_first_choice else f"g.seat, g.moves, g.offer = {offered}"
        )
        self._define_block(asks, listing + [(line, place) for line in lines], context, place)
        self._define_block(answers, answer, context, place)
        return [(again, place)]


def loop_head(step: While | For) -> tuple[str, str]:
    """Return its first line, and the line that spends the budget. Only an endless loop is blamed."""
    if isinstance(step, For):
        return f"for {', '.join(step.variables)} in {step.items}:", "" if step.is_free else "spend(g)"
    return f"while {step.condition}:", "spend(g)" if step.is_bounded else "go_round(g)"
