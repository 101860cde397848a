"""The keen bot of a game that has none of its own."""

from random import Random

import pytest

from printkit import api
from printkit.engine.interface import engine_of
from printkit.engine.players import learnt as learning
from printkit.engine.players.learnt import BRIEF, learnt
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.kit.scaffold import GAMES
from printkit.load import vary
from printkit.rules.loading import load_rules
from tests.rules.prose.books import starter


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players", "least"), [("hearts", 4, 0.4), ("deck-building", 2, 0.85), ("drafting", 3, 0.55)]
)
def test_it_beats_random_bots_from_the_last_seat(name, players, least):
    bots = ",".join(["random"] * (players - 1) + ["keen"])
    assert api.simulate(starter(name), players=players, games=200, bot=bots, jobs=1).win_share[-1].low > least


@pytest.mark.slow
@pytest.mark.parametrize("hand_size", [5, 7])
def test_it_does_not_drag_out_the_deck_builder(hand_size):
    game = vary(starter("deck-building"), {"hand_size": hand_size}, {})
    assert api.simulate(game, players=2, games=50, jobs=1).median_turns.value <= 47


@pytest.mark.slow
def test_it_plays_for_its_team_and_for_the_common_goal():
    pairs = api.simulate(starter("euchre"), players=4, games=400, bot="random,keen,random,keen", jobs=1)
    assert (
        pairs.win_share[1].value
        > api.simulate(starter("euchre"), players=4, games=400, bot="random").win_share[1].high
    )
    keen, random = (
        api.simulate(starter("co-op"), players=2, games=200, bot=bot) for bot in ("keen", "random")
    )
    assert keen.win_share[0].low > random.win_share[0].high


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_it_likes_each_move_as_much_however_the_hidden_cards_lie(name):
    game = starter(name)
    rules, box, players = load_rules(game), Box(game.manifest()), game.players[-1]
    bot, playout = learnt(rules, box, players, BRIEF), Playout(box, players, "0", with_history=True)
    playout.deal(rules)
    while not playout.rules.ending and len(playout.moves) < 60:
        seen = playout.observe(playout.rules.seat)
        world, moves = seen.imagine(Random(0)), engine_of(rules).moves(playout.rules)
        assert bot.policy.merits(seen, moves) == bot.policy.merits(type(seen)(world, seen.seat, None), moves)
        playout.play_one("random")


def test_it_is_cached_until_the_game_changes(monkeypatch, tmp_path):
    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path))
    lessons, learn = [], learning._learn
    monkeypatch.setattr(learning, "_learn", lambda *given: lessons.append(1) or learn(*given))
    game = starter("deck-building")
    counts = []
    for each in (
        game,
        game,
        vary(game, {}, {}, cells={"rocket": {"colour": "#000000"}}),
        vary(game, {}, {}, cells={"rocket": {"cost": "4"}}),
        vary(game, {"hand_size": 6}, {}),
        vary(game, {}, {"moon": 3}),
    ):
        learnt(load_rules(each), Box(each.manifest()), 2, 20_000)
        counts.append(len(lessons))
    assert counts == [1, 1, 1, 2, 3, 4]
