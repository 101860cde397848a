"""Read the lines under a heading, one after another, and the lines under those."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import field, replace
from typing import Any, Literal

from printkit.core.grouping import grouped
from printkit.rules.resolve.cancelling import Cancelled, without_what_is_cancelled
from printkit.rules.resolve.meanings import spelt_out
from printkit.rules.resolve.readings import Meanings, understand
from printkit.rules.resolve.scope import Mention, Scope
from printkit.rules.resolve.sequels import (
    Instead,
    cases_before,
    in_its_place,
    is_a_tie_case,
    is_about_ties,
    is_fallback,
    is_otherwise,
    said_of_ties,
    tied_in,
    with_a_last_case,
    with_otherwise,
)
from printkit.rules.resolve.teams import check_teams, with_members_added_up
from printkit.rules.resolve.triggers import check_apart, goes_on, open_trigger
from printkit.rules.resolve.unit import refuse_children
from printkit.rules.syntax.lines import Line, Mistake, Remedy, as_written
from printkit.rules.tree.nodes import Node, bound_in, find, free_in, has, rewrite
from printkit.rules.tree.statements import Block, If, Option, Statement, Whenever
from printkit.rules.tree.values import Leader, Leads, Player, Total

_WITHIN_REACH = 6


class Below(Statement):
    """Stands for the lines under a line, until that line's own meaning is settled."""

    what: Literal["statements", "options"]
    actor: Player
    scope: Scope = field(compare=False)
    # What is then to be made of those lines.
    then: Callable[[Any], Any] | None = field(default=None, compare=False)


def below(s: Scope, what: Literal["statements", "options"] = "statements") -> Any:
    if not s.line.children:
        message = "List the options below this line, indented, each after a dash."
        example = f"{as_written(s.line.words)}\n  - draw a card\n  - pass"
        if what == "statements":
            message = "Say what is to be done: after a comma, or on indented lines below."
            example = f"{as_written(s.line.words)}: draw a card"
        raise s.mistake(message, s.line.words[-1], Remedy(example))
    return (Below(what, s.actor, s.but(side=None)),)


def read_line(s: Scope, part: str) -> Any:
    """Return the meaning of the scope's line, with that of the lines under it. Raises Mistake."""

    def check(meaning: object) -> None:
        if part != "heading" and not find(Below, meaning):
            refuse_children(s.line)
        if s.unit.has_teams:
            check_teams(s, rewrite(meaning, _without_below))

    def fill(node: Any) -> Any:
        if not isinstance(node, Below):
            return node
        steps = (read_options if node.what == "options" else read_block)(node.scope, s.line.children)
        return list(node.then(steps) if node.then else steps)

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
    meaning = with_members_added_up(s, meaning)
    return rewrite(meaning, fill) if s.line.children and part != "heading" else meaning


def _without_below(node: Any) -> Any:
    return (
        [] if isinstance(node, Below | Cancelled) else list(node.body) if isinstance(node, Instead) else node
    )


def read_options(s: Scope, lines: Sequence[Line]) -> tuple[Option, ...]:
    options: list[Option] = []
    for line in lines:
        try:
            if not (line.is_bullet or line.source.is_cell):
                message = "Each option of a choice starts with a dash. What it does is indented under it."
                raise line.mistake(message, None, Remedy(f"- {as_written(line.words)}"))
            if line.stems[0] == "or" and line.words[1:]:
                line = replace(line, words=line.words[1:])
            context = s.context._replace(in_choice=True, ties=said_of_ties(line, None, s))
            options.append(option := read_line(Scope(s.unit, line, context, s.mentions), "option"))
            if any(
                getattr(e, "is_blind", False) and e.variable in free_in(option.test) for e in option.picks
            ):
                message = (
                    "This would tell the player about a card that they "
                    "cannot see. Test it on the lines below."
                )
                raise line.mistake(message, None, Remedy("discard a card"))
        except Mistake as mistake:
            s.unit.note(mistake)
    return tuple(options)


