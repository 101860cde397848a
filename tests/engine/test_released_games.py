"""Games that the release played: at every decision, the same seat must still have the same legal moves.

A game is its number. That seeds its shuffles and its choices, which are made from sorted lists and so
do not depend on the engine. The release wrote a digest of each game to plain/games.json. Never write that
again. To see where a game differs, print `steps` under both versions.
"""

import hashlib
import json
from pathlib import Path
from random import Random

import pytest

from printkit.engine.rules import spell
from printkit.engine.table import Box, Table
from printkit.load import load_game
from printkit.rules.loading import load_rules

DATA = Path(__file__).parents[1] / "data/format-1/plain"
DIGESTS = json.loads((DATA / "games.json").read_text("utf-8"))
MOST_MOVES = 1_000
QUICK = 6


def steps(game, number):
    editions, random = list(game.editions.values()), Random(number)
    manifest = editions[number // len(game.players) % len(editions)]

    def shuffled(cards):
        # Of Random's methods, only random() is the same in every version of Python.
        return sorted(sorted(cards), key=lambda _: random.random())

    rules = load_rules(game)(Table(Box(manifest), game.players[number % len(game.players)], shuffled))
    rules.set_up()
    for _ in range(MOST_MOVES):
        if rules.ending:
            yield list(rules.scores()), sorted(rules.winners())
            return
        legal = {spell(move): move for move in rules.legal_moves()}
        yield rules.seat, sorted(legal)
        rules.apply(legal[sorted(legal)[int(random.random() * len(legal))]])


def digests(name, numbers):
    game = load_game(DATA / name if (DATA / name).is_dir() else name)
    return [hashlib.sha256(json.dumps(list(steps(game, n))).encode()).hexdigest()[:6] for n in numbers]


@pytest.mark.parametrize("name", DIGESTS)
@pytest.mark.parametrize(
    "part", [slice(QUICK), pytest.param(slice(QUICK, None), marks=pytest.mark.slow)], ids=["some", "rest"]
)
def test_a_game_plays_as_it_did(name, part):
    then = DIGESTS[name].split()
    assert digests(name, range(len(then))[part]) == then[part]
