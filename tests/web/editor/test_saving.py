"""The editor changes only what was edited, and loses nothing."""

import errno
import os
import shutil
import subprocess
import sys
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from PIL import Image

from printkit import api
from printkit.core.findings import InputError
from printkit.web.editor import changes, uploads
from printkit.web.editor.folder import GameFolder
from printkit.web.editor.grid import Grid
from printkit.web.editor.project import Project

CARDS = b"name,cost\nFox,1\nOwl,2\n"
GAME = b'# Mine\r\nname = "Wood"   # short\r\ncards = "cards.csv"\r\n\r\n[settings]\r\nhand = 3\r\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/cards.csv").write_bytes(CARDS)
    (tmp_path / "game/game.toml").write_bytes(GAME)
    return GameFolder(tmp_path / "game")


def project(folder):
    return Project(folder.root / "game.toml", folder)


def change(folder, what, tab="a", **given):
    folder.save(changes.CHANGES[what](project(folder), **given), tab, what)


def put(folder, row, text, tab="a", version=None):
    version = version or project(folder).grid()[1]
    change(
        folder, "cards", tab, version=version, edits=[{"do": "put", "row": row, "column": 0, "text": text}]
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("mark", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r\n")])
def test_a_cell_changes_and_no_other_byte(encoding, mark, end):
    rows = ["name|text|cost", '"Élan à côté"|"Très\nlégère, déjà"| 1', "Fox|Plain|2", "Bête|Déjà vu|3"]
    text = end.join(rows).replace("|", mark)
    grid = Grid(text.encode(encoding), "cards.csv")
    grid.put(1, 1, "Rusé")
    assert grid.to_bytes() == text.replace("Plain", "Rusé").encode(encoding)


@given(st.text(st.sampled_from('ab ,;"\n=+0é日'), min_size=1, max_size=8).filter(str.strip))
def test_whatever_is_typed_is_read_back(text):
    grid = Grid(CARDS, "cards.csv")
    grid.put(0, 1, text)
    assert Grid(grid.to_bytes(), "cards.csv").rows == [["Fox", grid.rows[0][1]], ["Owl", "2"]]
    assert grid.rows[0][1].split() == text.split()


def test_a_key_changes_and_comments_stay(folder):
    change(folder, "keys", name="game.toml", edits=[{"path": ["name"], "value": 'A "B"'}])
    assert folder.read("game.toml") == GAME.replace(b'"Wood"', b'"A \\"B\\""')


def test_another_programs_save_is_not_overwritten_or_undone(folder):
    put(folder, 0, "Elk")
    seen = project(folder).grid()[1]
    (folder.root / "cards.csv").write_bytes(theirs := CARDS + b"Bat,3\n")
    for attempt in (lambda: put(folder, 1, "Yak", version=seen), lambda: folder.undo("a")):
        with pytest.raises(InputError, match="somewhere else"):
            attempt()
    assert folder.read("cards.csv") == theirs


def test_a_tab_undoes_only_its_own_work(folder):
    put(folder, 0, "Elk", "a")
    change(folder, "keys", "b", name="game.toml", edits=[{"path": ["settings", "hand"], "value": 5}])
    folder.undo("a")
    assert (folder.read("cards.csv"), folder.read("game.toml")) == (CARDS, GAME.replace(b"3", b"5"))


@pytest.mark.parametrize("failing", range(3))
def test_a_full_disk_saves_all_the_files_or_none(folder, monkeypatch, failing):
    calls = iter(range(99))

    def fsync(_):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match="disk has room"):
        change(folder, "look", look="modern", places={"title": ["name"]})
    assert {each.name: each.read_bytes() for each in folder.root.glob("*.*")} == {
        "cards.csv": CARDS,
        "game.toml": GAME,
    }


@pytest.mark.parametrize("moment", range(4))
def test_a_kill_in_mid_save_leaves_a_game_that_opens(folder, moment):
    script = f"""import os, pathlib
from printkit.web.editor import changes, folder, project
calls = iter(range(99))
os.fsync = lambda _: next(calls) == {moment} and os._exit(9)
own = folder.GameFolder(pathlib.Path())
own.save(changes.look(project.Project(own.root / "game.toml", own), "modern", {{"title": ["name"]}}), "", "")
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=folder.root).returncode == 9
    assert folder.read("game.toml") == GAME
    assert [card.name for card in api.load(folder.root).manifest().cards] == ["Fox", "Owl"]


@pytest.mark.parametrize(
    "name", ["../out.txt", "/tmp/out.txt", "rules.py", "a\\..\\..\\b.txt", "link/out.txt"]
)
def test_nothing_is_written_outside_the_game_or_as_a_program(folder, name, symlinks):
    (folder.root / "link").symlink_to(folder.root.parent)
    with pytest.raises(InputError):
        change(folder, "text", name=name, version="", text="x")
    assert os.listdir(folder.root.parent) == ["game"] and len(os.listdir(folder.root)) == 3


def test_a_layout_is_not_spoilt(folder):
    change(folder, "look", look="party", places={"title": ["name"]})
    with pytest.raises(InputError, match="four numbers"):
        change(folder, "keys", name="front.layout.toml", edits=[{"path": ["layer", 0, "box"], "value": [1]}])


def huge_picture():
    Image.new("1", (11_000, 11_000)).save(data := BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make"), [("a.png", lambda: b"MZ"), ("a.svg", bytes), ("a.png", huge_picture)]
)
def test_an_upload_must_be_a_picture_of_an_ordinary_size(folder, name, make):
    with pytest.raises(InputError, match="no picture"):
        changes.picture(project(folder), name, make())


def test_a_workbook_is_only_shown_and_can_be_carried_on_in_csv(folder):
    book = Workbook()
    for row in (["name", "fee", "quantity"], ["Fox", 40, 2]):
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = True
    book.save(folder.root / "list.xlsx")
    (folder.root / "game.toml").write_text('cards = "list.xlsx"\n')
    assert project(folder).to_json()["table"]["version"] is None
    change(folder, "carry_on_in_csv")
    assert project(folder).grid()[0].headers == ["name", "fee (private)", "quantity"]
    assert (folder.read("cards.csv"), project(folder).game.manifest().total()) == (CARDS, 2)


def test_dropped_pictures_find_their_cards_by_name(folder, tmp_path):
    dropped = shutil.copytree(folder.root, tmp_path / "dropped")
    (dropped / "My art").mkdir()
    Image.new("RGB", (9, 9)).save(dropped / "My art" / "OWL.png")
    cards = api.load(uploads.arrange(dropped, tmp_path / "laid")).manifest().cards
    assert [card.cell("art") for card in cards] == ["", "art/OWL.png"]


def test_a_new_look_keeps_the_framing_and_a_new_header_reaches_labels_and_rules(folder):
    (folder.root / "cards.csv").write_text("name,power,art,art framing\nFox,1,fox.png,200 0 0\n")
    (folder.root / "rules.txt").write_text("your score is the total power in your hand # powerful\n")
    (folder.root / "game.toml").write_text('cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n')
    assert "art framing" not in project(folder).to_json()["game"]["printable"]
    change(folder, "look", look="modern", places={"picture": ["art"], "figure1": ["power"]})
    edit = {"do": "put", "row": -1, "column": 1, "text": "Might"}
    change(folder, "cards", version=project(folder).grid()[1], edits=[edit])
    layout = folder.read("front.layout.toml").decode()
    assert 'framing = "art framing"' in layout and 'text = "Might"' in layout and "power" not in layout
    assert folder.read("rules.txt").startswith(b"your score is the total might in your hand # powerful")


def test_two_quick_changes_are_two_steps(folder):
    put(folder, 0, "Elk")
    put(folder, 0, "Yak")
    folder.undo("a")
    assert b"Elk" in folder.read("cards.csv")


def test_a_design_for_some_cards_follows_its_renamed_column(folder):
    change(folder, "look", look="modern", places={"title": ["name"], "cost": ["cost"]})
    change(folder, "own_design", side="front", like="front.layout.toml", column="cost", value="2")
    edit = {"do": "put", "row": -1, "column": 1, "text": "Price"}
    change(folder, "cards", version=project(folder).grid()[1], edits=[edit])
    assert project(folder).keys["design"] == [{"where": {"Price": "2"}, "front": "2-front.layout.toml"}]
    assert b'column = "Price"' in folder.read("2-front.layout.toml")
