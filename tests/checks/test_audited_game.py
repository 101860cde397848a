"""One audited game."""

from printkit.checks.play.audited_game import DEAD_END, AuditedGame
from printkit.engine.faults import guarded
from printkit.engine.playout import PATIENCE
from printkit.engine.table import Box
from printkit.load import load_game
from printkit.rules.loading import load_rules

RULES = """
there is a draw pile, face down, holding the deck
each player has a hand
on your turn
  choose one
    - draw a card, if the draw pile is not empty
    - wait, if the draw pile is empty
"""


def test_play_that_goes_in_a_circle_is_found_long_before_it_would_be_given_up(write):
    write("rules.txt", RULES)
    write("cards.csv", "kind,quantity\ngold,4\n")
    game = load_game(write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\n'))
    with guarded() as limit:
        audited = AuditedGame(load_rules(game), Box(game.manifest()), 2, "seed", 1, limit)
        failure = audited.run(replayed=False)
    assert (failure.code, failure.moves) == (DEAD_END, ("draw",) * 4)
    assert len(audited.playout.moves) < PATIENCE / 20 < audited.moves_saved
