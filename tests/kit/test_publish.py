"""Each fault ends in a right kit or a clear message, with the previous kit whole and no process left."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from printkit import api
from tests.kit.reading import contents, fronts

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these read /proc and send signals")
BUILD = ["build", "small", "--paper", "a4", "--jobs", "2"]


@pytest.fixture(autouse=True)
def ctrl_c_works():
    """A shell has its background jobs ignore it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def previous(build, kit):
    build()
    return contents(kit)


@pytest.fixture
def start(tmp_path):
    """Start the real command in a session of its own, after some lines of Python."""
    started = []

    def start_build(prelude="", preexec_fn=None):
        program = f"import os, signal\n{prelude}\nfrom printkit.cli import main\nmain()"
        started.append(
            subprocess.Popen(
                [sys.executable, "-c", program, *BUILD],
                cwd=tmp_path,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                start_new_session=True,
                preexec_fn=preexec_fn,
            )
        )
        return started[-1]

    yield start_build
    for process in started:
        for pid in members(process):
            os.kill(pid, signal.SIGKILL)


def members(process):
    """The living processes of its session."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, session = stat.read_text().rpartition(")")[2].split()[:4]
        except (OSError, ValueError):
            continue
        if int(session) == process.pid and state != "Z":
            found.append(int(stat.parent.name))
    return found


def workers_of(process):
    """A worker has a second thread, which the short-lived programs that libraries start do not."""
    others = sorted(set(members(process)) - {process.pid})
    return [pid for pid in others if len(list(Path("/proc").glob(f"{pid}/task/*"))) > 1]


def wait_for(condition):
    for _ in range(6000):
        if result := condition():
            return result
        time.sleep(0.01)
    pytest.fail("it never happened")


def finish(process):
    _, said = process.communicate(timeout=120)
    assert "Traceback" not in said, said
    wait_for(lambda: not members(process))
    return process.returncode, said


def start_long_build(start, small_game, tmp_path):
    rows = "".join(f"{tmp_path.name[-12:]} {number},1,black\n" for number in range(1500))
    (small_game.parent / "cards.csv").write_text(f"name,qty,colour\n{rows}")
    process = start()
    return process, wait_for(lambda: len(pids := workers_of(process)) >= 2 and pids)


def test_killed_while_drawing(previous, start, small_game, kit, tmp_path):
    process, _ = start_long_build(start, small_game, tmp_path)
    process.kill()
    finish(process)
    assert contents(kit) == previous


def test_killed_while_writing_and_then_built_again(previous, start, edit, build, kit):
    edit("cards.csv", "Ant,2", "Ant,5")
    die = "import printkit.press.booklet as p\np.write_booklet = lambda *_, **__: os.kill(os.getpid(), 9)"
    assert finish(start(die))[0] == -signal.SIGKILL
    assert contents(kit) == previous
    build()
    assert fronts(kit)["ant"] == 5
    assert os.listdir(kit.parent) == [kit.name]


def test_ctrl_c(previous, start, small_game, kit, tmp_path):
    process, _ = start_long_build(start, small_game, tmp_path)
    os.killpg(process.pid, signal.SIGINT)
    status, said = finish(process)
    assert (status, "Stopped" in said) == (130, True)
    assert contents(kit.parent) == {f"{kit.name}/{name}": data for name, data in previous.items()}


def test_ctrl_c_waits_while_the_files_change_places(previous, edit, build, kit, monkeypatch):
    edit("cards.csv", "Ant,2", "Ant,5")
    rename = Path.replace

    def interrupted(source, target):
        if target.parent == kit:
            signal.raise_signal(signal.SIGINT)
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        build()
    monkeypatch.undo()
    interrupted_kit = contents(kit)
    build()
    assert interrupted_kit == contents(kit) != previous


def test_a_worker_dies(previous, start, small_game, kit, tmp_path):
    process, workers = start_long_build(start, small_game, tmp_path)
    os.kill(workers[-1], signal.SIGKILL)
    status, said = finish(process)
    assert (status, "worker process died" in said) == (2, True)
    assert contents(kit) == previous


@pytest.mark.parametrize("change", [("Ant,2", "Ant,5"), ("Ant", "Ant on a full disk")], ids=["kit", "cache"])
def test_a_full_disk(previous, start, edit, kit, change):
    edit("cards.csv", *change)
    status, said = finish(start("import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"))
    assert (status, "Free some space" in said) == (2, True)
    assert contents(kit) == previous and os.listdir(kit.parent) == [kit.name]


def obey_permissions():
    """Even as root: PR_CAPBSET_DROP of CAP_DAC_OVERRIDE."""
    ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)


@pytest.mark.parametrize("folder", ["output", "output/small-core"])
def test_a_folder_that_cannot_be_written(previous, start, edit, kit, tmp_path, folder):
    edit("cards.csv", "Ant,2", "Ant,5")
    (tmp_path / folder).chmod(0o555)
    status, said = finish(start(preexec_fn=obey_permissions))
    (tmp_path / folder).chmod(0o755)
    place = "output" if folder == "output" else "output/small-core/booklet-a4.pdf"
    assert (status, f"{place}: Cannot write here" in said) == (2, True)
    assert contents(kit) == previous


def test_one_file_that_cannot_be_replaced_undoes_the_rest(previous, edit, build, kit, monkeypatch):
    edit("cards.csv", "Ant,2", "Ant,5")
    rename = Path.replace

    def open_in_a_viewer(source, target):
        if source == kit / "rulebook.pdf":
            raise PermissionError(13, "The file is in use")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", open_in_a_viewer)
    with pytest.raises(api.InputError, match="Close any program"):
        build()
    assert contents(kit) == previous


def test_a_cache_that_cannot_be_written_costs_only_time(build, kit, write, monkeypatch):
    monkeypatch.setenv("PRINTKIT_CACHE", str(write("a-file", "") / "cache"))
    assert "no-cache" in {finding.code for finding in build().findings}
    assert fronts(kit) == {"ant": 2, "bee": 1, "cat": 3}


@pytest.mark.parametrize(
    "spoil", [lambda data: data[: len(data) // 2], lambda data: data[:-9] + b"spoiled!!"]
)
def test_a_corrupt_cache(build, kit, tmp_path, monkeypatch, spoil):
    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "cache"))
    build()
    right = contents(kit)
    for entry in (tmp_path / "cache").rglob("*.*"):
        entry.write_bytes(spoil(entry.read_bytes()))
    build()
    assert contents(kit) == right


def test_two_builds_at_once(start, build, kit, tmp_path, monkeypatch):
    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "cache"))
    both = [start(), start()]
    assert [finish(process)[0] for process in both] == [0, 0]
    together = contents(kit.parent)
    build()
    assert together == contents(kit.parent)


def test_a_template_that_loops_for_ever(previous, start, edit, kit):
    loop = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
    edit("card.html", "<p", loop + "<p")
    status, said = finish(start("import printkit.render.templating.templates as t\nt.TEMPLATE_SECONDS = 1"))
    assert (status, "card.html" in said, "endless loop" in said) == (1, True, True)
    assert contents(kit) == previous


def test_ctrl_c_during_start_up_shows_no_traceback():
    program = (
        "import runpy, signal, sys\n"
        "sys.addaudithook(lambda event, of: event == 'import' and 'typer' in of and signal.raise_signal(2))\n"
        "runpy.run_module('printkit', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Stopped.\n")
