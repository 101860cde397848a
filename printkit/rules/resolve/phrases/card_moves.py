"""Statements that move, shuffle and swap cards."""

from dataclasses import replace
from typing import Any, NamedTuple

from printkit.rules.resolve.phrases.descriptions import CARD, Description, Wanted, combined, just_seen, those
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.piles import (
    discard_pile,
    draw_pile,
    hand,
    in_play,
    one_row,
    pile_of,
    single,
    spec_of,
    with_slots,
)
from printkit.rules.resolve.phrases.players import PLAYER
from printkit.rules.resolve.phrases.several_cards import Moved, Open, result_for, settled
from printkit.rules.resolve.scope import Quantified, Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import PileSpec
from printkit.rules.tree.nodes import find
from printkit.rules.tree.statements import Block

PUT = "move|put|place|play|lay|give|pass|return|add|send"
TRASH = "trash|exile|scrap|banish"
_WITH_A_PLACE_OF_THEIR_OWN = f"discard|draw|turn|flip|destroy|sacrifice|{TRASH}"
_VERBS = f"{PUT}|{_WITH_A_PLACE_OF_THEIR_OWN}|take|steal|keep".split("|")


class Destination(NamedTuple):
    place: v.Place
    at_bottom: bool = False
    # "In" and "on" may as well say where cards lie as where they go.
    is_unsure: bool = False
    # Where the words say which of its slots may be chosen.
    pick: st.SlotPick | None = None
    # "Another lane" than the card's own.
    is_elsewhere: bool = False


@phrase("target", "[back] to|in|into|on|onto <slot_pick>")
def _to_a_slot(_s: Scope, pick: st.SlotPick) -> Destination:
    return Destination(pick.rows, pick=pick)


@phrase("target", "[back] {to|in|into|on|onto} <place>", "[back] {on} top of <piles>")
def _onto(s: Scope, word: Word, place: v.Place) -> Destination:
    return Destination(place, is_unsure=word.stem in ("in", "on") and s.words[1].stem not in ("top", "front"))


@phrase("target", "[back] ( at|on|to bottom of | under|beneath ) <piles>")
def _under(_s: Scope, place: v.Place) -> Destination:
    return Destination(place, at_bottom=True)


@phrase("target", "[back] ( on {top} | on|at|to {bottom} )", "back")
def _back(s: Scope, end: Word | None = None) -> Destination:
    """Where cards that have been looked at came from, or else the deck."""
    shown = [each.meaning for each in s.mentions if each.sort == "origin"]
    if not (shown or end):
        raise Misreading
    s.meets(Convention.SHORTHAND)
    return Destination(shown[-1] if shown else draw_pile(s), bool(end and end.stem == "bottom"))


phrase("target", "( into|in play | onto battlefield ) [under <whose> control]")(
    lambda s, owner: Destination(pile_of(s, in_play(s), owner))
)


@phrase("target", "face {up|down} <target>")
def _facing(s: Scope, side: Word, target: Destination) -> Destination:
    check_facing(s, side, target.place)
    return target


phrase("target", "<target> face {up|down}")(lambda s, target, side: _facing(s, side, target))


def check_facing(s: Scope, side: Word | None, place: v.Place) -> None:
    """Cards lie as their pile does, so the words can only say that again."""
    spec = spec_of(s, place.row if isinstance(place, v.Slot) else place)
    if not side or (spec and (spec.seen_by in ("everyone", "top")) == (side.stem == "up")):
        return
    message = (
        f"Cards lie as their pile is declared. Give those that lie face {side.stem} a pile of their own."
    )
    raise s.mistake(
        message, side, *s.reworded("", words=s.line.words[(at := s.line.words.index(side)) - 1 : at + 1])
    )


