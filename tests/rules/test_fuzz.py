"""Real rules with words and lines changed at random are refused or played, and never stop Python.

Set PRINTKIT_FUZZ to a number of attempts for a long run.
"""

import os
import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

from printkit.core.paths import GAMES, TEMPLATES
from printkit.engine.faults import Fault, RulesMistakes, guarded
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.load import load_game
from printkit.rules.card_words import card_words
from printkit.rules.compiler import compile_rules
from printkit.rules.loading import rules_class
from printkit.rules.syntax.lines import Source

HOMES = (GAMES, TEMPLATES / "starters" / "games", Path(__file__).parent / "games")
FILES = [file for home in HOMES for file in sorted(home.glob("*/rules.txt"))]
REFERENCE = (Path(__file__).parents[2] / "docs" / "plain-rules.md").read_text("utf-8")
EXAMPLES = re.findall("`(.+?)`", REFERENCE.partition("## Statements")[2].partition("## Conditions")[0])
ODD = [
    "(",
    ")",
    ",",
    ":",
    ".",
    '"',
    "'s",
    "-",
    "0",
    "999999999",
    "it",
    "they",
    "nobody",
    "each",
    "é",
    "\\",
    "{}",
]
loaded = cache(load_game)


def mutated(text, random):
    rows = [row.partition("#")[0].rstrip() for row in text.splitlines()]
    rows = [row for row in rows if row]
    at = random.randrange(len(rows))
    indent, words = " " * (len(rows[at]) - len(rows[at].lstrip())), rows[at].split()
    word, spot = random.choice(random.choice([ODD, " ".join(rows).split()])), random.randrange(len(words))
    rows[at] = random.choice(
        [
            indent + " ".join([*words[:spot], *words[spot + 1 :]]),
            indent + " ".join([*words[:spot], word, *words[spot + 1 :]]),
            indent + " ".join([*words[:spot], word, *words[spot:]]),
            indent + random.choice(rows).strip(),
            f"{indent}{random.choice(rows).strip()}\n{rows[at]}",
            f"{indent}{random.choice(EXAMPLES)}\n{rows[at]}",
            f"{rows[at]}, then {random.choice(EXAMPLES)}",
            random.choice([rows[at][2:], f"  {rows[at]}", ""]),
        ]
    )
    return "\n".join(rows)


def attempt(seed):
    """Says how far it got."""
    file = FILES[seed % len(FILES)]
    game, text = loaded(file.parent), mutated(file.read_text("utf-8"), Random(seed))
    try:
        program = compile_rules([Source("rules.txt", text)], card_words(game))
    except RulesMistakes:
        return "refused"
    playout = Playout(Box(game.manifest()), game.players[-1], str(seed))
    try:
        with guarded() as limit:
            playout.deal(rules_class(program))
            playout.play(80, "random", limit)
            playout.rules.winners()
    except Fault as fault:
        if fault.code in ("rules-raised", "rules-hang"):
            pytest.fail(f"Seed {seed}, {fault.where}: {fault.message}\n{text}")
        return "fault"
    assert sorted(playout.table.cards()) == playout.table.cards_due(), seed
    return "played"


def test_changed_rules_are_refused_or_played():
    assert {"refused", "played"} <= set(map(attempt, range(int(os.environ.get("PRINTKIT_FUZZ", 22)))))
