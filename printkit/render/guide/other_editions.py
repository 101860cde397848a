"""Let a search say that a card is in another edition, without publishing that edition's names."""

import re
import unicodedata

from printkit.core.model import Game, Manifest


def word_hashes(game: Game, manifest: Manifest) -> dict[str, str]:
    """Return the cards that each edition adds: a hash for each word of a name, and commas between names."""
    seen = {card.title for card in manifest.cards if card.quantity}
    editions = {}
    for edition, other in game.editions.items():
        if names := {card.title for card in other.cards if card.quantity} - seen:
            editions[edition] = ",".join(sorted(" ".join(map(_hash, _words(name))) for name in names))
            seen |= names
    return editions


def _words(name: str) -> list[str]:
    """As `wordsOf` in guide.js."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if unicodedata.category(c)[0] != "M")
    return re.findall(r"\d+|[^\W\d_]+", re.sub("['‘’ʼ`]", "", "".join(letters)).lower())


def _hash(word: str) -> str:
    """FNV-1a, as `hashOf` in guide.js."""
    value = 0x811C9DC5
    for letter in word:
        value = (value ^ ord(letter)) * 0x01000193 % 2**32
    return f"{value:x}"
