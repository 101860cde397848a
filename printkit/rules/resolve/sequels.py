"""Sentences that change the one before them: "otherwise …", "… instead", and a word on ties."""

from collections.abc import Sequence
from dataclasses import field
from itertools import takewhile
from typing import Any

from printkit.rules.resolve.readings import understand
from printkit.rules.resolve.scope import Scope, span_of
from printkit.rules.syntax.lines import Line, Remedy
from printkit.rules.syntax.parser import parse
from printkit.rules.tree.nodes import bound_in, find, free_in, has, renumbered, rewrite, walk
from printkit.rules.tree.statements import (
    Attempt,
    Block,
    Choice,
    Choose,
    Compound,
    If,
    InReturn,
    Let,
    May,
    Option,
    Statement,
)
from printkit.rules.tree.values import (
    ONE,
    ZERO,
    Compare,
    Condition,
    Count,
    Dice,
    Leader,
    Leads,
    Not,
    NumberVariable,
    Players,
    PlayerVariable,
    Where,
    joined,
)


class Instead(Compound):
    """ "…, score 5 points instead", until the sentence before has given way to it."""

    body: Block = field(kw_only=True)


def is_otherwise(line: Line) -> bool:
    is_if_not = line.stems[:2] == ("if", "not") and line.stems[2:3] != ("(",)
    return line.stems[0] in ("otherwise", "else") or is_if_not


def is_fallback(line: Line, before: Block) -> bool:
    """ "If you cannot", after "choose one"."""
    is_unable = line.stems[:1] + line.stems[2:4] == ("if", "can", "not")
    ends = not line.words[4:] or line.words[4].after_comma
    return is_unable and ends and bool(before) and isinstance(before[-1], Choice) and before[-1].sort != "or"


def noting(option: Option, flag: NumberVariable) -> Option:
    """Return the option, made to note that it was taken."""
    note = Let(flag, ONE, span=option.span)
    return option.but(body=(note, *option.body), own=option.own + bool(option.own))


def is_about_ties(line: Line, s: Scope) -> bool:
    return bool({"tie", "tied"} & set(line.stems) and parse(line.words, "ties", s.unit.vocabulary))


def is_a_tie_case(line: Line, s: Scope) -> bool:
    """ "On a tie, each tied player scores 1 point instead"."""
    is_tie = {"tie", "tied"} & set(line.stems) and not is_about_ties(line, s)
    parses = (bool(parse(line.words, part, s.unit.vocabulary)) for part in ("tie_case", "statement"))
    return bool(is_tie) and tuple(parses) == (True, False)


def tied_in(steps: Block) -> tuple[int, Players, Condition] | None:
    """Return the step that asks who has the most, the players who then do, and the test for a tie."""
    asked = [
        (at, each) for at, step in enumerate(steps) for each in walk(step) if isinstance(each, Leader | Leads)
    ]
    if len(asked) != 1 or not free_in(asked[0][1]).isdisjoint(bound_in(steps)):
        return None
    (at, most), seat = asked[0], PlayerVariable(f"{asked[0][1].span}tied")
    leads = Leads(seat, most.best, renumbered(most.tally, "tied"), "all")
    tied = Players(most.tally.besides, None, Where(seat, leads))
    test: Condition = Compare(Count(renumbered(tied, "tie")), ">", ONE)
    return at, tied, joined("and", most.but(ties="all"), test) if isinstance(most, Leads) else test


def said_of_ties(line: Line, following: Line | None, s: Scope) -> Any:
    """Return what the sentence itself, the next one, or a comment says of a tie for the most."""
    if following and is_a_tie_case(following, s):
        return "nobody"
    if following and is_about_ties(following, s):
        return understand(Scope(s.unit, following), "ties")
    text, comment = " ".join(line.stems), line.comment.casefold()
    if "including tie" in text:
        return "all"
    return (
        "nobody"
        if "unless there is a tie" in text or ("tie" in comment and "nobody" in comment)
        else "unsaid"
    )


