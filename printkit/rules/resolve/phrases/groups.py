"""Words for sets and runs."""

from typing import Any, NamedTuple

from printkit.rules.resolve.phrases.descriptions import Bound, Description, Wanted, combined
from printkit.rules.resolve.phrases.traits import fixed_trait, numeric_trait
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import values as v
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

    def group(self, s: Scope, least: int = 1) -> Group:
        if self.sort == "run" and not self.order:
            raise s.mistake("Say what the run counts up in, as in 'a run of 3 cards by number'.")
        alike = self.alike or ((v.KIND,) if self.sort == "set" else ())
        sign, size = self.size or Bound(">=", v.Whole(least))
        return Group(self.sort, sign, size, self.fits.where, alike, self.order, self.wilds)

    def cards(self, s: Scope) -> v.Selection:
        return Wanted(source=self.source).cards(s)


phrase("size", "<number>")(lambda _s, number: Bound("==", number))
phrase("size", "up to <number>")(lambda _s, number: Bound("<=", number))
same("size", "<bound>")


@phrase("group", "{set|run|group} [of [<size>] [<filter> [<exact_qualifier>]]]")
def _group(
    _s: Scope, sort: Word, size: Bound | None, fits: Description | None, more: Description | None
) -> Shape:
    return Shape(sort.stem, size, combined("and", fits or Description(), more or Description()))


@phrase("group", "<group> ( in|from <place> | among <cards> )")
def _in(_s: Scope, shape: Shape, source: Place | Cards) -> Shape:
    return shape._replace(source=source)


@phrase("group", "<group> ( of|with|in same | of|in one ) <trait>")
def _alike(s: Scope, shape: Shape, trait: Trait) -> Shape:
    return shape._replace(alike=(*shape.alike, fixed_trait(s, trait)))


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


@phrase("amount", "number of <group>")
def _how_many(s: Scope, shape: Shape) -> v.Value:
    if s.words[2].after_the:
        raise Misreading
    return v.GroupCount(shape.group(s), shape.cards(s))


phrase("plural", "every|each <group>")(lambda s, shape: v.EveryGroup(shape.group(s), shape.cards(s)))
