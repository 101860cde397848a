"""Translated cells: from columns like 'name (de)', in the card list or in a cards.de.csv beside it."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from printkit.core.encoding import read_bytes
from printkit.core.findings import Finding, InputError, unusable
from printkit.core.language import Language, translation_columns
from printkit.core.model import Card, Game, Manifest, with_bases
from printkit.core.paths import shown
from printkit.load.sources import read_sheets
from printkit.load.spreadsheets import CardList, read_card_list
from printkit.load.spreadsheets.header_words import name_column
from printkit.load.translation.phrases import beside

# By a card's id, a column and the text that was translated, so that a changed cell loses its translation.
Translations = dict[tuple[str, str, str], str]


def cell_key(card_id: str, header: str, text: str) -> tuple[str, str, str]:
    return card_id.casefold(), header.casefold(), " ".join(text.split())


def masked_id(card: Card) -> str:
    """What a translator's file calls a card whose id was made from a cell that is not printed."""
    return f"card-{hashlib.sha256(card.id.casefold().encode()).hexdigest()[:8]}"


def list_name(game: Game) -> str:
    """What the language's code is put into. Several bare card lists may share a folder."""
    return "cards.csv" if game.file.suffix.casefold() == ".toml" else f"{game.file.stem}.csv"


def read_list(path: Path, language: Language, findings: list[Finding]) -> CardList:
    """Raises InputError."""
    rows = read_card_list(
        read_sheets(read_bytes(path), shown(path), (), findings, language=language.code), ""
    )
    if not any(_columns_in(rows.columns, language)) or "id" not in map(str.casefold, rows.columns):
        message = (
            f"A translated card list has the column id, and pairs of columns like name and name "
            f"({language.code}). If this file is something else, rename it."
        )
        raise unusable("bad-translation", message, shown(path))
    return rows


def with_printed_cells(game: Game, language: Language, findings: list[Finding]) -> dict[str, Manifest]:
    known: Translations = {}
    for each in reversed(list(with_bases(game))):
        path = beside(each.folders[0], language.file_names(list_name(each)))
        if path and (language.code != each.base_language):
            try:
                known |= _translations(read_list(path, language, findings), language)
            except InputError as error:
                findings += error.findings
    # A renamed card or column, or 001 that a spreadsheet has made 1, leaves a row that still suits that text.
    cards = [card for manifest in game.editions.values() for card in manifest.cards] if known else []
    ids = {masked_id(card): card.id.casefold() for card in cards}
    known = {(ids.get(key[0], key[0]), key[1], key[2]): text for key, text in known.items()}
    in_use = {cell_key(card.id, header, cell) for card in cards for header, cell in card.fields.items()}
    known |= {("", "", key[2]): text for key, text in known.items() if key not in in_use}
    return {
        name: replace(manifest, cards=tuple(_printed(card, language, known) for card in manifest.cards))
        for name, manifest in game.editions.items()
    }


def _columns_in(headers: tuple[str, ...], language: Language) -> Iterator[tuple[str, str]]:
    """Each translating header with its original, the most specific language last."""
    for wanted in reversed(language.codes):
        for header, (original, code) in translation_columns(headers).items():
            if code == wanted and original.casefold() not in ("id", "kind", "pile", "edition"):
                yield header, original


def _translations(rows: CardList, language: Language) -> Translations:
    return {
        cell_key(row.cell("id"), original, row.cells[original]): row.cells[header]
        for row in rows.rows
        for header, original in _columns_in(rows.columns, language)
        if row.cells[header]
    }


def _printed(card: Card, language: Language, known: Translations) -> Card:
    headers, cells = tuple(card.fields), card.fields
    keys = {header: cell_key(card.id, header, cells[header]) for header in (headers if known else ())}
    printed = {h: text for h, key in keys.items() if (text := known.get(key) or known.get(("", "", key[2])))}
    printed |= {
        original: cells[header] for header, original in _columns_in(headers, language) if cells[header]
    }
    if not (printed or card.printed):
        return card
    named_by = name_column(headers)
    if not (named_by and cells[named_by]):
        named_by = next((h for h in printed if cells[h].split() == card.name.split()), named_by or "")
    return replace(card, printed=printed, printed_name=" ".join(printed.get(named_by, "").split()))
