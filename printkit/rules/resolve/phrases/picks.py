"""The things that a move can name: a card, a kind, a player, a number, a slot, a set or a run."""

from typing import Any

from printkit.rules.resolve.phrases.card_moves import Destination, move
from printkit.rules.resolve.phrases.descriptions import Description, Wanted
from printkit.rules.resolve.phrases.grids import Lying, the_grid
from printkit.rules.resolve.phrases.groups import Shape
from printkit.rules.resolve.phrases.named import Name, labelled, lettered
from printkit.rules.resolve.phrases.piles import (
    discard_pile,
    hand,
    in_play,
    pile_of,
    single,
    spec_of,
    with_slots,
)
from printkit.rules.resolve.phrases.players import PLAYER, picked_players, sharing_ties
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_unseen_hand, only_kinds
from printkit.rules.tree.nodes import Variable, substitute
from printkit.rules.tree.statements import Block


def _about(where: v.Where | None, variable: Variable) -> v.Where | None:
    return where and substitute(where, {where.variable: variable})


@phrase("pick", "a <selection>")
def _card(s: Scope, wanted: Wanted) -> st.Pick:
    card, cards = s.variable(v.CardVariable), wanted.cards(s)
    s.remember("card", wanted.fits.noun, card)
    return st.CardPick(
        card, cards.but(where=_about(cards.where, card)), is_unseen_hand(cards.source, s.actor, s.unit.piles)
    )


def is_hidden(s: Scope, pick: st.Pick) -> bool:
    """Return whether the actor would have to name a card that they cannot see."""
    if isinstance(pick, st.CardPick) and pick.is_blind:
        return bool(pick.selection.where)
    if not isinstance(pick, st.CardPick) or len(only_kinds(pick.selection.where, s.unit.kinds) or ()) == 1:
        return False
    source = pick.selection.source
    spec = spec_of(s, source)
    if (
        not spec
        or spec.slots
        or any(each.sort == "seen" and each.meaning == (source, s.actor) for each in s.mentions)
    ):
        return False
    return spec.seen_by in ("nobody", "top") or (
        spec.seen_by == "owner" and getattr(source, "owner", None) != s.actor
    )


_STATES = "{empty|free|vacant|filled}"


@phrase("slot_pick", f"a|any [{_STATES}] slot|space|square|cell|spot [in|of|on <piles>] [<lying>]")
def _slot(s: Scope, state: Word | None, place: v.Place | None, lying: Lying | None) -> st.SlotPick:
    slot, how = (
        s.variable(v.PileVariable),
        "" if not state else "filled" if state.stem == "filled" else "empty",
    )
    s.remember("pile", ("slot",), slot)
    return st.SlotPick(slot, with_slots(s, place or the_grid(s)), how, lying(slot) if lying else None)  # type: ignore[arg-type]


@phrase("slot_pick", f"( a|any [{_STATES}] <any_pile_name> | one of [{_STATES}] <whose_piles> )")
def _one_of_several(s: Scope, state: Word | None, name: Name | v.NamedPile) -> st.SlotPick:
    if isinstance(name, Name) and not name.meaning.is_several:
        raise Misreading
    pick = _slot(s, state, pile_of(s, name.meaning) if isinstance(name, Name) else name, None)
    s.remember("it", (), pick.variable)
    return pick


@phrase(
    "slot_pick",
    "<slot_pick> ( [where] that|which ( hold|has|contain "
    "| do {not} hold|has|contain ) | with|holding ) <holding>",
    lazy=True,
)
def _slot_holding(s: Scope, slot: Parse, is_not: Word | None, holding: Parse) -> st.SlotPick:
    pick: st.SlotPick = s.read(slot)
    s.meets(Convention.RUNS_ON, len(s.words))
    return pick.but(test=v.all_of([pick.test, v.negated(s.read_with(holding, within=pick.variable), is_not)]))


@phrase("pick", "<slot_pick> ['(' any {pile} {LETTER} such that <condition> ')']")
def _such_a_slot(s: Scope, pick: st.SlotPick, noun: Word, letter: Word | None, test: v.Condition) -> st.Pick:
    return pick.but(test=substitute(test, {lettered(noun, letter): pick.variable})) if letter else pick


