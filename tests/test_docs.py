"""Run the manual. Each page's commands run in order, in a folder that holds only the examples.

A block with title="…" is written to that file. A `text` block is the output of the commands before it, in
which a line `…` stands for lines left out.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
# These wait for Ctrl-C, or change the reader's own shell.
NOT_RUN = ("printkit preview", "printkit play", "printkit --install-completion")
# So many outputs of `simulate` on these pages are compared to the letter, spacing and order included.
EXACT_FIGURES = {"balance.md": 1, "variants.md": 2}
# The full rules check and the worker processes have tests of their own, and both cores are already busy.
SPARING = """
import printkit.checks.rules, printkit.runtime.workers
printkit.checks.rules.MOVES = 24_000
printkit.runtime.workers.usable_cores = lambda: 1
"""


def name_of(page):
    return page.name


@pytest.mark.parametrize("page", [p for p in PAGES if "\nprintkit " in p.read_text("utf-8")], ids=name_of)
def test_the_commands_do_what_the_page_says(page, cli, write, tmp_path):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    output, figures, compared = "", None, 0
    for language, title, body in BLOCK.findall(page.read_text("utf-8")):
        if title:
            write(title, body)
        elif language == "sh":
            output, figures = "", None
            for line in body.splitlines():
                if line.startswith("printkit ") and not line.startswith(NOT_RUN):
                    done = cli(*shlex.split(line, comments=True)[1:], first=SPARING)
                    assert done.returncode == int(line.endswith("# exits 1")), f"{line}\n{done.stderr}"
                    output += " ".join(f" {done.stderr} {done.stdout} ".split())
                    if line.startswith("printkit simulate") and page.name in EXACT_FIGURES:
                        figures = done.stdout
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


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_and_pictures_lead_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")


def test_the_reference_names_every_command_and_flag():
    from typer.main import get_command

    from printkit.cli import app

    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    for name, command in get_command(app).commands.items():
        flags = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")]
        assert [word for word in (name, *flags) if f"`{word}" not in reference] == []
