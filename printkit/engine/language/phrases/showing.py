"""Statements that show, mark and pick out cards."""

from printkit.engine.language.phrases.card_moves import Destination, as_local, for_each_part, move
from printkit.engine.language.phrases.cards import Selection, one_card
from printkit.engine.language.phrases.named import Name
from printkit.engine.language.phrases.piles import hand
from printkit.engine.language.phrases.some_cards import Moved, Some, each_of
from printkit.engine.language.scope import CardRef, Cards, Filter, Piles, Scope
from printkit.engine.language.steps import Instruction
from printkit.engine.language.syntax.grammar import Node, phrase
from printkit.engine.language.syntax.words import Word


@phrase("simple", "turn|flip <card> face {up|down}")
def _turn_card(s: Scope, card: CardRef, side: Word) -> list[Instruction]:
    return s.do(f"turn_card(g, {card.at}, {side.stem == 'up'})")


@phrase("simple", "turn|flip <piles> face {up|down}")
def _turn_piles(s: Scope, piles: Piles, side: Word) -> list[Instruction]:
    return for_each_part(s, piles, f"turn_pile(g, PILE, {side.stem == 'up'})")


def _look(s: Scope, moved: Moved, seat: str | None = None) -> list[Instruction]:
    seat = seat or s.actor
    if isinstance(moved, Some):
        return each_of(s, "show", moved, lambda card: s.do(f"show(g, {one_card(s, card).pairs}, {seat})"))
    if isinstance(moved, CardRef):
        card, steps = as_local(s, moved)
        return steps + s.do(f"show(g, {one_card(s, card).pairs}, {seat})")
    held = s.variable()
    s.remember("cards", ("seen",), Cards(held, is_local=True))
    if moved.whole:
        s.remember("it", (), moved.whole)
        s.remember("seen", (), moved.whole.code if seat in ("0", s.actor) else "")
    return s.do(f"{held} = tuple({moved.pairs})", held) + s.do(f"show(g, {held}, {seat})")


phrase("simple", "look|peek at <moved>")(_look)


@phrase("simple", "show|reveal <moved> [to <player>]")
def _show(s: Scope, moved: Moved, seat: str | None) -> list[Instruction]:
    return _look(s, moved, seat or "0")


@phrase("simple", "{mark|unmark} <card> [as] <mark_name>")
def _mark(s: Scope, verb: Word, marked: CardRef, name: Name) -> list[Instruction]:
    card, steps = as_local(s, marked)
    return steps + s.do(
        f"{card.kind} = mark(g, {card.kind}, {card.at}, {name.meaning!r}, {verb.stem == 'mark'})"
    )


@phrase("simple", "{mark|unmark} <cards> [as] <mark_name>", cost=0.2)
def _mark_all(s: Scope, verb: Word, cards: Cards, name: Name) -> list[Instruction]:
    pair = s.variable()
    return s.do(f"for {pair} in {cards.pairs}: mark(g, *{pair}, {name.meaning!r}, {verb.stem == 'mark'})")


@phrase("simple", "unmark <cards>")
def _unmark(s: Scope, cards: Cards) -> list[Instruction]:
    pair = s.variable()
    return s.do(f"for {pair} in {cards.pairs}: mark(g, *{pair}, '', False)")


@phrase("simple", "choose|pick a <selection>", lazy=True)
def _choose_card(s: Scope, selection: Node) -> list[Instruction]:
    return each_of(s, "choose", Some("1", s.read(selection)), lambda _card: [])


@phrase("simple", "search <piles> for ( <count> | any ) <filter> [and take it|them]")
def _search(s: Scope, piles: Piles, count: str | None, fits: Filter) -> list[Instruction]:
    looking = _look(s, Selection(Filter(), piles).cards(s))
    some = Some(count or "1", Selection(fits, piles), is_searched=True)
    return looking + move(s, "take", some, Destination(hand(s)))
