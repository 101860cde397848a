"""A kit that reuses the last one's files is the kit that a build from nothing gives."""

import os
import random
import shutil
import subprocess
import sys

import pytest

from printkit import api
from printkit.press.verify import sheets
from tests.kit.reading import contents

OPTIONS = [
    {"layout": "fold"},
    {"flip": "short"},
    {"cut_lines": True},
    {"full_bleed": True},
    {"back_offset": (1, 0)},
    {"sleeved": True},
    {"cut_files": True},
    {"draft": True},
]
EDITS = [
    ("cards.csv", "Ant,2", "Ant,4"),
    ("cards.csv", "#006600", "#004400"),
    ("back.html", "#888", "#444"),
    ("rulebook.md", "The deck", "This deck"),
    ("game.toml", "cards =", 'name = "Small"\nauthor = "A designer"\ncards ='),
]


@pytest.mark.parametrize("seed", range(2))
def test_after_any_change_the_kit_is_as_if_built_from_nothing(seed, small_game, edit, tmp_path):
    steps, options = [*OPTIONS[seed::2], *EDITS[seed::2], {}], {"paper": ["a4"], "jobs": 1}
    options["only"] = ["cards", "rulebook", "box"]
    random.Random(seed).shuffle(steps)
    api.build(small_game, out=tmp_path / "kept", **options)
    for step in steps:
        if isinstance(step, tuple):
            edit(*step)
        chosen = options | (step if isinstance(step, dict) else {})
        shutil.rmtree(tmp_path / "fresh", ignore_errors=True)
        (kept,), (fresh,) = (
            api.build(small_game, out=tmp_path / out, **chosen).kits for out in ("kept", "fresh")
        )
        assert kept.files == fresh.files
        for file in fresh.files:
            assert (kept.folder / file.name).read_bytes() == (fresh.folder / file.name).read_bytes(), step


def test_only_the_very_bytes_that_were_checked_are_used_again(build, kit, monkeypatch):
    checked, verify = [], sheets.verify_sheets
    monkeypatch.setattr(sheets, "verify_sheets", lambda *given: checked.append(1) or verify(*given))
    build()
    before = contents(kit)
    build()
    assert (len(checked), contents(kit)) == (1, before)
    good = (kit / "cards-a4.pdf").read_bytes()
    (kit / "cards-a4.pdf").write_bytes(good.replace(b"Face0", b"Face1"))
    build()
    assert (len(checked), (kit / "cards-a4.pdf").read_bytes()) == (2, good)


def test_what_the_process_on_standby_draws_is_as_if_drawn_in_the_main_one(small_game, edit, tmp_path):
    def built(name, jobs):
        command = [sys.executable, "-m", "printkit", "build", small_game, "--only", "cards", "--jobs", jobs]
        env = os.environ | {"PRINTKIT_CACHE": str(tmp_path / f"cache-{name}")}
        subprocess.run([*command, "--out", tmp_path / name], env=env, check=True, capture_output=True)
        return contents(tmp_path / name / "small-core")

    edit("cards.csv", "Ant,2", "".join(f"Ant {number},1,black\n" for number in range(20)) + "Ant,2")
    before = built("two", "2")
    assert before == built("one", "1")
    edit("cards.csv", "Ant,2", "Asp,2")
    assert built("two", "2") == built("one", "1") != before
