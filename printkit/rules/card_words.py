"""The words that a game's card list and settings give to its rules."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from printkit.core.grouping import grouped
from printkit.core.model import Card, Game, Manifest, Setting, with_bases
from printkit.rules.syntax.vocabulary import Vocabulary
from printkit.rules.syntax.words import Stems, numeral, stems

EFFECT = "effect"
UNPLAYED_PILES = ("aids", "tokens")
LONGEST_CELL = 5
# These say which card it is, or hold prose, so a comma in them parts nothing.
_NAMES = ("kind", "name", "title")
_PROSE = (*_NAMES, EFFECT, "text", "description", "flavour", "flavor", "rules", "notes")
_SEPARATOR = re.compile(r"\s*(?:[,;|\n]|(?<!\d)/|\s[-–—]\s|—)\s*")
Cell = str | int


class Row(NamedTuple):
    """Cells that the rules may read, by column. A base's row that the variant lacks has no `where`."""

    kind: str
    where: str
    cells: Mapping[str, str]


@dataclass(frozen=True)
class Noun:
    """`partly` are rows of a kind that the word fits, and rows of the same kind that it does not."""

    spelling: str
    kinds: tuple[str, ...]
    partly: tuple[Row, Row] | None = None
    # Where the word is one card's name and the type of others: that card's kind, and the type's column.
    clash: tuple[str, str] | None = None


@dataclass(frozen=True)
class CardWords:
    """From every edition, and from the games that this one extends, whose rules may name their cards."""

    rows: tuple[Row, ...]
    piles: tuple[str, ...]
    # Each setting's type: "bool", "int", …
    settings: Mapping[str, str]
    # By kind: each different sentence in its `effect` cells, and where the first of them is.
    effects: Mapping[str, Mapping[str, str]]
    # The kinds of which some edition has several cards.
    repeated: tuple[str, ...]
    # In a variant, a new row of a kind may leave blank what the kind's other rows say.
    blanks_agree: bool

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(row.kind for row in self.rows))

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        """By column: its different cells that are not blank."""
        names = dict.fromkeys(["kind", *(name for row in self.rows for name in row.cells)])
        return {n: list(dict.fromkeys(filter(None, (row.cells.get(n) for row in self.rows)))) for n in names}

    @cached_property
    def lists(self) -> dict[str, dict[str, tuple[str, ...]]]:
        """By column and cell: the values of each cell that lists several, like "Creature, Artifact"."""
        found = {name: _lists(cells) for name, cells in self.columns.items() if name not in _PROSE}
        return {name: lists for name, lists in found.items() if lists}

    @cached_property
    def spellings(self) -> dict[Stems, Cell]:
        """Cells that are the same word, such as "Hearts" and "heart", all count as the first of them."""
        first: dict[Stems, Cell] = {}
        for name, cells in self.columns.items():
            for cell in (each for whole in cells for each in self._values(name, whole)):
                if numeral(cell) is None:
                    first.setdefault(stems(cell, signs=True), cell)
        return first

    def values(self, column: str) -> list[Cell]:
        cells = (each for whole in self.columns[column] for each in self._values(column, whole))
        return list(self.kinds) if column == "kind" else [as_value(each, self.spellings) for each in cells]

    def _values(self, column: str, cell: str) -> tuple[str, ...]:
        return (cell, *self.lists.get(column, {}).get(cell, ()))

    def unlike_rows(self, column: str) -> tuple[Row, Row] | None:
        """Return two rows of one kind whose cells in the column differ."""
        for rows in self._by_kind.values():
            told = {
                as_value(row.cells[column], self.spellings): row for row in rows if self._tells(row, column)
            }
            if len(told) > 1:
                one, other, *_ = told.values()
                return one, other
        return None

    def _tells(self, row: Row, column: str) -> bool:
        return bool(row.cells.get(column)) if self.blanks_agree else column in row.cells

    @cached_property
    def _by_kind(self) -> dict[str, list[Row]]:
        return grouped((row for row in self.rows if row.where), lambda row: row.kind)

    def vocabulary(self) -> Vocabulary:
        vocabulary = Vocabulary()
        for column in self.columns:
            vocabulary.add("column", stems(column), column, column)
        nouns = self._nouns()
        for name, noun in nouns.items():
            vocabulary.add("noun", name, noun, noun.spelling)
        vocabulary.meanings["text"] = dict(self.spellings)
        # A name with a sign in it may be written without, unless that leaves two alike.
        for sort, names in (("noun", nouns), ("text", self.spellings)):
            for bare, alike in grouped(names, lambda name: tuple(filter(_has_letter, name))).items():
                if len(alike) == 1 and bare not in names:
                    vocabulary.add(sort, bare, names[alike[0]], " ".join(bare))
        for pile in self.piles:
            vocabulary.add("listed_pile", stems(pile), pile, pile)
        for setting, kind in self.settings.items():
            vocabulary.add("switch" if kind == "bool" else "setting", stems(setting), setting, setting)
        return vocabulary

    def _nouns(self) -> dict[Stems, Noun]:
        places: dict[Stems, tuple[str, list[tuple[Row, str]]]] = {}
        for row in self.rows:
            for column, whole in row.cells.items():
                for cell in self._values(column, whole) if whole and column != EFFECT else ():
                    name, is_kind = stems(cell, signs=True), column == "kind"
                    is_word = len(name) <= LONGEST_CELL and (numeral(cell) is None or column == "rank")
                    if (is_word or is_kind) and (any(map(_has_letter, name)) or not cell.isascii()):
                        places.setdefault(name, (cell, []))[1].append((row, column))
        nouns = {name: self._noun(*found) for name, found in places.items() if name != ("card",)}
        typed = {column for _, column in places.get(("action",), ("", []))[1]}.difference(_NAMES)
        actions = (kind for kind, rows in self._by_kind.items() if not any(map(rows[0].cells.get, typed)))
        known = nouns.get(("action",), Noun("action", ()))
        kinds = dict.fromkeys([*known.kinds, *(kind for kind in actions if kind in self.effects)])
        return nouns | {("action",): Noun(known.spelling, tuple(kinds), known.partly)}

    def _noun(self, spelling: str, places: list[tuple[Row, str]]) -> Noun:
        """A word that is both a name and a type means the type."""
        typed = [(row, column) for row, column in places if column not in _NAMES and row.where]
        named = [(row, column) for row, column in places if column == "kind"]
        named = named or [(row, column) for row, column in places if column in _NAMES and row.where]
        places = typed or named
        kinds = tuple(dict.fromkeys(row.kind for row, _ in places))
        clash = next(
            ((row.kind, typed[0][1]) for row, _ in named if row.where and row.kind not in kinds), None
        )
        fitting = {id(row) for row, _ in places}
        for row, column in places:
            for other in self._by_kind.get(row.kind, ()):
                if id(other) not in fitting and self._tells(other, column):
                    return Noun(spelling, kinds, (row, other), clash)
        return Noun(spelling, kinds, None, clash)


