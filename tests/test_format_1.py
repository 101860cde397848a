"""Users' files and scripts, as release 1.0.0 wrote and ran them, still give the same results.

That release wrote manifest.json, the records, replays.jsonl and script.json. Never write them again.
"""

import json
import runpy
import sys
from pathlib import Path

import pypdfium2
import pytest
from typer.testing import CliRunner

from printkit import api
from printkit.cli import app

DATA = Path(__file__).parent / "data/format-1"


@pytest.fixture(autouse=True)
def among_the_files(monkeypatch):
    monkeypatch.chdir(DATA)


def holds(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def run(*arguments):
    result = CliRunner().invoke(app, [*arguments, "--trust"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_script_says_the_same_and_an_old_manifest_leaves_only_the_added_cards(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(sys, "argv", ["script.py", str(tmp_path)])
    runpy.run_path("script.py")
    said = json.loads(capsys.readouterr().out)
    for key, value in json.loads(Path("script.json").read_text("utf-8")).items():
        assert holds(said[key], value), (key, said[key])
    placed = json.loads((tmp_path / "low-tide-core/placements-a4.json").read_text("utf-8"))
    # The markers use printkit's plain template, which may change.
    assert [p["id"] for p in placed if p["side"] == "front" and p["id"] != "marker"] == ["crab", "crab"]


def test_a_game_prints_its_own_templates_and_rulebook(tmp_path):
    game = api.load("tide", trust=True)
    [kit] = api.build(game, out=tmp_path, only=["cards", "rulebook"], paper=["a4"], jobs=1).kits
    for name, words in (("cards-a4.pdf", "Barks & dives."), ("rulebook.pdf", "Deal 3 cards each.")):
        with pypdfium2.PdfDocument(kit.folder / name) as pdf:
            assert words in " ".join(page.get_textpage().get_text_range() for page in pdf)


def test_records_replay_move_for_move_on_own_rules_and_on_subclasses_of_the_built_in_ones():
    now = run("replay", *sorted(path.name for path in DATA.glob("*.record.json")), "--json").splitlines()
    then = Path("replays.jsonl").read_text("utf-8").splitlines()
    assert len(then) == 3
    assert holds(list(map(json.loads, now)), list(map(json.loads, then)))


def test_rules_still_narrate_and_deal_practice_hands():
    assert "Seat 1 parts with" in run("replay", "low-tide.record.json")
    assert "Play the whale." in run("practice", "tide")
