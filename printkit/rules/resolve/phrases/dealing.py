"""Statements that take cards off the top: draw, deal and refill."""

from printkit.rules.resolve.phrases.card_moves import Destination, check_facing, clear, discard, move
from printkit.rules.resolve.phrases.counters import refuse_for_each
from printkit.rules.resolve.phrases.descriptions import CARD, Wanted
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.piles import draw_pile, hand, pile_of, single, spec_of
from printkit.rules.resolve.phrases.several_cards import Open
from printkit.rules.resolve.phrases.things import how_many
from printkit.rules.resolve.phrases.traits import definitions
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Ambiguity, Misreading, Remedy, as_written
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed
from printkit.rules.tree.statements import Block

OWN_DRAW = (("draw",), "value")


def _as_them(s: Scope, count: v.Value) -> st.Result:
    result = s.result(is_one=count == v.ONE)
    s.remember_count(v.Count(result), count)
    s.remember("rest", CARD, result)
    s.remember("deed", (), ("draw", result))
    s.remember("card" if count == v.ONE else "cards", CARD, result)
    return result


def _off_the_top(
    s: Scope, actor: v.Player | None, count: v.Value, source: v.Place | None, target: v.Place
) -> Block:
    pile, spec = single(s, source or draw_pile(s)), spec_of(s, target)
    if s.context.section == "table" and spec and is_fixed(count, definitions(s)):
        s.unit.sizes.setdefault(spec.name, count)
    if (
        spec
        and spec.is_several
        and isinstance(target, v.NamedPile)
        and any(w.stem in ("each", "every") for w in s.words)
    ):
        slot = s.variable(v.PileVariable)
        return (st.For(slot, v.Slots(target), body=(st.Deal(actor, count, pile, slot),)),)
    assert isinstance(target, v.Pile | v.EveryPile)
    return (st.Deal(actor, count, pile, target, _as_them(s, count) if isinstance(target, v.Pile) else None),)


def draw(s: Scope, count: v.Value, source: v.Place | None = None) -> Block:
    """By the game's own rule "to draw a number of cards", if it has one."""
    rule = s.unit.rules.get(OWN_DRAW)
    is_usual = not source or (s.line.source.is_cell and source == draw_pile(s))
    if not (rule and is_usual) or rule.title == s.context.rule:
        return _off_the_top(s, s.actor, count, source, hand(s))
    hand(s)
    return (st.DrawByRule(s.actor, count, rule.title, _as_them(s, count)),)


@phrase("simple", "draw <count> card [each] [from [{top} of] <piles>] [to|into|onto <place>]")
def _draw(
    s: Scope, count: v.Value, top: Word | None, source: v.Place | None, target: v.Place | None
) -> Block:
    spec = spec_of(s, source)
    if spec and not (spec.is_stack or spec.holds or top):
        return move(s, "draw", Open(count, Wanted(source=source)), Destination(target or hand(s)))
    return _off_the_top(s, s.actor, count, source, target) if target else draw(s, count, source)


@phrase(
    "simple", "draw <count> card from [either] [top of] <piles> BARE_OR [from] [top of] <piles>", lazy=True
)
@phrase(
    "simple", "draw|take THE_TOP [<count>] card of|from [either] <piles> BARE_OR [of|from] <piles>", lazy=True
)
def _draw_from_either(s: Scope, count: Parse | None, *piles: Parse) -> Block:
    if s.context.side is None:
        raise Misreading
    s.meets(Convention.SET_PHRASE)
    s.remember("sides", (), tuple(map(s.words_of, piles)))
    top = s.words[1] if s.words[1].stem == "top" else None
    return _draw(s, s.read(count) or v.ONE, top, s.read(piles[s.context.side]), None)


@phrase("simple", "draw <count> ( random card | card at random ) from <place>")
def _draw_at_random(s: Scope, count: v.Value, place: v.Place) -> Block:
    return move(s, "draw", Open(count, Wanted(source=place), "random"), Destination(hand(s)))


@phrase("simple", "draw <count> card from <player>")
def _draw_from_a_hand(s: Scope, count: v.Value, player: v.Player) -> Block:
    return move(s, "draw", Open(count, Wanted(source=hand(s, player))), Destination(hand(s)))


@phrase("simple", "draw <count> card into <piles> by rule {QUOTED}")
def _draw_by_rule(s: Scope, count: v.Value, target: v.Place, name: Word) -> Block:
    rule = s.unit.rules.get(OWN_DRAW)
    if not rule or rule.title != name.text[1:-1] or target != hand(s):
        raise Misreading
    return (st.DrawByRule(s.actor, count, rule.title, _as_them(s, count)),)


phrase("simple", "draw <number> [more]", "+ <amount> card", "draw card equal to <number>")(draw)
phrase("simple", "draw another", by=Convention.SHORTHAND)(lambda s: draw(s, v.ONE))
phrase("simple", "- <amount> card")(lambda s, count: discard(s, Open(count)))


@phrase("simple", "draw <count> card {plus|minus} <amount>")
def _draw_more_or_fewer(s: Scope, count: v.Value, sign: Word, more: v.Value) -> Block:
    refuse_for_each(s)
    return draw(s, v.Arithmetic("+" if sign.stem == "plus" else "-", count, more))


@phrase("simple", "draw <card>")
def _draw_that(s: Scope, card: v.Card) -> Block:
    return move(s, "draw", card, Destination(hand(s)))


