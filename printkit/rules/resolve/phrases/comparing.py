"""Words that compare cards by a column: "costing up to 3", "with 2 or more power", "the cheapest"."""

from dataclasses import replace
from typing import Any

from printkit.rules.resolve.phrases.descriptions import (
    Bound,
    Description,
    Wanted,
    card_before,
    combined,
    owned,
    those,
)
from printkit.rules.resolve.phrases.players import HIGH, LOW, best
from printkit.rules.resolve.phrases.several_cards import Open
from printkit.rules.resolve.phrases.traits import for_whom, is_of_words, numeric_trait, trait_named
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import Word, stems
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import renumbered

# What a word is about, if the game has a column or a number of one of these names.
_COST, _POWER = ("cost", "price"), ("power", "strength", "attack", "might")
_WORTH = ("worth", "value", "point", "score")
_ABOUT: dict[str, tuple[str, ...]] = dict.fromkeys(
    ("cost", "costing", "cheapest", "cheaper", "expensive", "costliest", "priciest"), _COST
)
_ABOUT |= dict.fromkeys(("strongest", "weakest", "stronger", "weaker"), ("strength", *_POWER))
_RANKS = ("rank", "number", "value", "strength", "power", "height", *_COST)
_ABOUT = {name: (name,) for name in _RANKS} | _ABOUT
_ABOUT["powerful"] = _POWER
_ABOUT |= dict.fromkeys(("worth", "valuable"), _WORTH)
_ABOUT |= {"tallest": ("height",), "shortest": ("height", "length"), "longest": ("length",)}
_ABOUT |= dict.fromkeys(("heaviest", "lightest"), ("weight",)) | dict.fromkeys(
    ("fastest", "slowest"), ("speed",)
)
_LEAST = (
    "shortest",
    "lightest",
    "slowest",
    "cheapest",
    "weakest",
    "cheaper",
    "weaker",
    "least",
    "less",
    "lower",
    "fewer",
    "below",
    "under",
)


def trait_for(s: Scope, word: Word) -> v.Trait:
    vocabulary, names = s.unit.vocabulary, _ABOUT[word.stem]
    for name in map(stems, names):
        if defined := vocabulary.get("measure", name):
            return trait_named(s, defined.name, True, for_whom(s, defined, None))
        if column := vocabulary.get("column", name):
            return numeric_trait(s, trait_named(s, column))
    message = f"'{word.text}' needs a column or a number called '{names[0]}'."
    raise s.mistake(message, word, Remedy(addition=f"the {names[0]} of a card is 1"))


# A limit is a Bound whose number may be a card, which stands for its own cell.
same("limit", "<bound>")
phrase("limit", "<number>")(lambda _s, number: Bound("==", number))
phrase("limit", "up to <number>")(lambda _s, number: Bound("<=", number))
phrase("limit", "( same [amount] as | as much as ) <card>")(lambda _s, card: Bound("==", card))
phrase("limit", "no more than <card>")(lambda _s, card: Bound("<=", card))


@phrase("limit", "{more|greater|higher|less|lower} than <card>")
def _than_a_card(_s: Scope, word: Word, card: Any) -> Bound:
    return Bound("<" if word.stem in _LEAST else ">", card)


@phrase(
    "limit", "[{up} to | {exactly}] <amount> [<currency>] {more|less} [than <card>]", by=Convention.SET_PHRASE
)
def _so_much_more(s: Scope, how: Word | None, number: v.Value, _unit: object, way: Word, card: Any) -> Bound:
    if not (card := card or s.find("card")):
        raise Misreading
    return Bound(
        "<=" if how and how.stem == "up" else "==",
        v.Arithmetic("+" if way.stem == "more" else "-", card, number),
    )


same("currency", "<own_variable_name>", "<variable_name>")
same("price", "<limit>")
phrase("price", "<limit> <currency>", "<limit> {point}")(lambda _s, limit, _unit: limit)


@phrase("price", "<number> ( <currency> | {point} ) or {more|less|fewer}")
def _or_less(_s: Scope, number: v.Value, _unit: object, way: Word) -> Bound:
    return Bound(">=" if way.stem == "more" else "<=", number)


def _within(s: Scope, card: v.Card, trait: v.Trait, limit: Bound) -> v.Condition:
    number: Any = limit.number
    if isinstance(number, v.Card):
        number = v.Cell(number, trait)
    elif isinstance(number, v.Arithmetic) and isinstance(number.left, v.Card):
        number = number.but(left=v.Cell(number.left, trait))
    return v.compare(v.Cell(card, numeric_trait(s, trait)), limit.sign, number)


def _those_within(s: Scope, trait: v.Trait, limit: Bound) -> Description:
    card = s.variable(v.CardVariable)
    return those(card, _within(s, card, trait, limit))


