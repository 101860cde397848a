"""The files that a translator fills. Those that exist are only added to."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from printkit.core.encoding import read_text
from printkit.core.findings import Finding, counted, listing, unusable
from printkit.core.language import translation_columns
from printkit.core.model import Card, FileName, Game, slug
from printkit.core.paths import is_built_in, shown
from printkit.core.user_files import UserFile, UserText
from printkit.kit.table_words import table_words
from printkit.kit.translation import own_phrases, phrases_in, table_phrases
from printkit.kit.translator_cells import public_headers
from printkit.kit.translator_text import without_unseen
from printkit.load.rows.card_ids import name_of
from printkit.load.rows.editions import all_rows, editions_of
from printkit.load.sources import read_sheets
from printkit.load.spreadsheets import Row
from printkit.load.spreadsheets.appending import as_line, with_rows
from printkit.load.spreadsheets.table import read_table
from printkit.load.translation.cells import cell_key, list_name, masked_id, read_list
from printkit.load.translation.phrases import (
    CHARSET,
    GAME_CATALOGUE,
    beside,
    declared_encoding,
    read_catalogue,
    with_table_phrases,
)
from printkit.render.also_needed import counter_names
from printkit.render.context import find_file
from printkit.render.preflight.translation import worded_cells
from printkit.render.templating.translated_files import (
    named_columns,
    stamp,
    template_phrases,
    translators_copy,
    worded_files,
)
from printkit.render.templating.variant_changes import original_of

# By a card's id, the headers of the cells that a translator may see.
_Public = Mapping[str, Collection[str]]


class _Change(NamedTuple):
    file: UserFile
    content: bytes
    advice: str


def write_translation_files(game: Game, findings: list[Finding] | None = None) -> list[tuple[Path, str]]:
    """Return each file that was written, with what to do in it. The card list itself is never touched."""
    if is_built_in(game.file):
        message = (
            f"{game.name} is built in. Make your own with printkit new mine --from {game.slug}, "
            "and translate that."
        )
        raise unusable("built-in-game", message)
    said = [finding for finding in game.findings if finding.severity == "warning"]
    phrases: list[str] = []
    public = public_headers(game, said, phrases) if game.is_translated else {}
    if findings is not None and game.is_translated:
        findings += dict.fromkeys([*said, *_left_out(game, public), *_out_of_print(game)])
    changes = [*_card_list(game, public), *_catalogue(game, public, phrases)]
    for path, translation, new in worded_files(game) if game.is_translated else ():
        if translation is None and new.is_relative_to(game.folders[0]):
            advice = "translate the words; keep all that is in braces"
            is_a_card = path.suffix == ".html"
            styles = _texts_of(game.look.styles if is_a_card else game.look.rulebook_styles)
            text = without_unseen(translators_copy(path, game), styles, is_a_card)
            changes.append(_Change(UserFile(new), f"{text.rstrip()}\n{stamp(path)}".encode(), advice))
    for change in changes:
        change.file.replace(change.content)
    return [(change.file.path, change.advice) for change in changes]


def _texts_of(files: Iterable[FileName]) -> list[str]:
    return [read_text(find_file(file)) for file in files]


def _left_out(game: Game, public: _Public) -> list[Finding]:
    named = set(named_columns(game, all_rows(editions_of(game)))).difference(_codes(game))
    headers = {
        header: None
        for card in _in_print(game)
        for header in worded_cells(card, game)
        if header in named and header not in (*public.get(card.id, ()), *card.printed)
    }
    if not headers:
        return []
    message = (
        f"Cells of {listing([repr(header) for header in headers])} that are not printed whole are kept from "
        f"the translator. To translate them, add to the card list a column like "
        f"'{next(iter(headers))} ({game.language.code})'."
    )
    return [Finding("note", "not-for-translator", message)]


def _out_of_print(game: Game) -> list[Finding]:
    """Rows are only ever added, so a card that is cut later stays in the translator's list."""
    file = _file_for(list_name(game), game)
    rows = [] if file.data is None else read_list(file.path, game.language, []).rows
    ids = {each.casefold() for card in _in_print(game) for each in (card.id, masked_id(card))}
    cells = {" ".join(cell.split()) for card in _in_print(game) for cell in card.fields.values()}
    # The row of a card with a new id still translates it.
    old = [
        row
        for row in rows
        if row.cell("id").casefold() not in ids
        and not cells.issuperset(
            " ".join(row.cell(original).split()) for original in _originals(row) if row.cell(original)
        )
    ]
    if not old:
        return []
    named = listing(list(dict.fromkeys(repr(row.cell("id")) for row in old)))
    message = f"This lists cards that are no longer printed: {named}. Delete their rows before you share it."
    return [Finding("warning", "cut-card", message, old[0].where)]


def _originals(row: Row) -> list[str]:
    return [original for original, _ in translation_columns(tuple(row.cells)).values()]


def _codes(game: Game) -> tuple[str, ...]:
    """The built-in designs read these columns as codes, and print them through the catalogue."""
    return ("type", "colour") if is_built_in(original_of(game).file) else ()


def _file_for(name: str, game: Game) -> UserFile:
    own = game.language.file_names(name)[0]
    return UserFile.read(beside(game.folders[0], [own]) or game.folders[0] / own)


