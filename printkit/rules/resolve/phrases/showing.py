"""Statements that show, mark and pick out cards."""

from dataclasses import replace

from printkit.rules.resolve.phrases.card_moves import Destination, move
from printkit.rules.resolve.phrases.descriptions import SEEN, Description, Wanted, combined
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.piles import draw_pile, hand, single
from printkit.rules.resolve.phrases.several_cards import Moved, Open, off_the_top, result_for, settled
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, phrase
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import renumbered
from printkit.rules.tree.statements import Block


@phrase("simple", "turn|flip ( <card> | <piles> ) face {up|down}")
def _turn_over(_s: Scope, what: v.Card | v.Place, side: Word) -> Block:
    return (st.TurnOver(what, side.stem == "up"),)


@phrase("simple", "turn|flip ( <some> | <plural> ) [back] face {up|down} [again]", by=Convention.SHORTHAND)
def _turn_several(s: Scope, moved: Moved, side: Word) -> Block:
    s.meets(Convention.SHORTHAND, 4)
    steps, cards = picked_out(s, "choose", moved)
    each = s.variable(v.CardVariable, tag="turned")
    return *steps, st.For(each, cards, body=_turn_over(s, each, side))


def _show(s: Scope, moved: Moved, viewer: v.Player | None) -> Block:
    cards = settled(s, "show", moved)
    if isinstance(cards, st.Some) and cards.how == "top" and cards.count and not cards.selection.where:
        cards = off_the_top(s, cards.count, cards.selection.source)
    result = result_for(s, "show", moved, cards, SEEN)
    s.remember("looker", (), viewer or s.context.you)
    if isinstance(cards, v.EndCard | v.EndCards):
        s.remember("origin", (), cards.pile)
    if isinstance(cards, v.Selection) and isinstance(cards.source, v.Place) and not cards.where:
        s.remember("it", (), cards.source)
        for player in dict.fromkeys([viewer] if viewer else [s.actor, s.context.you]):
            s.remember("seen", (), (cards.source, player))
    return (st.Show(s.actor, "show", cards, viewer, result=result),)


@phrase("simple", "( look|peek at | look through ) <moved>")
def _look(s: Scope, moved: Moved) -> Block:
    return _show(s, moved, s.actor)


@phrase("simple", "show|reveal <moved> [to <player> | to whole table]")
def _reveal(s: Scope, moved: Moved, viewer: v.Player | None) -> Block:
    return _show(s, moved, viewer)


phrase("simple", "show <player> <moved>")(lambda s, viewer, moved: _show(s, moved, viewer))


def picked_out(s: Scope, verb: str, moved: Moved) -> tuple[Block, v.Cards]:
    """Return statements that settle which cards are meant, and those cards."""
    cards = settled(s, verb, moved)
    if isinstance(cards, v.Cards) and (isinstance(cards, v.CardVariable) or not isinstance(cards, v.Card)):
        return (), cards
    result = result_for(s, verb, moved, cards)
    assert result
    return (
        (
            st.Let(result, cards)
            if isinstance(cards, v.Card)
            else st.PickOut(s.actor, verb, cards, result=result)
        ),
    ), result


phrase("briefly", "until [start|beginning of] [its|their] owner|controller 's next turn")(lambda _s: True)


@phrase("simple", "{mark|unmark} <moved> [as] <mark_name> [<briefly>]", "{unmark} <moved>")
def _mark(
    s: Scope, verb: Word, moved: Moved, name: Name | None = None, is_brief: bool | None = None
) -> Block:
    steps, cards = picked_out(s, "choose", moved)
    return (*steps, st.Mark(cards, name.meaning if name else "", verb.stem == "mark", bool(is_brief)))


@phrase("simple", "choose|pick <some>")
def _choose_cards(s: Scope, some: Open) -> Block:
    if some.is_bare and (s.line.children or not s.find("rest")):
        raise Misreading
    return picked_out(s, "choose", some)[0]


@phrase("simple", "pick out <some> to {give|take}", by=Convention.SET_PHRASE)
def _pick_out(s: Scope, some: Open, verb: Word) -> Block:
    return picked_out(s, verb.stem, some)[0]


@phrase("simple", "search <piles> for ( <count> | any ) <filter> [<qualifier>] [and take it|them]")
def _search(
    s: Scope, place: v.Place, count: v.Value | None, fits: Description, more: Description | None
) -> Block:
    s.meets(Convention.SET_PHRASE, s.words[-2].stem == "take")
    looking = _look(s, v.Selection(place))
    some = Open(count or v.ONE, Wanted(combined("and", fits, more or Description()), place), "any")
    return looking + move(s, "take", some, Destination(hand(s)))


@phrase("plural", "card from top of <piles> down to first <kinds>", by=Convention.SET_PHRASE)
def _down_to(s: Scope, place: v.Place, fits: Description) -> v.DownTo:
    if not fits.where:
        raise Misreading
    return v.DownTo(single(s, place), fits.where)


@phrase(
    "simple",
    "( reveal | turn|flip over|up ) card [from [top of] <piles>] "
    "until ( you|they reveal|find|hit a <kinds> | a <kinds> is revealed )",
    by=Convention.SET_PHRASE,
)
def _reveal_until(s: Scope, place: v.Place | None, fits: Description) -> Block:
    """The card that is sought is then "it", and those above it are "the rest"."""
    steps = _show(s, _down_to(s, place or draw_pile(s), fits), None)
    sought = st.Some(v.ONE, v.Selection(s.find("cards"), renumbered(fits.where, "sought")), "top")
    inner = replace(s, words=s.words[1:])
    card = result_for(inner, "choose", Open(v.ONE, Wanted(fits)), sought)
    s.learn(inner, "")
    return *steps, st.PickOut(s.actor, "choose", sought, result=card)