phrase("qualifier", "{costing|worth} <price>")(
    lambda s, word, limit: _those_within(s, trait_for(s, word), limit)
)
phrase("qualifier", "with <limit> <trait>")(lambda s, limit, trait: _those_within(s, trait, limit))


@phrase("qualifier", "of|with [a] <trait> [of] <limit>", "with [a] <trait> <limit>", by=Convention.SHORTHAND)
def _with_limit(s: Scope, trait: v.Trait, limit: Bound) -> Description:
    # "Of suit hearts" and "of rank 8" compare any values.
    if (
        limit.sign == "=="
        and not isinstance(limit.number, v.Card)
        and all(w.stem != "exactly" for w in s.words)
    ):
        raise Misreading
    return _those_within(s, trait, limit)


@phrase("qualifier", "with|of [a] {more|greater|higher|less|lower} <trait> [than <card>]")
def _with_more(s: Scope, word: Word, trait: v.Trait, card: v.Card | None) -> Description:
    return _those_within(s, trait, _than_a_card(s, word, card or card_before(s)))


@phrase(
    "qualifier", "{cheaper|stronger|weaker} than <card>", "more {expensive|powerful|valuable} than <card>"
)
def _cheaper_than(s: Scope, word: Word, card: v.Card) -> Description:
    return _those_within(s, trait_for(s, word), _than_a_card(s, word, card))


@phrase("adjective", "{cheaper|stronger|weaker}", "more {expensive|powerful|valuable}")
def _cheaper(s: Scope, word: Word) -> Description:
    if not (card := s.find("card")):
        raise Misreading
    return _cheaper_than(s, word, card)


@phrase("fact", "<card> ( {cost} | do {not} {cost} | is [{not}] {worth} ) <price>", lazy=True)
def _costs(s: Scope, card: Any, *parts: Any) -> v.Condition:
    word = next(each for each in parts if isinstance(each, Word) and each.stem != "not")
    is_not = any(isinstance(each, Word) and each.stem == "not" for each in parts)
    return v.negated(_within(s, s.read(card), trait_for(s, word), s.read(parts[-1])), is_not)


@phrase("fact", "<card> ( has | do {not} has ) [a] <trait> [of] <limit>")
def _has_a(s: Scope, card: v.Card, is_not: Word | None, trait: v.Trait, limit: Bound) -> v.Condition:
    return v.negated(_within(s, card, trait, limit), is_not)


@phrase("fact", "<card> ( has ( a | {no} ) | do {not} has a ) <trait>", by=Convention.SHORTHAND)
def _is_filled(_s: Scope, card: v.Card, is_not: Word | None, trait: v.Trait) -> v.Condition:
    if trait.is_defined or trait.is_changed:
        raise Misreading
    return v.negated(v.Same(v.Cell(card, trait), v.Text("")), not is_not)


@phrase("fact", "<card> ( has | do {not} has ) <limit> <trait>")
def _has_so_much(s: Scope, card: v.Card, is_not: Word | None, limit: Bound, trait: v.Trait) -> v.Condition:
    return _has_a(s, card, is_not, trait, limit)


@phrase(
    "fact", "<card> is [{not}] ( {cheaper|stronger|weaker} | more {expensive|powerful|valuable} ) than <card>"
)
def _is_cheaper(s: Scope, card: v.Card, is_not: Word | None, word: Word, other: v.Card) -> v.Condition:
    return _has_a(s, card, is_not, trait_for(s, word), _than_a_card(s, word, other))


# The highest and the lowest


@phrase("superlative", "{cheapest|costliest|priciest|strongest|weakest}")
@phrase("superlative", "{tallest|shortest|longest|heaviest|lightest|fastest|slowest}")
@phrase("superlative", "most|least {expensive|powerful|valuable}")
def _superlative(s: Scope, word: Word) -> tuple[v.Best, v.Trait]:
    return ("min" if s.words[0].stem in _LEAST else "max"), trait_for(s, word)


@phrase("superlative", f"{{{HIGH}|{LOW}}} <trait>")
def _highest(s: Scope, word: Word, trait: v.Trait) -> tuple[v.Best, v.Trait]:
    return best(word), numeric_trait(s, trait)


@phrase("extreme", "[<whose>] <superlative> <selection>")
def _extreme(s: Scope, owner: v.Player | None, how: tuple[v.Best, v.Trait], wanted: Wanted) -> v.Extreme:
    return v.Extreme(*how, owned(s, owner, wanted).cards(s))


@phrase("extreme", "[<whose>] {highest|lowest} <selection> [by <trait>]", by=Convention.SHORTHAND)
def _by_rank(
    s: Scope, owner: v.Player | None, word: Word, wanted: Wanted, trait: v.Trait | None
) -> v.Extreme:
    if trait and not owner:
        raise Misreading
    return _extreme(s, owner, _highest(s, word, trait or rank(s)), wanted)


