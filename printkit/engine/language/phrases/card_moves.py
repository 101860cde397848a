"""Statements that move, shuffle and swap cards."""

from dataclasses import dataclass, replace

from printkit.engine.language.phrases.blocks import choosing_a_player
from printkit.engine.language.phrases.cards import Selection, count_of
from printkit.engine.language.phrases.named import Name
from printkit.engine.language.phrases.piles import discard_pile, draw_pile, hand, pile_of, single
from printkit.engine.language.phrases.some_cards import Moved, Some, each_of, resolved
from printkit.engine.language.scope import CardRef, Cards, Filter, Piles, Scope
from printkit.engine.language.steps import Decision, For, If, Instruction, Option
from printkit.engine.language.syntax.grammar import Node, phrase
from printkit.engine.language.syntax.words import Word

PUT = "{move|put|place|play|lay|give|pass|return|add|send}"


@dataclass(frozen=True)
class Destination:
    piles: Piles
    at_bottom: bool = False


@phrase("target", "[back] to|in|into|on|onto <place>", "[back] on top of <piles>")
def _onto(_s: Scope, piles: Piles) -> Destination:
    return Destination(piles)


@phrase("target", "[back] ( at|on|to bottom of | under ) <piles>")
def _under(_s: Scope, piles: Piles) -> Destination:
    return Destination(piles, at_bottom=True)


def move(s: Scope, verb: str, moved: Moved, target: Destination) -> list[Instruction]:
    if target.piles.quantifier:
        raise s.mistake("The cards can go to one pile only. To share cards out, use 'deal'.")
    rest = f"{target.piles.code}{', True' * target.at_bottom})"
    if isinstance(moved, Some):
        return each_of(
            s, verb, moved, lambda card: s.do(f"{card.at} = move(g, {card.kind}, {card.at}, {rest}")
        )
    if isinstance(moved, Cards):
        steps = s.do(f"{(count := s.variable())} = {count_of(moved)}", count)
        s.remember("count", (), count)
        if moved.whole:
            s.remember("emptied", (), moved.whole)
            s.remember("it", (), moved.whole)
        start = f"if {moved.exists}: " if moved.whole else f"{moved.pairs} = " * moved.is_local
        return steps + s.do(f"{start}move_all(g, {moved.pairs}, {rest}")
    card, steps = as_local(s, moved)
    return steps + s.do(f"{card.at} = move(g, {card.kind}, {card.at}, {rest}")


def as_local(s: Scope, card: CardRef) -> tuple[CardRef, list[Instruction]]:
    """The card as "it", which later words find again wherever it has gone."""
    if card.is_local:
        return card, []
    local = CardRef(s.variable(), s.variable(), is_local=True)
    s.remember("card", ("card",), local)
    return local, s.do(f"{local.kind}, {local.at} = {card.kind}, {card.at}", local.kind, local.at)


@phrase("simple", f"{PUT} <moved> <target>")
def _put(s: Scope, verb: Word, moved: Moved, target: Destination) -> list[Instruction]:
    return move(s, verb.stem, moved, target)


@phrase("simple", f"{PUT} <moved> <target> and <moved> <target>", cost=0.2, lazy=True)
def _put_both(
    s: Scope, verb: Word, one: Node, target: Node, other: Node, elsewhere: Node
) -> list[Instruction]:
    return _put(s, verb, s.read(one), s.read(target)) + _put(s, verb, s.read(other), s.read(elsewhere))


@phrase("simple", "{turn|flip} up|over <moved> <target>")
def _turn_up(s: Scope, verb: Word, moved: Moved, target: Destination) -> list[Instruction]:
    return move(s, verb.stem, moved, target)


@phrase("simple", "give <player> <moved>")
def _give(s: Scope, seat: str, moved: Moved) -> list[Instruction]:
    return move(s, "give", moved, Destination(hand(s, seat)))


@phrase("simple", "{take|steal|keep} <moved> [<target>]")
def _take(s: Scope, verb: Word, moved: Moved, target: Destination | None) -> list[Instruction]:
    to = target or Destination(hand(s))
    if not isinstance(moved, Some) or moved.selection.piles or resolved(s, verb.stem, moved).among:
        return move(s, verb.stem, moved, to)
    some = moved

    def taking(scope: Scope, piles: Piles) -> list[Instruction]:
        return move(scope, verb.stem, replace(some, selection=replace(some.selection, piles=piles)), to)

    if s.find("seen") and s.find("it"):
        return taking(s, s.find("it"))
    if verb.stem != "steal":
        raise s.mistake(f"Say where from, as in '{verb.stem} a card from another player'.", verb)
    if (seat := s.find("player")) and seat != s.actor:
        return taking(s, hand(s, seat))
    seat, asking = choosing_a_player(s, f"others(g, {s.actor})")
    return [*asking, If(seat, taking(s.but(), hand(s, seat)), (), s.place)]


@phrase("simple", "discard <moved>")
def discard(s: Scope, moved: Moved) -> list[Instruction]:
    return move(s, "discard", moved, Destination(discard_pile(s)))


@phrase("simple", "clear <piles>")
def clear(s: Scope, piles: Piles) -> list[Instruction]:
    return discard(s, Selection(Filter(), piles).cards(s))


