"""The manual's worked example of a rules file."""

import re

from printkit.engine.replay import Replay
from printkit.engine.table import Box
from printkit.load import load_game, vary
from printkit.rules.loading import load_rules
from tests.engine.own_rules import CRAZY_EIGHTS


def test_it_is_short_and_loads_without_a_warning():
    assert len((CRAZY_EIGHTS / "rules.py").read_text().splitlines()) < 120
    assert {finding.severity for finding in load_game(CRAZY_EIGHTS).findings} <= {"note"}


def test_one_follows_suit_or_rank_or_plays_an_eight_or_draws():
    game = vary(load_game(CRAZY_EIGHTS, trust=True), {"starting_hand": 4}, {})
    top = [
        "8-clubs",
        "2-hearts",
        "5-spades",
        "3-clubs",
        "4-clubs",
        "6-clubs",
        "7-clubs",
        "9-clubs",
        "5-hearts",
    ]
    box = Box(game.manifest())
    replay = Replay(box, 2, [top + [card for card in box.deck if card not in top]])
    replay.deal(load_rules(game))
    eights = {f"play 8-clubs {suit}" for suit in ("clubs", "diamonds", "hearts", "spades")}
    assert set(replay.legal_moves()) == {"play 2-hearts", "play 5-spades", *eights}
    replay.play("play 8-clubs spades")
    assert (list(replay.legal_moves()), replay.rules.scores()) == (["draw"], [-10, -26])


def test_the_manual_quotes_only_code_that_is_tested():
    manual = (CRAZY_EIGHTS.parents[1] / "python-rules.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert blocks
    assert all(block in (CRAZY_EIGHTS / "rules.py").read_text() for block in blocks)
