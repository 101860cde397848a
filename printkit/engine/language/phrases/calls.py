"""Doing a rule that has a name."""

from collections.abc import Sequence
from typing import Any

from printkit.core.findings import listing
from printkit.engine.language.names import NamedRule
from printkit.engine.language.scope import CardRef, Cards, Local, Piles, Scope, Value
from printkit.engine.language.steps import Call, Instruction
from printkit.engine.language.syntax.grammar import phrase
from printkit.engine.language.syntax.lines import Line, Mistake
from printkit.engine.language.syntax.words import Stems

ONLY_IF = ("only", "if")


@phrase("requirement", "only if <condition>")
def _only_if(_s: Scope, condition: str) -> str:
    return condition


def rule_for(s: Scope, parts: Sequence[Stems | Local]) -> NamedRule | None:
    signature = tuple(part if isinstance(part, tuple) else part.sort for part in parts)
    rules: list[NamedRule] = (
        s.unit.vocabulary.get("rule", parts[0]) or [] if isinstance(parts[0], tuple) else []
    )
    return next((rule for rule in rules if rule.signature == signature), None)


def given_to(rule: NamedRule, meanings: Sequence[Any]) -> tuple[Local, ...]:
    sorts = [part for part in rule.signature if isinstance(part, str)]
    return tuple(Local(*each) for each in zip(sorts, rule.given, meanings, strict=True))


def requirements(rule: NamedRule) -> list[Line]:
    return [line for part in rule.parts for line in part.children if line.stems[:2] == ONLY_IF]


def requirement(s: Scope, rule: NamedRule, given: Sequence[Local]) -> str:
    """Code for the rule's "only if" lines, as they read for the scope's actor."""
    tests = []
    for line in requirements(rule):
        inner = Scope(s.unit, line, s.actor, given_to(rule, [each.meaning for each in given]), you=s.actor)
        try:
            s.unit.refuse_children(line)
            tests.append(s.unit.understand(inner, "requirement"))
        except Mistake as mistake:
            s.unit.note(mistake)
    return " and ".join(tests)


def call(s: Scope, rule: NamedRule, given: Sequence[Local]) -> list[Instruction]:
    rule.is_used = True
    arguments = [s.actor]
    for each in given:
        meaning = each.meaning
        if isinstance(meaning, CardRef):
            arguments += [meaning.kind, meaning.at]
        elif isinstance(meaning, Cards):
            arguments.append(f"tuple({meaning.pairs})")
        else:
            arguments.append(meaning.code if isinstance(meaning, Piles | Value) else meaning)
    steps: list[Instruction] = [Call(rule.function, tuple(arguments), s.place)]
    cards = [each.meaning for each in given if isinstance(each.meaning, CardRef)]
    # The rule may have moved the card, and "it" must follow.
    return steps + s.do(f"{cards[0].at} = g.landed") if cards and cards[0].is_local else steps


def no_such_rule(s: Scope, first: Stems) -> Mistake:
    titles = [f"'{rule.title}'" for rule in s.unit.vocabulary.get("rule", first) or []]
    return s.mistake(f"No rule has just these words. There is {listing(titles)}.")
