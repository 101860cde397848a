"""Read the lines under a heading, one after another, and the lines under those."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import field, replace
from typing import Any, Literal

from printkit.rules.resolve.meanings import spelt_out
from printkit.rules.resolve.readings import Meanings, understand
from printkit.rules.resolve.scope import Mention, Scope, span_of
from printkit.rules.resolve.unit import refuse_children
from printkit.rules.syntax.lines import Line, Mistake, Remedy, as_written
from printkit.rules.syntax.parser import parse
from printkit.rules.tree.nodes import bound_in, find, free_in, rewrite, walk
from printkit.rules.tree.statements import Attempt, Block, Compound, If, Option, Statement
from printkit.rules.tree.values import Leader, Leads, Player


class Below(Statement):
    """Stands for the lines under a line, until that line's own meaning is settled."""

    what: Literal["statements", "options"]
    actor: Player
    scope: Scope = field(compare=False)


class Instead(Compound):
    """ "…, score 5 points instead", until the sentence before has given way to it."""

    body: Block = field(kw_only=True)


def below(s: Scope, what: Literal["statements", "options"] = "statements") -> Any:
    if not s.line.children:
        message = "List the options below this line, indented, each after a dash."
        example = f"{as_written(s.line.words)}\n  - draw a card\n  - pass"
        if what == "statements":
            message = "Say what is to be done: after a comma, or on indented lines below."
            example = f"{as_written(s.line.words)}: draw a card"
        raise s.mistake(message, s.line.words[-1], Remedy(example))
    return (Below(what, s.actor, s.but()),)


def read_line(s: Scope, part: str) -> Any:
    """Return the meaning of the scope's line, with that of the lines under it. Raises Mistake."""

    def check(meaning: object) -> None:
        if part != "heading" and not find(Below, meaning):
            refuse_children(s.line)

    def fill(node: Any) -> Any:
        if not isinstance(node, Below):
            return node
        read = read_options if node.what == "options" else read_block
        return list(read(node.scope, s.line.children))

    def read_another(line: Line) -> Any:
        with suppress(Meanings):
            return rewrite(understand(Scope(s.unit, line, s.context, s.mentions), part), _without_below)
        return None

    try:
        meaning = understand(s, part, check)
    except Meanings as several:
        mistake: Mistake = spelt_out(
            s, [rewrite(each, _without_below) for each in several.meanings], read_another
        )
        mistake.part = part
        raise mistake from None
    except Mistake as refusal:
        refusal.part = refusal.part or (part if refusal.line is s.line else "")
        raise
    return rewrite(meaning, fill) if s.line.children and part != "heading" else meaning


def _without_below(node: Any) -> Any:
    return [] if isinstance(node, Below) else list(node.body) if isinstance(node, Instead) else node


def read_options(s: Scope, lines: Sequence[Line]) -> tuple[Option, ...]:
    options: list[Option] = []
    for line in lines:
        try:
            if not (line.is_bullet or line.source.is_cell):
                message = "Each option of a choice starts with a dash. What it does is indented under it."
                raise line.mistake(message, None, Remedy(f"- {as_written(line.words)}"))
            if line.stems[0] == "or" and line.words[1:]:
                line = replace(line, words=line.words[1:])
            context = s.context._replace(in_choice=True, ties=_said_of_ties(line, None, s))
            options.append(read_line(Scope(s.unit, line, context, s.mentions), "option"))
        except Mistake as mistake:
            s.unit.note(mistake)
    return tuple(options)


def read_block(s: Scope, lines: Sequence[Line]) -> Block:
    """A line's mistake is noted, and the lines after it are read all the same."""
    sentences: list[Block] = []
    mentions = before_the_if = s.mentions
    has_failed = False
    for at, line in enumerate(lines):
        if _is_about_ties(line, s) and at:
            continue
        if at and not line.source.is_cell and line.words[0].row != lines[at - 1].words[0].row:
            mentions = _at_a_new_row(mentions)
        is_otherwise = line.stems[0] in ("otherwise", "else")
        ties = _said_of_ties(line, lines[at + 1] if lines[at + 1 :] else None, s)
        scope = Scope(s.unit, line, s.context._replace(ties=ties, is_named=False), mentions)
        try:
            if line.is_bullet:
                raise line.mistake("A line with a dash is an option, and belongs under 'choose one'.")
            if is_otherwise:
                scope.mentions = tuple(
                    e for e in mentions if e in before_the_if or e.doubt != "inner" or e.sort == "player"
                )
            else:
                before_the_if = mentions
            steps: Block = read_line(scope, "otherwise" if is_otherwise else "statement")
            if (
                ties != "unsaid"
                and not line.comment
                and not any(isinstance(n, Leader | Leads) for n in walk(steps))
            ):
                raise lines[at + 1].mistake("The sentence before this says nothing of who has the most.")
            if is_otherwise and not has_failed:
                sentences[-1:] = [_with_otherwise(line, sentences[-1] if sentences else (), steps)]
            elif find(Instead, steps) and not has_failed:
                sentences[-1:] = [_in_its_place(line, sentences[-1] if sentences else (), steps)]
            elif not (is_otherwise or find(Instead, steps)):
                sentences.append(steps)
                has_failed = False
            mentions = scope.mentions
        except Mistake as mistake:
            mistake.part = mistake.part or "statement"
            s.unit.note(mistake)
            has_failed = True
    return tuple(step for sentence in sentences for step in sentence)


