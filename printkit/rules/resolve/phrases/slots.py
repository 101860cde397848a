"""Words for one of several piles that share a name: "the red firework pile", "each row"."""

from functools import reduce
from typing import cast

from printkit.rules.resolve.phrases.card_moves import Destination
from printkit.rules.resolve.phrases.descriptions import Bound, Description, Wanted, combined, those
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.numbers import check_comparable
from printkit.rules.resolve.phrases.piles import pile_of, spec_of, with_slots
from printkit.rules.resolve.phrases.several_cards import Open
from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.teams import opposed
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS

_MOST_COUNTED = 12

same("any_pile_name", "<pile_name>", "<own_pile_name>")


def _several(s: Scope, name: Name, owner: v.Player | None = None) -> v.NamedPile:
    if not name.meaning.is_several or (owner and not name.meaning.is_own):
        raise Misreading
    return pile_of(s, name.meaning, owner)


@phrase("piles", "<piles> of|for|matching [<column_name>] <value>")
def _for_a_value(s: Scope, place: v.Place, _column: Name | None, value: v.Value) -> v.Place:
    spec = spec_of(s, place)
    if not (spec and spec.by and isinstance(place, v.NamedPile)) or isinstance(value, v.Player):
        raise Misreading
    if isinstance(value, v.Cell) and value.trait == v.KIND:
        value = value.but(trait=v.Trait(spec.by))
    check_comparable(s, v.Cell(THIS, v.Trait(spec.by)), value)
    return v.Slot(value, place)


@phrase("piles", "[<whose>] <noun_name> <any_pile_name>")
def _called_by_a_value(s: Scope, owner: v.Player | None, word: Name, name: Name) -> v.Place:
    return _for_a_value(
        s, _several(s, name, owner), None, v.Text(s.unit.vocabulary.get("text", word.stems) or word.text)
    )


@phrase("piles", "[<whose>] matching <any_pile_name>", "[<whose>] <any_pile_name> of same <column_name>")
def _matching(s: Scope, owner: v.Player | None, name: Name, _column: Name | None = None) -> v.Place:
    if not (card := s.find("card")):
        raise Misreading
    return _for_a_value(s, _several(s, name, owner), None, v.Cell(card, v.KIND))


@phrase("piles", "<card_owning> <any_pile_name>", by=Convention.SET_PHRASE)
def _its_own(s: Scope, card: v.Card, name: Name) -> v.Place:
    piles = _several(s, name)
    return _for_a_value(s, piles, None, v.Cell(card, v.KIND)) if name.meaning.by else v.PileOf(card)


phrase("piles", "<card_owning> pile|slot|space", "pile|slot|space that hold <card>")(
    lambda _s, card: v.PileOf(card)
)


@phrase("piles", "that <any_pile_name>", by=Convention.SET_PHRASE)
def _that_one(s: Scope, name: Name) -> v.Place:
    if not (name.meaning.is_several and (pile := s.find("pile"))):
        raise Misreading
    if name.meaning.is_own and s.context.part_of == "holder":
        return facing(s, pile, name)
    if name.meaning.is_own and s.find("ownerless") and not s.find("pile", ("slot",)):
        raise s.mistake("Each player has one there. Say whose.", s.words[0], *s.reworded(f"your {name.text}"))
    return pile  # type: ignore[no-any-return]


def facing(s: Scope, pile: v.Pile | v.Card, name: Name, owner: v.Player | None = None) -> v.Pile:
    """Return a player's own one of several piles, across the table from that one."""
    return v.Slot(v.SlotOf(pile), _several(s, name, owner))


def _place_in_hand(s: Scope) -> v.Pile | v.Card:
    if not (found := s.find("pile") or s.find("card", ("this",))):
        raise Misreading
    return found  # type: ignore[no-any-return]