def _card_list(game: Game, public: _Public) -> list[_Change]:
    """A card whose text is new or changed gets a further row."""
    file, code = _file_for(list_name(game), game), game.language.code
    rows = _new_rows(game, file, public) if game.is_translated else []
    if not rows:
        return []
    advice = f"fill the columns that end in ({code}), in {counted(len(rows), 'new row')}"
    if file.data is None:
        headers = list({header: None for row in rows for header in row})
        lines = [headers, *([row.get(header, "") for header in headers] for row in rows)]
        # The mark makes Excel read it as UTF-8.
        return [_Change(file, "".join(f"{as_line(line)}\r\n" for line in lines).encode("utf-8-sig"), advice)]
    where = shown(file.path)
    (sheet,) = read_sheets(file.data, where, (), [], language=code)
    if not sheet.separator:
        message = "Rows can only be added to a CSV file, so this is left as it is. Save it as CSV."
        raise unusable("bad-translation", message, where)
    old = UserText.of(file.data, where, language=code)
    new = with_rows(old, read_table(sheet), rows)
    return [_Change(file, new.to_bytes(), advice + _now_unicode(old, new))]


def _new_rows(game: Game, file: UserFile, public: _Public) -> list[dict[str, str]]:
    known = [] if file.data is None else read_list(file.path, game.language, []).rows
    listed = {cell_key(row.cell("id"), header, cell) for row in known for header, cell in row.cells.items()}
    codes, rows, ids = _codes(game), [], {row.cell("id") for row in known}
    for card in _in_print(game):
        printed = public.get(card.id, ())
        row: dict[str, str] = {}
        for header, cell in worded_cells(card, game).items():
            keys = (cell_key(each, header, cell) for each in (card.id, masked_id(card)))
            is_new = header not in card.printed and listed.isdisjoint(keys)
            if is_new and header in printed and header not in codes:
                row |= {header: cell, f"{header} ({game.language.code})": ""}
        if row and known and _public_id(card, printed) not in ids:
            # A card with a new id is translated from its old row, which may now be deleted.
            for header in (e for e in card.printed if e in printed and e not in codes):
                row |= {header: card.fields[header], f"{header} ({game.language.code})": card.printed[header]}
        if row:
            rows.append({"id": _public_id(card, printed), **row})
    return rows


def _in_print(game: Game) -> list[Card]:
    ids = {card.id for manifest in game.editions.values() for card in manifest.cards if card.quantity}
    return [card for card in all_rows(editions_of(game)) if card.id in ids]


def _public_id(card: Card, printed: Collection[str]) -> str:
    name = name_of(Row({header: cell for header, cell in card.fields.items() if header in printed}, 0, ""))
    is_public = card.cell("id") or re.fullmatch(rf"{re.escape(slug(name))}(-\d+)?", card.id)
    return card.id if is_public else masked_id(card)


def _catalogue(game: Game, public: _Public, phrases: list[str]) -> list[_Change]:
    from babel.messages import Catalog
    from babel.messages.pofile import write_po

    file, language = _file_for(GAME_CATALOGUE, game), game.language
    added = Catalog(language.code.replace("-", "_"), header_comment="", project=game.name, fuzzy=False)
    known = added if file.data is None else read_catalogue(file.path, language)
    # A new plural gets as many forms as the translator's header asks for.
    added.mime_headers = [header for header in known.mime_headers if header[0] == "Plural-Forms"]
    at_the_table = with_table_phrases(language).phrases
    wanted = [
        *(_game_phrases(game, public) if game.is_translated else ()),
        *((each,) for each in phrases),
        *([] if language.is_english else own_phrases()),
        *(forms for forms in _for_the_table(game) if forms[0] not in at_the_table),
    ]
    for forms in wanted:
        if forms[0] not in language.phrases and forms[0] not in known:
            added.add(forms if forms[1:] else forms[0])
    if not len(added):
        return []
    entries = BytesIO()
    write_po(entries, added, width=110, omit_header=file.data is not None)
    advice = f"fill each msgstr, in {counted(len(added), 'new phrase')}, with Poedit or a text editor"
    if file.data is None:
        return [_Change(file, entries.getvalue(), advice)]
    old = UserText.of(file.data or b"\n", shown(file.path), declared_encoding(file.data), language.code)
    new = old.extended({len(old.lines) - 1: f"\n\n{entries.getvalue().decode().strip()}"})
    if new.encoding != old.encoding:
        new = replace(
            new, lines=tuple(re.sub(CHARSET, r"\1UTF-8", line) for line in new.lines), has_mark=False
        )
    return [_Change(file, new.to_bytes(), advice + _now_unicode(old, new))]


def _for_the_table(game: Game) -> list[tuple[str, ...]]:
    own = table_phrases() if game.rules and not game.language.is_english else []
    return [*own, *((each,) for each in (table_words(game) if game.is_translated else ()))]


def _now_unicode(old: UserText, new: UserText) -> str:
    return "" if new.encoding == old.encoding else ". It is now saved as UTF-8, to hold some new letters"


def _game_phrases(game: Game, public: _Public) -> list[tuple[str, ...]]:
    """The game's name, and the names that rulebook and guide print: editions, counters, kinds and headers."""
    headers = all_rows(editions_of(game))[0].fields
    unprinted = set(headers).difference(*public.values())
    words = [game.name, *template_phrases(game), *(game.editions if len(game.editions) > 1 else ())]
    words += counter_names(game)
    words += (card.kind for card in _in_print(game) if card.kind != card.id)
    if not game.look.description:
        words += (h for h in headers if h not in ("id", game.quantity_column, *unprinted))
    # What another language's catalogue translates, this one needs too.
    others = (path for folder in game.folders for path in sorted(folder.glob("phrases.*.po")))
    known = [forms for path in others for forms in phrases_in(path, game.language)]
    return [*((word,) for word in words), *(forms for forms in known if forms[0] not in unprinted)]
