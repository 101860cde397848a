"""Real rules with words and lines changed at random are refused or played, and never stop Python.

The same holds just below the limits on size. Set PRINTKIT_FUZZ to a number of attempts for a long run.
"""

import os
import re
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random
from textwrap import indent

import pytest

from printkit.core.paths import GAMES, TEMPLATES
from printkit.engine.faults import Fault, RulesMistakes, guarded
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.load import load_game
from printkit.rules.card_words import card_words
from printkit.rules.compiler import compile_rules
from printkit.rules.loading import rules_class
from printkit.rules.syntax.lines import DEEPEST, MOST_CHARACTERS, MOST_LINES, Source
from tests.rules.generated import NAMED, SEEDS, TABLE, composed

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
    return outcome(text, game, game.players[-1], str(seed)).partition(":")[0]


def outcome(text, game, players=3, seed=""):
    """Says how far some rules got."""
    try:
        program = compile_rules([Source("rules.txt", text)], card_words(game))
    except RulesMistakes as mistakes:
        return f"refused: {mistakes.message}"
    playout = Playout(Box(game.manifest()), players, seed)
    try:
        with guarded(30) as limit:
            playout.deal(rules_class(program))
            playout.play(80, "random", limit)
            playout.rules.winners()
    except Fault as fault:
        if fault.code in ("rules-raised", "rules-hang"):
            pytest.fail(f"Seed {seed}, {fault.where}: {fault.message}\n{text}")
        return "fault"
    assert sorted(playout.table.cards()) == playout.table.cards_due(), seed
    return "played"


@pytest.mark.parametrize("seed", SEEDS)
def test_changed_sentences_are_refused_or_played(sampler, seed):
    random = Random(seed)
    for _ in range(3):
        lines = mutated(composed("<lines>", random), random)
        print(lines)
        outcome(turn(lines), sampler)


def turn(lines):
    named = "".join(f"{heading}\n  {simple}\n" for heading, (_, simple) in NAMED.items())
    return f"{TABLE}{named}on your turn\n{indent(lines, '  ')}\n  choose one\n    - wait\n"


def nested(*openers):
    """As deep as is allowed, under a heading."""
    rows = [composed(opener, None) for opener in islice(cycle(openers), DEEPEST - 2)]
    return "\n".join(indent(row, "  " * depth) for depth, row in enumerate([*rows, "you may score 1"]))


ROOM = MOST_LINES - turn("").count("\n") - 1
# More would only make the test slow.
IN_A_ROW = 550
NEAR_THE_LIMITS = {
    "lines": 'if passing\n  gain 1 coin\n  shuffle the deck\n  say "go"\n' * (ROOM // 4),
    "characters": f'say "{"a" * (MOST_CHARACTERS // ROOM - 12)}"\n' * ROOM,
    "choices in a row": "you may gain 1 coin\n" * IN_A_ROW,
    "picks in a row": "discard a card, then score its number\ndraw a card\n" * (IN_A_ROW // 4),
    "options": "choose one\n" + "".join(f"  - try-{at}: score {at}\n" for at in range(900)),
    "nested ifs": nested("if passing"),
    "nested loops": nested("repeat 1 times", "for each crown in the draw pile"),
    "nested players": nested("the next player", "each player who holds a crown"),
    "nested choices": nested("choose one", "- go"),
    "words": " and ".join(["score 1"] * 20),
    "then": ", then ".join(["draw a card"] * 12),
    "alternatives": " or ".join(f"score {at}" for at in range(1, 20)),
    "and": f"if {' and '.join(['passing'] * 28)}, score 1",
    "or": f"if {' or '.join(f'the pot is {at}' for at in range(11))}, score 1",
    "and, or": f"if {' or '.join(['you hold a joker and passing'] * 8)}, score 1",
    "kinds": f"discard a {' or '.join(['heart', 'joker', 'fox', 'owl'] * 7)}",
    "sums": f"score {' plus '.join(['2 times your coins'] * 11)}",
    "ifs": f"{'if passing, ' * 18}score 1",
    "mays": f"{'you may ' * 28}score 1",
    "possessives": f"skip {'the player after ' * 18}the dealer",
    "brackets": f"score {'(' * 30}1{')' * 30}",
    "bracketed sums": f"score {'(1 plus ' * 30}your coins{')' * 30}",
    "bracketed tests": f"if {'(passing and (the pot is 1 or ' * 15}passing{'))' * 15}, score 1",
}
# A sentence that is within the limits may still be too much to follow, as long as the author is told.
MAY_BE_REFUSED = ("mays",)


@pytest.mark.slow
@pytest.mark.parametrize("name", NEAR_THE_LIMITS)
def test_nothing_breaks_just_below_the_limits(sampler, name):
    def called_from(depth):
        return called_from(depth - 1) if depth else outcome(turn(NEAR_THE_LIMITS[name]), sampler)

    # The verdict must not hang on how deep in its own calls a program is.
    assert called_from(150) == "played" or name in MAY_BE_REFUSED


def test_brackets_past_the_limit_are_refused(sampler):
    assert "Brackets may be nested 30 deep" in outcome(turn(f"score {'(' * 31}1{')' * 31}"), sampler)


@pytest.mark.slow
def test_changed_rules_are_refused_or_played():
    assert {"refused", "played"} <= set(map(attempt, range(int(os.environ.get("PRINTKIT_FUZZ", 22)))))
