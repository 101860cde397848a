"""printkit manifest: what a game holds."""

import json
import shutil
import sys
from collections.abc import Callable

from printkit.cli.console import errors_as_json, print_json, printable, show_findings
from printkit.cli.options import AsJson, Edition, GameArgument, Quantity, Sheet, Trust
from printkit.findings import InputError, counted, errors_in
from printkit.model import PILES, Card, Manifest

# Rich takes about a millisecond a row; a longer list is for a script.
_MOST_ROWS = 2_000
_WIDTH_IN_A_PIPE = 200


def manifest(
    game: GameArgument,
    edition: Edition = None,
    as_json: AsJson = False,
    sheet: Sheet = None,
    quantity: Quantity = None,
    trust: Trust = False,
) -> None:
    """Show a game's cards and how many there are of each.

    Example: printkit manifest cards.xlsx --sheet Spells --quantity Copies
    """
    from printkit.load import load_game

    with errors_as_json(as_json):
        loaded = load_game(game, sheet=sheet or (), quantity=quantity, trust=trust)
        if errors_in(loaded.findings):
            raise InputError(*loaded.findings)
        chosen = loaded.manifest(edition)
    if as_json:
        print_json(chosen.to_json())
    else:
        _print_table(chosen)
    show_findings(loaded.findings)


def _print_table(manifest: Manifest) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    columns: dict[str, Callable[[Card], str]] = {"Card": lambda card: card.name, "Id": lambda card: card.id}
    if any(card.kind != card.id for card in manifest.cards):
        columns["Kind"] = lambda card: card.kind
    if any(card.pile != "deck" for card in manifest.cards):
        columns["Pile"] = lambda card: card.pile
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("Copies", justify="right")
    for heading in columns:
        table.add_column(heading, overflow="fold")
    for card in sorted(manifest.cards, key=lambda card: PILES.index(card.pile))[:_MOST_ROWS]:
        cells = (Text(printable(cell(card))) for cell in columns.values())
        table.add_row(f"{card.quantity:,}", *cells, style=None if card.quantity else "dim")
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
    console = Console(width=width, markup=False, emoji=False, highlight=False)
    console.print(printable(f"{manifest.name}, {manifest.edition} edition"), style="bold")
    console.print(table)
    if len(manifest.cards) > _MOST_ROWS:
        console.print(f"And {counted(len(manifest.cards) - _MOST_ROWS, 'more row')}, which --json lists.")
    console.print(f"Deck: {counted(manifest.total('deck'), 'card')}", style="bold")
    if beside := [f"{pile} {total:,}" for pile in PILES[1:] if (total := manifest.total(pile))]:
        console.print(f"Beside it: {', '.join(beside)}")
    if manifest.settings:
        settings = (
            f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in manifest.settings.items()
        )
        console.print(printable(f"Settings: {', '.join(settings)}"))
