"""Measure uniformly random playouts of peer engines, driven from Python, in CPU time.

Chance steps and set-up are timed but are not counted as player decisions.
"""

import json
import os
import random
import time
from functools import partial
from statistics import median

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # process_time would count numpy's threads

import pyspiel
from rlcard.games.uno.game import UnoGame

SECONDS = 3.0


def spiel_playout(game, rng):
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, weights = zip(*state.chance_outcomes())  # noqa: B905 (strict would slow the peer)
            state.apply_action(rng.choices(outcomes, weights)[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
    return decisions


def uno_core_playout(game, rng):
    (state, _), decisions = game.init_game(), 0
    while not game.is_over():
        state, _ = game.step(rng.choice(state["legal_actions"]))
        decisions += 1
    return decisions


def measure(playout):
    rng, decisions, start = random.Random(0), 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        decisions += playout(rng)
    return decisions / spent


if __name__ == "__main__":
    peers = {
        "hearts": ("OpenSpiel's Hearts", partial(spiel_playout, pyspiel.load_game("hearts"))),
        "euchre": ("OpenSpiel's Euchre", partial(spiel_playout, pyspiel.load_game("euchre"))),
        "others": ("RLCard's Uno", partial(uno_core_playout, UnoGame())),
    }
    rates = {game: (name, median(measure(run) for _ in range(3))) for game, (name, run) in peers.items()}
    print(json.dumps(rates))
