"""A whole game as explicit rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from printkit.rules.english.statements import Row, Sentences
from printkit.rules.english.values import Declared, with_article
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import (
    Definition,
    Effect,
    GameRules,
    Kept,
    NamedRule,
    PileSpec,
    Rule,
    Section,
    Trigger,
)
from printkit.rules.tree.nodes import Node, Variable

HEADINGS = {
    "set_up": "set up the game",
    "round_start": "set up each round",
    "round": "in each round",
    "turn_start": "at the start of each turn",
    "turn": "on each turn",
    "first_choice": "at the first choice of each turn",
    "turn_end": "at the end of each turn",
    "round_end": "at the end of each round",
    "between_rounds": "between rounds",
    "game_end": "at the end of the game",
}
_SEEN = {
    "everyone": "face up",
    "nobody": "face down",
    "owner": "seen only by the owner",
    "top": "top card showing",
    "active player": "seen only by the active player",
    "others": "seen by all but the owner",
}
_DEFINITIONS = {
    "word": "a card is {} if ",
    "measure": "a card's {} is ",
    "formula": "a player's {} is ",
    "shape": "a {} is a ",
    "name": "the {} is ",
    "teams": "the number of teams is ",
    "team size": "the size of a team is ",
    "rounds": "the number of rounds is ",
    "tie break": "break ties by ",
}


class _Declared(NamedTuple):
    piles: Mapping[str, PileSpec]
    kept: Mapping[str, Kept]


def game_rows(game: GameRules) -> Iterator[Row]:
    """Yield the rules file. The cards' effects are not part of it."""
    declared = _Declared(game.pile, game.store)
    for each in (*game.piles, *game.kept, *game.definitions):
        yield Row(0, wording(each, declared, {}), each.span)
        if isinstance(each, Definition) and isinstance(each.meaning, v.Cases):
            words = Sentences(declared, {}, each)
            for case in each.meaning.cases:
                yield Row(1, ("" if case.test else "otherwise ") + words.case(case), case.span)
    yield Row(0, f"the {'lowest' if game.lowest_wins else 'highest'} score wins", game.span)
    for rule in game.rules:
        yield from () if isinstance(rule, Effect) else _rule_rows(rule, declared)


def effect_rows(game: GameRules, effect: Effect) -> list[Row]:
    return statement_rows(effect.sections[0].body, _Declared(game.pile, game.store), {})


def statement_rows(steps: st.Block, declared: Declared, names: Mapping[Variable, str]) -> list[Row]:
    return list(Sentences(declared, names, steps).rows(steps))


def _rule_rows(rule: Rule, declared: Declared) -> Iterator[Row]:
    names = {
        each: each.key.removeprefix("letter ") for each in rule.parameters if isinstance(rule, NamedRule)
    }
    for at, part in enumerate(rule.sections):
        words = Sentences(declared, names, part)
        yield Row(0, ("also, " if at else "") + _heading(rule, words, names), part.span)
        yield from (Row(1, f"only if {words.test(each)}", each.span) for each in part.requirements)
        if isinstance(rule, Section) and rule.name == "first_choice":
            yield from (
                row
                for each in part.body
                if isinstance(each, st.Choice)
                for row in words.options(each.options, 1)
            )
        else:
            yield from words.rows(part.body, 1)


def _heading(rule: Rule, words: Sentences, names: Mapping[Variable, str]) -> str:
    if isinstance(rule, Section):
        return HEADINGS[rule.name]
    if isinstance(rule, NamedRule):
        return rule.name + (f" ({', '.join(names.values())})" if names else "")
    assert isinstance(rule, Trigger)
    card, spec = words.kinds(rule.where), words.declared.piles.get(rule.pile)
    pile = spec and f"{'any' if spec.is_own else 'the'} {spec.title}"
    if rule.event == "needed":
        return f"when a card is needed and {pile} is empty"
    if rule.is_instead:
        return f"instead of a {card} " + (f"going to {pile}" if pile else f"being {rule.event}")
    return f"when a {card} " + (f"goes to {pile}" if pile else f"is {rule.event}")


def wording(node: Any, declared: Declared, names: Mapping[Variable, str]) -> str:
    """Return the words for a declaration, a definition, an option, or part of a sentence."""
    words = Sentences(declared, names, node)
    if isinstance(node, PileSpec):
        parts = [_has(node, node.title) + _slots(node, words)]
        parts += [_SEEN[node.seen_by], "in a stack" if node.is_stack else "in a row"]
        return ", ".join([*parts, f"holding the {node.holds}"] if node.holds else parts)
    if isinstance(node, Kept):
        whether = f"remember whether {f'each {_owner(node)} ' if node.is_own else ''}{node.name}"
        parts = [whether if node.sort == "flag" else _has(node, f"{node.sort} called {node.name}")]
        parts += [f"starting at {words.part(node.start)}"] if node.start else []
        parts += [f"reset each {node.lasts}"] if node.lasts != "game" else []
        parts += ["kept secret"] if node.is_secret else []
        return ", ".join([*parts, "which may go below 0"] if node.may_be_negative else parts)
    if isinstance(node, Definition):
        start = {"team": "a team's {} is ", "table": "the {} is "}.get(node.same_for, _DEFINITIONS[node.sort])
        return (start.format(node.name) + wording(node.meaning, declared, names)).rstrip()
    if isinstance(node, v.Cases | v.Group):
        return words.group(node) if isinstance(node, v.Group) else ""
    if isinstance(node, v.Case | v.OneOf):
        return words.case(node if isinstance(node, v.Case) else v.Case(node))
    if isinstance(node, st.Option):
        return in_one_row(list(words.options([node], 0))).removeprefix("- ")
    assert isinstance(node, Node)
    return words.of(node) if isinstance(node, v.Value | v.Condition | v.Card) else ""


def _slots(spec: PileSpec, words: Sentences) -> str:
    if spec.by or not spec.slots:
        return spec.by and f" for each {spec.by}"
    if spec.columns and isinstance(spec.slots, v.Arithmetic):
        return f" of {words.part(spec.slots.left)} rows and {words.part(spec.columns)} columns"
    return (
        f", {words.part(spec.slots)} times over" if spec.is_several else f" of {words.part(spec.slots)} slots"
    )


def _owner(declared: PileSpec | Kept) -> str:
    return "team" if declared.by_team else "player"


def _has(declared: PileSpec | Kept, name: str) -> str:
    return f"{f'each {_owner(declared)} has' if declared.is_own else 'there is'} {with_article(name)}"


def indented(rows: Sequence[Row]) -> str:
    least = min((row.depth for row in rows), default=0)
    return "\n".join("  " * (row.depth - least) + row.text for row in rows)


def in_one_row(rows: Sequence[Row]) -> str:
    """Return the rows as sentences one after another, unless a block ends before the last of them."""
    depths = [row.depth for row in rows]
    if depths != sorted(depths) or any(row.text.startswith("- ") for row in rows[1:]):
        return indented(rows).removesuffix(":")
    return " ".join(row.text if row.text.endswith(":") else f"{row.text}." for row in rows)[:-1]
