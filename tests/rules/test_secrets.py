"""What a seat imagines does not depend on the cards that it cannot see, even through a name in the rules."""

from contextlib import suppress
from random import Random

import pytest

from printkit.engine.faults import Fault, explained
from printkit.engine.interface import clone, engine_of, fingerprint
from printkit.engine.observation import Observation
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.rules.card_words import card_words
from tests.rules.generated import TABLE, accepted, generated

WAIT = "the next player chooses one\n    - wait\n    - pass\n  "


def assert_keeps_secrets(rules, box, players, seed, most=25):
    playout = Playout(box, players, seed, with_history=True)
    with suppress(Fault), explained():
        playout.deal(rules)
        while not playout.rules.ending and len(playout.moves) < most:
            real, seat = playout.rules, playout.rules.seat
            # Another way for the cards to lie, which fits all that the seat has seen.
            forged = clone(real, list)
            engine_of(real).rearrange(forged, playout.observe(seat).memory.deal(Random(len(playout.moves))))
            one, other = (
                Observation(each, seat, playout.history).imagine(Random(1)) for each in (real, forged)
            )
            if fingerprint(one) != fingerprint(other):
                states = [engine_of(each).state(each) for each in (one, other)]
                differing = {
                    name: (each, states[1][name])
                    for name, each in states[0].items()
                    if each != states[1][name]
                }
                pytest.fail(f"After {playout.moves[-3:]}: {differing}")
            playout.play_one("random")


def test_generated_games_keep_their_secrets(sampler):
    for seed in range(4):
        assert_keeps_secrets(generated(seed, sampler).rules, Box(sampler.manifest()), 3, str(seed))


@pytest.mark.parametrize(
    ("naming", "use"),
    [
        ("", "score its number"),
        ("", "if it is a heart, score 5"),
        ("let prize be its number", "score prize"),
        ("let prize be its worth plus 1", "score prize"),
        ("let prize be its value", "score prize"),
        ("let prize be its suit", "set trumps to prize"),
        ("let prize be the total number in your hand", "score prize"),
        ("let prize be the number of hearts in your hand", "score prize"),
        ("let prize be the number of different suits in your hand", "score prize"),
        ("let prize be your might", "score prize"),
        ("mark it as spent", "score the total number among the spent cards in your bid"),
    ],
)
def test_a_face_down_bid_is_not_given_away_by_its_name(sampler, naming, use):
    """Seat 1 bids each of its cards in turn. Seat 2 must imagine the same game, whichever it was."""
    might = "your might is the highest number in your bid\n"
    turn = f"on your turn\n  put a card in your bid\n  {naming}\n  {WAIT}{use}\n  {WAIT}"
    rules = accepted([(TABLE + might + turn, None)], card_words(sampler)).rules
    real, imagined = set(), set()
    for at in range(4):
        playout = Playout(Box(sampler.manifest()), 3, "bids", with_history=True)
        playout.deal(rules)
        playout.apply(playout.rules.moves[at])
        twin = playout.observe(2).imagine(Random(1))
        for found, each in ((real, playout.rules), (imagined, twin)):
            each.apply(("wait",))
            found.add((*each.scores(), each.notes["trumps"]))
    assert (len(real) > 1, len(imagined)) == (True, 1)
