"""Statements that move, shuffle and show cards."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from printkit.engine.language.phrases.blocks import repeated
from printkit.engine.language.phrases.cards import Selection, one_card
from printkit.engine.language.phrases.named import Name
from printkit.engine.language.phrases.picks import card_pick
from printkit.engine.language.phrases.piles import discard_pile, draw_pile, hand, pile_of, single
from printkit.engine.language.scope import Card, Cards, Filter, Piles, Scope
from printkit.engine.language.steps import Choice, If, Option, Step
from printkit.engine.language.syntax.grammar import Node, phrase, same
from printkit.engine.language.syntax.words import Word

PUT = "{move|put|place|play|lay|give|pass|return|add|send}"


@dataclass(frozen=True)
class Some:
    """So many of the cards that fit, which someone or something must still pick."""

    count: str
    selection: Selection
    at_random: bool = False


@dataclass(frozen=True)
class Target:
    piles: Piles
    at_bottom: bool = False


Moved = Card | Cards | Some

same("count", "<number> [more]")
same("moved", "<card>", cost=-0.1)
same("moved", "<cards>")


@phrase("count", "a|another")
def _one(_s: Scope) -> str:
    return "1"


@phrase("moved", "<count> [{random}] <selection> [at {random}]")
def _some(_s: Scope, count: str, before: Word | None, selection: Selection, after: Word | None) -> Some:
    return Some(count, selection, bool(before or after))


@phrase("target", "[back] to|in|into|on|onto <place>", "[back] on top of <piles>")
def _onto(_s: Scope, piles: Piles) -> Target:
    return Target(piles)


@phrase("target", "[back] ( at|on|to bottom of | under ) <piles>")
def _under(_s: Scope, piles: Piles) -> Target:
    return Target(piles, at_bottom=True)


def move(s: Scope, verb: str, moved: Moved, target: Target) -> list[Step]:
    if target.piles.quantifier:
        raise s.mistake("The cards can go to one pile only. To share cards out, use 'deal'.")
    rest = f"{target.piles.code}{', True' * target.at_bottom})"
    if isinstance(moved, Some):
        return _each_of(
            s, verb, moved, lambda card: s.do(f"{card.at} = move(g, {card.kind}, {card.at}, {rest}")
        )
    if isinstance(moved, Cards):
        return s.do(f"{moved.pairs} = " * moved.is_local + f"move_all(g, {moved.pairs}, {rest}")
    card, steps = as_local(s, moved)
    return steps + s.do(f"{card.at} = move(g, {card.kind}, {card.at}, {rest}")


def as_local(s: Scope, card: Card) -> tuple[Card, list[Step]]:
    """The card as "it", which later words find again wherever it has gone."""
    if card.is_local:
        return card, []
    local = Card(s.variable(), s.variable(), is_local=True)
    s.remember("card", ("card",), local)
    return local, s.do(f"{local.kind}, {local.at} = {card.kind}, {card.at}", local.kind, local.at)


def _each_of(
    s: Scope, verb: str, some: Some, then: Callable[[Card], list[Step]], searching: bool = False
) -> list[Step]:
    """The actor picks among cards that they can see. Of others they get the topmost, or one by chance."""
    selection, piles = some.selection, some.selection.source(s)
    card = Card(s.variable(), s.variable(), is_local=True)
    pair, spec = f"{card.kind}, {card.at}", piles.spec
    steps = s.do(f"{pair} = '', ''", card.kind, card.at)
    pairs = selection.cards(s).pairs
    is_one_kind = bool(selection.filter.only_kind) and piles.is_single
    if some.at_random:
        take = [*s.do(f"shuffle(g, {single(s, piles)})"), *s.do(f"{pair} = topmost(g, {pairs})")]
    elif is_one_kind or (spec and spec.is_stack and piles.is_single and not searching):
        plain = piles.is_single and selection.filter == Filter()
        take = s.do(f"{pair} = " + (f"next_card(g, {piles.code})" if plain else f"topmost(g, {pairs})"))
    else:
        pick = card_pick(s, selection)
        assign = s.do(f"{pair} = {pick.local.meaning.kind}, {pick.local.meaning.at}")
        offer = pick.offer((repr(verb),), "")
        option = Option(offer, (verb, *pick.label(1)), pick.unpack(s, 1) + assign, s.place, pick.note(s, 1))
        take = [Choice(s.actor, [option], s.place, is_optional=True, is_implied=True)]
        if (
            piles.is_single
            and not searching
            and not (spec and piles.owner == s.actor and spec.seen_by == "owner")
        ):
            blind = [*s.do(f"shuffle(g, {piles.code})"), *s.do(f"{pair} = topmost(g, {pairs})")]
            take = [If(f"P[{piles.code}].seen_by in (0, {s.actor})", take, blind, s.place)]
    once = [*take, *then(card)]
    if some.count == "1":
        s.remember("card", selection.filter.noun, card)
        return steps + once
    all_of_them = s.variable()
    s.remember("cards", ("card",), Cards(all_of_them, is_local=True))
    again = [*s.do(f"{pair} = '', ''"), *once, *s.do(f"{all_of_them} += one({pair})")]
    return [
        *steps,
        *s.do(f"{all_of_them} = ()", all_of_them),
        *repeated(s, f"min({some.count}, CARDS)", again),
    ]


@phrase("simple", f"{PUT} <moved> <target>")
def _put(s: Scope, verb: Word, moved: Moved, target: Target) -> list[Step]:
    return move(s, verb.stem, moved, target)


@phrase("simple", "give <player> <moved>")
def _give(s: Scope, seat: str, moved: Moved) -> list[Step]:
    return move(s, "give", moved, Target(hand(s, seat)))


@phrase("simple", "{take|steal} <moved> [<target>]")
def _take(s: Scope, verb: Word, moved: Moved, target: Target | None) -> list[Step]:
    if isinstance(moved, Some) and not moved.selection.piles:
        raise s.mistake(f"Say where from, as in '{verb.stem} a card from another player'.", verb)
    return move(s, verb.stem, moved, target or Target(hand(s)))


@phrase("simple", "discard <moved>")
def discard(s: Scope, moved: Moved) -> list[Step]:
    return move(s, "discard", moved, Target(discard_pile(s)))


@phrase("simple", "clear <piles>")
def _clear(s: Scope, piles: Piles) -> list[Step]:
    return discard(s, Selection(Filter(), piles).cards(s))


@phrase("simple", "discard down to <number> [card]")
def _discard_down(s: Scope, number: str) -> list[Step]:
    return discard(s, Some(f"len(P[{hand(s).code}]) - {number}", Selection(Filter())))


@phrase("simple", "search <piles> for <count> <filter> [and take it|them]")
def _search(s: Scope, piles: Piles, count: str, fits: Filter) -> list[Step]:
    target = hand(s).code
    some = Some(count, Selection(fits, piles))
    taking = _each_of(s, "take", some, lambda c: s.do(f"{c.at} = move(g, {c.kind}, {c.at}, {target})"), True)
    return _look(s, Selection(Filter(), piles).cards(s), remembered=False) + taking


# Off the top


@phrase("simple", "{draw|deal} <count> card [each] [from <piles>] [to|into|onto <place>]", cost=-0.2)
def _deal(s: Scope, verb: Word, count: str, source: Piles | None, target: Piles | None) -> list[Step]:
    if verb.stem == "deal" and not target:
        raise s.mistake("Say where the cards go, as in 'deal 5 cards to each player'.", verb)
    target = target or hand(s)
    how = repr("drawn" if verb.stem == "draw" else "dealt")
    start = f"deal(g, {single(s, source or draw_pile(s))}, {count}, {how}"
    if target.quantifier:
        name = s.variable()
        return s.do(f"for {name} in {target.code}: {start}, {name})")
    drawn = s.variable()
    steps = s.do(f"{drawn} = {start}, {target.code})", drawn)
    s.remember("cards", ("card",), Cards(drawn, is_local=True))
    return steps + as_local(s, Card(f"last({drawn})[0]", f"last({drawn})[1]"))[1] if count == "1" else steps


@phrase("simple", "{deal} <player> <count> card [from <piles>]")
def _deal_to(s: Scope, verb: Word, seat: str, count: str, source: Piles | None) -> list[Step]:
    return _deal(s, verb, count, source, hand(s, seat))


@phrase("simple", "{fill|refill} <piles> [up] to <number> [card] [from <piles>]")
def _fill(s: Scope, verb: Word, target: Piles, number: str, source: Piles | None) -> list[Step]:
    if target.quantifier:
        raise s.mistake("Fill one pile at a time: 'each player fills their …'.", verb)
    held = Selection(Filter(), target).cards(s).count
    how = verb if verb.stem == "draw" else replace(verb, stem="deal")
    return _deal(s, how, f"{number} - {held}", source, target)


@phrase("simple", "{draw} [back] up to <number> [card] [from <piles>]")
def _draw_up(s: Scope, verb: Word, number: str, source: Piles | None) -> list[Step]:
    return _fill(s, verb, hand(s), number, source)


@phrase("simple", "deal|draw another [card] instead", cost=-0.5)
def _another(s: Scope) -> list[Step]:
    if s.section != "instead":
        raise s.mistake("These words belong under 'instead of a … being drawn' or 'being dealt'.")
    return s.do("g.replaces_card = True")


# Whole piles


def _for_each(s: Scope, piles: Piles, code: str) -> list[Step]:
    name = s.variable()
    return s.do(f"for {name} in {piles.parts}: {code.replace('PILE', name)}")


@phrase("simple", "shuffle <piles>")
def _shuffle(s: Scope, piles: Piles) -> list[Step]:
    return _for_each(s, piles, "shuffle(g, PILE)")


@phrase("simple", "shuffle <moved> [back] into <piles>")
def _shuffle_into(s: Scope, moved: Moved, piles: Piles) -> list[Step]:
    return move(s, "return", moved, Target(piles, at_bottom=True)) + _shuffle(s, piles)


@phrase("simple", "gather [all] card")
def _gather(s: Scope) -> list[Step]:
    return s.do("gather(g)")


@phrase("simple", "swap|exchange|trade <card> with|for|and <card>")
def _swap(s: Scope, one: Card, other: Card) -> list[Step]:
    (one, first), (other, second) = as_local(s, one), as_local(s, other)
    return (
        first
        + second
        + s.do(f"{one.at}, {other.at} = swap(g, {one.kind}, {one.at}, {other.kind}, {other.at})")
    )


@phrase("simple", "swap|exchange|trade <piles> with|for|and <piles>")
def _swap_piles(s: Scope, one: Piles, other: Piles) -> list[Step]:
    return s.do(f"rotate(g, ({single(s, one)}, {single(s, other)}))")


@phrase("simple", "swap|exchange|trade [your|their] <own_pile_name> with <player>", cost=-0.2)
def _swap_with(s: Scope, name: Name, seat: str) -> list[Step]:
    return _swap_piles(s, pile_of(s, name.meaning), pile_of(s, name.meaning, seat))


@phrase("simple", "pass each|every|all <own_pile_name> [to] {left|right}")
def _pass_round(s: Scope, name: Name, side: Word) -> list[Step]:
    single(s, pile_of(s, name.meaning))
    names = s.unit.constant(f"each({name.meaning.name!r})", s.place)
    return s.do(f"rotate(g, piles_of({names}, clockwise(g, 1)){'[::-1]' * (side.stem == 'right')})")


@phrase("simple", "put <cards> [back] [on [top of] <piles>] in any order")
def _order(s: Scope, cards: Cards, target: Piles | None) -> list[Step]:
    held = s.variable()
    where = single(s, target) if target else f"{held}[0][1]"
    offer = [f"m += orders({held})"]
    option = Option(offer, ("order", "..."), s.do(f"put_in_order(g, {held}, g.move[1:], {where})"), s.place)
    choice = Choice(
        s.actor, [replace(option, on_choice=s.do("keep_secret(g)"))], s.place, True, is_implied=True
    )
    return [*s.do(f"{held} = tuple({cards.pairs})", held), *s.do(f"show(g, {held}, {s.actor})"), choice]


# Who sees what


@phrase("simple", "turn|flip <card> face {up|down}")
def _turn_card(s: Scope, card: Card, side: Word) -> list[Step]:
    return s.do(f"turn_card(g, {card.at}, {side.stem == 'up'})")


@phrase("simple", "turn|flip <piles> face {up|down}")
def _turn_piles(s: Scope, piles: Piles, side: Word) -> list[Step]:
    return _for_each(s, piles, f"turn_pile(g, PILE, {side.stem == 'up'})")


def _look(s: Scope, moved: Moved, seat: str | None = None, remembered: bool = True) -> list[Step]:
    seat = seat or s.actor
    if isinstance(moved, Some):
        return _each_of(s, "show", moved, lambda card: s.do(f"show(g, {one_card(s, card).pairs}, {seat})"))
    if isinstance(moved, Card):
        card, steps = as_local(s, moved)
        return steps + s.do(f"show(g, {one_card(s, card).pairs}, {seat})")
    held = s.variable()
    if remembered:
        s.remember("cards", ("card",), Cards(held, is_local=True))
    return s.do(f"{held} = tuple({moved.pairs})", held) + s.do(f"show(g, {held}, {seat})")


phrase("simple", "look|peek at <moved>")(_look)


@phrase("simple", "show|reveal <moved> [to <player>]")
def _show(s: Scope, moved: Moved, seat: str | None) -> list[Step]:
    return _look(s, moved, seat or "0")


@phrase("simple", "{mark|unmark} <card> [as] <mark_name>")
def _mark(s: Scope, verb: Word, marked: Card, name: Name) -> list[Step]:
    card, steps = as_local(s, marked)
    return steps + s.do(
        f"{card.kind} = mark(g, {card.kind}, {card.at}, {name.meaning!r}, {verb.stem == 'mark'})"
    )


@phrase("simple", "{mark|unmark} <cards> [as] <mark_name>", cost=0.2)
def _mark_all(s: Scope, verb: Word, cards: Cards, name: Name) -> list[Step]:
    pair = s.variable()
    return s.do(f"for {pair} in {cards.pairs}: mark(g, *{pair}, {name.meaning!r}, {verb.stem == 'mark'})")


@phrase("simple", "unmark <cards>")
def _unmark(s: Scope, cards: Cards) -> list[Step]:
    pair = s.variable()
    return s.do(f"for {pair} in {cards.pairs}: mark(g, *{pair}, '', False)")


@phrase("simple", "choose|pick a <selection>", lazy=True)
def _choose_card(s: Scope, selection: Node) -> list[Step]:
    return _each_of(s, "choose", Some("1", s.read(selection)), lambda _card: [])
