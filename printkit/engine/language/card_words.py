"""The words that a game's card list and settings give to its rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from printkit.core.model import Card, Game, Manifest, Setting, with_bases
from printkit.engine.language.syntax.vocabulary import Vocabulary
from printkit.engine.language.syntax.words import Stems, numeral, stems

EFFECT = "effect"
UNPLAYED_PILES = ("aids", "tokens")
LONGEST_CELL = 5
Cell = str | int


@dataclass(frozen=True)
class CardWords:
    """From every edition, and from the games that this one extends, whose rules may name their cards."""

    kinds: tuple[str, ...]
    piles: tuple[str, ...]
    # By column, and then by cell: the kinds that have it.
    columns: Mapping[str, Mapping[str, tuple[str, ...]]]
    # Each setting's type: "bool", "int", …
    settings: Mapping[str, str]
    # By kind: each different sentence in its `effect` cells, and where the first of them is.
    effects: Mapping[str, Mapping[str, str]]

    def spellings(self) -> dict[Stems, Cell]:
        """Cells that are the same word, such as "Hearts" and "heart", all count as the first of them."""
        first: dict[Stems, Cell] = {}
        for cell in (*self.kinds, *(cell for cells in self.columns.values() for cell in cells)):
            if numeral(cell) is None:
                first.setdefault(stems(cell), cell)
        return first

    def vocabulary(self) -> Vocabulary:
        vocabulary, nouns = Vocabulary(), dict[Stems, tuple[str, dict[str, None]]]()
        for column, cells in self.columns.items():
            vocabulary.add("column", stems(column), column, column)
            for cell, kinds in cells.items():
                if (
                    column != EFFECT
                    and len(stems(cell)) <= LONGEST_CELL
                    and (numeral(cell) is None or column == "rank")
                ):
                    nouns.setdefault(stems(cell), (cell, {}))[1].update(dict.fromkeys(kinds))
        for kind in self.kinds:
            nouns[stems(kind)] = kind, {each: None for each in self.kinds if stems(each) == stems(kind)}
        nouns.setdefault(("action",), ("action", {}))[1].update(dict.fromkeys(self.effects))
        for name, (spelling, members) in nouns.items():
            if name != ("card",):
                vocabulary.add("noun", name, tuple(members), spelling)
        for name, text in self.spellings().items():
            vocabulary.meanings.setdefault("text", {})[name] = text
        for pile in self.piles:
            vocabulary.add("listed_pile", stems(pile), pile, pile)
        for setting, kind in self.settings.items():
            vocabulary.add("switch" if kind == "bool" else "setting", stems(setting), setting, setting)
        return vocabulary


def card_words(game: Game) -> CardWords:
    manifests = [manifest for each in with_bases(game) for manifest in each.editions.values()]
    cards = [card for manifest in manifests for card in played_cards(manifest)]
    columns: dict[str, dict[str, dict[str, None]]] = {"kind": {}}
    for manifest in manifests:
        is_own = any(manifest is each for each in game.editions.values())
        for column in _columns(manifest.cards, game):
            cells = columns.setdefault(column, {})
            for kind, cell in cells_of(manifest, column).items():
                if cell:
                    cells.setdefault(cell, {}).update({kind: None} if is_own else {})
    effects: dict[str, dict[str, str]] = {}
    for manifest in game.editions.values():
        for card in played_cards(manifest):
            if card.quantity:
                effects.setdefault(card.kind, {}).setdefault(card.cell(EFFECT), card.where)
    settings: Mapping[str, Setting] = game.manifest().settings
    return CardWords(
        tuple(dict.fromkeys(card.kind for card in cards)),
        tuple(dict.fromkeys(["deck", "supply", *(card.pile for card in cards)])),
        {column: {cell: tuple(kinds) for cell, kinds in cells.items()} for column, cells in columns.items()},
        {name: type(value).__name__ for name, value in settings.items()},
        {kind: sentences for kind, sentences in effects.items() if any(sentences)},
    )


def _columns(cards: Iterable[Card], game: Game) -> list[str]:
    headers = dict.fromkeys(["kind", *(header.casefold() for card in cards for header in card.fields)])
    unread = ("id", "pile", "edition", "art", (game.quantity_column or "").casefold())
    return [header for header in headers if header not in unread]


def played_cards(manifest: Manifest) -> list[Card]:
    return [card for card in manifest.cards if card.pile not in UNPLAYED_PILES]


def cells_of(manifest: Manifest, column: str) -> dict[str, str]:
    """By kind: the first cell of the column that is not blank."""
    cells: dict[str, str] = {}
    for card in played_cards(manifest):
        if not cells.get(card.kind):
            cells[card.kind] = card.kind if column == "kind" else card.cell(column)
    return cells


def as_value(cell: str, spellings: Mapping[Stems, Cell]) -> Cell:
    number = numeral(cell)
    return spellings.get(stems(cell) or ("",), cell) if number is None else number