def move(s: Scope, verb: str, moved: Moved, target: Destination) -> Block:
    cards, pile = settled(s, verb, moved), one_row(s, target.place)
    if (
        isinstance(cards, st.Some)
        and cards.selection.source == pile
        and not target.at_bottom
        and cards.how != "top"
    ) and not (isinstance(moved, Open) and moved.wanted.source):
        message = "These cards would go to the pile where they already are. Say where they come from."
        raise s.mistake(message, s.words[0])
    result = result_for(s, verb, moved, cards)
    if isinstance(cards, v.Selection) and isinstance(cards.source, v.Place) and not cards.where:
        s.remember("emptied", (), cards.source)
        s.remember("it", (), cards.source)
    step = st.Move(s.actor, verb if verb in _VERBS else "move", cards, pile, target.at_bottom, result=result)
    spec = spec_of(s, pile)
    is_open = target.pick or (spec and (spec.columns or (spec.is_several and not spec.by)))
    return _to_a_chosen_slot(s, step, target) if is_open else (step,)


def _to_a_chosen_slot(s: Scope, step: st.Move, target: Destination) -> Block:
    """The card is picked first, and stays where it is if no slot is open to it."""
    rows, cards = with_slots(s, step.target), step.result or step.cards
    is_grid, done = bool(s.unit.piles[rows.name].columns), s.variable(v.Done, tag="slot")
    if is_grid and not isinstance(cards, v.Card):
        raise s.mistake(
            "Cards go into a grid one at a time.",
            s.words[0],
            Remedy(f"repeat 2 times, put a card in the {rows.name}"),
        )
    pick = target.pick or st.SlotPick(
        s.variable(v.PileVariable, tag="slot"), rows, "empty" if is_grid else ""
    )
    if target.is_elsewhere:
        if not isinstance(cards, v.Card):
            raise Misreading
        # It stays on its owner's side.
        is_another = v.Not(v.Same(v.SlotOf(pick.variable), v.SlotOf(cards)))
        rows = rows.but(owner=v.Owner(cards)) if getattr(rows, "owner", None) else rows
        pick = pick.but(rows=rows, test=v.all_of([pick.test, is_another]))
    first = Block()
    if step.result and isinstance(step.cards, st.Some):
        first = (st.PickOut(s.actor, "choose", step.cards, result=step.result),)
    elif step.result and isinstance(step.cards, v.Cards):
        first = (st.Let(step.result, step.cards),)
    assert isinstance(cards, v.Cards)
    going = st.If(done, body=(step.but(cards=cards, target=pick.variable, result=None),))
    return *first, st.If(v.is_found(cards), body=(st.Attempt(done, body=(st.Choose(s.actor, pick),)), going))


@phrase("simple", f"{{{PUT}}} <moved> <target>")
def _put(s: Scope, verb: Word, moved: Moved, target: Destination) -> Block:
    return move(s, verb.stem, moved, target)


@phrase("simple", f"{{{_WITH_A_PLACE_OF_THEIR_OWN}}} <moved> <sure_target>")
def _to_a_named_pile(s: Scope, verb: Word, moved: Moved, target: Destination) -> Block:
    if (
        verb.stem == "draw"
        and isinstance(moved, Open)
        and moved.how not in ("chosen", "top", "random", "searched")
    ):
        raise Misreading
    return move(s, verb.stem, moved, target)


@phrase("sure_target", "<target>")
def _sure(s: Scope, target: Destination) -> Destination:
    if target.is_unsure or s.words[0].stem == "in":
        raise Misreading
    return target


@phrase("simple", f"{{{PUT}}} <moved> <target> [and] <moved> <target> [[and] <moved> <target>]", lazy=True)
def _put_each(s: Scope, verb: Word, *parts: Parse | None) -> Block:
    steps = Block()
    for moved, target in zip(parts[::2], parts[1::2], strict=True):
        if (
            moved
            and steps
            and not (s.line.stems[moved.start - 1] == "and" or s.line.words[moved.start].after_comma)
        ):
            raise Misreading
        if moved:
            inner = replace(s, words=s.words_of(moved))
            steps += _put(inner, verb, inner.read(moved), inner.read(target))
            s.learn(inner, "")
    return steps


