"""Cells that a translated card still prints in the game's own language."""

import re
from collections.abc import Container

from markupsafe import Markup

from printkit.core.language import translation_columns
from printkit.core.model import Card, Game
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.load.spreadsheets.header_words import name_column
from printkit.render.problems import Defect
from printkit.render.templating.markup import split_styles

_NOT_WORDS = re.compile(r"\{[^{}]*\}|<[^<>]*>|https?://\S+|^#[\da-f]{3,8}$", re.IGNORECASE)
_IN_A_NUMBER = re.compile(r"(?<=\d)[a-z](?![^\W\d_])|(?<![^\W\d_])[a-z](?=\d)")


def worded_cells(card: Card, game: Game) -> dict[str, str]:
    """The cells that a translator may have to translate, by header."""
    others = translation_columns(tuple(card.fields))
    return {
        header: cell
        for header, cell in card.fields.items()
        if header.casefold() not in ("id", "kind", "pile", "edition")
        and header not in (*others, game.quantity_column)
        and not cell.lower().endswith(PICTURE_SUFFIXES)
        and _words(cell)
    }


def untranslated_cells(card: Card, html: str, drawn: Container[str], game: Game) -> list[Defect]:
    """Those that are in `html` and were drawn, and the name, which the rulebook and the guide print."""
    shown = _words(Markup(split_styles(html)[1].replace("<", " <")).striptags())
    # The type "fish" does not show merely because the name "Flying Fish" does.
    named, named_by = _words(card.title), name_column(tuple(card.fields))
    return [
        Defect("missing-translation", element=f"the column '{header} ({game.language.code})'")
        for header, cell in worded_cells(card, game).items()
        if header not in card.printed
        and not (cell in game.language.phrases and _words(game.language.say(cell)) == _words(cell))
        and (
            (header == named_by and cell == card.name)
            or (header in drawn and _words(cell) <= shown and not (cell.islower() and _words(cell) <= named))
        )
    ]


def has_all_words(text: str, cell: str) -> bool:
    return _words(cell) <= _words(text)


def _words(text: str) -> set[str]:
    # X and the d of 2d6 are parts of numbers, but the K of a king differs from language to language.
    text = _IN_A_NUMBER.sub(" ", _NOT_WORDS.sub(" ", text).casefold())
    return set(re.findall(r"[^\W\d_]+", text)) - {"x"}
