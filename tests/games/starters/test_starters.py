"""The games that `printkit new --game` writes."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from printkit.core.paths import TEMPLATES
from printkit.engine.playout import Playout, seeded_shuffler
from printkit.engine.replay import Replay
from printkit.engine.rules import spell
from printkit.engine.table import Box
from printkit.kit.scaffold import GAMES, start_project
from printkit.load import load_game
from printkit.rules.loading import load_rules
from tests.engine.own_rules import CRAZY_EIGHTS

STARTERS = TEMPLATES / "starters" / "games"


def test_every_folder_is_offered():
    assert sorted(GAMES) == sorted(folder.name for folder in STARTERS.iterdir())


@pytest.mark.parametrize("name", ["hearts", "euchre", "blackjack", "fireworks"])
def test_a_refereed_game_is_short_and_replays_the_referees_records(cli, tmp_path, name):
    if name in GAMES:
        start_project(tmp_path / name, game=name)
    else:
        shutil.copytree(Path(__file__).parents[2] / "rules" / "games" / name, tmp_path / name)
    assert len((tmp_path / name / "rules.txt").read_text("utf-8").splitlines()) <= 70
    records = [Path(shutil.copy(file, tmp_path)) for file in Path(__file__).parent.glob(f"records/{name}*")]
    done = cli("replay", *records, "--json")
    expected = [json.loads(file.read_text())["expected"] for file in records]
    assert expected and [json.loads(line) for line in done.stdout.splitlines()] == expected


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_crazy_eights_agrees_with_the_python_example(players):
    python, plain = load_game(CRAZY_EIGHTS, trust=True), load_game(STARTERS / "crazy-eights")
    python_rules, plain_rules, endings = load_rules(python), load_rules(plain), set()
    for seed in map(str, range(25)):
        reference, replay = (
            Playout(Box(python.manifest()), players, seed),
            Replay(Box(plain.manifest()), players, ()),
        )
        replay.table.shuffler = seeded_shuffler(seed)
        reference.deal(python_rules)
        replay.deal(plain_rules)
        while not reference.rules.ending:
            assert replay.rules.seat == reference.rules.seat
            assert sorted(replay.legal_moves()) == sorted(map(spell, reference.rules.legal_moves()))
            reference.play_one("random")
            replay.play(spell(reference.moves[-1]))
            assert replay.rules.scores() == reference.rules.scores()
        assert replay.rules.ending == reference.rules.ending
        assert list(replay.rules.winners()) == list(reference.rules.winners())
        endings.add(replay.rules.ending)
    assert "a hand was played out" in endings


@pytest.mark.parametrize("name", GAMES)
def test_a_starter_plays_to_its_end(name):
    game = load_game(STARTERS / name)
    rules, box = load_rules(game), Box(game.manifest())
    assert ({each.severity for each in game.findings} - {"note"}, rules.program.findings) == (set(), ())
    for players in game.players:
        playout = Playout(box, players, "seed")
        playout.deal(rules)
        while not playout.rules.ending:
            assert len(playout.moves) < 2000
            playout.play_one("random")
        assert sorted(playout.table.cards()) == playout.table.cards_due()
        assert name in ("blackjack", "co-op") or len(set(playout.rules.scores())) > 1


def test_the_garden_in_pocket_gardens_rulebook_scores_24():
    box = Box((game := load_game(STARTERS / "grid")).manifest())
    garden = ["carrots", "rose", "lavender", "bench", "carrots", "beehive", "pond", "pond", "carrots"]
    other = ["oak"] * 6 + ["rose"] * 3
    order = [kind for pair in zip(garden, other, strict=True) for kind in pair]
    replay = Replay(box, 2, [order + list((Counter(box.deck) - Counter(order)).elements())])
    replay.deal(load_rules(game))
    for at, kind in enumerate(order):
        replay.play(f"plant {kind} {'abc'[at // 2 % 3]}{at // 6 + 1}")
    assert list(replay.rules.scores()) == [24, 12]


def test_the_house_rules_that_crazy_eights_offers_can_be_switched_on(tmp_path):
    start_project(tmp_path, game="crazy-eights")
    path = tmp_path / "rules.txt"
    text, switched = re.subn("# (?=if )", "", path.read_text())
    path.write_text(text)
    box = Box((game := load_game(tmp_path)).manifest())
    top = ["queen-clubs", *(f"{rank}-hearts" for rank in range(2, 11))]
    order = top + [card for card in box.deck if card not in top]
    replay = Replay(box, 3, [order])
    replay.deal(load_rules(game))
    replay.play("play queen-clubs")
    assert (switched, replay.rules.seat) == (3, 3)
