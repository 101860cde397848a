"""Offer a way forward from a mistake: a sentence or a definition, and only one that compiles."""

from collections.abc import Sequence

from printkit.rules.card_words import CardWords
from printkit.rules.syntax.lines import Mistake, Source


def with_remedies(mistake: Mistake, sources: Sequence[Source], words: CardWords) -> str:
    return mistake.with_caret() + "".join(
        f"\n  {each.sentence or each.addition}" for each in mistake.remedies
    )
