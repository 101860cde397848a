"""Run the manual. Each page's commands run in order, in a folder that holds only the examples.

A block with title="…" is written to that file. A `text` block is the output of the commands before it, in
which a line `…` stands for lines left out. They must fail if it shows an error, and succeed if not.
"""

import re
import shlex
import shutil
import signal
from itertools import pairwise
from pathlib import Path

import pytest

from printkit import __main__

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
# These wait for Ctrl-C, or change the reader's own shell.
NOT_RUN = ("printkit edit", "printkit preview", "printkit play", "printkit --install-completion")
# So many outputs of `simulate` on these pages are compared to the letter, spacing and order included.
EXACT_FIGURES = {"balance.md": 1, "variants.md": 2}


@pytest.fixture
def printkit(tmp_path, monkeypatch, capfd, brief_play):
    """The command, run in this process, since starting Python for each line is slow.

    That start, the full rules check and the worker processes have tests of their own.
    """
    monkeypatch.chdir(tmp_path)
    for module in ("runtime.workers", "kit.standby"):
        monkeypatch.setattr(f"printkit.{module}.usable_cores", lambda: 1)

    def run(line):
        monkeypatch.setattr("sys.argv", shlex.split(line))
        with pytest.raises(SystemExit) as stop:
            __main__.run()
        return stop.value.code, *capfd.readouterr()

    on_terminate = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, on_terminate)


def name_of(page):
    return page.name


@pytest.mark.parametrize("page", [p for p in PAGES if "\nprintkit " in p.read_text("utf-8")], ids=name_of)
def test_the_commands_do_what_the_page_says(page, printkit, write, tmp_path):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    output, figures, compared = "", None, 0
    blocks = BLOCK.findall(page.read_text("utf-8"))
    for (language, title, body), (_, _, following) in pairwise([*blocks, ("", "", "")]):
        if title:
            write(title, body)
        elif language == "sh":
            output, figures = "", None
            for line in body.splitlines():
                if line.startswith("printkit ") and not line.startswith(NOT_RUN):
                    status, out, err = printkit(line)
                    assert status == ("\nerror: " in f"\n{following}"), f"{line}\n{err}"
                    output += " ".join(f" {err} {out} ".split())
                    if line.startswith("printkit simulate") and page.name in EXACT_FIGURES:
                        figures = out
        elif language == "text" and output:
            for line in body.splitlines():
                assert " ".join(line.strip("… ").split()) in output
            if figures is not None:
                for part in body.split("…\n"):
                    assert part in figures
                compared += 1
    assert compared == EXACT_FIGURES.get(page.name, 0)


def test_the_python_example_runs(tmp_path, monkeypatch, capsys, brief_play):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    exec("".join(body for language, _, body in BLOCK.findall(page) if language == "python"), {})
    assert "cards-a4.pdf" in capsys.readouterr().out


def anchors(page):
    headings = re.findall("^#+ (.+)", page.read_text("utf-8").lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_every_picture_is_shown():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [path.name for path in (ROOT / "docs/images").iterdir() if f"/{path.name})" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_and_pictures_lead_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")


def test_the_reference_names_every_command_and_flag():
    from typer.main import get_command

    from printkit.cli import app

    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    for name, command in get_command(app).commands.items():
        flags = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")]
        assert [word for word in (name, *flags) if f"`{word}" not in reference] == []
