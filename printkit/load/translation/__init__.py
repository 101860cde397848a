"""A game in another language. Only what is printed changes: ids, cells and rules stay as they are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from printkit.core.findings import Finding, shortened, unusable
from printkit.core.language import Language, known_code
from printkit.core.model import Card, Game
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.load.files.section import Section
from printkit.load.translation.cells import with_printed_cells
from printkit.load.translation.phrases import read_phrases

_THOUSANDS = re.compile(r"(?<=\d)[.,'’\s](?=\d{3}(?!\d))")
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
    findings += (f for manifest in editions.values() for f in _other_figures(game, manifest.cards))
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
        if (one - other and other - one) or _flips_a_sign(effect, printed):
            message = f"'{printed}' has other numbers than the effect, '{effect}'. Correct the translation."
            yield Finding("error", "bad-translation", message, card.where, cards=(card.id,))


def _other_figures(game: Game, cards: Sequence[Card]) -> Iterator[Finding]:
    """A translation in the card list does not say what it was made from, but its numbers and icons may."""
    for card in cards:
        if (
            not card.quantity
            or game.accepts("stale-translation")
            or game.accepts("stale-translation", card.id)
        ):
            continue
        for header, printed in card.printed.items():
            cell = card.fields.get(header, "")
            if header.casefold() == "effect" or cell.lower().endswith(PICTURE_SUFFIXES):
                continue
            # Either may spell one out.
            differences = (a - b and b - a for a, b in zip(_figures(cell), _figures(printed), strict=True))
            if any(differences) or _flips_a_sign(cell, printed):
                message = (
                    f"'{shortened(printed)}' has other numbers or icons than '{shortened(cell)}', "
                    f"under '{header}'. Correct the translation. "
                    f'If it is meant, add accept = ["stale-translation {card.id}"] to a game file.'
                )
                yield Finding("warning", "stale-translation", message, card.where, cards=(card.id,))


def _figures(text: str) -> list[Counter[str]]:
    numbers = re.findall(r"\d{1,9}", _THOUSANDS.sub("", text))
    return [Counter(str(int(n)) for n in numbers), Counter(re.findall(r"\{[^{}\s]+\}", text.casefold()))]


def _flips_a_sign(text: str, translation: str) -> bool:
    one, other = (
        {(sign == "+", number) for sign, number in re.findall(r"(?<![\w}])([-+−–]) ?(\d+)", each)}
        for each in (text, translation)
    )
    return any((not is_plus, number) in other - one for is_plus, number in one - other)
