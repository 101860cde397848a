"""Every example on the reference page is understood, and can be played."""

import re
from pathlib import Path

import pytest

from printkit.engine.faults import guarded
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.rules.loading import load_rules

PAGE = (Path(__file__).parents[2] / "docs" / "plain-rules.md").read_text(encoding="utf-8")
SET_UP = """
first, set up
  shuffle the draw pile
  deal 5 cards to each hand. deal 2 cards to each pond. deal 3 cards to the market
  deal a card to the discard pile
  seat 2 becomes the dealer
"""


def examples(section):
    text = PAGE.split(f"## {section}\n")[1].split("\n## ")[0]
    cells = [row.split("|")[1] for row in text.splitlines() if row.startswith("| `")]
    return [example for cell in cells for example in re.findall("`(.+?)`", cell)]


def options(section, wording):
    lines = [wording.format(example) for example in examples(section)]
    return [f"- try-{number}\n      {line}" for number, line in enumerate(lines)]


@pytest.mark.parametrize(
    "tried",
    [
        examples("Choices"),
        options("Statements", "{}"),
        options("Conditions", "if {}: do nothing"),
        options("Numbers and players", "set trumps to {}"),
    ],
    ids=["options", "statements", "conditions", "values"],
)
def test_every_example_is_played(plain_game, tried):
    headings = [
        f"{line}\n  {'put it in your hand' if line.startswith('instead') else 'do nothing'}"
        for line in examples("Headings")
        if line != "on your turn"
    ]
    turn = "on your turn\n  if the turn number is above 60, end the game\n  choose one\n    "
    text = "\n".join([*examples("The table"), *examples("Definitions"), *headings, SET_UP, turn])
    game = plain_game(text + "\n    ".join(tried))
    rules, box = load_rules(game), Box(game.manifest())
    with guarded():
        for seed in range(40):
            playout = Playout(box, 3, str(seed))
            playout.deal(rules)
            while not playout.rules.ending:
                playout.play_one("random")
            assert sorted(playout.table.cards()) == playout.table.cards_due()
    reached = zip(rules.program.watched, playout.rules.layout.reached, strict=True)
    made = [was_reached for (_, what), was_reached in reached if what == "option"]
    assert made == [1] * (len(tried) + sum("a card or score" in line for line in tried))
