"""Catalogues of phrases, as gettext .po files: printkit's own, and then each game's."""

import re
from collections.abc import Iterable
from dataclasses import replace
from gettext import c2py
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from printkit.core.encoding import decode, find_encoding, read_bytes
from printkit.core.findings import Finding, InputError, listing, unusable
from printkit.core.language import PLACEHOLDER, Language, Phrase
from printkit.core.model import Game
from printkit.core.paths import TEMPLATES, OutsideFolders, locate, shown

if TYPE_CHECKING:
    from babel.messages import Catalog

OWN_CATALOGUES = TEMPLATES / "languages"
TABLE_CATALOGUES = OWN_CATALOGUES / "table"
GAME_CATALOGUE = "phrases.po"
CHARSET = r"(Content-Type:.*charset=)([\w-]+)"


def beside(folder: Path, names: list[str]) -> Path | None:
    """The first of these files that the folder has."""
    try:
        return next(filter(None, (locate(name, [folder]) for name in names)), None)
    except OutsideFolders as error:
        raise unusable("outside-folder", str(error), shown(folder)) from None


def catalogue_files(game: Game, language: Language) -> list[Path]:
    """A later one wins."""
    folders = (OWN_CATALOGUES, *reversed(game.folders))
    return list(filter(None, (beside(folder, language.file_names(GAME_CATALOGUE)) for folder in folders)))


def read_phrases(game: Game, language: Language, findings: list[Finding]) -> dict[str, Phrase]:
    return _read(catalogue_files(game, language), language, findings)


def with_table_phrases(language: Language) -> Language:
    """Only the table gets them: a word like "Score" must not be translated for a card by chance."""
    own = _read(filter(None, [beside(TABLE_CATALOGUES, language.file_names(GAME_CATALOGUE))]), language, [])
    return replace(language, phrases={**own, **language.phrases})


def _read(paths: Iterable[Path], language: Language, findings: list[Finding]) -> dict[str, Phrase]:
    phrases = {}
    for path in paths:
        try:
            catalogue = read_catalogue(path, language)
        except InputError as error:
            findings += error.findings
            continue
        for entry in catalogue:
            english, forms = as_forms(entry.id), as_forms(entry.string)
            if not english[0] or not all(forms) or entry.fuzzy:
                continue
            wanted = set(PLACEHOLDER.findall(english[-1]))
            # "One card" may do without its number.
            if any(set(PLACEHOLDER.findall(form)) | (wanted & {"n"}) != wanted for form in forms):
                names = listing([f"{{{name}}}" for name in sorted(wanted)]) or "nothing"
                message = (
                    f"The translation of '{english[0]}' must have {names} in braces, as the English has."
                )
                findings.append(Finding("error", "bad-translation", message, f"{shown(path)}:{entry.lineno}"))
            else:
                phrases[english[0]] = Phrase(forms, catalogue.plural_expr)
    return phrases


def as_forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def declared_encoding(catalogue: bytes) -> str:
    """Return the encoding that a catalogue's header names. Notepad leaves "UTF-8" there, whatever it does."""
    found = re.search(CHARSET.encode(), catalogue)
    name = found[2].decode() if found else ""
    return name if not name.casefold().startswith("utf") and find_encoding(name) else ""


def read_catalogue(path: Path, language: Language) -> "Catalog":
    """Raises InputError."""
    from babel.messages.pofile import PoFileError, read_po

    data = read_bytes(path)
    text = decode(data, shown(path), [], declared_encoding(data), language.code)
    # The text is decoded already, whatever its header says of that.
    text = re.sub(CHARSET, r"\1utf-8", text)
    try:
        catalogue = read_po(BytesIO(text.encode()), language.code.replace("-", "_"), abort_invalid=True)
        rule = c2py(catalogue.plural_expr)
        for number in range(200):
            rule(number)
    except (PoFileError, ValueError, IndexError, ArithmeticError) as error:
        line = f":{error.lineno + 1}" if isinstance(error, PoFileError) else ""
        message = (
            'This catalogue cannot be read. Each entry is a line msgid "English" and a line msgstr "yours".'
        )
        raise unusable("bad-translation", message, shown(path) + line) from None
    return catalogue