@phrase(
    "simple",
    f"{{{PUT}|discard}} {{NUMERAL}} to|or {{NUMERAL}} <selection> [<target>]",
    by=Convention.SHORTHAND,
)
def _from_so_many(
    s: Scope, verb: Word, least: Word, most: Word, wanted: Wanted, target: Destination | None
) -> Block:
    """ "Put 1 to 3 cards in the crate"."""
    more, is_discarded = int(most.stem) - int(least.stem), verb.stem == "discard"
    if more < 1 or (more > 1 and s.words[2].stem == "or") or bool(target) == is_discarded:
        raise Misreading
    steps, target = Block(), target or Destination(discard_pile(s))
    for word, some in (
        (least, Open(v.Whole(int(least.stem)), wanted)),
        (most, Open(v.Whole(more), wanted, may_stop=True)),
    ):
        steps += move(replace(s, words=(verb, word)), verb.stem, some, target)
    results: list[Any] = [each.result for each in find(st.Move, steps)]
    if len(results) != 2:
        raise Misreading
    s.remember("cards", CARD, cards := v.Both(*results))
    s.remember("count", (), v.Count(cards))
    return steps


phrase("simple", "{turn|flip} up|over <moved> <target>")(_put)


def unless_defined(s: Scope, verb: Word) -> None:
    """Cards' own words hold unless the game has a rule for them."""
    if (rule := s.unit.rules.get(((verb.stem,), "card"))) and rule.title != s.context.rule:
        raise Misreading


@phrase("simple", "{play} <moved>")
def play(s: Scope, verb: Word, moved: Moved) -> Block:
    """Into play, and then its effect is done."""
    unless_defined(s, verb)
    steps = move(s, verb.stem, moved, Destination(pile_of(s, in_play(s))))
    (step,) = find(st.Move, steps)
    played, each = step.result or step.cards, s.variable(v.CardVariable, tag="played")
    if not s.unit.cards.effects or not isinstance(played, v.Cards):
        return steps
    if isinstance(played, v.Card):
        return *steps, st.DoEffect(s.actor, played)
    return *steps, st.For(each, played, body=(st.DoEffect(s.actor, each),))


def each_to_its_owner(s: Scope, verb: str, moved: Moved, spec: PileSpec) -> Block:
    cards = settled(s, verb, moved)
    result, each = result_for(s, verb, moved, cards), s.variable(v.CardVariable, tag="owned")
    first: Block = ()
    if result:
        is_open = isinstance(cards, st.Some)
        first = (st.PickOut(s.actor, "choose", cards, result=result) if is_open else st.Let(result, cards),)  # type: ignore[arg-type]
    named: Any = result or cards
    each = named if isinstance(named, v.CardVariable) else each
    going = st.Move(s.actor, verb, each, v.NamedPile(spec.name, v.Owner(each)))
    return *first, going if each is named else st.For(each, named, body=(going,))


@phrase(
    "simple",
    "{return|put|move|send} <moved> [back] to|in|into|on|onto its|their owner 's <own_pile_name>",
    lazy=True,
    by=Convention.SET_PHRASE,
)
def _bounce(s: Scope, verb: Word, cards: Parse, name: Parse) -> Block:
    inner = s.but(within=v.EveryPile(in_play(s).name))
    steps = each_to_its_owner(inner, verb.stem, inner.read(cards), s.read(name).meaning)
    s.learn(inner, "")
    return steps


@phrase("simple", "gain|take control of <moved>", lazy=True, by=Convention.SET_PHRASE)
def _gain_control(s: Scope, cards: Parse) -> Block:
    inner = s.but(within=v.EveryPile(in_play(s).name, s.actor))
    steps = move(inner, "take", inner.read(cards), Destination(pile_of(s, in_play(s))))
    s.learn(inner, "")
    return steps


@phrase("simple", "{give|pass} <player> <moved>")
def _give(s: Scope, verb: Word, player: v.Player, moved: Moved) -> Block:
    return move(s, verb.stem, moved, Destination(hand(s, player)))


@phrase("simple", "{gain|get} <moved> [<target>]", by=Convention.SHORTHAND)
def _gain(s: Scope, verb: Word, moved: Moved, target: Destination | None) -> Block:
    unless_defined(s, verb)
    if not (isinstance(moved, Open) and moved.wanted.source):
        raise Misreading
    return _take(s, replace(verb, stem="take"), moved, target)


