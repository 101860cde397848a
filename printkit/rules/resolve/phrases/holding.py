"""Words for what a player or a pile has."""

from functools import partial, reduce
from typing import Any

from printkit.rules.resolve.phrases.descriptions import (
    Bound,
    Description,
    Wanted,
    combined,
    other_than_this,
    those,
)
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.piles import hand, pile_of, single
from printkit.rules.resolve.phrases.players import HIGH, LOW, best, ties_said
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import renumbered, substitute
from printkit.rules.tree.values import (
    ONE,
    ZERO,
    Card,
    Condition,
    Count,
    Place,
    Player,
    Value,
    joined,
    negated,
)

same("fact", "there is <holding>")


@phrase("quantity", "<number>")
def _at_least(_s: Scope, number: Value) -> Bound:
    return Bound("==" if number == ZERO else ">=", number)


@phrase("quantity", "{a|any|no}")
def _some_or_none(_s: Scope, word: Word) -> Bound:
    return Bound("==", ZERO) if word.stem == "no" else Bound(">=", ONE)


same("quantity", "<bound>")
same("holding", "<held>")


@phrase("holding", "<held> {BARE_AND|BARE_OR} <holding>")
def _held_too(s: Scope, held: Condition, word: Word, rest: Condition) -> Condition:
    if word.stem == "and" and isinstance(rest, v.AnyOf):
        return s.either(
            joined("and", held, rest),
            reduce(partial(joined, "or"), rest.tests[1:], joined("and", held, rest.tests[0])),
        )
    return joined(word.stem, held, rest)


same("holding", "both <holding>", by=Convention.SHORTHAND)
same("lacked", "<held>")
phrase("lacked", "<each_ones>", by=Convention.SHORTHAND)(
    lambda s, tally: v.compare(own_tally(s, tally), ">=", ONE)
)
phrase("held", "neither <lacked> nor <lacked>")(lambda _s, one, other: negated(joined("or", one, other)))


def own_tally(s: Scope, tally: v.Tally) -> Value:
    return substitute(tally.number, {tally.variable: s.actor})


@phrase(
    "held", "( {more|fewer|less} <each_ones> than | [at least] {as} many|much <each_ones> as ) <each_ones>"
)
def _more_of_one(s: Scope, word: Word, one: v.Tally, other: v.Tally) -> Condition:
    """ "More life than coins"."""
    s.meets(Convention.SHORTHAND, 3)
    if isinstance(other.number, v.Whole):
        raise Misreading
    return v.Compare(
        own_tally(s, one),
        ">" if word.stem == "more" else ">=" if word.stem == "as" else "<",
        own_tally(s, other),
    )


@phrase("held", f"second {{{HIGH}|{LOW}}} <each_ones>", by=Convention.SET_PHRASE)
def _second(s: Scope, word: Word, tally: v.Tally) -> v.Condition:
    """Just one player is ahead. After a tie for the most, nobody is second."""
    is_ahead = v.Compare(
        tally.number, ">" if best(word) == "max" else "<", renumbered(own_tally(s, tally), "own")
    )
    return v.Compare(v.Count(v.Players(where=v.Where(tally.variable, is_ahead))), "==", v.ONE)


phrase("held", "<own_variable_name>", by=Convention.SHORTHAND)(
    lambda s, name: v.Compare(v.Stored(name.meaning.name, s.actor), ">=", v.ONE)
)


@phrase("held", "none [left]")
def _none(s: Scope) -> Condition:
    mention = s.latest("store", "card", "cards")
    if not (mention and mention.sort == "store" and mention.line is s.line):
        raise Misreading
    return v.Compare(
        mention.meaning.but(owner=s.actor) if mention.meaning.owner else mention.meaning, "==", ZERO
    )


def _exact(s: Scope, bound: Bound, left: Word | None, is_of_cards: bool = False) -> Bound:
    """ "One card" is exact, and so is a number before "left". Any other bare number means "at least"."""
    is_bare = bound.sign == ">=" and s.words[0].stem not in ("a", "any", "at", "no", ">=")
    is_bare &= not any(word.stem == "or" for word in s.words[1:2])
    return (
        Bound("==", bound.number) if is_bare and (left or (is_of_cards and s.words[0].stem == "1")) else bound
    )


@phrase("held", "<quantity> <selection> [{left|remaining}]")
def _so_many(s: Scope, bound: Bound, wanted: Wanted, left: Word | None) -> Condition:
    return _exact(s, bound, left, is_of_cards=True).test(Count(wanted.cards(s)))


@phrase("held", "<amount> ( <selection> | <countable> ) or {more|fewer|less}")
def _or_more(s: Scope, number: Value, things: Wanted | Value, way: Word) -> Condition:
    bound = Bound(">=" if way.stem == "more" else "<=", number)
    return bound.test(Count(things.cards(s)) if isinstance(things, Wanted) else things)


@phrase("held", "<quantity> <filter> {left|remaining} <whence>")
def _so_many_left(s: Scope, bound: Bound, fits: Description, left: Word, source: Place) -> Condition:
    return _so_many(s, bound, Wanted(fits, source), left)


