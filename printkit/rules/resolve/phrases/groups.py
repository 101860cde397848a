"""Words for sets and runs."""

from typing import Any, NamedTuple

from printkit.rules.resolve.phrases.descriptions import Bound, Description, Wanted, combined
from printkit.rules.resolve.phrases.named import Name, definition_of
from printkit.rules.resolve.phrases.traits import fixed_trait, numeric_trait
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import find, renumbered
from printkit.rules.tree.values import Cards, Condition, Group, Place, Trait, negated


class Shape(NamedTuple):
    """A group as far as it has been described."""

    sort: Any
    size: Bound | None
    fits: Description
    source: Place | Cards | None = None
    alike: tuple[Trait, ...] = ()
    order: Trait | None = None
    wilds: v.Where | None = None
    total: v.Totalling | None = None
    other: Group | None = None

    def group(self, s: Scope, least: int = 1) -> Group:
        if self.sort == "run" and not self.order:
            raise s.mistake("Say what the run counts up in, as in 'a run of 3 cards by number'.")
        alike = self.alike or ((v.KIND,) if self.sort == "set" else ())
        sign, size = self.size or Bound(">=", v.Whole(least))
        return Group(
            self.sort, sign, size, self.fits.where, alike, self.order, self.wilds, self.total, self.other
        )

    def cards(self, s: Scope) -> v.Selection:
        cards = Wanted(source=self.source).cards(s)
        # In a grid, a group is connected.
        grids = [spec.name for spec in s.unit.piles.values() if spec.columns]
        is_plain = self.sort == "group" and not self.total
        if is_plain and grids and (not self.source or getattr(cards.source, "name", "") in grids):
            raise Misreading
        return cards


phrase("size", "<number>")(lambda _s, number: Bound("==", number))
phrase("size", "up to <number>")(lambda _s, number: Bound("<=", number))
same("size", "<bound>")


@phrase("group", "{set|run|group|combination} [of [<size>] [<filter> [<qualifier>]]]")
def _group(
    _s: Scope, sort: Word, size: Bound | None, fits: Description | None, more: Description | None
) -> Shape:
    return Shape(
        "group" if sort.stem == "combination" else sort.stem,
        size,
        combined("and", fits or Description(), more or Description()),
    )


@phrase("group", "pair", by=Convention.SHORTHAND)
@phrase("alike_cards", "<amount> of a kind", by=Convention.SHORTHAND)
def _of_a_kind(s: Scope, number: v.Value | None = None) -> Shape:
    """Cards with suits pair by their rank."""
    columns = s.unit.cards.columns
    ranks = [
        name for name in ("rank", "number", "value") if name in columns and {"suit", "colour"} & {*columns}
    ]
    if s.unit.has_dice:
        raise Misreading
    return Shape("set", Bound("==", number or v.Whole(2)), Description(), alike=tuple(map(Trait, ranks[:1])))


@phrase(
    "alike_cards",
    "( <size> | {any} number of ) <filter> [all] ( of|with same | of one ) <trait> [in|from <place>]",
)
def _so_many_alike(
    s: Scope, size: Bound | Word, fits: Description, trait: Trait, place: Place | None
) -> Shape:
    if isinstance(size, Bound) and size == Bound("==", v.ONE):
        raise Misreading
    return _alike(s, Shape("set", size if isinstance(size, Bound) else None, fits, place), trait)


phrase("held", "<alike_cards>", by=Convention.SHORTHAND)(
    lambda s, shape: v.HasGroup(shape.group(s), shape.cards(s))
)


@phrase("group", "<group> ( in|from <place> | among <cards> )")
def _in(_s: Scope, shape: Shape, source: Place | Cards) -> Shape:
    return shape._replace(source=source)


@phrase("group", "<group> ( of|with|in same | of|in one ) <trait>")
def _alike(s: Scope, shape: Shape, trait: Trait) -> Shape:
    return shape._replace(alike=(*shape.alike, fixed_trait(s, trait)))


@phrase(
    "group",
    "<group> ( with a total|combined <trait> [of | equal to] "
    "| where whose <trait> ( total | add up to | sum to ) ) <size>",
    by=Convention.SET_PHRASE,
)
def _totalling(s: Scope, shape: Shape, trait: Trait, size: Bound) -> Shape:
    return shape._replace(total=v.Totalling(fixed_trait(s, numeric_trait(s, trait)), *size))


phrase(
    "group",
    "<group> ( totalling|totaling | that total | that add up to | adding up to ) <size> [in|by] <trait>",
    by=Convention.SET_PHRASE,
)(lambda s, shape, size, trait: _totalling(s, shape, trait, size))
same("shapes", "<group>")
same("group", "'(' <either_shape> ')'")
same("shapes", "<either_shape>")