@phrase("simple", "{deal} <count> card [each] [from [top of] <piles>] [to|into|onto <place>]")
def _deal(s: Scope, verb: Word, count: v.Value, source: v.Place | None, target: v.Place | None) -> Block:
    if not target and "each" in (word.stem for word in s.words):
        target = v.EveryPile(hand(s).name)
    if not (target := target or s.find("emptied")):
        raise s.mistake("Say where the cards go.", verb, *s.reworded(f"{as_written(s.words)} to each player"))
    if target == (source or draw_pile(s)):
        raise s.mistake("These cards are dealt to the pile that they come from. Name another pile.", verb)
    return _off_the_top(s, None, count, source, target)


@phrase("simple", "{deal} <count> card [each] face {up|down} [from [top of] <piles>] to|into|onto|in <place>")
def _deal_facing(
    s: Scope, verb: Word, count: v.Value, side: Word, source: v.Place | None, target: v.Place
) -> Block:
    check_facing(s, side, target)
    return _deal(s, verb, count, source, target)


phrase("simple", "{deal} <count> card [each] [from [top of] <piles>] to|into|onto <place> face {up|down}")(
    lambda s, verb, count, source, target, side: _deal_facing(s, verb, count, side, source, target)
)


phrase("simple", "{deal} card equal to <number> [from <piles>] to <place>")(_deal)
same("as_many", "as many card as there is <things>", by=Convention.SET_PHRASE)
phrase("simple", "{deal} <as_many> [from <piles>] to <place>")(
    lambda s, verb, things, *piles: _deal(s, verb, how_many(s, things), *piles)
)
phrase("simple", "draw <as_many> [from <piles>]")(lambda s, things, pile: draw(s, how_many(s, things), pile))
phrase("simple", "{lay} out <count> card [from <piles>] in|as <place>")(_deal)


@phrase("simple", "{deal} <player> <count> card [from <piles>]")
def _deal_to(s: Scope, verb: Word, player: v.Player, count: v.Value, source: v.Place | None) -> Block:
    return _deal(s, verb, count, source, hand(s, player))


@phrase("simple", "deal [out] ( all card | [whole] <piles> ) [out] [to|among [all] player]")
def _deal_out(s: Scope, source: v.Place | None) -> Block:
    hand(s)
    return (st.DealOut(single(s, source or draw_pile(s))),)


@phrase("simple", "fill|refill <piles> [[up] to <number> [card]] [from <piles>]")
def _fill(s: Scope, target: v.Place, number: v.Value | None, source: v.Place | None) -> Block:
    if isinstance(target, v.EveryPile):
        remedies = s.reworded(f"each player fills their {target.name} to 4 cards")
        raise s.mistake("Fill one pile at a time.", None, *remedies)
    spec = spec_of(s, target)
    number = number or s.unit.sizes.get(getattr(target, "name", ""))
    if not (number := number or (spec.slots if spec and not spec.is_several else None)):
        raise s.mistake("Say how full.", None, *s.reworded(f"{as_written(s.words)} to 4 cards"))
    return _off_the_top(s, None, v.Arithmetic("-", number, v.Count(v.Selection(target))), source, target)


@phrase("simple", "replace it|them [from <piles>]")
def _replace(s: Scope, source: v.Place | None) -> Block:
    """ "Take a card from the market and replace it"."""
    left = s.find("remainder")
    if not (left and (spec := spec_of(s, left.cards.source)) and not (spec.is_own or spec.is_stack)):
        raise Misreading
    return _off_the_top(s.but(), None, v.Count(left.without), source, left.cards.source)


@phrase("simple", "refresh|replace <pile_name>")
def _refresh(s: Scope, name: Name) -> Block:
    pile = pile_of(s, name.meaning)
    return clear(s, pile) + _fill(s, pile, None, None)


@phrase(
    "simple",
    "draw [{back}] {up} to <number> [card] [{in} [your|their] hand] [from <piles>]",
    by=Convention.SET_PHRASE,
)
def _draw_up(
    s: Scope, back: Word | None, up: Word, number: v.Value, held: Word | None, source: v.Place | None
) -> Block:
    """Up to a setting, it fills the hand. Up to a plain number, it may as well mean "at most"."""
    if isinstance(number, v.Whole) and not (back or held):
        most, ending = number.number, "s" * s.words[0].is_inflected
        ways = (
            f"draw{ending} back up to {most} cards",
            f"choose{ending} a number from 0 to {most}, then draw{ending} that many cards",
        )
        message = f"Some players fill their hand to {most} cards here, and others draw {most} at most."
        raise Ambiguity(message, s.line.source, up, s.line, s.reworded(*ways))
    return draw(s, v.Arithmetic("-", number, v.Count(v.Selection(hand(s)))), source)


@phrase("simple", "draw [card] until <condition>", lazy=True)
def _draw_until(s: Scope, condition: Parse) -> Block:
    """Or until there is nothing left to draw."""
    return (st.While(v.negated(s.read(condition)), True, body=draw(s.but(), v.ONE)),)


@phrase("simple", "deal|draw another [card] instead", by=Convention.SET_PHRASE)
def _another(s: Scope) -> Block:
    if s.context.section != "instead":
        message = "These words belong under 'instead of a … being drawn' or 'being dealt'."
        raise s.mistake(message, None, Remedy("draw another card"))
    return (st.Signal("replace"),)
