"""Words for tricks, and for who played a card."""

from printkit.rules.resolve.phrases.card_moves import Destination, move
from printkit.rules.resolve.phrases.descriptions import Description, combined, those
from printkit.rules.resolve.phrases.piles import hand, pile_of
from printkit.rules.resolve.phrases.sentences import Body, suffix
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import find, substitute
from printkit.rules.tree.statements import Block

_WON = ("won", "winnings", "taken", "score", "capture", "captured", "tricks")


def _trick(s: Scope) -> v.NamedPile:
    if not (spec := s.unit.piles.get("trick")) or spec.is_own:
        raise s.mistake(
            "There is no trick for cards to be led to.", None, Remedy(addition="there is a trick")
        )
    return pile_of(s, spec)


@phrase("card", "card led", "led card", by=Convention.SHORTHAND)
def _led(s: Scope) -> v.Card:
    return v.EndCard("bottom", _trick(s))


@phrase("cell", "<trait> [where that was] led", "led|lead <trait>", by=Convention.SHORTHAND)
def _what_was_led(s: Scope, trait: v.Trait) -> v.Value:
    return v.Cell(_led(s), trait)


@phrase("qualifier", "of|in ( <trait> [where that was] led | led|lead <trait> )")
def _of_the_suit_led(s: Scope, trait: v.Trait) -> Description:
    card = s.variable(v.CardVariable)
    return those(card, _follows(s, card, None, trait))


@phrase("fact", "<card> ( follow | do {not} follow ) <trait>")
def _follows(s: Scope, card: v.Card, is_not: Word | None, trait: v.Trait) -> v.Condition:
    return v.negated(v.Same(v.Cell(card, trait), _what_was_led(s, trait)), is_not)


@phrase("fact", "<player> can [{not}] follow <trait>")
def _can_follow(s: Scope, player: v.Player, is_not: Word | None, trait: v.Trait) -> v.Condition:
    return v.negated(v.is_found(v.Selection(hand(s, player), _of_the_suit_led(s, trait).where)), is_not)


same("following", "[and] following <trait>")
same("following", "[and] following <trait> ( if you|they can | if possible|able )", by=Convention.OWN_WORD)


def may_be_played(s: Scope, card: v.Card, trait: v.Trait) -> v.Condition:
    is_first = v.negated(v.is_found(v.Selection(_trick(s))))
    return v.AnyOf(
        (is_first, _follows(s, card, None, trait), v.negated(_can_follow(s, s.actor, None, trait)))
    )


@suffix("<following>", by=Convention.SET_PHRASE)
def _following(s: Scope, body: Body, trait: Parse) -> Block:
    steps, card = body(s), s.variable(v.CardVariable, tag="following")
    if not (some := next(iter(find(st.Some, steps)), None)):
        raise Misreading
    fits = combined(
        "and", Description(some.selection.where), those(card, may_be_played(s, card, s.read(trait)))
    )
    return substitute(steps, {some: some.but(selection=some.selection.but(where=fits.where))})


@phrase(
    "fact",
    "each|every|all player has played [a card] [to trick]",
    "trick is complete|full|over",
    by=Convention.SET_PHRASE,
)
def _is_complete(s: Scope) -> v.Condition:
    return v.Compare(v.Count(v.Selection(_trick(s))), ">=", v.Count(v.Players()))


@phrase("simple", "take|win|collect THE_TRICK", by=Convention.SET_PHRASE)
def _take_it(s: Scope) -> Block:
    won = [spec for spec in s.unit.piles.values() if spec.is_own and spec.name in _WON]
    if len(won) != 1 or "trick" not in s.unit.piles:
        raise Misreading
    return move(s, "take", v.Selection(_trick(s)), Destination(pile_of(s, won[0])))


phrase(
    "described_player", "( player where who | whoever ) played|placed|laid <card>", by=Convention.SET_PHRASE
)(lambda _s, card: v.PlayedBy(card))


@phrase("qualifier", "( [that] <player> played|placed|laid | played|placed|laid by <player> )")
def _played_by(s: Scope, player: v.Player) -> Description:
    card = s.variable(v.CardVariable)
    return those(card, v.is_same_side(v.PlayedBy(card), player))