@phrase(
    "piles", "<whose> side of this|that <own_pile_name>", "<whose> <any_pile_name>", by=Convention.SET_PHRASE
)
def _ones_side(s: Scope, owner: v.Player, name: Name) -> v.Place:
    """Under "for each lane", or on a card in one, "their lane" is the one there."""
    following = s.line.stems[s.line.words.index(s.words[-1]) + 1 :][:1]
    if s.words[-1].is_inflected or name.meaning.by or following in (("opposite",), ("facing",)):
        raise Misreading
    if not (name.meaning.is_own and name.meaning.is_several):
        raise Misreading
    return facing(s, _place_in_hand(s), name, owner)


phrase("piles", "<whose> <own_pile_name> opposite|facing <card>")(
    lambda s, owner, name, card: facing(s, card, name, owner)
)


@phrase("piles", "this <any_pile_name>")
def _this_one(s: Scope, name: Name) -> v.Place:
    if not (name.meaning.is_several and (card := s.find("card", ("this",)))):
        raise Misreading
    return facing(s, card, name) if name.meaning.is_own and s.context.part_of == "holder" else v.PileOf(card)


@phrase(
    "selection",
    "[{enemy|opposing|friendly|allied}] <filter> [<qualifier>] in ( "
    "this <own_pile_name> | same <own_pile_name> as <card> ) [<qualifier>]",
    by=Convention.SET_PHRASE,
)
def _across(
    s: Scope,
    side: Word | None,
    fits: Description,
    more: Description | None,
    name: Name,
    card: v.Card | None,
    after: Description | None,
) -> Wanted:
    """On both sides of the table, unless the words say whose."""
    own, each = _several(s, name), s.variable(v.CardVariable, tag="across")
    fits = combined("and", fits, after or Description())._replace(noun=fits.noun)
    if not (card := card or s.find("card", ("this",))):
        raise Misreading
    there = those(each, v.Same(v.SlotOf(each), v.SlotOf(card)))
    source: v.Place = v.EveryPile(own.name, opposed(s, s.actor) if side else None)
    if (side and side.stem in ("friendly", "allied")) or (not side and s.context.part_of == "holder"):
        source = own
    return Wanted(
        combined("and", combined("and", fits, more or Description()), there)._replace(noun=fits.noun), source
    )


@phrase(
    "target",
    "to|in|into|onto ( another | a different ) <any_pile_name> "
    "[( [where] that|which hold|has | with ) <holding>]",
    lazy=True,
)
def _another_one(s: Scope, name: Parse, holding: Parse | None) -> Destination:
    rows, slot = _several(s, s.read(name)), s.variable(v.PileVariable)
    return Destination(
        rows, pick=st.SlotPick(slot, rows, "", s.read_with(holding, within=slot)), is_elsewhere=True
    )


@phrase("piles", "any|each|every|all|no <pile_name>")
@phrase("piles", "any|each|all of <whose_piles>")
def _each_one(s: Scope, name: Name | v.NamedPile) -> v.Place:
    if s.words[0].stem == "no" and s.context.part_of != "piles":
        raise Misreading
    return _several(s, name) if isinstance(name, Name) else name


phrase("whose_piles", "<whose> <own_pile_name>")(lambda s, owner, name: _several(s, name, owner))
phrase("slots", "slot|space of|in <piles>")(
    lambda s, place: v.Slots(cast(v.NamedPile, with_slots(s, place, v.NamedPile)))
)


@phrase("things", "<any_pile_name>", by=Convention.SET_PHRASE)
def _each_of_several(s: Scope, name: Name) -> v.Slots:
    s.remember("ownerless", (), name.meaning.is_own and not name.meaning.by and s.actor == v.Active())
    return v.Slots(_several(s, name))


phrase("things", "of <whose_piles>", by=Convention.SET_PHRASE)(lambda _s, piles: v.Slots(piles))
same("things", "<slots>")