@phrase("simple", "{gain|get|take} <some> <target> <qualifier>", by=Convention.SHORTHAND)
def _gain_such(s: Scope, verb: Word, some: Open, target: Destination, more: Description) -> Block:
    """ "Gain a card from the market to your hand, costing up to 4"."""
    if not some.wanted.source or target.is_unsure:
        raise Misreading
    wanted = some.wanted._replace(fits=combined("and", some.wanted.fits, more))
    return _gain(s, verb, some._replace(wanted=wanted), target)


@phrase("simple", "{take|steal|keep} <moved> [<target>]")
def _take(s: Scope, verb: Word, moved: Moved, target: Destination | None) -> Block:
    is_placed = moved.wanted.source if isinstance(moved, Open) else not _is_in_hand(s, moved)
    if target and target.is_unsure and not is_placed and verb.stem != "keep":
        raise Misreading
    to = target or Destination(hand(s))
    s.meets(Convention.SHORTHAND, to.is_unsure)
    if verb.stem == "keep" and isinstance(moved, Open) and not (target or s.find("rest")):
        cards = settled(s, "keep", moved)
        return (st.PickOut(s.actor, "choose", cards, result=result_for(s, "keep", moved, cards)),)
    if is_placed or (verb.stem == "keep" and s.find("rest")):
        return move(s, verb.stem, moved, to)
    if s.find("seen") and s.find("it"):
        source = s.find("it")
    elif just_seen(s):
        source = just_seen(s)
    elif verb.stem != "steal":
        remedies = [Remedy(f"{verb.text} a card from another player")]
        raise s.mistake(f"Say where from, as in '{verb.stem} a card from another player'.", verb, *remedies)
    elif (player := s.find("player")) and player != s.actor:
        source = hand(s, player)
    else:
        seat = s.variable(v.PlayerVariable)
        s.pending += (Quantified("any", seat, v.Players(s.actor), verb),)
        s.remember("player", PLAYER, seat)
        source = hand(s, seat)
    if isinstance(moved, Open):
        return move(s, verb.stem, moved._replace(wanted=moved.wanted._replace(source=source)), to)
    return move(s, verb.stem, moved.but(source=source), to)


phrase("simple", "pick up <moved> [<target>]")(
    lambda s, moved, target: _take(s, Word("take", "take"), moved, target)
)


def _is_in_hand(s: Scope, cards: v.Cards) -> bool:
    """Return whether these are cards of one's hand only because no pile was named."""
    is_named = any(word.stem == "hand" for word in s.words)
    return isinstance(cards, v.Selection) and cards.source == v.NamedPile("hand", s.actor) and not is_named


@phrase("simple", "discard <moved>")
def discard(s: Scope, moved: Moved) -> Block:
    return move(s, "discard", moved, Destination(discard_pile(s)))


@phrase("simple", f"{{{TRASH}}} <moved>")
def trash(s: Scope, verb: Word, moved: Moved) -> Block:
    unless_defined(s, verb)
    if not (spec := s.unit.piles.get(verb.stem)):
        remedy = Remedy(addition=f"there is {'an' if verb.stem == 'exile' else 'a'} {verb.stem} pile")
        raise s.mistake(f"There is no {verb.stem} pile for these cards to go to.", verb, remedy)
    return move(s, verb.stem, moved, Destination(pile_of(s, spec)))


@phrase(
    "simple", "{remove} <moved> from game", "{set} ( aside <moved> | <moved> aside )", by=Convention.SHORTHAND
)
def _out_of_the_way(s: Scope, verb: Word, moved: Moved) -> Block:
    names = ("aside", "set-aside") if verb.stem == "set" else ("removed", "box", "exile", "trash")
    if not (spec := next(filter(None, map(s.unit.piles.get, names)), None)):
        remedy = Remedy(addition=f"there is {'an' if verb.stem == 'set' else 'a'} {names[0]} pile, face down")
        raise s.mistake("These cards have no pile to go to.", verb, remedy)
    # Before anyone plays, they come from the deck.
    if (
        isinstance(moved, Open)
        and not moved.wanted.source
        and s.context.section == "table"
        and s.actor == v.Active()
    ):
        moved = moved._replace(wanted=moved.wanted._replace(source=draw_pile(s)))
    return move(s, "move", moved, Destination(pile_of(s, spec)))


