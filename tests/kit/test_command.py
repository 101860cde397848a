import json
import os
import re
import subprocess
import sys

import pytest

from printkit import __version__
from printkit.checks.records import RecordPlayer


def test_build_ends_with_a_summary_and_shows_no_progress_in_a_pipe(cli, small_game):
    done = cli("build", "small", "--flip", "short", "--back-offset", "-1.5,2")
    assert done.returncode == 0
    assert "1 sheet: 6 cards, two-sided, flipping on the short edge" in done.stdout
    assert "actual size" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr and "Drawing" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal(small_game, tmp_path):
    ours, theirs = os.openpty()
    env = os.environ | {"PRINTKIT_CACHE": str(tmp_path / "cold"), "TERM": "xterm"}
    command = [sys.executable, "-m", "printkit", "check", small_game, "--only", "cards"]
    assert subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, env=env).returncode == 0
    assert b"Drawing faces" in os.read(ours, 65536)


def test_check_reports_every_kind_of_problem_in_one_run(cli, small_game, edit):
    edit("game.toml", "rulebook =", 'sise = "mini"\nexpect = [{ count = 7 }]\nrulebook =')
    edit("card.html", "<p", '<img src="nope.png"><p')
    edit("rulebook.md", "count()", "nonsense")
    done = cli("check", "small", "--json")
    report = json.loads(done.stdout)
    errors = [finding for finding in report["findings"] if finding["severity"] == "error"]
    assert (done.returncode, report["ok"], len(errors)) == (1, False, 4)
    assert all(":" in finding["where"] for finding in errors)


def test_the_default_check_fails_an_endless_game_with_a_record_that_replays(variant, cli, tmp_path):
    file = variant("fishin", settings="empty_hole_ends_round = false")
    done = cli("check", file.name, "--only", "cards", "--json", "--out", "evidence", "--jobs", "2")
    (error,) = [finding for finding in json.loads(done.stdout)["findings"] if finding["severity"] == "error"]
    assert (done.returncode, error["code"], error["where"]) == (1, "dead-end", "mine.toml:3")
    assert int(re.search(r"in (\d+) of", error["message"])[1]) >= 5, "caught by more than luck"
    assert error["record"].startswith("evidence")
    assert json.loads(cli("replay", error["record"], "--json").stdout)["over"] is False
    file.unlink()
    replayed = RecordPlayer(tell=True).replay(tmp_path / error["record"])
    assert replayed.outcome["over"] is False
    assert replayed.story[-1].startswith("This game can never end. The Hole")


def test_a_users_rules_need_trust(cli, small_game, edit, write, tmp_path):
    write("small/rules.py", "open('ran', 'w')")
    edit("game.toml", "rulebook =", 'rules = "rules.py"\nplayers = [2, 4]\nrulebook =')
    for command in (["build"], ["check"], ["export", "--to", "pdf"]):
        done = cli(*command, "small")
        assert (done.returncode, "--trust" in done.stderr) == (2, True)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("build cloudfn", "cloudfin"),
        ("build small --paper a44", "a4"),
        ("build small --only card", "'cards'"),
        ("build small --edition expanded", "core"),
        ("build small --back-offset 3", "1.5,-2"),
        ("build small --changed-since nope.json", "nope.json"),
        ("build small --out small/cards.csv", "Cannot write"),
        ("export small --to jpg", "png"),
    ],
)
def test_an_unusable_call_exits_2_with_a_remedy(cli, small_game, tmp_path, call, said):
    done = cli(*call.split())
    assert (done.returncode, said in done.stderr) == (2, True)
    assert not (tmp_path / "output").exists()


def test_the_cache_is_cleared_of_our_files_alone(cli, small_game, tmp_path, write):
    env = {"PRINTKIT_CACHE": str(write("cache/mine.txt", "mine").parent)}
    cli("check", "small", "--only", "cards", env=env)
    assert len(os.listdir(tmp_path / "cache")) > 1
    assert cli("cache", "--clear", env=env).returncode == 0
    assert os.listdir(tmp_path / "cache") == ["mine.txt"]


def test_help_has_examples_and_there_is_a_version_and_completion(cli):
    from typer.main import get_command

    from printkit.cli import app

    assert all(f"printkit {name}" in command.help for name, command in get_command(app).commands.items())
    assert cli("--version").stdout == f"printkit {__version__}\n"
    asking = {"_PRINTKIT_COMPLETE": "complete_bash", "COMP_WORDS": "printkit bui", "COMP_CWORD": "1"}
    assert cli(env=asking).stdout.split() == ["build"]


@pytest.mark.parametrize("call", [["--help"], ["manifest", "cloudfin"]])
def test_quick_commands_load_no_heavy_library(cli, call):
    imported = cli(*call, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "typer" in imported
    assert not any(name in imported for name in ("weasyprint", "pikepdf", "PIL", "reportlab", "jinja2"))


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_closed_pipe_is_not_a_failed_check():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "printkit", "--version"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
