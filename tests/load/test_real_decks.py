"""Other people's card lists, read in place. Each quirk has a twin on a small list in the other files."""

import json
from pathlib import Path

import pytest

from printkit.core.findings import errors_in
from printkit.load import load_game

DECKS = Path(__file__).parents[3] / "shared" / "decks"
INDEX = json.loads((DECKS / "index.json").read_text("utf-8")) if DECKS.is_dir() else []


@pytest.mark.skipif(not INDEX, reason="../shared/decks is absent")
@pytest.mark.parametrize("deck", INDEX, ids=[deck["file"] for deck in INDEX])
def test_a_real_list_gives_its_count(deck):
    game, column = load_game(DECKS / deck["file"]), deck["quantity_column"]
    if game.quantity_column != column:
        assert f'--quantity "{column}"' in " ".join(finding.message for finding in game.findings)
        game = load_game(DECKS / deck["file"], quantity=column)
    manifest = game.manifest()
    assert (len(manifest.cards), manifest.total()) == (deck["rows"], deck["cards"])
    assert any(deck["probe"] in cell for card in manifest.cards for cell in card.fields.values())
    assert not errors_in(game.findings)
