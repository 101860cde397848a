"""What a game deals to each player, for an online table's Deal button."""

from contextlib import suppress

from printkit.core.findings import InputError
from printkit.core.model import Game, Manifest
from printkit.engine.faults import Fault, guarded
from printkit.engine.playout import Playout
from printkit.engine.table import Box
from printkit.rules.loading import load_rules

_HAND_SETTINGS = ("starting_hand", "opening_hand", "hand_size")


def first_hands(game: Game, manifest: Manifest, players: int) -> tuple[int, list[str]]:
    """The size of a hand, and the kinds in one deal. Where the rules deal none, a setting gives the size."""
    if hands := _dealt(game, manifest, players):
        # The first player may have drawn already.
        return min(map(len, hands)), [kind for hand in hands for kind in hand]
    sizes = (manifest.settings.get(name) for name in _HAND_SETTINGS)
    return next((size for size in sizes if type(size) is int and size > 0), 1), []


def _dealt(game: Game, manifest: Manifest, players: int) -> list[list[str]]:
    """For each seat that has any, the cards that only it sees."""
    if game.rules is None:
        return []
    with suppress(Fault, InputError), guarded():
        playout = Playout(Box(manifest), players, "export")
        playout.deal(load_rules(game))
        piles, seats = playout.table.piles.values(), playout.table.seats
        hands = ([kind for pile in piles if pile.seen_by == seat for kind in pile] for seat in seats)
        return [hand for hand in hands if hand]
    return []
