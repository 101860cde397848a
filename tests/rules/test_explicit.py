"""The explicit wording of rules is itself rules, and means the same."""

import re

import pytest

from printkit.load import load_game
from printkit.rules.card_words import card_words
from printkit.rules.compiler import read_rules
from printkit.rules.english.rules import effect_rows
from printkit.rules.sources import rule_sources
from printkit.rules.tree.game import Effect
from tests.rules.explicit import assert_reads_back, spelt_out
from tests.rules.generated import SEEDS, generated
from tests.rules.test_fuzz import FILES


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
def test_every_game_reads_back_and_has_no_pronoun(file):
    game = load_game(file.parent)
    words = card_words(game)
    assert_explicit(read_rules(rule_sources(game), words)[0], words)


@pytest.mark.parametrize("seed", SEEDS)
def test_generated_games_read_back_and_have_no_pronoun(sampler, seed):
    made = generated(seed, sampler)
    print(made)
    assert_explicit(made.tree, made.words)


def assert_explicit(tree, words):
    assert_reads_back(tree, words)
    effects = (row.text for rule in tree.rules if isinstance(rule, Effect) for row in effect_rows(tree, rule))
    unquoted = re.sub('".*?"', "", "\n".join([spelt_out(tree, words)[0], *effects]))
    assert re.findall(r"\b(?:it|its|they|them|their|you|your)\b", unquoted) == []
