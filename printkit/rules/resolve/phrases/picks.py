"""The things that a move can name: a card, a kind, a player, a number, a slot, a set or a run."""

from typing import Any

from printkit.rules.resolve.phrases.descriptions import Description, Wanted
from printkit.rules.resolve.phrases.groups import Shape
from printkit.rules.resolve.phrases.named import Name, labelled
from printkit.rules.resolve.phrases.piles import hand, single, spec_of, with_slots
from printkit.rules.resolve.phrases.players import PLAYER, picked_players, sharing_ties
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, phrase
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import only_kinds
from printkit.rules.tree.nodes import Variable, substitute


def _about(where: v.Where | None, variable: Variable) -> v.Where | None:
    return where and substitute(where, {where.variable: variable})


@phrase("pick", "a <selection>")
def _card(s: Scope, wanted: Wanted) -> st.Pick:
    card, cards = s.variable(v.CardVariable), wanted.cards(s)
    s.remember("card", wanted.fits.noun, card)
    return st.CardPick(card, cards.but(where=_about(cards.where, card)))


def is_hidden(s: Scope, pick: st.Pick) -> bool:
    """Return whether the actor would have to name a card that they cannot see."""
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


@phrase("pick", "a [{empty|filled}] slot in|of <piles>")
def _slot(s: Scope, state: Word | None, place: v.Place) -> st.Pick:
    slot, how = s.variable(v.PileVariable), state.stem if state else ""
    s.remember("pile", ("slot",), slot)
    return st.SlotPick(slot, with_slots(s, place), how)  # type: ignore[arg-type]


@phrase("pick", "a kind of <kinds> ['(' as found in <piles> ')']", by=Convention.SET_PHRASE)
def _kind(s: Scope, fits: Description, place: v.Place | None) -> st.Pick:
    card, spec = s.variable(v.CardVariable), s.unit.piles.get("hand")
    s.remember("card", fits.noun, card)
    pile = single(s, place) if place else hand(s) if spec and spec.is_own else None
    return st.KindPick(card, _about(fits.where, card), pile)


@phrase("pick", "{a|another|target} <players>")
def _player(s: Scope, word: Word, players: v.Players) -> st.Pick:
    seat, players = s.variable(v.PlayerVariable), sharing_ties(picked_players(s, word, players))
    s.remember("player", PLAYER, seat)
    return st.PlayerPick(seat, players.but(where=_about(players.where, seat)))


@phrase("pick", "a number from|between <number> to|and <number>", by=Convention.SET_PHRASE)
def _number(s: Scope, least: v.Value, most: v.Value) -> st.Pick:
    number = s.variable(v.NumberVariable)
    s.remember("value", ("number",), number)
    return st.NumberPick(number, least, most)


@phrase("pick", "a <column_name> [in|from <place> | among <cards>]")
def _value(s: Scope, column: Name, source: Any) -> st.Pick:
    value, trait = s.variable(v.ValueVariable), v.Trait(column.meaning)
    s.remember("value", column.stems, value)
    s.remember("column", (), (value, trait))
    return st.ValuePick(value, trait, v.Selection(source) if isinstance(source, v.Place) else source)


@phrase("pick", "a <group>", by=Convention.SET_PHRASE)
def _group(s: Scope, shape: Shape) -> st.Pick:
    cards, group = s.variable(v.CardsVariable), shape.group(s)
    s.remember("cards", (shape.sort,), cards)
    s.remember("lead", (shape.sort,), v.GroupLead(cards, group.wilds))
    return st.GroupPick(cards, group, single(s, shape.cards(s).source))


@phrase("named_pick", "<pick> [<label>]")
def _named(s: Scope, pick: st.Pick, label: Variable | None) -> st.Pick:
    if label and type(label) is not type(pick.variable):
        raise Misreading
    return labelled(s, pick, pick.variable, label)
