import pytest

from printkit import api
from printkit.core.paths import TEMPLATES
from printkit.kit.exports.first_hands import first_hands

STARTERS = TEMPLATES / "starters" / "games"


@pytest.mark.parametrize(
    ("name", "players", "size", "piles"),
    [
        ("cloudfin", 6, 4, {"deck"}),
        (STARTERS / "hearts", 4, 13, {"deck"}),
        (STARTERS / "deck-building", 4, 5, {"supply"}),
        (STARTERS / "push-your-luck", 5, 1, set()),
    ],
    ids=["cloudfin", "hearts", "deck-building", "push-your-luck"],
)
def test_the_rules_tell_what_is_dealt(name, players, size, piles):
    game = api.load(name)
    found, kinds = first_hands(game, game.manifest(), players)
    assert (found, {card.pile for card in game.manifest().cards if card.kind in kinds}) == (size, piles)


def test_without_rules_a_setting_does(write):
    write("cards.csv", "name\nBolt\n")
    game = api.load(write("game.toml", 'cards = "cards.csv"\n[settings]\nhand_size = 7'))
    assert first_hands(game, game.manifest(), 4) == (7, [])
