"""Which file each piece goes to, and which box the kit gets."""

import os

import pytest

from printkit import api
from printkit.kit.packaging import choose_box
from printkit.press.options import Options
from tests.kit.reading import fronts, page_texts

CARDS = "name,pile,qty\nAnt,,2\nCoin,tokens,3\nGem,tokens,2\nMap,,1\n"
TOKENS = '[[design]]\nwhere = { pile = "tokens" }\nshape = "circle"\nsize = "40mm"\nback = ""\n'
MAP = '[[design]]\nwhere = { name = "Map" }\nsize = "250x350mm"\n'


@pytest.fixture
def game(write):
    write("g/cards.csv", CARDS)
    write("g/card.html", '<p style="margin: 14mm 12mm">{{ card.name }}</p>')
    return lambda keys: write(
        "g/game.toml", f'cards = "cards.csv"\nfront = "card.html"\nback = "card.html"\n{keys}'
    )


def built(path, **options):
    (kit,) = api.build(path, out=path.parent / "out", only="cards", jobs=1, **options).kits
    return kit.folder


def test_a_piece_is_tiled_only_on_paper_that_is_too_small(game):
    kit = built(game(f'paper = ["a4", "a3"]\n{MAP}'))
    assert (fronts(kit, "a3")["map"], fronts(kit, "a4")["map"]) == (1, 0)
    assert len(page_texts(kit / "board-a4.pdf")) == 3 and not (kit / "board-a3.pdf").exists()
    kit = built(game(f'paper = "a3"\n{MAP}back = "card.html"\n'), paper="a4")
    assert len(page_texts(kit / "board-a4.pdf")) == 6


def test_one_two_sided_token_leaves_the_others_one_sided(game):
    path = game(TOKENS + '[[design]]\nwhere = { name = "Gem" }\nback = "card.html"\n')
    kit = built(path, paper="a4", cut_files=True)
    assert [page.count("Coin") for page in page_texts(kit / "tokens-a4.pdf")] == [3]
    assert [page.count("Gem") for page in page_texts(kit / "tokens-two-sided-a4.pdf")] == [2, 2]
    assert "Cut file: cut-a4-2" in page_texts(kit / "tokens-a4.pdf")[0]
    built(game(TOKENS), paper="a4")
    assert sorted(os.listdir(kit)) == ["cards-a4.pdf", "manifest.json", "placements-a4.json", "tokens-a4.pdf"]


@pytest.mark.parametrize(
    ("keys", "has_lid", "codes"),
    [
        ("", False, []),
        ('box_style = "lid"', True, []),
        (TOKENS, True, []),
        (f'box_style = "tuck"\n{TOKENS}', False, []),
        (MAP, True, []),
        (MAP.replace("250x350", "900x900"), True, ["board-unboxed"]),
    ],
)
def test_the_box_suits_what_the_kit_holds(game, keys, has_lid, codes):
    loaded = api.load(game(keys))
    plan, findings = choose_box(loaded, loaded.manifest(), Options())
    assert (plan.has_lid, [finding.code for finding in findings]) == (has_lid, codes)