@phrase("simple", "{destroy|sacrifice} <moved>", lazy=True)
def destroy(s: Scope, verb: Word, cards: Parse) -> Block:
    """From play: your own to sacrifice, and anyone's to destroy."""
    unless_defined(s, verb)
    row, pile = in_play(s), discard_pile(s)
    inner = s.but(within=pile_of(s, row) if verb.stem == "sacrifice" else v.EveryPile(row.name))
    if pile.owner and verb.stem == "destroy":
        steps = each_to_its_owner(inner, verb.stem, inner.read(cards), s.unit.piles[pile.name])
    else:
        steps = move(inner, verb.stem, inner.read(cards), Destination(pile))
    s.learn(inner, "")
    return steps


@phrase("simple", "mill <count> [card]", by=Convention.SHORTHAND)
def _mill(s: Scope, count: v.Value) -> Block:
    return discard(s, v.EndCards("top", count, draw_pile(s)))


@phrase("simple", "clear <piles>")
def clear(s: Scope, place: v.Place) -> Block:
    return discard(s, v.Selection(place))


@phrase(
    "simple",
    "discard [card] down to <number> [card] [in [your|their] hand]",
    "discard [[a] card] until you|they has|hold [only|exactly] <amount> [card] [left] [in [your|their] hand]",
    by=Convention.SET_PHRASE,
)
def _discard_down(s: Scope, number: v.Value) -> Block:
    return discard(s, Open(v.Arithmetic("-", v.Count(v.Selection(hand(s))), number)))


phrase("simple", "discard card equal to <number>")(lambda s, number: discard(s, Open(number)))


# Whole piles


@phrase("simple", "shuffle [<piles>]")
def _shuffle(s: Scope, place: v.Place | None) -> Block:
    return (st.Shuffle(place or s.find("it") or draw_pile(s)),)


@phrase("simple", "shuffle <moved> [back] into <piles>")
def _shuffle_into(s: Scope, moved: Moved, place: v.Place) -> Block:
    return move(s, "return", moved, Destination(place, at_bottom=True)) + _shuffle(s, place)


phrase("simple", "gather [all] card")(lambda _s: (st.Gather(),))
_SWAP = "swap|exchange|trade"


@phrase("simple", f"{_SWAP} <card> with|for|and <card>")
def _swap(s: Scope, one: v.Card, other: v.Card) -> Block:
    steps, cards = list[st.Statement](), []
    for tag, card in (("one", one), ("other", other)):
        if not isinstance(card, v.CardVariable):
            steps.append(st.Let(named := s.variable(v.CardVariable, tag=tag), card))
            s.remember("card", ("card",), card := named)
        cards.append(card)
    return (*steps, st.Swap(*cards))


@phrase("simple", f"{_SWAP} a <selection> with|for a <selection>", by=Convention.SHORTHAND)
def _swap_some(s: Scope, one: Wanted, other: Wanted, partner: v.Player | None = None) -> Block:
    """With a `partner`, it is they who pick the second card."""
    first, second = (s.variable(v.CardVariable, tag=tag) for tag in ("one", "other"))
    theirs = s.but(actor=partner or s.actor)
    if other.source == one.source and not partner:
        each = s.variable(v.CardVariable, tag="another")
        other = other._replace(
            fits=combined("and", other.fits, those(each, v.Not(v.IsSameCard(each, first))))
        )
    giving = st.PickOut(s.actor, "give", settled(s, "give", Open(v.ONE, one)), result=first)
    verb = "give" if partner else "take"
    taking = st.PickOut(theirs.actor, verb, settled(theirs, verb, Open(v.ONE, other)), result=second)
    s.remember("card", one.fits.noun, first)
    s.remember("card", other.fits.noun, second, "inner")
    return giving, st.If(v.Compare(v.Count(first), ">=", v.ONE), body=(taking, st.Swap(first, second)))


