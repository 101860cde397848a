"""Read a game's explicit wording back, to compare the two trees."""

from dataclasses import replace

from printkit.rules.compiler import read_rules
from printkit.rules.english.rules import effect_rows, game_rows, indented
from printkit.rules.syntax.lines import Source
from printkit.rules.tree.game import Effect
from printkit.rules.tree.nodes import renumbered


def parts_of(tree):
    """Each part of the tree, with its variables numbered in order."""
    rules = [rule.but(sections=tuple(map(renumbered, rule.sections))) for rule in tree.rules]
    return [
        *tree.piles,
        *tree.kept,
        *map(renumbered, tree.definitions),
        *map(renumbered, rules),
        tree.lowest_wins,
    ]


def spelt_out(tree, words):
    """Return the explicit rules file, and the card list's words with explicit effects."""
    effects = {
        rule.kind: {indented(effect_rows(tree, rule)): rule.place}
        for rule in tree.rules
        if isinstance(rule, Effect)
    }
    return indented(list(game_rows(tree))), replace(words, effects=words.effects | effects)


def assert_reads_back(tree, words):
    text, words = spelt_out(tree, words)
    again, resolved = read_rules([Source("explicit.txt", text)], words)
    kinds = {rule.kind for rule in tree.rules if isinstance(rule, Effect)}
    assert [each.with_caret() for kind, each in resolved.effect_mistakes.items() if kind in kinds] == []
    for before, after in zip(parts_of(tree), parts_of(again), strict=True):
        assert repr(after) == repr(before), getattr(before, "place", "")
