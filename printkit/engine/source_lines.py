"""Find the line of a game file that a rules' problem is about."""

from collections.abc import Sequence

from printkit.core.model import Game, with_bases
from printkit.core.paths import shown


def place_of(game: Game, about: Sequence[str]) -> str:
    """Where one of these was set, in the file nearest to the designer."""
    for layer in with_bases(game):
        for key in about:
            place = _place(layer, key)
            if place and not (layer.base and place == _place(layer.base, key)):
                return place
    return shown(game.file)


def _place(game: Game, key: str) -> str:
    cards = (card for manifest in game.editions.values() for card in manifest.cards)
    return game.places.get(key) or next((c.where for c in cards if key == f"quantities.{c.kind}"), "")
