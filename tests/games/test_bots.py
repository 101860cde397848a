"""The keen bots, against the figures that an independent model's sensible bots gave."""

from statistics import median

import pytest

from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.rules.loading import load_rules
from tests.engine.own_rules import ANY_GAME, load_any
from tests.games.stacked import built_in


def played(game, players, games, bot_of=lambda seat: "keen"):
    rules, box = load_rules(game), Box(game.manifest())
    for seed in range(games):
        playout = Playout(box, players, str(seed))
        playout.deal(rules)
        while not playout.rules.ending:
            playout.play_one(bot_of(playout.rules.seat))
        yield playout.rules


@pytest.mark.parametrize(
    ("name", "players", "turns"),
    [("cloudfin", 3, 27), ("cloudfin", 6, 54), ("fishin", 2, 24), ("fishin", 4, 29), ("fishin", 6, 37)],
)
def test_games_are_about_as_long_as_the_models(name, players, turns):
    assert median(game.turn for game in played(built_in(name), players, 60)) == pytest.approx(turns, rel=0.2)


@pytest.mark.parametrize("name", ANY_GAME)
def test_the_keen_bot_wins_more_than_its_share_from_the_last_seat(name):
    games = played(load_any(name), 3, 150, lambda seat: "keen" if seat == 3 else "random")
    assert sum(3 in game.winners() for game in games) > 150 / 3
