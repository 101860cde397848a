import compileall
import gc
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import settings

from printkit.core.paths import PACKAGE
from printkit.runtime.libraries import claim_process

# WeasyPrint starts here as it does in the command.
claim_process()

settings.register_profile("printkit", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("printkit")

# One worker draws the built-in kits while the others run tests that draw nothing, so that later tests find
# those faces in the cache. Long files come next, and the rest, which are short, let the workers end together.
ORDER = (
    "tests/kit/test_built_in_kits.py",
    "tests/checks/",
    "tests/engine/",
    "tests/balance/",
    "tests/browser/test_preview.py",
    "tests/test_",
    "tests/browser/",
    "tests/kit/",
    "tests/games/",
    "tests/web/",
    "",
)
# These whole groups are marked `slow`. Together they take over half of the time.
SLOW = (
    "tests/test_wheel.py",
    "tests/test_docs.py::test_the_commands_",
    "tests/browser/",
    "tests/checks/test_idle.py",
    "tests/engine/test_story.py::test_every_game",
    "tests/kit/test_built_in_kits.py",
    "tests/kit/test_rulebooks.py",
    "tests/kit/exports/test_exports.py",
    "tests/kit/test_command.py",
    "tests/kit/test_publish.py",
    "tests/kit/test_reuse.py",
    "tests/balance/test_strength.py",
    "tests/balance/test_tune.py",
    "tests/engine/test_learning.py",
    "tests/engine/test_search.py",
    "tests/kit/test_scaffold.py::test_a_starter",
    "tests/rules/test_compiled.py::test_whole_games",
    "tests/rules/test_fuzz.py::test_nothing_breaks",
    "tests/rules/test_recipes.py",
    "tests/web/table/test_room.py::test_reshuffling",
    "tests/web/table/test_table.py::test_every_click",
    "tests/web/table/test_words.py",
)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `make test`, and run by `make test-all`")


def pytest_sessionstart():
    # Where Python writes no bytecode by itself, each command would compile the package again.
    compileall.compile_dir(PACKAGE, quiet=2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker("slow")
    items.sort(key=lambda item: [item.nodeid.startswith(start) for start in ORDER].index(True))


def pytest_collection_finish():
    # Collect garbage as seldom as the command does, and never look through pytest's own objects.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One cache for the run, shared by its workers, and never the developer's own."""
    base = tmp_path_factory.getbasetemp()
    os.environ["PRINTKIT_CACHE"] = str(
        (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    )


@pytest.fixture
def cli(tmp_path):
    """Run the real command in the test's folder."""

    def run(*arguments, env=None, first="", may_crash=False):
        """`first` is Python to run before it. Unless it may crash, a fault in printkit fails the test."""
        start = ("-c", f"{first}\nfrom printkit.__main__ import run\nrun()") if first else ("-m", "printkit")
        done = subprocess.run(
            [sys.executable, *start, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=240,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert may_crash or "a fault in printkit" not in done.stderr + done.stdout, done.stderr
        return done

    return run


@pytest.fixture
def brief_play(monkeypatch):
    """A short rules check, for tests that look only at what is printed."""
    monkeypatch.setattr("printkit.checks.rules.MOVES", 2_000)


@pytest.fixture
def write(tmp_path):
    """Write a file under the test's folder and return its path."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def source(monkeypatch):
    """A web server of the test's own. It answers with `status`, `headers` and `body`, and keeps `asked`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            server.ready.wait()
            self.send_response(server.status)
            for header in {"Content-Length": len(server.body), **server.headers}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *arguments):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.headers, server.body, server.asked = 200, {}, b"", []
        server.address, server.ready = f"http://127.0.0.1:{server.server_port}", threading.Event()
        server.ready.set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.ready.set()
        server.shutdown()


@pytest.fixture
def variant(write):
    """Write mine.toml, with `text` from line 2. `settings` and `quantities` are like "a = 1, b = 2"."""

    def write_variant(base, text="", *, settings="", quantities=""):
        tables = {"settings": settings, "quantities": quantities}
        changes = "".join(f"[{name}]\n{lines}\n" for name, lines in tables.items() if lines)
        return write("mine.toml", f'extends = "{base}"\n{text}' + changes.replace(", ", "\n"))

    return write_variant


@pytest.fixture
def symlinks(tmp_path_factory):
    try:
        (tmp_path_factory.mktemp("links") / "link").symlink_to("anywhere")
    except OSError:
        pytest.skip("Symlinks cannot be made here.")
