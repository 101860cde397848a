"""An error that no file of the user's explains is put into words, with its true cause."""

import json
import re
from pathlib import Path

import pytest

FAILING = "import printkit.api as api\ndef fail(*given, **named): raise {error}\napi.check = fail"
BROKEN = """
import sys
from importlib.machinery import ModuleSpec

class Broken:
    def find_spec(self, name, *rest): return ModuleSpec(name, self) if name == {name!r} else None
    def create_module(self, spec): return None
    def exec_module(self, module): exec("raise {error}", vars(module))

sys.meta_path.insert(0, Broken())
"""


@pytest.fixture
def temp(tmp_path):
    return {"TMPDIR": str(tmp_path)}


def test_a_fault_of_printkits_is_owned_and_its_details_are_saved(cli, temp):
    done = cli("check", "fishin", first=FAILING.format(error="KeyError('x')"), env=temp, may_crash=True)
    assert (done.returncode, done.stderr.count("\n")) == (3, 1)
    assert "fault in printkit, not in your game: KeyError: 'x'" in done.stderr
    details = Path(re.search(r"are in (.*\.txt)", done.stderr)[1]).read_text(encoding="utf-8")
    assert "Traceback" in details and "in fail" in details and "fishin" in details


def test_a_script_still_gets_json(cli, temp):
    done = cli("check", "fishin", "--json", first=FAILING.format(error="KeyError"), env=temp, may_crash=True)
    assert (done.returncode, json.loads(done.stdout)["findings"][0]["code"]) == (3, "internal-error")


def test_such_a_fault_fails_any_other_test(cli, temp):
    with pytest.raises(AssertionError, match="fault in printkit"):
        cli("check", "fishin", first=FAILING.format(error="KeyError"), env=temp)


def test_a_thread_that_fails_is_reported_in_the_same_way(cli, temp):
    first = (
        "import threading, printkit.cli as cli\n"
        "def main(): (thread := threading.Thread(target=lambda: 1 / 0)).start(); thread.join()\n"
        "cli.main = main"
    )
    assert "not in your game: ZeroDivisionError" in cli(first=first, env=temp, may_crash=True).stderr


def test_a_request_that_fails_is_reported_and_the_server_goes_on(cli, temp):
    first = """
import http.client, signal, threading, printkit.cli as cli
from printkit.web.server import Route, serve

def ask(address):
    for _ in range(2):
        link = http.client.HTTPConnection(address.split("/")[2])
        link.request("GET", "/")
        print((reply := link.getresponse()).status, reply.read().decode(), flush=True)
    signal.raise_signal(signal.SIGINT)

ready = lambda address: threading.Thread(target=ask, args=(address,)).start()
cli.main = lambda: serve([Route("/", lambda request: 1 / 0)], 0, 0, ready)
"""
    done = cli(first=first, env=temp, may_crash=True)
    assert done.stdout.count("500 This is a fault in printkit") == done.stderr.count("ZeroDivisionError") == 2


def test_running_out_of_memory_is_nobodys_fault(cli):
    done = cli("check", "fishin", first=FAILING.format(error="MemoryError"))
    assert (done.returncode, "ran out of memory" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("typer", "ImportError"),
        ("resvg_py", "ImportError"),
        ("jinja2", "AttributeError"),
        ("resvg_py", "ValueError"),
        ("pypdfium2", "OSError"),
    ],
)
def test_a_library_that_will_not_load_is_named(cli, write, tmp_path, name, error):
    write("cards.csv", "name,art\nDot,a.svg\n")
    write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>')
    fresh = {"PRINTKIT_CACHE": str(tmp_path / "cache")}
    done = cli("build", "cards.csv", "--jobs", 1, env=fresh, first=BROKEN.format(name=name, error=error))
    assert done.returncode == 2
    assert f"The library {name}, which printkit needs, cannot be loaded" in done.stderr