def _has_letter(word: str) -> bool:
    return word[-1].isalnum()


def _lists(cells: list[str]) -> dict[str, tuple[str, ...]]:
    """ "Artifact Creature" is a list too, where each of its words is also a whole cell."""
    whole, lists = {cell.casefold() for cell in cells}, {}
    for cell in cells:
        parts = list(filter(None, _SEPARATOR.split(cell)))
        words = [each.split() if whole.issuperset(each.casefold().split()) else [each] for each in parts]
        values = tuple(each for part in words for each in part)
        if len(values) > 1 and all(len(each.split()) <= 3 and not each.isdigit() for each in values):
            lists[cell] = values
    return lists


def card_words(game: Game) -> CardWords:
    own = list(game.editions.values())
    manifests = [manifest for each in with_bases(game) for manifest in each.editions.values()]
    rows: dict[object, Row] = {}
    for manifest in manifests:
        is_own = any(manifest is each for each in own)
        for card in played_cards(manifest):
            row = Row(card.kind, (card.where or card.id) * is_own, _cells(card, game))
            rows.setdefault((card.kind, *row.cells.items()), row)
    effects: dict[str, dict[str, str]] = {}
    repeated: dict[str, None] = {}
    for manifest in own:
        counts = Counter[str]()
        for card in (each for each in played_cards(manifest) if each.quantity):
            effects.setdefault(card.kind, {}).setdefault(card.cell(EFFECT), card.where)
            counts[card.kind] += card.quantity
        repeated |= dict.fromkeys(kind for kind, count in counts.items() if count > 1)
    settings: Mapping[str, Setting] = game.manifest().settings
    piles = (card.pile for manifest in manifests for card in played_cards(manifest))
    return CardWords(
        tuple(rows.values()),
        tuple(dict.fromkeys(["deck", "supply", *piles])),
        {name: type(value).__name__ for name, value in settings.items()},
        {kind: sentences for kind, sentences in effects.items() if any(sentences)},
        tuple(repeated),
        game.base is not None,
    )


def _cells(card: Card, game: Game) -> dict[str, str]:
    unread = ("id", "kind", "pile", "edition", "art", (game.quantity_column or "").casefold())
    headers: Iterable[str] = (header.casefold() for header in card.fields)
    return {"kind": card.kind} | {header: card.cell(header) for header in headers if header not in unread}


def played_cards(manifest: Manifest) -> list[Card]:
    return [card for card in manifest.cards if card.pile not in UNPLAYED_PILES]


def cells_of(manifest: Manifest, column: str) -> dict[str, str]:
    """Return, by kind, the first cell of the column that is not blank."""
    cells: dict[str, str] = {}
    for card in played_cards(manifest):
        if not cells.get(card.kind):
            cells[card.kind] = card.kind if column == "kind" else card.cell(column)
    return cells


def as_value(cell: str, spellings: Mapping[Stems, Cell]) -> Cell:
    number = numeral(cell)
    return spellings.get(stems(cell, signs=True) or ("",), cell) if number is None else number
