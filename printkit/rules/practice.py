"""Ask a game's rules for a practice hand."""

from random import Random

from printkit.core.findings import CheckFailed, unusable
from printkit.core.model import Game
from printkit.engine.faults import Fault, guarded
from printkit.engine.rules import PracticeHand
from printkit.engine.table import Box
from printkit.rules.loading import load_rules, require_sound


def practice_hand(game: Game, edition: str | None = None, seed: int | None = None) -> PracticeHand:
    require_sound(game)
    box, hand = Box(game.manifest(edition)), None
    if game.rules:
        try:
            rules = load_rules(game)
            with guarded():
                hand = rules.practice(box, Random(seed))
        except Fault as fault:
            raise CheckFailed(fault.finding(game)) from None
    if hand is None:
        raise unusable(
            "no-practice", f"{game.name} has no practice hand. A rules file gives one with practice()."
        )
    return hand
