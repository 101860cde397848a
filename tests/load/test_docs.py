"""The reference pages hold every key, and their examples work."""

import re
from pathlib import Path

import pytest

from printkit.checks.composition import check_composition
from printkit.load.files.section import PLAIN_KEYS, TABLE_KEYS

DOCS = Path(__file__).parents[2] / "docs"
GAME_FILES, CARD_LISTS = ((DOCS / name).read_text("utf-8") for name in ("game-files.md", "card-lists.md"))


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)


def test_every_key_is_documented():
    assert not [key for key in PLAIN_KEYS + TABLE_KEYS if not re.search(rf"`\[*{key}\]*`", GAME_FILES)]


@pytest.mark.parametrize("example", blocks(GAME_FILES, "toml"), ids=lambda text: text.split()[-1])
def test_an_example_loads_and_passes(load, write, example):
    write("cards.csv", blocks(CARD_LISTS, "csv")[0])
    write("habitats.csv", blocks(GAME_FILES, "csv")[0])
    write("new.csv", blocks(GAME_FILES, "csv")[1])
    for name in ("unit.html", "title.ttf", "coin.svg"):
        write(name, "")
    loaded = load(example, "game.toml")
    assert not loaded.problems
    assert not check_composition(loaded.game, loaded.game.manifest())