def rank(s: Scope) -> v.Trait:
    """Return the game's one number that ranks its cards."""
    known = [name for name in _RANKS if any(s.unit.vocabulary.get(e, (name,)) for e in ("column", "measure"))]
    known = [name for name in known if not is_of_words(s.unit, name)]
    if len(known := [name for name in known if name not in _COST] or known) != 1:
        raise Misreading
    return trait_for(s, replace(s.words[0], stem=known[0]))


@phrase("fact", "<card> is [{not}] {higher|lower} than <card>", by=Convention.SHORTHAND)
def _is_higher(s: Scope, card: v.Card, is_not: Word | None, word: Word, other: v.Card) -> v.Condition:
    return _has_a(s, card, is_not, rank(s), _than_a_card(s, word, other))


@phrase(
    "fact",
    "<card_owning> <trait> is [{not}] ( {more|greater|higher|less|lower} than "
    "| {above|below} ) that of <card>",
)
def _than_that_of(
    s: Scope, card: v.Card, trait: v.Trait, is_not: Word | None, word: Word, other: v.Card
) -> v.Condition:
    return _has_a(s, card, is_not, trait, _than_a_card(s, word, other))


same("card", "<extreme>", by=Convention.SHORTHAND)


def among_the_tied(s: Scope, card: v.Extreme) -> Description:
    cards, each = card.cards, s.variable(v.CardVariable, tag="tied")
    assert isinstance(cards, v.Selection)
    is_best = v.Compare(
        v.Cell(each, card.trait), "==", v.Total(card.best, card.trait, renumbered(cards, "tied"))
    )
    return combined("and", Description(cards.where), those(each, is_best))


@phrase("some", "<extreme>", "one of <extreme>")
def _one_of_the_tied(s: Scope, card: v.Extreme) -> Open:
    """Whoever acts picks among the cards that are tied."""
    assert isinstance(card.cards, v.Selection)
    return Open(v.ONE, Wanted(among_the_tied(s, card), card.cards.source), "tied")


@phrase(
    "plural",
    f"( every | each | all [of] ) <selection> ( with | [where that is] tied for ) {{{HIGH}|{LOW}}} <trait>",
    by=Convention.SET_PHRASE,
)
def _all_of_the_tied(s: Scope, wanted: Wanted, word: Word, trait: v.Trait) -> v.Cards:
    cards = wanted.cards(s)
    return cards.but(where=among_the_tied(s, v.Extreme(best(word), numeric_trait(s, trait), cards)).where)


@phrase("some", "[<whose>] {NUMERAL} <extreme>", lazy=True)
def _so_many_of_the_tied(s: Scope, owner: Any, count: Word, card: Any) -> Open:
    """ "The two cheapest cards" are picked one by one, so each must leave before the next."""
    before = s.line.stems[: s.line.words.index(s.words[0])]
    if not before or before[-1] not in ("discard", "trash", "take", "sacrifice", "destroy", "give", "steal"):
        raise Misreading
    if owner and s.read(owner) != s.actor:
        raise Misreading
    return _one_of_the_tied(s, s.read(card))._replace(number=v.Whole(int(count.stem)))


@phrase("some", f"[a] <filter> <whence> with {{{HIGH}|{LOW}}} <trait>")
def _placed_then_highest(s: Scope, fits: Description, source: Any, word: Word, trait: v.Trait) -> Open:
    return _one_of_the_tied(s, v.Extreme(best(word), numeric_trait(s, trait), Wanted(fits, source).cards(s)))


_SIDE = "{below|under|above|over} ( <card> | <amount> )"


@phrase("card", f"closest|nearest <selection> {_SIDE} by|in <trait> [<whence>]", by=Convention.SET_PHRASE)
@phrase(
    "card",
    f"<selection> [where that is] closest|nearest {_SIDE} by|in <trait> [<whence>]",
    by=Convention.SET_PHRASE,
)
def _closest(s: Scope, wanted: Wanted, way: Word, other: Any, trait: v.Trait, source: Any) -> v.Card:
    if source and wanted.source:
        raise Misreading
    is_below = way.stem in _LEAST
    fits = combined("and", wanted.fits, _those_within(s, trait, Bound("<" if is_below else ">", other)))
    return v.Extreme("max" if is_below else "min", trait, Wanted(fits, source or wanted.source).cards(s))


phrase("card", f"<selection> where whose <trait> is closest|nearest {_SIDE}", by=Convention.SET_PHRASE)(
    lambda s, wanted, trait, way, other: _closest(s, wanted, way, other, trait, None)
)