@phrase("plural", "top|last card of|in|on|across <piles>", by=Convention.SET_PHRASE)
def _tops(s: Scope, place: v.Place) -> v.Cards:
    spec, is_each = spec_of(s, place), s.words[3].stem in ("each", "every", "all", "any")
    is_several = (
        spec and (spec.is_several or isinstance(place, v.EveryPile)) and (is_each or s.words[1].is_inflected)
    )
    if not (is_several or s.words[2].stem == "across"):
        raise Misreading
    return v.Tops(place)


@phrase(
    "amount",
    "number of ( empty <any_pile_name> | <any_pile_name> where that is empty )",
    by=Convention.SET_PHRASE,
)
@phrase("things", "empty <any_pile_name>", by=Convention.SET_PHRASE)
def _empty_ones(s: Scope, name: Name) -> v.Value:
    rows, spec = _several(s, name), name.meaning
    words = s.unit.cards.values(spec.by) if spec.by else range(1, getattr(spec.slots, "number", 0) + 1)
    slots = [v.Slot(v.Text(e) if isinstance(e, str) else v.Whole(e), rows) for e in dict.fromkeys(words)]
    if not 0 < len(slots) <= _MOST_COUNTED:
        raise Misreading
    filled: list[v.Value] = [v.Arithmetic("min", v.Count(v.Selection(each)), v.ONE) for each in slots]
    return v.Arithmetic("-", v.Whole(len(slots)), reduce(v.plus, filled))


phrase("fact", "<quantity> [of] <any_pile_name> is empty", by=Convention.SHORTHAND)(
    lambda s, bound, name: bound.test(_empty_ones(s, name))
)


@phrase("any_of_several", "( any|a <any_pile_name> | one|any of ( <whose_piles> | <any_pile_name> ) )")
def _any_of_several(s: Scope, piles: Name | v.NamedPile) -> v.Place:
    place = _several(s, piles) if isinstance(piles, Name) else piles
    if s.unit.piles[place.name].seen_by not in ("everyone", "top"):
        raise Misreading
    return place


phrase("whence", "from|at|on top|end of <any_of_several>")(lambda _s, place: v.Tops(place))
phrase("some", "top|last card of|from <any_of_several>", by=Convention.OWN_WORD)(
    lambda _s, place: Open(v.ONE, Wanted(source=v.Tops(place)))
)


@phrase("fact", "<piles> is [{not}] full|filled|complete", lazy=True)
def _is_full(s: Scope, piles: Parse, is_not: Word | None) -> v.Condition:
    rows, slot = with_slots(s, s.read_with(piles, part_of="piles")), s.variable(v.PileVariable)
    seat, word = s.variable(v.PlayerVariable), s.words[0].stem
    if s.unit.piles[rows.name].is_several:
        raise Misreading
    row = rows if isinstance(rows, v.NamedPile) else v.NamedPile(rows.name, seat)
    test = v.negated(v.ForAny(slot, v.Slots(row), v.is_found(v.Selection(slot)), is_all=True), is_not)
    if isinstance(rows, v.NamedPile):
        return test
    return v.negated(v.ForAny(seat, v.Players(rows.besides), test, word not in ("any", "no")), word == "no")


@phrase(
    "held",
    "<quantity> <filter> in|on each|every|all ( <any_pile_name> | of <whose_piles> )",
    by=Convention.SET_PHRASE,
)
def _in_each(s: Scope, bound: Bound, fits: Description, piles: Name | v.NamedPile) -> v.Condition:
    slot, rows = s.variable(v.PileVariable), _several(s, piles) if isinstance(piles, Name) else piles
    return v.ForAny(slot, v.Slots(rows), bound.test(v.Count(v.Selection(slot, fits.where))), is_all=True)


@phrase("held", "<quantity> empty <any_pile_name>")
def _so_many_empty(s: Scope, bound: Bound, name: Name) -> v.Condition:
    return bound.test(_empty_ones(s, name))
