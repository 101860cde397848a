"""Turn after turn of random play, as one function that makes each choice where it comes up.

It has the same steps and the same locals as the blocks of `writer`, but is not split up, which saves most of
the calls. Wherever it cannot go on, or is to pause, it returns the continuation that the blocks would have
had there. So it only ever takes a short cut, and they remain the rules.
"""

from collections.abc import Sequence
from itertools import count

from printkit.rules.python.steps import (
    Again,
    Call,
    Code,
    Decision,
    Do,
    For,
    If,
    Instruction,
    Leave,
    Return,
    Stage,
    While,
    define,
    indented,
    walk,
)
from printkit.rules.python.writer import Choice, Writer, loop_head

# Rules are inlined where they are done, until there are so many steps. Python nests 20 loops at most.
MOST_STEPS, DEEPEST = 1_000, 20


def random_turns(writer: Writer, stages: Sequence[Stage], place: str) -> Code:
    """Nothing, if the rules are nested too deeply."""
    inliner, turn = _Inliner(writer), [("you = g.active", place)]
    for stage in stages:
        turn += [line for step in stage.lines for line in _untold(step)]
        if stage.rule:
            turn += inliner.call(Call(stage.rule, ("you",), place), writer.after[stage.name], ())
    start = [
        "made, most, draw = g.random_play",
        "k, stopped, room = None, False, most - len(made)",
        "while g.turn <= g.last_random_turn:",
    ]
    body = [*((line, place) for line in start), *indented(turn, place), ("return BEGIN_TURN", place)]
    is_too_deep = any(line.startswith(" " * DEEPEST) for line, _ in body)
    return [] if is_too_deep else define("random_turns", "g, s", body, place)


class _Inliner:
    def __init__(self, writer: Writer) -> None:
        self.writer, self._room, self._numbers = writer, MOST_STEPS, count()

    def call(self, step: Call, back: str, within: tuple[str, ...]) -> Code:
        """`within` are the rules in progress. `back` is what follows, if the rule may wait."""
        place, name, arguments = step.place, step.function, ", ".join(step.arguments)
        rule = self.writer.functions.get(name)
        plainly = f"return ({name}, {back}, {arguments})" if back else f"{name}(g, {arguments})"
        size = len(list(walk(rule.body))) if rule else 0
        is_too_much = size > self._room or len(within) >= DEEPEST
        if not (rule and rule.parameters) or rule.name in within or is_too_much:
            return [(plainly, place)]
        self._room -= size
        # Set in this order, since the other values may mention the caller's `k` and `you`.
        given = dict(zip(rule.parameters[1:], step.arguments[1:], strict=True))
        given |= {"k": back or "k", "you": step.arguments[0]}
        given = {local: value for local, value in given.items() if local != value}
        kept = {f"kept{next(self._numbers)}": local for local in ("k", "you") if local in given}
        body = self._steps(rule.body, (*within, rule.name), "")
        if _has(Return, rule.body):
            body = [*_under("while True:", [*body, ("break", place)], place), ("stopped = False", place)]
        return [
            *_assigned(kept | given, place),
            *([("spend(g)", rule.place)] if self.writer.may_recur(rule.name) else []),
            *body,
            *_assigned({local: store for store, local in kept.items()}, place),
        ]

    def _steps(self, steps: Sequence[Instruction], within: tuple[str, ...], again: str) -> Code:
        """`again` is the line that puts the innermost choice once more, if no loop is in the way."""
        code: Code = []
        for step in steps:
            code += self._step(step, within, again)
            if isinstance(step, Leave | Return | Again):
                break
            # "Stop" leaves the rule, one loop at a time.
            if isinstance(step, For | While | Decision) and _has(Return, [step]):
                code.append(("if stopped: break", step.place))
        return code

    def _step(self, step: Instruction, within: tuple[str, ...], again: str) -> Code:
        place, writer = step.place, self.writer
        match step:
            case Do():
                return _untold(step)
            case If():
                code = _under(f"if {step.condition}:", self._steps(step.then, within, again), place)
                otherwise = self._steps(step.otherwise, within, again)
                return code + _under("else:", otherwise, place) if otherwise else code
            case For() if id(step) in writer.loops:
                loop = writer.loops[id(step)]
                return [(f"{loop.condition} = {step.items}", place), *self._step(loop, within, again)]
            case For() | While():
                head, spending = loop_head(step)
                body = self._steps(step.body, within, "")
                return _under(head, [(spending, place), *body] if spending else body, place)
            case Call():
                return self.call(step, writer.after.get(id(step), ""), within)
            case Decision():
                return self._choice(step, writer.asked[id(step)], within, again)
            case Leave():
                return [(f"return {step.code}", place)]
            case Return():
                return [("stopped = True; break", place)]
        return [(again or writer.again[id(step)], place)]

    def _choice(self, step: Decision, choice: Choice, within: tuple[str, ...], again: str) -> Code:
        place, last = step.place, len(step.options) - 1
        repeats, has_extras = not step.is_implied and _has(Again, [step]), self.writer.has_first_choice
        lines = [f"_, m, (_, {choice.ends}, _) = {choice.offered}"] if step.has_repeats else []
        lines += [f"ask(g, *({choice.offered}))"] if has_extras else []
        lines += [
            "at = floor(draw() * len(m))",
            f"g.seat, g.budget, room = {step.seat}, BUDGET, room - 1",
            "made.append(chosen := m[at])",
            "g.move = chosen",
        ]
        lines += [f"if at >= n{last}: return g.take_option(at)"] if has_extras else []
        answer: Code = [(line, place) for line in lines]
        for at, option in enumerate(step.options):
            body = self._steps([*option.on_choice, *option.body], within, "continue" if repeats else again)
            head = "else:" if at == last else f"{'elif' if at else 'if'} at < n{at}:"
            answer += _under(head, body, place) if last else body
        pause = f"return {choice.asking}"
        # The last line says where the last option's moves end.
        listing = choice.listing if has_extras or step.has_repeats else choice.listing[:-1]
        code = [(f"if not room: {pause}", place), *listing]
        code += (
            _under("if m:", answer, place) if step.is_optional else [(f"if not m: {pause}", place), *answer]
        )
        return _under("while True:", [*code, ("break", place)], place) if repeats else code


def _untold(step: Do) -> Code:
    """Nobody is told events here, and only the rules check asks what has been reached."""
    code = step.code if step.untold is None else step.untold
    return [(code, step.place)] if code else []


def _has(sort: type, steps: Sequence[Instruction]) -> bool:
    return sort in map(type, walk(steps))


def _under(head: str, body: Code, place: str) -> Code:
    return [(head, place), *indented(body, place)]


def _assigned(values: dict[str, str], place: str) -> Code:
    return [(f"{name} = {value}", place) for name, value in values.items()]