def _at_a_new_row(mentions: tuple[Mention, ...]) -> tuple[Mention, ...]:
    """What a row named under an "if" or in a loop counts, from now on, only where nothing else fits."""
    return tuple(sorted(mentions, key=lambda each: each.doubt != "inner"))


def _is_about_ties(line: Line, s: Scope) -> bool:
    return bool({"tie", "tied"} & set(line.stems) and parse(line.words, "ties", s.unit.vocabulary))


def _said_of_ties(line: Line, following: Line | None, s: Scope) -> Any:
    """Return what the next sentence, or a comment on this one, says of a tie for the most."""
    if following and _is_about_ties(following, s):
        return understand(Scope(s.unit, following), "ties")
    comment = line.comment.casefold()
    return "nobody" if "tie" in comment and "nobody" in comment else "unsaid"


def _with_otherwise(line: Line, before: Block, steps: Block) -> Block:
    def attached(block: Block) -> Block | None:
        last = block[-1] if block else None
        if isinstance(last, If) and not last.otherwise:
            return (*block[:-1], last.but(otherwise=steps, otherwise_span=span_of(line)))
        if isinstance(last, If):
            is_chain = len(last.otherwise) == 1 and isinstance(last.otherwise[0], If)
            rest = attached(last.otherwise) if is_chain else None
            return rest and (*block[:-1], last.but(otherwise=rest))
        # "Each player discards a card if they hold a wolf. Otherwise they draw."
        if (
            isinstance(last, Compound)
            and last.span.row == line.words[0].row
            and (rest := attached(last.body))
        ):
            return (*block[:-1], last.but(body=rest))
        return None

    if joined := attached(before):
        return joined
    raise line.mistake("'Otherwise' must follow an 'if', at the same indentation.")


def _in_its_place(line: Line, before: Block, steps: Block) -> Block:
    """Put what is done "instead" in the place of the statement like it in the sentence before."""
    word = next(each for each in line.words if each.stem == "instead")
    test, *others = _without_attempts(steps)
    if others or not isinstance(test, If) or test.otherwise or not before:
        raise line.mistake("'Instead' belongs in an 'if' that follows the sentence which it replaces.", word)
    body = rewrite(test.body, lambda node: list(node.body) if isinstance(node, Instead) else node)
    needs = free_in((test.test, body))

    def likeness(step: Statement) -> object:
        store = getattr(step, "store", None)
        return type(step), type(store), getattr(store, "name", ""), getattr(step, "verb", "")

    alike = [
        each for each in find(Statement, before) if likeness(each) in map(likeness, _without_attempts(body))
    ]
    alike = [each for each in alike if not isinstance(each, Compound)]
    whole = _without_attempts(before)
    if len(alike) == 1 and needs.isdisjoint(bound_in(alike[0])):
        in_its_place = test.but(body=body, otherwise=(alike[0],))
        if needs.intersection(bound_in(before)) or not any(isinstance(each, If) for each in whole):
            return rewrite(before, lambda node: in_its_place if node is alike[0] else node)
    if (len(whole) == 1 or isinstance(whole[-1], Compound)) and needs.isdisjoint(bound_in(before)):
        return (test.but(body=body, otherwise=before),)
    raise line.mistake("It is not clear what this is done instead of. Write 'if …' and 'otherwise …'.", word)


def _without_attempts(block: Block) -> Block:
    return tuple(
        each
        for step in block
        for each in (_without_attempts(step.body) if isinstance(step, Attempt) else (step,))
    )
