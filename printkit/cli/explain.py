"""printkit explain"""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import typer

from printkit.cli.console import errors_as_json, print_json, printable, show_findings
from printkit.cli.options import AsJson, GameArgument, Trust

if TYPE_CHECKING:
    from printkit.rules.explain import Explanation
    from printkit.rules.explained import Explained

_KEY = (
    "Under each line, after the =, is what it was taken to mean.",
    "“The acting player” does the rule or plays the card; “the active player” has the turn; "
    "“card X” names a card for later.",
)
_WIDEST = 120


def explain(game: GameArgument, as_json: AsJson = False, trust: Trust = False) -> None:
    """Say what each line of the rules, and each card's effect, was taken to mean.

    \b
    Examples:
      printkit explain cloudfin
      printkit explain mine --json
    """
    from printkit.load import load_game
    from printkit.rules.explain import explain

    with errors_as_json(as_json):
        explanation = explain(load_game(game, trust=trust))
    if as_json:
        print_json(explanation.to_json())
    else:
        typer.echo("\n".join(_page(explanation)))
    show_findings(explanation.findings)
    raise typer.Exit(0 if explanation.ok else 1)


def _page(explanation: "Explanation") -> Iterator[str]:
    yield from (row for sentence in _KEY for row in _wrapped(sentence, "", ""))
    for file, lines in groupby(explanation.lines, lambda line: line.where.rpartition(":")[0]):
        yield from ("", typer.style(printable(file or "Cards"), bold=True, underline=True))
        yield from _file(list(lines))
    if explanation.words:
        yield from ("", typer.style("Words from the card list, and the cards that each takes in", bold=True))
    for word, cards in explanation.words.items():
        yield from _wrapped(f"{word}: {', '.join(cards) or 'no card'}", "  ", "      ")


def _file(lines: Sequence["Explained"]) -> Iterator[str]:
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        number, margin = line.where.rpartition(":")[2], " " * (6 + 2 * line.depth)
        if not (line.depth or line.runs_on):
            yield ""
        typed = f"{line.card}: {line.text}" if line.card else line.text
        first = f"{number:>4} ".ljust(len(margin) + 2 * line.runs_on)
        yield from (typer.style(row, bold=True) for row in _wrapped(typed, first, margin + "  "))
        if following and following.runs_on:
            continue
        told = line.finding.message if line.finding else line.meaning
        for at, row in enumerate(told.split("\n")):
            sign = "  " if at else "! " if line.finding else "= "
            indent = " " * (len(row) - len(row.lstrip()))
            rows = _wrapped(row.lstrip(), f"{margin}  {sign}{indent}", f"{margin}      {indent}")
            yield from (typer.style(each, fg="red" if line.finding else "cyan") for each in rows)


def _wrapped(text: str, first: str, later: str) -> list[str]:
    width = max(min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST), len(later) + 30)
    return textwrap.wrap(
        printable(text), width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )
