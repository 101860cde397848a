"""Sentences are played as their readers would play them, or refused."""

import re
from pathlib import Path

import pytest

from printkit.rules.card_words import card_words
from printkit.rules.compiler import read_rules
from printkit.rules.loading import rule_sources
from tests.rules.explicit import assert_reads_back
from tests.rules.outcomes import HERE, game_with, judge, rows

DOCS = Path(__file__).parents[2] / "docs"
PAGE = "".join((DOCS / name).read_text("utf-8") for name in ("sentences.md", "lasting.md"))
EXAMPLES = re.findall(r"(?m)^\| `([A-Z][^`]+\.)` \|", PAGE)
# A sample of each long list is enough for a quick run.
CASES = [
    pytest.param(*row, id=row[0], marks=[pytest.mark.slow] if at % 40 and file.stem != "meaning" else [])
    for file in sorted(HERE.glob("*.tsv"))
    for at, row in enumerate(rows(file))
]


@pytest.mark.parametrize(("sentence", "expected", "choosers"), CASES)
def test_a_sentence_has_its_outcomes_and_reads_back(tmp_path, sentence, expected, choosers):
    verdict, seen = judge(tmp_path, sentence, expected, choosers)
    assert verdict == ("refused" if expected == "refused" else "right"), seen
    words = card_words(game := game_with(tmp_path, sentence))
    assert_reads_back(read_rules(rule_sources(game), words)[0], words)


@pytest.mark.parametrize("sentence", EXAMPLES)
def test_the_manuals_examples_are_played(tmp_path, sentence):
    verdict, seen = judge(tmp_path, sentence, "nothing")
    assert verdict != "refused" and "; chosen by" in seen, seen


def test_a_tie_that_the_rules_say_nothing_of_is_put_to_the_author(tmp_path, cli):
    game_with(tmp_path, "The player with the most life draws a card.")
    for command in (["simulate", "--games", "2", "--bot", "random"], ["check", "--only", "cards"]):
        done = cli(*command, str(tmp_path), "--jobs", "1")
        assert (done.returncode, "cards.csv:5" in done.stderr) == (1, True), done.stderr
        assert "On a tie, nobody does." in done.stderr and "On a tie, they all do." in done.stderr
