"""What may follow "for each"."""

from dataclasses import replace
from functools import partial, reduce
from typing import Any, NamedTuple

from printkit.rules.resolve.phrases.comparing import trait_for
from printkit.rules.resolve.phrases.descriptions import Wanted, kinds_fitting, noun
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.players import best
from printkit.rules.resolve.phrases.traits import column_as_played, numeric
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import values as v

_MOST_VALUES = 10


class OnEach(NamedTuple):
    """So many for each of some cards."""

    card: v.CardVariable
    cards: v.Cards
    number: v.Value


same("things", "<players>", "<selection>", "of your|their <players>")
same("things", "<column_name>", by=Convention.SHORTHAND)
same("things", "<counted_store>", "<store> [that] you has")
phrase("things", "<list> [[that] you has]")(lambda _s, words: v.Count(words))
phrase("things", "point [that] <player> has")(lambda _s, player: v.Score(player))


@phrase("things", "<token> on <counted>", by=Convention.SHORTHAND)
def _counters_on_several(s: Scope, name: str, cards: v.Cards) -> OnEach:
    if isinstance(cards, v.Card):
        raise Misreading
    card = s.variable(v.CardVariable)
    return OnEach(card, cards, v.OnCard(name, card))


@phrase("things", "( <store> | point ) [[that] you] stolen|paid|lost|spent|gained|stole [this way]")
@phrase(
    "amount",
    "[amount|number of] ( <store> | point ) [[that] you] stolen|paid|lost|spent|gained|stole [this way]",
)
def _just_counted(s: Scope, _store: v.Stored | None) -> v.Value:
    if not isinstance(number := s.find("count"), v.NumberVariable):
        raise Misreading
    return number


@phrase("things", "{NUMERAL} <things>")
def _every_so_many(s: Scope, word: Word, things: Any) -> v.Value:
    """ "For every 2 coins you have"."""
    if int(word.stem) < 2:
        raise Misreading
    s.meets(Convention.SET_PHRASE)
    return v.Arithmetic("/", how_many(s, things), v.Whole(int(word.stem)))


def how_many(s: Scope, things: Any) -> v.Value:
    if isinstance(things, Name | OnEach | v.Slots):
        raise Misreading
    things = things.cards(s.but(is_having=True)) if isinstance(things, Wanted) else things
    return things if isinstance(things, v.Value) else v.Count(things)


@phrase("things", "pair of <selection>")
def _pairs(s: Scope, wanted: Wanted) -> v.Value:
    """Of cards that differ, readers ask whether a pair must match."""
    if len(kinds_fitting(s, wanted.fits.where) or ()) != 1:
        raise Misreading
    return v.Arithmetic("/", how_many(s, wanted), v.Whole(2))


@phrase(
    "things",
    "<things> ( beyond|after|past first [<amount>] | ( over|above|beyond | in excess of ) <amount> )",
    by=Convention.SHORTHAND,
)
def _beyond(s: Scope, things: Any, free: v.Value | None) -> v.Value:
    return v.Arithmetic("max", v.Arithmetic("-", how_many(s, things), free or v.ONE), v.ZERO)


phrase("sorts", "[a|1] <noun_name> and [a|1] <noun_name>")(lambda s, *names: names)
phrase("sorts", "[a|1] <noun_name> <sorts>")(lambda s, name, more: (name, *more))


@phrase("things", "[complete|full] set of <sorts> [<whence>]", by=Convention.SET_PHRASE)
def _sets_of(s: Scope, names: tuple[Name, ...], source: Any) -> v.Value:
    """ "For each set of Rock, Wolf and Gem". No card may be two of them."""
    sorts = [noun(replace(s, words=name.words), name) for name in names]
    kinds = [kind for each in sorts for kind in kinds_fitting(s, each.where) or ("", "")]
    if len(set(kinds)) < len(kinds):
        raise Misreading
    source = source or Wanted(sorts[0]).cards(s.but(is_having=True)).source
    counts: list[v.Value] = [v.Count(v.Selection(source, each.where)) for each in sorts]
    return reduce(partial(v.Arithmetic, "min"), counts)


@phrase("things", "<currency> ( [where] [that] <card> {cost} | in|of <card_owning> {cost} )")
def _coins_of_its_cost(s: Scope, _unit: Name, card: v.Card, word: Word) -> v.Value:
    return v.Cell(card, trait_for(s, word))


phrase("things", "point of <cell>")(numeric)


def _by_value(s: Scope, name: Name, source: Any) -> list[v.Cards]:
    """Return the cards that have each value of the column."""
    source, parts = source or Wanted().cards(s).source, list[v.Cards]()
    for at, value in enumerate(dict.fromkeys(s.unit.cards.values(name.meaning))):
        card = s.variable(v.CardVariable, tag=f"value {at}")
        is_it = v.Same(
            v.Cell(card, column_as_played(s, name.meaning)),
            v.Text(value) if isinstance(value, str) else v.Whole(value),
        )
        parts.append(v.Selection(source, v.Where(card, is_it)))
    if not 1 < len(parts) <= _MOST_VALUES:
        raise Misreading
    return parts


def _counts_by_value(s: Scope, name: Name, source: Any) -> list[v.Value]:
    return [v.Count(each) for each in _by_value(s, name, source)]


@phrase(
    "things",
    "[complete|full] set of [all] [{NUMERAL}] [different] <column_name> <whence>",
    by=Convention.SET_PHRASE,
)
def _full_sets(s: Scope, size: Word | None, name: Name, source: Any) -> v.Value:
    counts = _counts_by_value(s, name, source)
    if int(size.stem) != len(counts) if size else "all" not in (word.stem for word in s.words):
        raise Misreading
    return reduce(partial(v.Arithmetic, "min"), counts)


@phrase("things", "card of|in [your|their] most common <column_name> <whence>", by=Convention.SET_PHRASE)
@phrase(
    "amount", "number of card of|in [your|their] most common <column_name> <whence>", by=Convention.SET_PHRASE
)
def _commonest(s: Scope, name: Name, source: Any) -> v.Value:
    return reduce(partial(v.Arithmetic, "max"), _counts_by_value(s, name, source))


@phrase(
    "amount",
    "total|sum of {highest|lowest} <trait> of|in each <column_name> <whence>",
    by=Convention.SET_PHRASE,
)
def _best_of_each(s: Scope, word: Word, trait: v.Trait, name: Name, source: Any) -> v.Value:
    parts: list[v.Value] = [v.Total(best(word), trait, each) for each in _by_value(s, name, source)]
    return reduce(v.plus, parts)