@phrase("either_shape", "<group> or [a] <shapes>")
def _either(s: Scope, one: Shape, other: Shape) -> Shape:
    if one.source or other.source or one.other or renumbered(one.fits.where) != renumbered(other.fits.where):
        raise Misreading
    return one._replace(other=other.group(s, least=2), size=one.size or Bound(">=", v.Whole(2)))


@phrase("group", "<shape_name>")
def _named(s: Scope, name: Name) -> Shape:
    if not (definition := definition_of(s, name.meaning)):
        return Shape("group", None, Description())
    group = renumbered(definition.meaning, str(s.span))
    assert isinstance(group, Group)
    size, fits = Bound(group.sign, group.size), Description(group.where)
    return Shape(
        group.sort, size, fits, None, group.alike, group.order, group.wilds, group.total, group.other
    )


@phrase("group", "<group> <qualifier>", by=Convention.SHORTHAND)
def _such_a_set(_s: Scope, shape: Shape, fits: Description) -> Shape:
    """ "A set by rank whose rank is above 5"."""
    about = [each for each in find(v.Cell, fits.where) if fits.where and each.card == fits.where.variable]
    if not about or any(each.trait not in shape.alike for each in about):
        raise Misreading
    return shape._replace(fits=combined("and", shape.fits, fits))


@phrase(
    "group", "{set|run|group} of as many <filter> as ( there is [card] in|on <piles> | <piles> hold|has )"
)
def _as_large_as(s: Scope, sort: Word, fits: Description, place: Place) -> Shape:
    return _group(s, sort, Bound("==", v.Count(v.Selection(place))), fits, None)


@phrase("group", "<group> by <trait>")
def _by(s: Scope, shape: Shape, trait: Trait) -> Shape:
    if shape.sort != "run":
        return _alike(s, shape, trait)
    return shape._replace(order=fixed_trait(s, numeric_trait(s, trait)))


@phrase("group", "<group> [with] <kinds> [as|is] wild")
def _wild(s: Scope, shape: Shape, fits: Description) -> Shape:
    if not fits.where:
        raise s.mistake("Name the kinds of card that are wild, as in 'with jokers wild'.")
    s.meets(Convention.SET_PHRASE)
    return shape._replace(wilds=fits.where)


@phrase("held", "{a|no} <group>")
def _holds(s: Scope, word: Word, shape: Shape) -> Condition:
    return negated(v.HasGroup(shape.group(s), shape.cards(s)), word.stem == "no")


@phrase("fact", "<cards> ( make|form|is [{not}] | do {not} make|form ) a <group> [or a <group>]")
def _make(s: Scope, cards: Cards, is_not: Word | None, shape: Shape, other: Shape | None) -> Condition:
    """One card alone makes no set, unless a size says so."""
    test: Condition = v.MakesGroup(shape.group(s, least=2), cards)
    return negated(
        v.joined("or", test, v.MakesGroup(other.group(s, least=2), cards)) if other else test, is_not
    )


@phrase("amount", "number of [way to make a] <group>")
@phrase("things", "<group>")
def _how_many(s: Scope, shape: Shape) -> v.Value:
    """A card counts in one set, run or group, but in any number of combinations."""
    if s.words[0].stem == "number" and s.words[2].after_the:
        raise Misreading
    may_overlap = any(word.stem in ("combination", "way") for word in s.words[:3])
    return v.GroupCount(shape.group(s), shape.cards(s), may_overlap)


@phrase("melded", "[<whose>] best <group> [counting <trait>]")
def _best(s: Scope, owner: v.Player | None, shape: Shape, trait: Trait | None) -> v.Melded:
    cards = shape.cards(s.but(actor=owner or s.actor))
    return v.Melded(shape.group(s, least=2), cards, trait and fixed_trait(s, numeric_trait(s, trait)))


same("plural", "<melded>")
same("counted", "card in|of <melded>", by=Convention.SET_PHRASE)


@phrase(
    "plural", "card ( left [over] after|from|by | [where that is] not in ) <melded>", by=Convention.SET_PHRASE
)
def _left_over(_s: Scope, melded: v.Melded) -> Cards:
    return v.Except(melded.cards, melded)


@phrase("plural", "[<whose>] unmelded|unmatched card [in <place>]", by=Convention.SET_PHRASE)
def _unmelded(s: Scope, owner: v.Player | None, place: Place | None) -> Cards:
    if not (defined := s.unit.vocabulary.get("shape", ("meld",))):
        meld = "a meld is a set of 3 or more cards by kind"
        raise s.mistake("The rules do not say what a meld is.", None, Remedy(addition=meld))
    return _left_over(s, _best(s, owner, _named(s, Name(defined, ()))._replace(source=place), None))


phrase("plural", "every|each|all <group>")(lambda s, shape: v.EveryGroup(shape.group(s), shape.cards(s)))
