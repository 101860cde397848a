"""A game in another language. Only what is printed changes: ids, cells and rules stay as they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from printkit.core.findings import Finding, unusable
from printkit.core.language import Language, known_code
from printkit.core.model import Card, Game
from printkit.load.files.section import Section
from printkit.load.translation.cells import with_printed_cells
from printkit.load.translation.phrases import read_phrases

_NO_SUCH_LANGUAGE = "'{}' is not a language's code. Write one like de, fr, ja or pt-BR."


def read_base_language(top: Section, inherited: str) -> str:
    typed = top.text("language")
    if typed and not known_code(typed):
        top.report("language", "unknown-language", _NO_SUCH_LANGUAGE.format(typed))
    return known_code(typed or "") or inherited


def checked_code(typed: str) -> str:
    if code := known_code(typed):
        return code
    raise unusable("unknown-language", _NO_SUCH_LANGUAGE.format(typed), "--language")


def in_language(game: Game, asked: str | None) -> Game:
    """With None, the game in its own language."""
    code = game.base_language if asked is None else checked_code(asked)
    findings: list[Finding] = []
    language = Language(code, read_phrases(game, Language(code), findings))
    editions = with_printed_cells(game, language, findings)
    findings += (f for manifest in editions.values() for f in _other_numbers(manifest.cards))
    return replace(
        game,
        editions=editions,
        language=language,
        credits=replace(game.credits, author=language.listing(game.credits.authors) or game.credits.author),
        asked_language="" if asked is None else code,
        findings=tuple(dict.fromkeys([*game.findings, *findings])),
    )


def _other_numbers(cards: Sequence[Card]) -> Iterator[Finding]:
    """The effect is played and its translation is printed. Either may spell a number out."""
    for card in (card for card in cards if card.printed):
        effect, printed = card.cell("effect"), card.printed_value("effect")
        one, other = ({int(digits) for digits in re.findall(r"\d{1,9}", text)} for text in (effect, printed))
        if one - other and other - one:
            message = f"'{printed}' has other numbers than the effect, '{effect}'. Correct the translation."
            yield Finding("error", "bad-translation", message, card.where, cards=(card.id,))