@phrase("simple", "discard down to <number> [card]")
def _discard_down(s: Scope, number: str) -> list[Instruction]:
    return discard(s, Some(f"len(P[{hand(s).code}]) - {number}", Selection(Filter())))


# Whole piles


def for_each_part(s: Scope, piles: Piles, code: str) -> list[Instruction]:
    name = s.variable()
    return s.do(f"for {name} in {piles.parts}: {code.replace('PILE', name)}")


@phrase("simple", "shuffle [<piles>]")
def _shuffle(s: Scope, piles: Piles | None) -> list[Instruction]:
    return for_each_part(s, piles or s.find("it") or draw_pile(s), "shuffle(g, PILE)")


@phrase("simple", "shuffle <moved> [back] into <piles>")
def _shuffle_into(s: Scope, moved: Moved, piles: Piles) -> list[Instruction]:
    return move(s, "return", moved, Destination(piles, at_bottom=True)) + _shuffle(s, piles)


@phrase("simple", "gather [all] card")
def _gather(s: Scope) -> list[Instruction]:
    return s.do("gather(g)")


@phrase("simple", "swap|exchange|trade <card> with|for|and <card>")
def _swap(s: Scope, one: CardRef, other: CardRef) -> list[Instruction]:
    (one, first), (other, second) = as_local(s, one), as_local(s, other)
    return (
        first
        + second
        + s.do(f"{one.at}, {other.at} = swap(g, {one.kind}, {one.at}, {other.kind}, {other.at})")
    )


@phrase("simple", "swap|exchange|trade a <selection> with|for a <selection>", cost=1.5)
def _swap_some(s: Scope, one: Selection, other: Selection, partner: str = "") -> list[Instruction]:
    """With a `partner`, it is they who pick the second card."""
    steps = each_of(s, "give", Some("1", one), lambda _card: [])
    first, inner = s.find("card"), s.but(actor=partner or s.actor)
    swapping = each_of(inner, "give" if partner else "take", Some("1", other), lambda _card: [])
    return [*steps, If(first.kind, swapping + _swap(inner, first, inner.find("card")), (), s.place)]


@phrase("simple", "swap|exchange|trade a <selection> with <player>", cost=1.5)
def _swap_one_with(s: Scope, selection: Selection, seat: str) -> list[Instruction]:
    return _swap_some(s, selection, Selection(Filter(), hand(s, seat)), seat)


@phrase("simple", "swap|exchange|trade <piles> with|for|and <piles>")
def _swap_piles(s: Scope, one: Piles, other: Piles) -> list[Instruction]:
    return s.do(f"rotate(g, ({single(s, one)}, {single(s, other)}))")


@phrase("simple", "swap|exchange|trade [your|their] <own_pile_name> with <player>", cost=-0.2)
def _swap_with(s: Scope, name: Name, seat: str) -> list[Instruction]:
    return _swap_piles(s, pile_of(s, name.meaning), pile_of(s, name.meaning, seat))


_EACH_PASSES, _ROUND = "each|every|all player pass|give", "[to [player to|on] [their]] {left|right}"


@phrase("statement", f"{_EACH_PASSES} <count> card {_ROUND}", cost=-2)
def _pass_cards_round(s: Scope, count: str, side: Word) -> list[Instruction]:
    """Everyone picks before any card moves, so that none is passed on twice."""
    seat, left, picked, kind, at = (s.variable() for _ in range(5))
    inner, some = s.but(actor=seat), Some(count, among=Cards(left, is_local=True))
    picking = s.do(f"{left} = tuple({Selection(Filter()).cards(inner).pairs})", left) + each_of(
        inner, "pass", some, lambda card: s.do(f"{picked} += one({card.kind}, {card.at})")
    )
    target = hand(s, f"beside(g, OWNER[{at}], {1 if side.stem == 'left' else -1})").code
    return [
        *s.do(f"{picked} = ()", picked),
        For((seat,), f"clockwise(g, {s.actor})", picking, s.place),
        *s.do(f"for {kind}, {at} in {picked}: move(g, {kind}, {at}, {target})"),
    ]


@phrase("statement", f"{_EACH_PASSES} their <own_pile_name> {_ROUND}", cost=-2)
@phrase("simple", "pass each|every|all <own_pile_name> [to] {left|right}")
def _pass_round(s: Scope, name: Name, side: Word) -> list[Instruction]:
    single(s, pile_of(s, name.meaning))
    names = s.unit.constant(f"each({name.meaning.name!r})", s.place)
    return s.do(f"rotate(g, piles_of({names}, clockwise(g, 1)){'[::-1]' * (side.stem == 'right')})")


@phrase("simple", "put <cards> [back] [on [top of] <piles>] in any order")
def _order(s: Scope, cards: Cards, target: Piles | None) -> list[Instruction]:
    held = s.variable()
    where = single(s, target) if target else f"{held}[0][1]"
    offer = [f"m += orders({held})"]
    option = Option(offer, ("order", "..."), s.do(f"put_in_order(g, {held}, g.move[1:], {where})"), s.place)
    choice = Decision(
        s.actor, [replace(option, on_choice=s.do("keep_secret(g)"))], s.place, True, is_implied=True
    )
    return [*s.do(f"{held} = tuple({cards.pairs})", held), *s.do(f"show(g, {held}, {s.actor})"), choice]