@phrase("simple", f"{_SWAP} <some> with|for <some>", lazy=True)
def _swap_any(s: Scope, *cards: Parse) -> Block:
    """ "One of your Creatures with an opponent's Creature"."""
    s.meets(Convention.SHORTHAND, 3)
    one, other = (s.but(is_having=True).read(cards[0]), s.read(cards[1]))
    if any(each != Open(v.ONE, each.wanted) for each in (one, other)):
        raise Misreading
    return _swap_some(s, one.wanted, other.wanted)


@phrase("simple", f"{_SWAP} a <selection> with <player>", by=Convention.SHORTHAND)
def _swap_one_with(s: Scope, wanted: Wanted, player: v.Player) -> Block:
    source = wanted.source if isinstance(wanted.source, v.NamedPile) and wanted.source.owner else hand(s)
    seat = (
        player if isinstance(player, v.PlayerVariable | v.Acting | v.Active) else s.variable(v.PlayerVariable)
    )
    steps = _swap_some(s, wanted, Wanted(source=source.but(owner=seat)), seat)
    return (
        (st.ForPlayer(seat, player, body=steps),)
        if isinstance(seat, v.PlayerVariable) and seat is not player
        else steps
    )


@phrase("simple", f"{_SWAP} <piles> with|for|and <piles>")
def _swap_piles(s: Scope, one: v.Place, other: v.Place) -> Block:
    return (st.SwapPiles(single(s, one), single(s, other)),)


@phrase("simple", f"{_SWAP} [your|their] <own_pile_name> with <player>")
def _swap_with(s: Scope, name: Name, player: v.Player) -> Block:
    return _swap_piles(s, pile_of(s, name.meaning), pile_of(s, name.meaning, player))


_EACH_PASSES, _ROUND = "each|every|all player pass|give", "[to [player to|on] [their]] {left|right}"


@phrase("simple", f"{_EACH_PASSES} <count> <passed> {_ROUND} [<start>]", by=Convention.SET_PHRASE)
def _pass_cards_round(
    s: Scope, count: v.Value, where: v.Where | None, side: Word, start: v.Player | None
) -> Block:
    hand(s)
    s.remember("everyone", (), None)
    return (st.PassCards(count, _side(side), start or s.actor, where),)


@phrase("simple", f"{_EACH_PASSES} <count> <passed> to {{next|previous}} player", by=Convention.SET_PHRASE)
def _pass_cards_on(s: Scope, count: v.Value, where: v.Where | None, way: Word) -> Block:
    return _pass_cards_round(
        s, count, where, replace(way, stem="left" if way.stem == "next" else "right"), None
    )


phrase("passed", "<kinds> [from [their] hand]")(lambda _s, fits: fits.where)


@phrase(
    "simple",
    f"{{pass|give}} <count> <filter> from their|your <own_pile_name> {_ROUND}",
    by=Convention.SET_PHRASE,
)
def _pass_from_a_pile(
    s: Scope, verb: Word, count: v.Value, fits: Description, name: Name, side: Word
) -> Block:
    """The card goes to the neighbour's pile of the same name."""
    if name.meaning.name == "hand":
        raise Misreading
    target = Destination(pile_of(s, name.meaning, v.Beside(_side(side), s.actor)))
    return move(s, verb.stem, Open(count, Wanted(fits, pile_of(s, name.meaning))), target)


@phrase("simple", f"{_EACH_PASSES} their <own_pile_name> {_ROUND}", by=Convention.SET_PHRASE)
@phrase("simple", "pass each|every|all <own_pile_name> [to] {left|right}", by=Convention.SET_PHRASE)
def _pass_round(s: Scope, name: Name, side: Word) -> Block:
    single(s, pile_of(s, name.meaning))
    s.remember("everyone", (), None)
    return (st.PassPiles(name.meaning.name, _side(side)),)


def _side(word: Word) -> Any:
    return word.stem


@phrase("simple", "put|return <cards> [back] [on|to [top of] <piles>] in any order")
def _order(s: Scope, cards: v.Cards, target: v.Place | None) -> Block:
    return (st.PutInOrder(s.actor, cards, single(s, target) if target else None),)
