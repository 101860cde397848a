"""What must hold for any game, at any player count."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.engine import EVERYONE, TOP_ONLY, View
from printkit.engine.players.seating import BOTS
from printkit.engine.playout import Playout
from printkit.engine.record import Record, parse_record
from printkit.engine.replay import Replay
from printkit.engine.rules import spell
from printkit.engine.table import Box
from printkit.rules.loading import load_rules
from printkit.runtime.time_limit import TimeLimit
from tests.engine.own_rules import ANY_GAME, load_any

SETUPS = [
    (name, edition, players)
    for name in ANY_GAME
    for edition in load_any(name).editions
    for players in load_any(name).players
]
RANDOM_OPENING = 150


def assert_hides_what_it_should(table, seat):
    view = View(table, seat)
    for name, pile in table.piles.items():
        shown = len(pile) if pile.seen_by in (EVERYONE, seat) else int(pile.seen_by == TOP_ONLY)
        assert list(view[name]) == [card if depth < shown else None for depth, card in enumerate(pile)]
    others = [f"hand {other}" for other in table.seats if other != seat]
    assert not any(view.cards(name) for name in (table.sources["deck"].name, *others))


@pytest.mark.parametrize(("name", "edition", "players"), SETUPS)
@settings(max_examples=6)
@given(seed=st.integers(0, 10**6), bots=st.lists(st.sampled_from(["keen", "random"]), min_size=1, max_size=6))
def test_cards_are_kept_and_hidden_and_a_record_gives_the_same_game(name, edition, players, seed, bots):
    game = load_any(name)
    manifest, rules_class = game.manifest(edition), load_rules(game)
    due = Counter(manifest.quantities("deck")) + Counter(manifest.quantities("supply"))
    playout = Playout(Box(manifest), players, str(seed))
    playout.deal(rules_class)
    rules, table = playout.rules, playout.table
    while not rules.ending:
        made = len(playout.moves)
        assert rules.legal_moves()
        assert_hides_what_it_should(table, made % players + 1)
        playout.play_one(bots[rules.seat % len(bots)] if made < RANDOM_OPENING else "keen")
        assert Counter(table.cards()) == due
        assert not playout.is_out_of_patience()

    record = parse_record(Record(name, players, table.shuffles, tuple(map(spell, playout.moves))).to_text())
    replay = Replay(Box(manifest), players, record.shuffles)
    replay.deal(rules_class)
    for move in record.moves:
        replay.play(move)
    assert replay.rules.position() == rules.position()
    assert replay.outcome()["winners"] == sorted(rules.winners())


@pytest.mark.parametrize("name", ANY_GAME)
def test_the_fast_loop_plays_the_same_game_as_the_careful_one(name):
    game = load_any(name)
    fast, careful = (Playout(Box(game.manifest()), 3, "seed") for _ in range(2))
    for playout in (fast, careful):
        playout.deal(load_rules(game))
    fast.play(10_000, BOTS["random"], TimeLimit(60))
    while not careful.rules.ending:
        careful.play_one("random")
    assert fast.moves == careful.moves


def test_only_the_spotter_sees_the_spotted_cards():
    game = load_any("cloudfin")
    playout = Playout(Box(game.manifest("expanded")), 3, "seed")
    playout.deal(load_rules(game))
    while not playout.table.piles["spotted"]:
        playout.play_one("keen")
    seeing = [seat for seat in playout.table.seats if View(playout.table, seat).cards("spotted")]
    assert seeing == [playout.rules.seat]
