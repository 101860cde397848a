"""Words for turning a card sideways. It stays so until its owner's next turn, or as the rules say."""

from dataclasses import replace

from printkit.rules.resolve.phrases.card_moves import unless_defined
from printkit.rules.resolve.phrases.descriptions import Description, combined, those
from printkit.rules.resolve.phrases.piles import face_up_rows, pile_of
from printkit.rules.resolve.phrases.several_cards import Open
from printkit.rules.resolve.phrases.showing import picked_out
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.events import TAPPED
from printkit.rules.tree.statements import Block


@phrase("adjective", "{tapped|exhausted|untapped|ready|unexhausted}", by=Convention.SHORTHAND)
def _tapped(s: Scope, word: Word) -> Description:
    if not s.unit.has_taps:
        raise Misreading
    card = s.variable(v.CardVariable)
    return those(card, v.negated(v.IsMarked(card, TAPPED), word.stem not in ("tapped", "exhausted")))


@phrase(
    "simple",
    "{tap|exhaust|untap|ready|straighten} <moved> [<briefly>]",
    "{turn} <moved> sideway [<briefly>]",
    lazy=True,
)
def _tap(s: Scope, verb: Word, cards: Parse, is_brief: Parse | None) -> Block:
    """As a price, or to untap, the cards are one's own unless the words say."""
    unless_defined(s, verb)
    is_set, rows = verb.stem in ("tap", "exhaust", "turn"), face_up_rows(s.unit)
    is_own = not is_set or s.line.is_bullet or not {"to", "may"}.isdisjoint(s.line.stems)
    inner = (
        s.but(within=pile_of(s, rows[0]) if is_own else v.EveryPile(rows[0].name))
        if len(rows) == 1
        else s.but()
    )
    moved = inner.read(cards)
    if isinstance(moved, Open):
        fits = combined(
            "and", moved.wanted.fits, _tapped(s, replace(verb, stem="ready" if is_set else "tapped"))
        )
        moved = moved._replace(wanted=moved.wanted._replace(fits=fits._replace(noun=moved.wanted.fits.noun)))
    steps, named = picked_out(inner, "choose", moved)
    s.learn(inner, "")
    if is_set and not (steps or isinstance(named, v.Card)) and "way" in s.line.source.text:
        # "Tapped this way" leaves out those that were tapped already.
        ready = v.Selection(named, _tapped(s, replace(verb, stem="ready")).where)
        steps = (st.Let(named := s.variable(v.CardsVariable, tag="tapped"), ready),)
    if steps and is_set:
        s.remember("deed", (), ("tap", named))
    return *steps, st.Mark(named, TAPPED, is_set, is_set and bool(is_brief or not s.unit.has_untapping))
