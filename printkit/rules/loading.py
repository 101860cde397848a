"""Load a game's rules. Plain ones are compiled once, and then cached."""

import pickle
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from printkit.core.encoding import read_text
from printkit.core.findings import InputError, errors_in, unusable
from printkit.core.model import Game, is_plain_rules
from printkit.core.paths import is_built_in, shown
from printkit.engine.python_rules import python_rules
from printkit.engine.rules import Rules
from printkit.rules.built_in import borrowed_hooks
from printkit.rules.card_words import EFFECT, card_words
from printkit.rules.library.engine import PlainEngine
from printkit.rules.library.game import PlainRules
from printkit.rules.program import Program
from printkit.rules.syntax.lines import Source
from printkit.runtime.cache import Cache, cache_folder, digest

_WHOLE_GAME = re.compile(r"^[^#\n]*holding\s+(the\s+)?deck", re.IGNORECASE | re.MULTILINE)
_programs: dict[str, Program] = {}


def load_rules(game: Game) -> type[Rules]:
    """Raises InputError if there are no rules or they may not run, and Fault if the file is broken."""
    if not is_plain_rules(path := permitted_rules(game)):
        return python_rules(path)
    sources = rule_sources(game)
    first, hooks = game.rule_files[-len(sources)], {}
    if is_built_in(first) and first.with_suffix(".py").is_file():
        has_effects = any(card.cell(EFFECT) for each in game.editions.values() for card in each.cards)
        hooks = borrowed_hooks(python_rules(first.with_suffix(".py")), len(sources) > 1, has_effects)
    return rules_class(program_of(game, sources), **hooks)


def rules_class(program: Program, **hooks: object) -> type[Rules]:
    return type(
        "Plain", (PlainRules,), {"program": program, "printkit_engine": PlainEngine(program), **hooks}
    )


def require_sound(game: Game) -> None:
    """Refuse a game whose files have errors: what was played would not be what its designer meant."""
    if errors := errors_in(game.findings):
        raise InputError(*errors)


def permitted_rules(game: Game) -> Path:
    if game.rules is None:
        raise unusable(
            "no-rules",
            f'{game.name} has no rules to play by. Name a rules file in its game file: rules = "rules.txt".',
        )
    if not (game.trusted or is_built_in(game.rules) or is_plain_rules(game.rules)):
        raise unusable(
            "untrusted-rules",
            f"{shown(game.rules)} is Python code, which can do anything on this computer. "
            "If you trust its author, run this again with --trust.",
        )
    return game.rules


def rule_sources(game: Game) -> list[Source]:
    """A file that says which pile holds the deck is a whole game, and so replaces its base's rules."""
    sources: list[Source] = []
    for path in game.rule_files:
        source = Source(shown(path), read_text(path))
        sources = [source] if _WHOLE_GAME.search(source.text) else [*sources, source]
    return sources


def program_of(game: Game, sources: list[Source]) -> Program:
    """Raises RulesMistakes if the rules have mistakes."""
    words = card_words(game)
    key = digest("plain rules", _version(), sources, words)
    if key in _programs:
        return _programs[key]
    store = Cache(cache_folder())
    if stored := store.get(key):
        program: Program = pickle.loads(stored)
    else:
        from printkit.rules.compiler import compile_rules

        program = compile_rules(sources, words)
        with suppress(OSError):
            store.folder.mkdir(parents=True, exist_ok=True)
            store.put(key, pickle.dumps(program))
    return _programs.setdefault(key, program)


@cache
def _version() -> str:
    return digest(*(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))))
