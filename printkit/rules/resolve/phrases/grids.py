"""Words for where cards lie in a grid: next to each other, in rows and lines, or in connected groups."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, cast

from printkit.rules.resolve.phrases.descriptions import Bound, Description, Wanted, combined, those
from printkit.rules.resolve.phrases.named import lettered
from printkit.rules.resolve.phrases.piles import pile_of, spec_of
from printkit.rules.resolve.phrases.players import ties_said
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import values as v

for _how, _text in {
    "next to": (
        "( [directly|orthogonally] next|adjacent to | beside|touching|neighbouring|neighboring|bordering )"
    ),
    "diagonal to": "( diagonal | diagonally next|adjacent ) to",
    "around": "around|surrounding",
    "above": "[directly] above",
    "below": "[directly] below|beneath",
    "to the left of": "[directly] [to] left of",
    "to the right of": "[directly] [to] right of",
    "in the row of": "in ( same row as | row of )",
    "in the column of": "in ( same column as | column of )",
    "connected to": "connected|joined to",
}.items():
    phrase("nearness", _text)(lambda _s, how=_how: how)


def the_grid(s: Scope) -> v.NamedPile:
    """Return the actor's grid, or the table's."""
    if getattr(spec_of(s, s.context.within), "columns", None) and isinstance(s.context.within, v.NamedPile):
        return s.context.within
    if not (grids := [spec for spec in s.unit.piles.values() if spec.columns]):
        raise Misreading
    return pile_of(s, s.either(*grids))


def _this_one(s: Scope) -> v.Card:
    """Return the card that is being described, or else the last to be named."""
    if not (card := s.context.subject if isinstance(s.context.subject, v.Card) else s.find("card")):
        raise Misreading
    return card


same("origin", "<card>")


@phrase("origin", "<piles>")
def _space(_s: Scope, place: v.Place) -> v.Pile:
    if not isinstance(place, v.PileVariable | v.Slot | v.PileOf):
        raise Misreading
    return place


@phrase("whence", "<nearness> <origin>")
def _near(_s: Scope, how: Any, origin: v.Card | v.Pile) -> v.Near:
    return v.Near(how, origin)


@phrase(
    "whence", "in its|this|same ( {row|column} | [connected] {group|area|cluster} )", by=Convention.SET_PHRASE
)
def _in_its(s: Scope, word: Word, card: v.Card | None = None) -> v.Near:
    the_grid(s)
    card = card or (s.words[1].stem == "this" and s.find("card", ("this",))) or _this_one(s)
    return _near(s, f"in the {word.stem} of" if word.stem in ("row", "column") else "connected to", card)


phrase("whence", "in <card> 's ( {row|column} | [connected] {group|area|cluster} )")(
    lambda s, card, word: _in_its(s, word, card)
)


@phrase("plural", "THE_CARD <nearness> <origin>", by=Convention.SHORTHAND)
def _the_one_there(s: Scope, how: Any, origin: Any) -> v.Cards:
    """ "The card to the left of this card", if there is one."""
    if s.words[0].is_inflected or how not in ("above", "below", "to the left of", "to the right of"):
        raise Misreading
    return v.Selection(v.Near(how, origin))


@phrase("selection", "adjacent|neighbouring|neighboring <filter> [<qualifier>]")
def _adjacent(s: Scope, fits: Description, more: Description | None) -> Wanted:
    return Wanted(combined("and", fits, more or Description()), v.Near("next to", _this_one(s)))


phrase("plural", "<card_owning> neighbour|neighbor")(lambda _s, card: v.Near("next to", card))
phrase("plural", "card lying <nearness> <origin> [through <filter> [<exact_qualifier>]]")(
    lambda _s, how, origin, fits, more: v.Near(
        how, origin, fits and combined("and", fits, more or Description()).where
    )
)

# A test of where something lies is a function of that card or space.
Lying = Callable[[Any], v.Condition]


@phrase("lying", "<nearness> ( {another} | <quantity> ) <selection>")
def _near_some(s: Scope, how: Any, bound: Bound | Word, wanted: Wanted) -> Lying:
    spec = spec_of(s, wanted.source)
    if wanted.source and not (spec and spec.slots):
        raise Misreading
    return _Test(
        s.variable(v.CardVariable, tag="lying"),
        how,
        bound if isinstance(bound, Bound) else Bound(">=", v.ONE),
        wanted.fits.where,
    )


@dataclass(frozen=True)
class _Test:
    """So many cards that fit are near it, not counting itself."""

    each: v.CardVariable
    how: Any
    bound: Bound
    where: v.Where | None

    def __call__(self, origin: v.Card | v.Pile) -> v.Condition:
        fits = Description(self.where)
        if self.how.startswith(("in ", "connected")) and isinstance(origin, v.Card):
            fits = combined("and", fits, those(self.each, v.Not(v.IsSameCard(self.each, origin))))
        return self.bound.test(v.Count(v.Selection(v.Near(self.how, origin), fits.where)))


@phrase("lying", "<nearness> <card>")
def _near_one(s: Scope, how: Any, card: v.Card) -> Lying:
    each, other = s.variable(v.CardVariable, tag="lying"), s.variable(v.CardVariable, tag="that")
    return _Test(each, how, Bound(">=", v.ONE), v.Where(other, v.IsSameCard(other, card)))


@dataclass(frozen=True)
class _Part:
    part: Any

    def __call__(self, origin: v.Card | v.Pile) -> v.Condition:
        return v.IsAt(origin, self.part)


@phrase(
    "lying", "( in|at|on [a] {corner} | on|at [a] {edge|border} | in|at {centre|center|middle} ) [of <piles>]"
)
def _at(s: Scope, word: Word, _grid: v.Place | None) -> Lying:
    the_grid(s)
    return _Part({"corner": "corner", "edge": "edge", "border": "edge"}.get(word.stem, "centre"))


@phrase("fact", "<origin> is [{not}] <lying>")
def _lies(_s: Scope, origin: v.Card | v.Pile, is_not: Word | None, lying: Lying) -> v.Condition:
    return v.negated(lying(origin), is_not)


@phrase("selection", "<filter> [in|on|from <piles>] <lying>", by=Convention.SHORTHAND)
def _lying_so(s: Scope, fits: Description, place: v.Place | None, lying: Lying) -> Wanted:
    card = s.variable(v.CardVariable)
    return Wanted(
        combined("and", fits, those(card, lying(card)))._replace(noun=fits.noun), place or the_grid(s)
    )


# Rows, lines and connected groups

_LINES = "{row|column|diagonal|line}"


def _with_test(s: Scope, parts: v.Parts, test: Callable[[v.CardsVariable], v.Condition]) -> v.Parts:
    cards = cast(
        Any, parts.where.variable if parts.where else s.variable(v.CardsVariable, s.words[0], "part")
    )
    known = parts.where.test if parts.where else None
    return parts.but(where=v.Where(cards, v.joined("and", known, test(cards)) if known else test(cards)))


def _sort(word: Word) -> Any:
    return word.stem if word.stem in ("row", "column", "diagonal", "line") else "connected group"


@phrase("parts", f"[{{full|complete|completed|filled}}] {_LINES}")
def _whole(s: Scope, is_full: Word | None, word: Word) -> v.Parts:
    parts = v.Parts(_sort(word), the_grid(s))
    spec = s.unit.piles[parts.grid.name]
    assert isinstance(spec.slots, v.Arithmetic) and spec.columns
    if not is_full:
        return parts
    if word.stem in ("diagonal", "line") and spec.slots.left != spec.columns:
        raise Misreading
    length = spec.slots.left if word.stem == "column" else spec.columns
    return _with_test(s, parts, lambda cards: v.compare(v.Count(cards), ">=", length))


@phrase(
    "parts",
    f"[unbroken] ( {_LINES} | [connected] {{group|area|cluster|region}} ) "
    "of [<size>] [connected] <filter> [<qualifier>]",
)
def _unbroken(
    s: Scope, word: Word, size: Bound | None, fits: Description, more: Description | None
) -> v.Parts:
    """A bare number means "at least", and a longer line is still one line."""
    fits = combined("and", fits, more or Description())
    parts = v.Parts(_sort(word), the_grid(s), True, fits.where)
    if not size:
        return parts
    if size.sign == "==" and all(each.stem != "exactly" for each in s.words):
        size = size._replace(sign=">=")
    return _with_test(s, parts, lambda cards: size.test(v.Count(cards)))


phrase("parts", "( connected {group} | [connected] {area|cluster|region} )")(
    lambda s, word: _unbroken(s, word, None, Description(), None)
)
phrase("parts", f"{_LINES} of <size>", by=Convention.SHORTHAND)(
    lambda s, word, size: _unbroken(s, word, size, Description(), None)
)


@phrase("parts", "<parts> ( of|with|in same | of one ) <trait>")
def _alike(s: Scope, parts: v.Parts, trait: v.Trait) -> v.Parts:
    if parts.is_unbroken:
        return parts.but(alike=trait)
    whole = parts if parts.where else _whole(s, s.words[0], Word(parts.how, parts.how)).but(grid=parts.grid)
    return _with_test(
        s, whole, lambda cards: v.Compare(v.Total("different", trait, v.Selection(cards)), "==", v.ONE)
    )


@phrase("parts", "<parts> in|of|on <piles>")
def _in_a_grid(s: Scope, parts: v.Parts, place: v.Place) -> v.Parts:
    if not (isinstance(place, v.NamedPile) and s.unit.piles[place.name].columns):
        raise Misreading
    return parts.but(grid=place)


@phrase(
    "parts", "<parts> ( with|holding|containing | that hold|contain | where that has ) <holding>", lazy=True
)
def _holding(s: Scope, parts: Parse, holding: Parse) -> v.Parts:
    return _with_test(s, s.read(parts), lambda cards: s.read_with(holding, within=cards))


@phrase("parts", "<parts> '(' any {card} {LETTER} such that <condition> ')'")
def _such_that(_s: Scope, parts: v.Parts, noun: Word, letter: Word, test: v.Condition) -> v.Parts:
    if parts.where or not noun.is_inflected:
        raise Misreading
    return parts.but(where=v.Where(lettered(noun, letter), test))


@phrase("counted_parts", "<parts>")
def _long_enough(s: Scope, parts: v.Parts) -> v.Parts:
    """One card alone makes no line."""
    is_any_line = parts.is_unbroken and not parts.where and parts.how != "connected group"
    is_explicit = s.words[0].stem == "unbroken"
    return (
        _with_test(s, parts, lambda cards: v.Compare(v.Count(cards), ">=", v.Whole(2)))
        if is_any_line and not is_explicit
        else parts
    )


same("things", "<counted_parts>")
phrase("amount", "( number of | count of each ) <counted_parts>")(lambda _s, parts: v.Count(parts))
phrase("held", "<quantity> <counted_parts>")(lambda _s, bound, parts: bound.test(v.Count(parts)))


@phrase("held", "<size> <filter> [<qualifier>] [of same <trait>] in a {row|column|line} [in <piles>]")
def _in_a_row(
    s: Scope,
    size: Bound,
    fits: Description,
    more: Description | None,
    alike: v.Trait | None,
    word: Word,
    place: v.Place | None,
) -> v.Condition:
    """To some readers, "in a row" is in any direction."""
    way = replace(word, stem=s.either("row", "line") if word.stem == "row" else word.stem)
    parts = _unbroken(s, way, size, fits, more).but(alike=alike)
    return v.Compare(v.Count(_in_a_grid(s, parts, place) if place else parts), ">=", v.ONE)


@phrase("fact", "<card> is [{not}] ( in | part of ) a <counted_parts>")
def _is_in(s: Scope, card: v.Card, is_not: Word | None, parts: v.Parts) -> v.Condition:
    each = s.variable(v.CardVariable, tag="in")
    it = v.Where(each, v.IsSameCard(each, card))
    holding = _with_test(s, parts, lambda cards: v.is_found(v.Selection(cards, it)))
    return v.negated(v.Compare(v.Count(holding), ">=", v.ONE), is_not)


@phrase("largest", "[<whose>] largest|biggest|longest ( <parts> | group )")
def _largest(s: Scope, owner: v.Player | None, parts: v.Parts | None) -> v.Largest:
    parts = parts or v.Parts("connected group", the_grid(s), True)
    return v.Largest(parts.but(grid=parts.grid.but(owner=owner)) if owner and parts.grid.owner else parts)


same("plural", "<largest>")
same("whence", "in|of <largest>", by=Convention.SET_PHRASE)
phrase("amount", "size|length of <largest>")(lambda _s, cards: v.Count(cards))


@phrase("held", "largest|biggest|longest <parts>", lazy=True)
def _leads(s: Scope, parts: Parse) -> v.Condition:
    seat = s.variable(v.PlayerVariable)
    size = v.Count(v.Largest(s.read_with(parts, actor=seat, within=None)))
    return v.Leads(s.actor, "max", v.Tally(seat, size), ties_said(s))
