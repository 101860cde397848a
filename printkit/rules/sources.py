"""Find the files of a game's plain rules, and cache what is made from them."""

import pickle
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from printkit.core.encoding import read_text
from printkit.core.model import Game
from printkit.core.paths import shown
from printkit.rules.card_words import CardWords
from printkit.rules.syntax.lines import Source
from printkit.runtime.cache import digest, remembered

Made = TypeVar("Made")
_WHOLE_GAME = re.compile(r"^[^#\n]*holding\s+(the\s+)?deck", re.IGNORECASE | re.MULTILINE)
_made: dict[str, Any] = {}


def rule_sources(game: Game) -> list[Source]:
    """A file that says which pile holds the deck is a whole game, and so replaces its base's rules."""
    sources: list[Source] = []
    for path in game.rule_files:
        source = Source(shown(path), read_text(path))
        sources = [source] if _WHOLE_GAME.search(source.text) else [*sources, source]
    return sources


def cached(what: str, sources: Sequence[Source], words: CardWords, make: Callable[[], Made]) -> Made:
    """Return what `make` gives for these rules and cards: from memory or the disk, if it is there."""
    key = digest(what, _version(), sources, words)
    if key not in _made:
        stored = remembered(key, lambda: pickle.dumps(_made.setdefault(key, make())))
        if key not in _made:
            _made.setdefault(key, pickle.loads(stored))
    made: Made = _made[key]
    return made


@cache
def _version() -> str:
    return digest(*(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))))
