"""The explicit wording of rules is itself rules, and means the same."""

import re

import pytest

from printkit.load import load_game
from printkit.rules.card_words import card_words
from printkit.rules.compiler import read_rules
from printkit.rules.sources import rule_sources
from tests.rules.explicit import assert_reads_back, spelt_out
from tests.rules.test_fuzz import FILES


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
def test_every_game_reads_back_and_has_no_pronoun(file):
    game = load_game(file.parent)
    words = card_words(game)
    tree, _ = read_rules(rule_sources(game), words)
    assert_reads_back(tree, words)
    unquoted = re.sub('".*?"', "", spelt_out(tree, words)[0])
    assert re.findall(r"\b(?:it|its|they|them|their|you|your)\b", unquoted) == []