def read_block(s: Scope, lines: Sequence[Line]) -> Block:
    """A line's mistake is noted, and the lines after it are read all the same."""
    sentences: list[Block] = []
    mentions = before_the_if = s.mentions
    after_triggers: list[tuple[Whenever, Line, int]] = []
    has_failed = False
    for before, line, following in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if before and is_about_ties(line, s):
            continue
        if before and not line.source.is_cell and line.words[0].row != before.words[0].row:
            mentions = _at_a_new_row(mentions)
        if sentences and is_fallback(line, sentences[-1]):
            line = replace(line, words=(replace(line.words[0], stem="otherwise"), *line.words[4:]))
        if is_otherwise(line):
            mentions = tuple(each for each in mentions if each in before_the_if or _is_sure(each))
        else:
            before_the_if = mentions
        context = s.context._replace(ties=said_of_ties(line, following, s), is_named=False)
        scope = Scope(s.unit, line, context, mentions)
        try:
            if before and is_a_tie_case(line, s):
                sentences[-1:] = [] if has_failed else [_with_a_tie_case(scope, sentences[-1])]
                continue
            steps = _read_sentence(scope, following)
            trigger = open_trigger(sentences[-1], line) if sentences else None
            is_sequel = is_otherwise(line) or has(Instead, steps)
            if trigger and not is_sequel and goes_on(trigger, line, steps):
                sentences[-1] = (*sentences[-1][:-1], trigger.but(body=trigger.body + steps))
            elif not is_sequel:
                after_triggers += [(trigger, line, len(sentences))] if trigger else []
                sentences.append(steps)
                has_failed = False
            elif is_otherwise(line) and not has_failed and (cases := cases_before(line, sentences))[1:]:
                sentences[-len(cases) :] = [with_a_last_case(line, cases, steps)]
            elif not has_failed:
                join = with_otherwise if is_otherwise(line) else in_its_place
                sentences[-1:] = [join(line, sentences[-1] if sentences else (), steps)]
            mentions = scope.mentions
        except Mistake as mistake:
            mistake.part = mistake.part or "statement"
            s.unit.note(mistake)
            has_failed = True
    for trigger, line, at in after_triggers:
        try:
            check_apart(trigger, line, sentences[at:])
        except Mistake as mistake:
            mistake.part = "statement"
            s.unit.note(mistake)
    return without_what_is_cancelled(tuple(step for sentence in sentences for step in sentence))


def _read_sentence(s: Scope, following: Line | None) -> Block:
    line = s.line
    if line.is_bullet:
        choice = Remedy(f"choose one\n  - {as_written(line.words)}")
        raise line.mistake("A line with a dash is an option, and belongs under 'choose one'.", None, choice)
    steps: Block = read_line(s, "otherwise" if is_otherwise(line) else "statement")
    if following and is_about_ties(following, s) and not has(_tied_things(s), steps):
        raise following.mistake("The sentence before this says nothing of who has the most.")
    if is_otherwise(line) and has(Instead, steps):
        return rewrite(steps, lambda node: list(node.body) if isinstance(node, Instead) else node)
    return steps


def _tied_things(s: Scope) -> tuple[type[Node], ...]:
    """Among tied cards, whoever acts always chooses, so a sentence may say that of cards too."""
    return (Leader, Leads, Total) if s.context.ties == "you" else (Leader, Leads)


def _with_a_tie_case(s: Scope, before: Block) -> Block:
    if not (found := tied_in(before)):
        raise s.line.mistake("The sentence before this must say once who has the most.")
    at, tied, test = found
    s.mentions = tuple(each for each in s.mentions if each.meaning not in bound_in(before[at:]))
    s.remember("tied", (), tied)
    steps = rewrite(read_line(s, "tie_case"), _without_below)
    return *before[:at], If(test, body=steps, otherwise=before[at:], span=before[at].span)


def _is_sure(mention: Mention) -> bool:
    """Return whether it still holds where the "if" or the "may" before has not happened."""
    return not mention.doubt or mention.doubt == "asked" or mention.sort == "player"


def _at_a_new_row(mentions: tuple[Mention, ...]) -> tuple[Mention, ...]:
    """What a row named under an "if" or in a loop counts, from now on, only where nothing else fits."""
    alike = grouped(mentions, lambda each: (each.sort, each.name, each.doubt)).values()
    # Words reach only the first few and the last few of a sort, and a long block would be slow to read.
    forgotten = {id(each) for group in alike for each in group[_WITHIN_REACH:-_WITHIN_REACH]}
    kept = (each for each in mentions if id(each) not in forgotten)
    return tuple(sorted(kept, key=lambda each: each.doubt != "inner"))
