import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from printkit.core.findings import InputError
from printkit.load import load_game


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    """Places are then short: cards.csv:3."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def data():
    return Path(__file__).parents[1] / "data"


class Loaded:
    """A game, with shorthands for what tests ask of it."""

    def __init__(self, game):
        self.game = game
        self.cards = game.manifest().cards
        self.rows = [dict(card.fields) for card in self.cards]
        self.copies = {card.name: card.quantity for card in self.cards}
        self.problems = [finding for finding in game.findings if finding.severity != "note"]

    def finding(self, code):
        [found] = [finding for finding in self.game.findings if finding.code == code]
        return found

    def totals(self, edition=None):
        return self.game.manifest(edition).quantities()


@pytest.fixture
def load(write):
    """Write a card list or game file, and load it."""

    def load_file(content, name="cards.csv", **options):
        return Loaded(load_game(write(name, content), **options))

    return load_file


@pytest.fixture
def refusal(load):
    """The last finding of a file from which no deck can be made."""

    def refuse(content, name="cards.csv", **options):
        with pytest.raises(InputError) as caught:
            load(content, name, **options)
        return caught.value.findings[-1]

    return refuse


@pytest.fixture
def load_variant(variant):
    return lambda text, base="cloudfin": Loaded(load_game(variant(base, text)))


@pytest.fixture
def own_game(load, write):
    """A game without rules. Its file's first line names the card list."""
    write("cards.csv", "name,type,qty\nBolt,Spell,4\nHeal,Spell,2\nGoblin,Unit,6\nCrown,Relic,0\n")
    return lambda text: load(f'cards = "cards.csv"\n{text}', "game.toml")


@pytest.fixture
def xlsx():
    """A workbook's bytes, from rows or from rows by sheet. `edit` may change the first sheet."""

    def save(sheets, edit=None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in (sheets if isinstance(sheets, dict) else {"Cards": sheets}).items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if edit:
            edit(book.worksheets[0])
        book.save(saved := io.BytesIO())
        return saved.getvalue()

    return save


@pytest.fixture(scope="session")
def repack():
    """A zip file with one part changed or added."""

    def change(workbook, part, edit):
        source, packed = zipfile.ZipFile(io.BytesIO(workbook)), io.BytesIO()
        parts = {name: source.read(name) for name in source.namelist()}
        parts[part] = edit(parts.get(part, b""))
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
            for name, content in parts.items():
                target.writestr(name, content)
        return packed.getvalue()

    return change
