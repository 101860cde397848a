"""The words of a game's own that the table shows, for a translator."""

from contextlib import suppress

from printkit.core.findings import PrintkitError
from printkit.core.model import Game
from printkit.engine.faults import Fault
from printkit.engine.interface import engine_of
from printkit.rules.loading import load_rules


def table_words(game: Game) -> list[str]:
    """There are none if the rules have mistakes, which their own check reports."""
    with suppress(Fault, PrintkitError):
        editions = game.editions.values() if game.has_plain_rules else ()
        return [phrase for manifest in editions for phrase in engine_of(load_rules(game, manifest)).phrases()]
    return []