@phrase("held", "<quantity> <selection> ( for each|every | per ) <players>", by=Convention.SHORTHAND)
def _so_many_each(s: Scope, bound: Bound, wanted: Wanted, players: v.Players) -> v.Condition:
    return _so_many(s, bound._replace(number=v.plus(bound.number, v.Count(players), "*")), wanted, None)


@phrase("held", "another <selection>")
def _another(s: Scope, wanted: Wanted) -> Condition:
    if not s.find("card"):
        raise Misreading
    return v.Compare(Count(wanted._replace(fits=other_than_this(s, wanted.fits)).cards(s)), ">=", ONE)


@phrase("held", "another <filter> with|of same <trait>", by=Convention.SHORTHAND)
def _another_alike(s: Scope, fits: Description, trait: v.Trait) -> Condition:
    if not (card := s.find("card")):
        raise Misreading
    each = s.variable(v.CardVariable, tag="alike")
    alike = those(each, v.Same(v.Cell(each, trait), v.Cell(card, trait)))
    return _another(s, Wanted(combined("and", fits, alike)))


def of_its_kind(s: Scope, card: Card, source: Place) -> Count:
    each = s.variable(v.CardVariable, tag="kind")
    return Count(v.Selection(source, v.Where(each, v.Same(v.Cell(each, v.KIND), v.Cell(card, v.KIND)))))


@phrase("held", "<quantity> [copy] of <card>")
def _copies(s: Scope, bound: Bound, card: Card) -> Condition:
    return bound.test(of_its_kind(s, card, s.context.within or hand(s)))


@phrase("held", "<card>")
def _that_card(s: Scope, card: Card) -> Condition:
    return _copies(s, Bound(">=", ONE), card)


@phrase("held", "<quantity> <countable> [{left|remaining}]")
def _counted(s: Scope, bound: Bound, number: Value, left: Word | None) -> Condition:
    return _exact(s, bound, left).test(number)


same("countable", "<store>")
phrase("countable", "<list>")(lambda _s, words: Count(words))
phrase("countable", "point")(lambda s: v.Score(s.actor))


@phrase("held", "[strictly] {more|fewer|less} <each_ones> than <rival>", lazy=True)
@phrase(
    "held",
    "( [at least] {as} many|much | {same} [number|amount of] | {no} more ) <each_ones> as|than <rival>",
    lazy=True,
)
def _more_than(s: Scope, word: Word, tally: Parse, player: Parse) -> Condition:
    each: v.Tally = s.read(tally)
    mine, theirs = (substitute(each.number, {each.variable: who}) for who in (s.actor, s.read(player)))
    signs: dict[str, v.Sign] = {"more": ">", "as": ">=", "same": "==", "no": "<="}
    return v.Compare(mine, signs.get(word.stem, "<"), theirs)


@phrase("rival", "<player> [do|has]", lazy=True)
def _rival(s: Scope, player: Parse) -> Player:
    """ "More than any other player" is more than each of them."""
    rival: Player = s.read(player)
    if s.words[0].stem == "any" and s.pending:
        s.pending = (*s.pending[:-1], s.pending[-1]._replace(word="each"))
    return rival


@phrase("held", "( only | nothing but ) <selection>")
def _only(s: Scope, wanted: Wanted) -> Condition:
    cards = wanted.cards(s)
    if not cards.where:
        raise Misreading
    return v.Compare(Count(cards.but(where=cards.where.but(test=negated(cards.where.test)))), "==", ZERO)


@phrase("held", "one of each <kinds> [in <place>]")
def _one_of_each(s: Scope, fits: Description, place: Place | None) -> Condition:
    return v.HoldsEach(single(s, Wanted(fits, place).cards(s).source), fits.where)


@phrase("held", "<quantity> in <piles>", by=Convention.SHORTHAND)
def _so_many_in(_s: Scope, bound: Bound, place: Place) -> Condition:
    return bound.test(Count(v.Selection(place)))


@phrase("held", f"{{{HIGH}|{LOW}}} <each_ones> [{{alone}} | or is {{tied}} [for it|most|fewest]]")
@phrase("held", f"{{{HIGH}|{LOW}}} <each_ones> '(' ( {{alone}} | [alone] or {{tied}} ) ')'")
def _the_most(s: Scope, word: Word, tally: v.Tally, ties: Word | None) -> Condition:
    said: Any = ties and ("nobody" if ties.stem == "alone" else "all")
    return v.Leads(s.actor, best(word), tally, said or ties_said(s))


@phrase("held", "one|any", by=Convention.SET_PHRASE)
def _one_such(s: Scope) -> Condition:
    """ "Discard a wolf if you have one"."""
    if not (cards := s.find("one")):
        raise Misreading
    return v.Compare(Count(renumbered(cards, "one")), ">=", ONE)


@phrase("held", "a empty <own_pile_name>")
def _an_empty(s: Scope, name: Name) -> Condition:
    return v.Compare(Count(v.Selection(pile_of(s, name.meaning))), "==", ZERO)


@phrase("held", "{a|no} <own_pile_name>", by=Convention.SHORTHAND)
def _filled_or_not(s: Scope, word: Word, name: Name) -> Condition:
    """ "You have no weapon". A pile that is named after a sort of card is not meant."""
    if s.unit.vocabulary.get("noun", name.stems):
        raise Misreading
    return _some_or_none(s, word).test(Count(v.Selection(pile_of(s, name.meaning))))
