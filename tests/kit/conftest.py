import pytest

from printkit import api

CARDS = "name,qty,colour\nAnt,2,#cc0000\nBee,1,#006600\nCat,3,#0000cc\n"


@pytest.fixture
def small_game(write):
    """Six cards with backs, and a rulebook. The kit is output/small-core."""
    write("small/cards.csv", CARDS)
    write("small/card.html", '<p style="margin: 8mm; color: {{ card.colour }}">{{ card.name }}</p>')
    write("small/back.html", '<div class="bleed" style="background: #888"></div>')
    write("small/rulebook.md", "# Small\n\nThe deck has {{ count() }} cards.\n")
    keys = {"cards": "cards.csv", "front": "card.html", "back": "back.html", "rulebook": "rulebook.md"}
    return write("small/game.toml", "".join(f'{key} = "{file}"\n' for key, file in keys.items()))


@pytest.fixture
def build(tmp_path, small_game):
    def build_small(**options):
        return api.build(small_game, out=tmp_path / "output", **{"paper": ["a4"], "jobs": 1} | options)

    return build_small


@pytest.fixture
def kit(tmp_path):
    return tmp_path / "output" / "small-core"


@pytest.fixture
def edit(small_game):
    def replace_in(name, old, new):
        path = small_game.parent / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    return replace_in
