"""Doing a rule that has a name, or a card's effect."""

from collections.abc import Sequence
from typing import Any

from printkit.core.findings import listing
from printkit.rules.resolve.phrases.card_moves import unless_defined
from printkit.rules.resolve.phrases.dealing import OWN_DRAW
from printkit.rules.resolve.phrases.descriptions import kinds_fitting
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.piles import single
from printkit.rules.resolve.phrases.several_cards import Moved, Open
from printkit.rules.resolve.phrases.showing import picked_out
from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.unit import Heading
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Stems, Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node
from printkit.rules.tree.statements import Block

_SORTS = {v.Card: "card", v.Cards: "cards", v.Pile: "pile", v.Player: "player", v.Value: "value"}

same("requirement", "only if <condition>")
same("given", "<card>", "<player>", "<some>")
same("given", "<plural>", "<count> card|point", by=Convention.SHORTHAND)
phrase("given", "<piles>")(single)


@phrase("given", "<value>", by=Convention.SHORTHAND)
def _given_value(_s: Scope, value: v.Value) -> v.Value:
    if isinstance(value, v.Player) or (
        isinstance(value, v.Cell) and isinstance(value.card, v.Card) and _is_bare(_s, value)
    ):
        raise Misreading
    return value


def _is_bare(s: Scope, value: v.Cell) -> bool:
    return value.trait == v.KIND and all(word.stem != "kind" for word in s.words)


def _sort(given: Node | Open) -> str:
    if isinstance(given, Open):
        return "" if given.is_bare else "card"
    return next(name for sort, name in _SORTS.items() if isinstance(given, sort))


def rule_for(s: Scope, parts: Sequence[Any]) -> Heading | None:
    """Return the rule that has these words, and is given such things."""
    return s.unit.rules.get(tuple(part if type(part) is tuple else _sort(part) for part in parts))


@phrase("simple", "<rule_name> [<given> [<rule_part_name> [<given>]]]")
def _call(s: Scope, name: Name, *rest: Any) -> Block:
    parts: list[Stems | Any] = [
        each.stems if isinstance(each, Name) else each for each in (name, *rest) if each
    ]
    rule, given = rule_for(s, parts), [each for each in rest if each and not isinstance(each, Name)]
    # A rule for one card is done for each of several.
    several = [each for each in given if _sort(each) == "cards"]
    if not rule and len(several) == 1:
        rule = rule_for(s, [v.CardVariable("") if part is several[0] else part for part in parts])
        s.meets(Convention.SHORTHAND)
    if not rule and (words := [each for each in given if isinstance(each, v.Text)]):
        # "Claim Duke", for a rule that is given a kind of card.
        parts, given = (
            [v.KindWith(e) if isinstance(e, v.Text) else e for e in each] for each in (parts, given)
        )
        rule = rule_for(s, parts) if words[0].text in s.unit.cards.kinds else None
        rule = rule if rule and ("kind",) in rule.given else None
    if rule is None:
        titles = [f"'{each.title}'" for each in s.unit.vocabulary.get("rule", name.stems)]
        raise s.mistake(f"No rule has just these words. There is {listing(titles)}.")
    words = [each for each, word in zip(given, rule.given, strict=True) if word == ("number",)]
    if rule.signature == OWN_DRAW or any(isinstance(each, v.Text) for each in words):
        raise Misreading
    if rule.title == s.context.rule:
        raise s.mistake("A rule cannot do itself. To go round again, use 'repeat until' or 'choose again'.")
    sorts = [part for part in rule.signature if isinstance(part, str)]
    given = [
        _kind_of(s, each) if word == ("kind",) else each for each, word in zip(given, rule.given, strict=True)
    ]
    if any(isinstance(each, Open) for each in given):
        # Where one of our first verbs fits as well, it keeps its meaning.
        s.meets(Convention.OWN_WORD, -1)
        s.meets(Convention.SHORTHAND, 9)
    return _followed(s, rule, name.stems[0], list(zip(sorts, given, strict=True)), ())


def _kind_of(s: Scope, given: Any) -> Any:
    """ "To claim a kind of card" is given "a Duke", held or not."""
    kinds = kinds_fitting(s, given.wanted.fits.where) if isinstance(given, Open) else None
    return v.KindWith(v.Text(kinds[0])) if kinds and not kinds[1:] else given


def _followed(
    s: Scope, rule: Heading, verb: str, rest: list[tuple[str, Any]], given: tuple[Node, ...]
) -> Block:
    if not rest:
        return (st.Follow(s.actor, rule.title, given),)
    (sort, each), rest = rest[0], rest[1:]
    steps: Block = ()
    if isinstance(each, Open):
        steps, each = picked_out(s, "choose", each)
    if sort != "card" or (isinstance(each, v.Card) and not steps):
        return _followed(s, rule, verb, rest, (*given, each))
    card = s.variable(v.CardVariable, tag=f"given {len(given)}")
    return (*steps, st.For(card, each, body=_followed(s, rule, verb, rest, (*given, card))))


@phrase("givens", "<given> [and <given>]")
def _givens(_s: Scope, first: Any, second: Any) -> tuple[Any, ...]:
    return (first, second) if second else (first,)


def _titled(s: Scope, title: Word, given: tuple[Any, ...]) -> str:
    for rule in s.unit.rules.values():
        sorts = [part for part in rule.signature if isinstance(part, str)]
        if rule.title == title.text[1:-1] and sorts == [
            _sort(each) for each in given if not isinstance(each, Open)
        ]:
            return rule.title
    raise Misreading


@phrase("simple", "follow rule {QUOTED} [with <givens>]")
def _follow(s: Scope, title: Word, given: tuple[Any, ...] | None) -> Block:
    return (st.Follow(s.actor, _titled(s, title, given or ()), given or ()),)


@phrase("fact", "<player> is [{not}] allowed by rule {QUOTED} [with <givens>]")
def _is_allowed(
    s: Scope, actor: v.Player, is_not: Word | None, title: Word, given: tuple[Any, ...] | None
) -> v.Condition:
    return v.negated(v.MayFollow(actor, _titled(s, title, given or ()), given or ()), is_not)


@phrase(
    "simple",
    "( do|resolve effect of | activate ) ( <some> | <plural> )",
    "activate <card>",
    by=Convention.SHORTHAND,
)
def _effects(s: Scope, moved: Moved) -> Block:
    unless_defined(s, s.words[0])
    (steps, cards), each = picked_out(s, "choose", moved), s.variable(v.CardVariable, tag="each")
    return *steps, st.For(each, cards, body=(st.DoEffect(s.actor, each),))


@phrase("simple", "do|resolve <card_owning> effect", "do|resolve effect of <card>", by=Convention.SET_PHRASE)
def _effect(s: Scope, card: v.Card) -> Block:
    steps, named = picked_out(s, "choose", card)
    assert isinstance(named, v.Card)
    return (*steps, st.DoEffect(s.actor, named))
