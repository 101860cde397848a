"""The plain rules that run, against the Python classes: the same seeds, and every decision compared."""

from dataclasses import replace
from random import Random

import pytest

from printkit.engine.playout import Playout, seeded_shuffler
from printkit.engine.replay import Replay
from printkit.engine.rules import spell
from printkit.engine.table import Box
from printkit.load import load_game, vary
from printkit.rules.loading import load_rules

MOST_MOVES = 700
CASES = [
    ("cloudfin", "core", {}, {}),
    ("cloudfin", "expanded", {}, {}),
    (
        "cloudfin",
        "expanded",
        {"hand_limit": 9, "cast_draw": 4, "spotter_looks": 4},
        {"shower": 12, "wild": 1},
    ),
    ("cloudfin", "expanded", {"set_size": 2, "hand_limit": 3, "market_size": 2}, {"reef": 0, "shell": 0}),
    ("cloudfin", "core", {"set_size": 1, "badges_to_end": 9, "market_size": 0}, {}),
    ("fishin", "core", {}, {}),
    ("fishin", "core", {"rounds": 3, "hand_limit": 2}, {"boot": 9, "wild": 20}),
    ("fishin", "core", {"empty_hole_ends_round": False, "pond_size": 2, "starting_hand": 1}, {"snag": 3}),
]


@pytest.mark.parametrize(("name", "edition", "settings", "quantities"), CASES)
def test_every_decision_and_every_pile_agree(name, edition, settings, quantities):
    game = vary(load_game(name), settings, quantities, judge=False)
    plain = load_rules(game)
    python = load_rules(replace(game, rule_files=(game.rules.with_suffix(".py"),)))
    assert plain.__name__ != python.__name__
    box, ended = Box(game.manifest(edition)), 0
    for seed in range(16):
        players, whim = game.players[seed % len(game.players)], Random(seed)
        reference = Playout(box, players, str(seed))
        reference.deal(python)
        replay = Replay(box, players, ())
        replay.table.shuffler = seeded_shuffler(str(seed))
        replay.deal(plain)
        while not reference.rules.ending and len(reference.moves) < MOST_MOVES:
            assert replay.rules.seat == reference.rules.seat
            assert sorted(replay.legal_moves()) == sorted(map(spell, reference.rules.legal_moves()))
            reference.play_one("random" if whim.random() < seed % 3 / 2 else "keen")
            replay.play(spell(reference.moves[-1]))
            assert replay.rules.turn == reference.rules.turn
            assert replay.rules.scores() == reference.rules.scores()
            for pile in reference.table.piles.values():
                assert sorted(replay.table.piles[pile.name]) == sorted(pile), pile.name
        assert replay.rules.ending == reference.rules.ending
        if reference.rules.ending:
            ended += 1
            assert list(replay.rules.winners()) == list(reference.rules.winners())
    assert ended
