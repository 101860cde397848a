"""What a translation still lacks."""

from collections.abc import Iterator
from pathlib import Path

from printkit.core.findings import Finding, counted, listing
from printkit.core.language import Language
from printkit.core.model import Game
from printkit.core.paths import shown
from printkit.load.translation.phrases import (
    GAME_CATALOGUE,
    OWN_CATALOGUES,
    TABLE_CATALOGUES,
    as_forms,
    read_catalogue,
)
from printkit.render.templating.translated_files import (
    differences,
    template_phrases,
    translators_copy,
    worded_files,
)


def check_translation(game: Game) -> list[Finding]:
    """Untranslated cells are found as the cards are filled."""
    return [Finding("warning", "missing-translation", message, where) for message, where in _lacking(game)]


def _lacking(game: Game) -> Iterator[tuple[str, str]]:
    """Each message, with the file that it is about."""
    language, catalogue = game.language, game.language.file_names(GAME_CATALOGUE)[0]
    remedy = f"Run printkit translate with --language {language.code}, and translate"
    if game.is_translated:
        for path, translation, new in worded_files(game):
            if translation is None:
                yield f"This is printed untranslated. {remedy} {new.name}.", shown(path)
            elif translators_copy(translation, game).split() == translators_copy(path, game).split():
                yield f"This is still a copy of {path.name}. Translate it.", shown(translation)
            elif sign := differences(path, translation):
                yield f"This translation is out of date. {sign}.", shown(translation)
        if lacking := [f"'{phrase}'" for phrase in template_phrases(game) if phrase not in language.phrases]:
            yield f"The templates print {listing(lacking)} untranslated. {remedy} {catalogue}.", catalogue
    if language.is_english:
        return
    if lacking := [forms[0] for forms in own_phrases() if forms[0] not in language.phrases]:
        phrases = f"{counted(len(lacking), 'phrase')} of printkit's own, such as '{lacking[0]}',"
        yield f"{phrases} will be printed in English. {remedy} {catalogue}.", catalogue
    if language.phrases:
        from printkit.press.pdf.canvas import printable_language

        if language.say("Cut") != printable_language(language).say("Cut"):
            message = "The sheets' margins and the box's steps stay English: their font lacks these letters."
            yield message, catalogue


def own_phrases() -> list[tuple[str, ...]]:
    """Return printkit's own phrases. The German catalogue has them all."""
    german = Language("de")
    return phrases_in(OWN_CATALOGUES / german.file_names(GAME_CATALOGUE)[0], german)


def table_phrases() -> list[tuple[str, ...]]:
    """Return the table's own phrases. They are kept apart, since a printed kit needs none of them."""
    german = Language("de")
    return phrases_in(TABLE_CATALOGUES / german.file_names(GAME_CATALOGUE)[0], german)


def phrases_in(path: Path, language: Language) -> list[tuple[str, ...]]:
    return [as_forms(entry.id) for entry in read_catalogue(path, language) if entry.id]
