"""Turn steps into Python source.

A rule that never waits for a player is an ordinary function. One that may wait is cut into blocks. Each
block returns its continuation: a tuple of the next block and the rule's locals. That tuple is plain,
unchanging data, so a game can be copied in mid-turn.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count

from printkit.engine.language.steps import (
    Again,
    Call,
    Decision,
    Do,
    For,
    Function,
    If,
    Instruction,
    Leave,
    Option,
    Return,
    While,
    walk,
)

# A line of Python, and the place in the rules that it comes from.
Code = list[tuple[str, str]]
_SHORT_NAMES = {"P": "g.table.piles", "V": "g.table.notes", "T": "g.table.tallies"}


@dataclass(frozen=True)
class _Context:
    """The locals that exist, and the code that goes on, returns, or asks again."""

    live: tuple[str, ...]
    then: str
    returns: str
    again: str = ""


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


def define(name: str, parameters: str, body: Code, place: str, unpack: str = "") -> Code:
    """What the body looks up again and again is looked up once, at its start."""
    text = "\n".join(line for line, _ in body)
    start = [f"{key} = {value}" for key, value in _SHORT_NAMES.items() if re.search(rf"\b{key}\b", text)]
    for pile, table in set(re.findall(r"(\bP\[(K\d+)\[you\]\])", text)):
        start.append(f"own_{table} = {pile}")
        body = [(line.replace(pile, f"own_{table}"), at) for line, at in body]
    lines = [*filter(None, [unpack]), *sorted(start)]
    return [(f"def {name}({parameters}):", place), *_indent([(line, place) for line in lines] + body, place)]


def _indent(code: Code, place: str) -> Code:
    return [(f" {line}", at) for line, at in code or [("pass", place)]]


def _state(block: str, live: Sequence[str]) -> str:
    return f"({block}, {', '.join(live)})"


class Writer:
    def __init__(self, functions: Sequence[Function], has_first_choice: bool) -> None:
        self.waiting, self.has_first_choice = waiting_functions(functions), has_first_choice
        self.calls = {f.name: {s.function for s in walk(f.body) if isinstance(s, Call)} for f in functions}
        self.code: Code = []
        # For each choice: the block that puts it, its place, and its options' labels.
        self.choices: list[tuple[str, str, list[tuple[str | int, ...]]]] = []
        self._numbers = count()
        for function in functions:
            self._function(function)

    def _function(self, function: Function) -> None:
        may_wait = function.name in self.waiting
        returns = "; ".join([*function.on_return, "return k" if may_wait else "return"])
        context = _Context(("k", *function.parameters), returns, returns)
        self._needless = _needless(function)
        body = self._steps(function.body, context, function.place)
        if self._may_recur(function.name):
            body.insert(0, ("spend(g)", function.place))
        if may_wait:
            self._define_block(function.name, body, context, function.place)
        else:
            self.code += define(function.name, ", ".join(("g", *function.parameters)), body, function.place)

    def _may_recur(self, name: str) -> bool:
        """A card's effect, which is no function's name, may do any rule."""
        reached = list(self.calls[name])
        for other in reached:
            reached += self.calls.get(other, {name}).difference(reached)
        return name in reached

    def _define_block(self, name: str, body: Code, context: _Context, place: str) -> None:
        self.code += define(name, "g, s", body, place, f"_, {', '.join(context.live)} = s")

    def _new_block(self, steps: Sequence[Instruction], context: _Context, place: str) -> str:
        name, body = f"b{next(self._numbers)}", self._steps(steps, context, place)
        if (
            len(body) == 1
            and re.fullmatch(r"return \([\w, ()]+\)", body[0][0])
            and not re.search(r"\w\(", body[0][0])
        ):
            return body[0][0].removeprefix("return ")
        self._define_block(name, body, context, place)
        return _state(name, context.live)

    def _steps(self, steps: Sequence[Instruction], context: _Context, place: str) -> Code:
        code: Code = []
        for at, step in enumerate(steps):
            if step in self._needless:
                continue
            if self._is_cut_at(step):
                rest = steps[at + 1 :]
                if rest or not context.then.startswith("return "):
                    context = replace(context, then=f"return {self._new_block(rest, context, place)}")
                return code + self._cut(step, context)
            code += self._in_line(step, context)
            if isinstance(step, Leave | Return | Again):
                return code
            if isinstance(step, Do):
                context = replace(context, live=context.live + step.declares)
        return code + [(context.then, place)] * bool(context.then)

    def _is_cut_at(self, step: Instruction) -> bool:
        """Whether what follows the step needs a block of its own. Leaving needs none."""
        return any(waits([each], self.waiting) for each in walk([step]) if isinstance(each, Decision | Call))

    def _in_line(self, step: Instruction, context: _Context) -> Code:
        place, inner = step.place, replace(context, then="")
        match step:
            case Do():
                return [(step.code, place)]
            case If():
                return self._if(step, inner)
            case While() | For():
                head = f"while {step.condition}:" if isinstance(step, While) else _for(step)
                if isinstance(step, For):
                    inner = replace(inner, live=inner.live + step.variables)
                body = [(_spending(step), place), *self._steps(step.body, inner, place)]
                return [(head, place), *_indent(body, place)]
            case Call():
                return [(f"{step.function}({', '.join(('g', *step.arguments))})", place)]
            case Leave():
                return [(f"return {step.code}", place)]
            case Return():
                return [(context.returns, place)]
        assert isinstance(step, Again)
        return [(context.again, place)]

    def _if(self, step: If, context: _Context) -> Code:
        place = step.place
        code = [(f"if {step.condition}:", place), *_indent(self._steps(step.then, context, place), place)]
        if otherwise := self._steps(step.otherwise, context, place):
            code += [("else:", place), *_indent(otherwise, place)]
        return code

    def _cut(self, step: Instruction, context: _Context) -> Code:
        place = step.place
        match step:
            case If():
                return self._if(step, context)
            case Call():
                back = context.then.removeprefix("return ")
                return [(f"return {_state(step.function, (back, *step.arguments))}", place)]
            case Decision():
                return self._choice(step, context)
            case For():
                left = f"left{next(self._numbers)}"
                take = Do(
                    f"({', '.join(step.variables)}), {left} = {left}[0], {left}[1:]", place, step.variables
                )
                inner = replace(context, live=(*context.live, left))
                return [
                    (f"{left} = {step.items}", place),
                    (f"if not {left}: {context.then}", place),
                    *self._cut(While(left, [take, *step.body], place), inner),
                ]
        assert isinstance(step, While)
        name = f"b{next(self._numbers)}"
        around = f"return {_state(name, context.live)}"
        body = self._steps(step.body, replace(context, then=around), place)
        code = [
            (f"if {step.condition}:", place),
            *_indent([(_spending(step), place), *body], place),
            (context.then, place),
        ]
        self._define_block(name, code, context, place)
        return [(around, place)]

    def _choice(self, step: Decision, context: _Context) -> Code:
        place, number = step.place, len(self.choices)
        asks, answers = f"ask{number}", f"answer{number}"
        self.choices.append((asks, place, [option.label for option in step.options]))
        again = f"return {_state(asks, context.live)}"
        inner = context if step.is_implied else replace(context, again=again)
        offer: Code = [("m = []", place)]
        answer: Code = []
        for at, option in enumerate(step.options):
            offer += [(line, option.place) for line in (*option.offer, f"n{at} = len(m)")]
            body = self._steps([*option.on_choice, *option.body], inner, option.place)
            is_last = at == len(step.options) - 1
            answer += body if is_last else [(f"if g.option == {at}:", place), *_indent(body, place)]
        if step.is_optional:
            offer.append((f"if not m: {context.then}", place))
        ends = "".join(f"n{at}, " for at in range(len(step.options)))
        asked = f"{step.seat}, m, ({number}, ({ends}), {_state(answers, context.live)})"
        if any(_may_coincide(one, other) for one, other in combinations(step.options, 2)):
            asked = f"without_repeats({asked})"
        offer.append(
            (f"ask(g, *({asked}))" if self.has_first_choice else f"g.seat, g.moves, g.offer = {asked}", place)
        )
        self._define_block(asks, _with_sets(offer, place), context, place)
        self._define_block(answers, answer, context, place)
        return [(again, place)]


def _with_sets(offer: Code, place: str) -> Code:
    """No card moves while options are listed, so a pile that is searched in a loop is made a set first."""
    searched = re.compile(r"\((v\d+|'[\w -]*') in P\[(K\d+)\[you\]\]\)")
    tables = sorted({found[2] for line, _ in offer if line[:2] == "  " for found in searched.finditer(line)})
    if not tables:
        return offer

    def by_set(found: re.Match[str]) -> str:
        return f"({found[1]} in held_{found[2]})" if found[2] in tables else found[0]

    start = [(f"held_{table} = set(P[{table}[you]])", place) for table in tables]
    return start + [(searched.sub(by_set, line), at) for line, at in offer]


def _may_coincide(one: Option, other: Option) -> bool:
    """Whether two options may offer the same move."""
    same_length = len(one.spelling) == len(other.spelling) or "*" in one.spelling + other.spelling
    return same_length and all(
        a == b or {a, b} & {"?", "*"} for a, b in zip(one.spelling, other.spelling, strict=False)
    )


def _for(step: For) -> str:
    return f"for {', '.join(step.variables)} in {step.items}:"


def _spending(step: While | For) -> str:
    """Only a loop that may never end is blamed when the budget runs out."""
    return "go_round(g)" if isinstance(step, While) and not step.condition.startswith("left") else "spend(g)"


def _needless(function: Function) -> list[Instruction]:
    """Many statements name a card in case the next line says "it". Such a local is only declared and set."""
    mentions = Counter(re.findall(r"\bv\d+\b", repr(function)))
    naming = [step for step in walk(function.body) if isinstance(step, Do) and "deal(" not in step.code]
    needless: list[Instruction] = []
    # From the last, since a local may be mentioned only by another that is needless.
    for step in reversed(naming):
        if step.declares and all(mentions[name] == 2 for name in step.declares):
            needless.append(step)
            mentions.subtract(re.findall(r"\bv\d+\b", step.code))
    return needless
