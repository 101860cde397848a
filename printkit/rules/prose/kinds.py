"""Short names for sorts of cards, like "a heart or the queen of spades", and for what they are worth."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from printkit.core.findings import plural, singular
from printkit.core.grouping import grouped
from printkit.rules.english.values import with_article
from printkit.rules.prose.edition import Edition
from printkit.rules.prose.text import bold, series
from printkit.rules.syntax.words import numeral, stems

# The columns that sort cards as players do. Any other may hold the designer's own remarks.
_SORTING = ("type", "suit", "rank")
_MOST_NAMES, _MOST_VALUES = 4, 15


class Noun(NamedTuple):
    """There is just one card in the game of a noun that `is_unique`."""

    one: str
    many: str
    is_unique: bool = False

    @property
    def indefinite(self) -> str:
        if self.is_unique:
            return self.one if self.one.casefold().startswith("the ") else f"the {self.one}"
        return f"an {self.one}" if self.one.startswith(("8", "11", "18")) else with_article(self.one)


CARD = Noun("card", "cards")


def of_a_sort(word: str) -> Noun:
    return Noun(f"{word} card", f"{word} cards")


def named(edition: Edition, kind: str) -> Noun:
    name = edition.names.get(kind, kind)
    name = name.casefold() if name.casefold().startswith(f"{edition.column('rank').get(kind)} of ") else name
    return Noun(name, plural(name), edition.quantities.get(kind) == 1)


def noun_for(edition: Edition, word: str) -> Noun:
    """Return the noun for a word of the card list."""
    kinds = [kind for kind in edition.tree.kinds.get(word, ()) if kind in edition.quantities]
    for column in _SORTING:
        if stems(word) in {stems(edition.column(column)[kind]) for kind in kinds}:
            return _from_column(column, word)
    is_a_name = len(kinds) == 1 and stems(word) in (stems(kinds[0]), stems(edition.names.get(kinds[0], "")))
    return named(edition, kinds[0]) if is_a_name else of_a_sort(word)


def _from_column(column: str, word: str) -> Noun:
    if word.casefold() == "action" or (column == "suit" and singular(word) == word):
        return of_a_sort(word)
    return Noun(singular(word), plural(word))


def cover(edition: Edition, kinds: Collection[str], most: int = _MOST_NAMES) -> list[Noun]:
    """Return a few nouns that take in just these kinds; or none, if that needs more."""
    sorts = [
        (_from_column(column, word), set(alike))
        for column in _SORTING
        for word, alike in grouped(edition.quantities, edition.column(column).__getitem__).items()
        if word and alike[1:] and set(alike) <= set(kinds) and column not in edition.tree.listing_columns
    ]
    left, nouns = list(kinds), []
    for noun, alike in sorted(sorts, key=lambda each: -len(each[1])):
        if len(alike.intersection(left)) > 1:
            nouns.append(noun)
            left = [kind for kind in left if kind not in alike]
    nouns += (named(edition, kind) for kind in left)
    return nouns if len(nouns) <= most and edition.names.keys() >= set(left) else []


def is_figures(edition: Edition, column: str) -> bool:
    return any(cell[:1].isdigit() or cell[:1] == "-" for cell in edition.column(column).values())


def ranking(edition: Edition, column: str) -> list[str]:
    """Return the ranks from low to high, if the column only puts those in order."""
    values = {rank: numeral(cell) for rank, cell in _by_rank(edition, column).items()}
    if None in values.values() or len(set(values.values())) < len(values):
        return []
    return sorted(values, key=lambda rank: values[rank] or 0)


def _by_rank(edition: Edition, column: str) -> dict[str, str]:
    pairs = {(edition.column("rank")[kind], edition.column(column)[kind]): 0 for kind in edition.quantities}
    values = dict(pairs.keys())
    return values if len(values) == len(pairs) <= _MOST_VALUES and all(values) else {}


def values_told(edition: Edition, column: str) -> str:
    """Return a sentence that gives every card's number in a column, or blank if that takes a table."""
    cells = edition.column(column)
    by_value = grouped(edition.quantities, lambda kind: cells[kind] or "0")
    usual = max(by_value, key=lambda value: len(by_value[value]))
    covers = {value: cover(edition, kinds) for value, kinds in by_value.items() if value != usual}
    start = f"A card’s {bold(column)} is"
    if len(covers) <= _MOST_NAMES and all(covers.values()):
        parts = [f"{value} for {_any_of(nouns)}" for value, nouns in covers.items()]
        return f"{start} {series([*parts, f'{usual} for any other card'])}."
    ranks = _by_rank(edition, column)
    others = grouped((rank for rank in ranks if rank != ranks[rank]), ranks.__getitem__)
    parts = [f"{value or 0} for {_any_of([Noun(e, e) for e in each])}" for value, each in others.items()]
    parts += ["its number for any other card"] * any(rank == value for rank, value in ranks.items())
    return f"{start} {series(parts)}." if ranks else ""


def _any_of(nouns: Sequence[Noun]) -> str:
    return series([each.indefinite for each in nouns], "or")