@phrase("pick", "a <dice>", by=Convention.SET_PHRASE)
def _die(s: Scope, dice: v.Dice) -> st.Pick:
    number = s.variable(v.NumberVariable)
    s.remember("value", ("number",), number)
    s.remember("die", (), number)
    return st.DiePick(number, dice)


@phrase("pick", "a kind of <kinds> ['(' held in <piles> or not ')']", by=Convention.SET_PHRASE)
def _kind(s: Scope, fits: Description, place: v.Place | None) -> st.Pick:
    card, spec = s.variable(v.CardVariable), s.unit.piles.get("hand")
    s.remember("card", fits.noun, card)
    s.remember("named", (), card)
    s.remember("namer", (), s.actor)
    pile = single(s, place) if place else hand(s) if spec and spec.is_own else None
    return st.KindPick(card, _about(fits.where, card), pile)


@phrase("pick", "top|last card of|from <any_of_several>", by=Convention.SET_PHRASE)
def _a_top_card(s: Scope, place: v.Place) -> st.Pick:
    return _card(s, Wanted(source=v.Tops(place)))


@phrase("pick", "a <column_name> from|between <number> to|and <number>", by=Convention.SET_PHRASE)
def _value_in_range(s: Scope, column: Name, least: v.Value, most: v.Value) -> st.Pick:
    if column.stems == ("number",):
        raise Misreading
    pick = _number(s, least, most)
    s.remember("value", column.stems, pick.variable)
    return pick


@phrase("pick", "{a|any|another|target} <players>")
def _player(s: Scope, word: Word, players: v.Players) -> st.Pick:
    seat, players = s.variable(v.PlayerVariable), sharing_ties(picked_players(s, word, players))
    s.remember("player", PLAYER, seat)
    return st.PlayerPick(seat, players.but(where=_about(players.where, seat)))


@phrase("pick", "a number from|between <number> to|and <number>", by=Convention.SET_PHRASE)
def _number(s: Scope, least: v.Value, most: v.Value) -> st.Pick:
    number = s.variable(v.NumberVariable)
    s.remember("value", ("number",), number)
    return st.NumberPick(number, least, most)


phrase(
    "pick",
    "a number ( above | higher|greater|more than ) "
    "<number> [and|but] ( at most | no more than | up to ) <number>",
    by=Convention.SET_PHRASE,
)(lambda s, floor, most: _number(s, v.Arithmetic("+", floor, v.ONE), most))


@phrase("pick", "a [card] <column_name> [in|from <place> | among <cards>]")
def _value(s: Scope, column: Name, source: Any) -> st.Pick:
    value, trait = s.variable(v.ValueVariable), v.Trait(column.meaning)
    s.remember("value", column.stems, value)
    s.remember("column", (), (value, trait))
    return st.ValuePick(value, trait, v.Selection(source) if isinstance(source, v.Place) else source)


@phrase("pick", "a <group>", "<alike_cards>", by=Convention.SET_PHRASE)
def group_pick(s: Scope, shape: Shape) -> st.GroupPick:
    cards, group = s.variable(v.CardsVariable), shape.group(s)
    s.remember("cards", (shape.sort,), cards)
    s.remember("lead", (shape.sort,), v.GroupLead(cards, group.wilds))
    return st.GroupPick(cards, group, single(s, shape.cards(s).source))


@phrase("named_pick", "<pick> [<label>]")
def _named(s: Scope, pick: st.Pick, label: Variable | None) -> st.Pick:
    if label and type(label) is not type(pick.variable):
        raise Misreading
    return labelled(s, pick, pick.variable, label)


@phrase(
    "simple",
    "{discard|take|put|place|play|lay|meld} [down] ( a <group> | <alike_cards> ) [<target>]",
    by=Convention.SHORTHAND,
)
def _move_a_group(s: Scope, verb: Word, shape: Shape, target: Destination | None) -> Block:
    pick = group_pick(s, shape)
    if not target:
        target = Destination(
            discard_pile(s)
            if verb.stem == "discard"
            else hand(s)
            if verb.stem == "take"
            else pile_of(s, in_play(s))
        )
    if target.place == pick.pile:
        raise Misreading
    return st.Choose(s.actor, pick), *move(s, verb.stem, pick.variable, target)
