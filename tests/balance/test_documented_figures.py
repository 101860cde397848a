"""The figures in the docs are what their commands print."""

import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LEFT_OUT = "…\n"


@pytest.mark.parametrize(("page", "outputs"), [("balance.md", 1), ("variants.md", 2)])
def test_a_page_shows_what_simulate_prints(page, outputs, cli, write):
    command, compared = "", 0
    for language, file, content in BLOCK.findall((DOCS / page).read_text(encoding="utf-8")):
        if file:
            write(file, content)
        elif language == "sh":
            command = content
        elif language == "text" and command.startswith("printkit simulate"):
            # A report only repeats the figures, and is slow to write.
            done = cli(*shlex.split(re.sub(r" --report \S+", "", command))[1:])
            for part in content.split(LEFT_OUT):
                assert part in done.stdout
            compared += 1
    assert compared == outputs
