"""Words for sets and runs."""

from dataclasses import dataclass, replace

from printkit.engine.language.phrases.cards import Selection, Trait
from printkit.engine.language.phrases.conditions import Bound, negated
from printkit.engine.language.phrases.piles import single
from printkit.engine.language.scope import CardRef, Cards, Filter, Piles, Scope
from printkit.engine.language.syntax.grammar import phrase
from printkit.engine.language.syntax.words import Word


@dataclass(frozen=True)
class CardGroup:
    """The parts of a `running.groups.GroupShape`, as code, and which cards may be in the group."""

    sort: str
    size: Bound | None = None
    selection: Selection = Selection(Filter())  # noqa: RUF009 (it is frozen)
    alike: tuple[str, ...] = ()
    order: str = "None"
    wilds: str = "()"

    def shape(self, s: Scope) -> str:
        if self.sort == "run" and self.order == "None":
            raise s.mistake("Say what the run counts up in, as in 'a run of 3 cards by number'.")
        alike = self.alike or (s.unit.constant("column('kind')", s.place),) * (self.sort == "set")
        size = f"{self.size.sign!r}, {self.size.number}" if self.size else "'>=', 1"
        return f"GroupShape({size}, ({''.join(f'{each}, ' for each in alike)}), {self.order}, {self.wilds})"

    def kinds(self, s: Scope) -> str:
        selection, wanted = self.selection, self.selection.filter.kinds
        if wanted and self.wilds != "()":
            either = s.unit.constant(f"{wanted} | {self.wilds}", s.place)
            selection = replace(selection, filter=replace(selection.filter, kinds=either, only_kind=""))
        return f"kinds_in({selection.cards(s).pairs})"

    def found(self, s: Scope) -> str:
        """Code for all such groups, each a tuple of kinds."""
        return f"{self.shape(s)}.among({self.kinds(s)}, ORDER)"

    def fits(self, s: Scope, kinds: str) -> str:
        """One card alone makes no set, unless a size says so."""
        wanted = self.selection.filter.kinds
        shape = replace(self, size=self.size or Bound(">=", "2")).shape(s)
        are_wanted = f" and {wanted}.union({self.wilds}).issuperset({kinds})" * bool(wanted)
        return f"{shape}.fits({kinds}){are_wanted}"

    def pile(self, s: Scope) -> str:
        return single(s, self.selection.source(s))


@phrase("size", "<number>")
def _exactly(_s: Scope, number: str) -> Bound:
    return Bound("==", number)


@phrase("size", "up to <number>")
def _up_to(_s: Scope, number: str) -> Bound:
    return Bound("<=", number)


@phrase("size", "<bound>")
def _bounded(_s: Scope, bound: Bound) -> Bound:
    return bound


@phrase("group", "{set|run|group} [of [<size>] [<filter>]]")
def _group(_s: Scope, sort: Word, size: Bound | None, fits: Filter | None) -> CardGroup:
    return CardGroup(sort.stem, size, Selection(fits or Filter()))


@phrase("group", "<group> in|from <place>")
def _in(_s: Scope, group: CardGroup, piles: Piles) -> CardGroup:
    return replace(group, selection=replace(group.selection, piles=piles))


@phrase("group", "<group> ( of|with|in same | of|in one ) <trait>")
def _alike(s: Scope, group: CardGroup, trait: Trait) -> CardGroup:
    return replace(group, alike=(*group.alike, trait.table(s)))


@phrase("group", "<group> by <trait>")
def _by(s: Scope, group: CardGroup, trait: Trait) -> CardGroup:
    return replace(group, order=trait.numbers(s)) if group.sort == "run" else _alike(s, group, trait)


@phrase("group", "<group> [with] <filter> [as|is] wild")
def _wild(s: Scope, group: CardGroup, fits: Filter) -> CardGroup:
    if fits.tests or not fits.kinds:
        raise s.mistake("Name the kinds of card that are wild, as in 'with jokers wild'.")
    return replace(group, wilds=fits.kinds)


@phrase("held", "{a|no} <group>")
def _holds(s: Scope, word: Word, group: CardGroup) -> str:
    return negated(f"bool({group.found(s)})", word.stem == "no")


@phrase("fact", "<cards> ( make|form|is [{not}] | do {not} make|form ) a <group> [or a <group>]")
def _make(s: Scope, cards: Cards, is_not: Word | None, *groups: CardGroup | None) -> str:
    kinds = f"kinds_in({cards.pairs})"
    return negated(" or ".join(group.fits(s, kinds) for group in groups if group), is_not)


@phrase("amount", "number of <group>", cost=0.2)
def _how_many(s: Scope, group: CardGroup) -> str:
    return f"len({group.shape(s)}.separate({group.kinds(s)}, ORDER))"


@phrase("cards", "every|each <group>")
def _every(s: Scope, group: CardGroup) -> Cards:
    kind, each = s.variable(), s.variable()
    found = f"{group.shape(s)}.separate({group.kinds(s)}, ORDER)"
    return Cards(f"[({kind}, {group.pile(s)}) for {each} in {found} for {kind} in {each}]")


def lead_of(group: CardGroup, kinds: str, at: str) -> CardRef:
    """The card that stands for a group: its first that is not wild."""
    return CardRef(f"lead({kinds}, {group.wilds})", at)
