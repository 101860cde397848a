"""Load a game's rules. Plain ones are compiled once, and then cached."""

from pathlib import Path

from printkit.core.findings import InputError, errors_in, unusable
from printkit.core.model import Game, Manifest, is_plain_rules
from printkit.core.paths import is_built_in, shown
from printkit.engine.interface import engine_of
from printkit.engine.python_rules import python_rules
from printkit.engine.rules import Rules
from printkit.engine.seats import player_counts
from printkit.rules.built_in import plain_hooks
from printkit.rules.card_words import EFFECT, card_words
from printkit.rules.library.engine import PlainEngine
from printkit.rules.library.game import PlainRules
from printkit.rules.program import Program
from printkit.rules.sources import cached, rule_sources
from printkit.rules.syntax.lines import Source
from printkit.runtime.cache import digest


def load_rules(game: Game, prompts_for: Manifest | None = None) -> type[Rules]:
    """Raises InputError if there are no rules or they may not run, and Fault if the file is broken.

    With `prompts_for`, the rules can also put their choices into words for that edition.
    """
    if not is_plain_rules(path := permitted_rules(game)):
        return python_rules(path)
    sources = rule_sources(game)
    first, hooks = game.rule_files[-len(sources)], {}
    if is_built_in(first) and first.with_name("hooks.py").is_file():
        has_effects = any(card.cell(EFFECT) for each in game.editions.values() for card in each.cards)
        hooks = plain_hooks(first.parent.name, len(sources) > 1, has_effects)
    program = program_of(game, sources)
    rules = rules_class(_with_prompts(game, sources, prompts_for) if prompts_for else program, **hooks)
    # Both programs play alike, and so share a learnt bot.
    engine_of(rules).source = program.source
    return rules


def _with_prompts(game: Game, sources: list[Source], manifest: Manifest) -> Program:
    words, players = card_words(game), player_counts(game)

    def compiled() -> Program:
        from printkit.rules.prose.author import program_with_prompts

        return program_with_prompts(sources, words, manifest, players)

    return cached(digest("prompts", manifest, players), sources, words, compiled)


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


def program_of(game: Game, sources: list[Source]) -> Program:
    """Raises RulesMistakes if the rules have mistakes."""
    words = card_words(game)

    def compiled() -> Program:
        from printkit.rules.compiler import compile_rules

        return compile_rules(sources, words)

    return cached("program", sources, words, compiled)