def with_otherwise(line: Line, before: Block, steps: Block) -> Block:
    """After an "if", it is the other branch. After a "may" or a cost, it is "if you do not".

    After "choose one", it is for when no option is open.
    """

    def attached(block: Block) -> Block | None:
        last = block[-1] if block else None
        if isinstance(last, If) and not last.otherwise:
            return (*block[:-1], last.but(otherwise=steps, otherwise_span=span_of(line)))
        if isinstance(last, If):
            is_chain = len(last.otherwise) == 1 and isinstance(last.otherwise[0], If)
            rest = attached(last.otherwise) if is_chain else None
            return rest and (*block[:-1], last.but(otherwise=rest))
        if isinstance(last, Choice) and last.sort != "or":
            made = NumberVariable(f"{last.span}made")
            choice = last.but(sort="can", options=tuple(noting(each, made) for each in last.options))
            fallback = If(Compare(made, "==", ZERO), body=steps, span=span_of(line))
            return (*block[:-1], Let(made, ZERO, span=last.span), choice, fallback)
        if not isinstance(last, Compound) or not (line.source.is_cell or last.span.row == line.words[0].row):
            return None
        if isinstance(last, Attempt) and isinstance(last.body[-1], May | InReturn):
            return (*block, If(Not(last.done), body=steps, span=span_of(line)))
        # "Each player discards a card if they hold a wolf. Otherwise they draw."
        rest = attached(last.body)
        return rest and (*block[:-1], last.but(body=rest))

    if whole := attached(before):
        return whole
    remedy = Remedy("unless you hold 2 cards, draw a card")
    raise line.mistake("'Otherwise' must follow an 'if', at the same indentation.", None, remedy)


def cases_before(line: Line, sentences: Sequence[Block]) -> list[If]:
    """Return the last sentences of this row that each start with an "if" about the same card or roll."""

    def subject(steps: Block) -> object:
        first = steps[0] if len(steps) == 1 else None
        if not isinstance(first, If) or first.otherwise:
            return None
        is_near = line.source.is_cell or first.span.row == line.words[0].row
        return is_near and ("dice" if has(Dice, first.test) else free_in(first.test))

    about = subject(sentences[-1]) if sentences else None
    alike = takewhile(lambda steps: about and subject(steps) == about, reversed(sentences))
    return [steps[0] for steps in alike if isinstance(steps[0], If)][::-1]


def with_a_last_case(line: Line, cases: Sequence[If], steps: Block) -> Block:
    """After several cases, "otherwise" is for none of them."""
    met, span = NumberVariable(f"{span_of(line)}met"), span_of(line)
    noted = (each.but(body=(Let(met, ONE, span=each.span), *each.body)) for each in cases)
    return Let(met, ZERO, span=cases[0].span), *noted, If(Compare(met, "==", ZERO), body=steps, span=span)


def in_its_place(line: Line, before: Block, steps: Block) -> Block:
    """Put what is done "instead" in the place of the statement like it in the sentence before."""
    word = next(each for each in line.words if each.stem == "instead")
    steps = rewrite(steps, lambda node: list(node.body) if isinstance(node, Instead) else node)
    first, *others = _without_attempts(steps)
    is_offer = isinstance(first, May) and isinstance(steps[0], Attempt)
    is_test = isinstance(first, If) and not first.otherwise
    if others or not before or not isinstance(first, Compound) or not (is_offer or is_test):
        message = "'Instead' belongs in an 'if' or a 'may' that follows the sentence which it replaces."
        raise line.mistake(message, word)

    def or_else(usual: Block) -> list[Statement]:
        if not isinstance(steps[0], Attempt) or not is_offer:
            return [first.but(otherwise=usual)]
        declined: Condition = Not(steps[0].done)
        return [steps[0], If(declined, body=usual, span=usual[0].span)]

    needs, whole, replacing = free_in(steps), _without_attempts(before), _without_attempts(first.body)
    replacing = _without_attempts(replacing[0].body) if isinstance(replacing[0], InReturn) else replacing
    alike = [
        e
        for e in find(Statement, before)
        if not isinstance(e, Compound) and sort_of(e) in map(sort_of, replacing)
    ]
    is_sure = not (has(May, before) or any(isinstance(each, If) for each in whole))
    is_within = is_sure or needs.intersection(bound_in(before))
    if len(alike) == 1 and needs.isdisjoint(bound_in(alike[0])) and is_within:
        return rewrite(before, lambda node: or_else((node,)) if node is alike[0] else node)
    if (
        len(whole) == 1 or isinstance(whole[0], Choose | Let) or isinstance(whole[-1], Compound)
    ) and needs.isdisjoint(bound_in(before)):
        return tuple(or_else(before))
    raise line.mistake("It is not clear what this is done instead of. Write 'if …' and 'otherwise …'.", word)


def sort_of(step: Statement) -> object:
    return type(step), *(getattr(step, part, None) for part in ("store", "verb", "actor"))


def _without_attempts(block: Block) -> Block:
    parts = (_without_attempts(step.body) if isinstance(step, Attempt) else (step,) for step in block)
    return tuple(each for part in parts for each in part)
