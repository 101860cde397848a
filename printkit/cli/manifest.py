"""printkit manifest: what a game holds."""

import json
from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from printkit.cli.console import errors_as_json, print_json, show, show_findings
from printkit.cli.options import AsJson, Edition, Encoding, GameArgument, Quantity, Sheet, Trust
from printkit.core.findings import InputError, counted, errors_in
from printkit.core.model import PILES, Card, Manifest

_WIDEST_COLUMN = 40


def manifest(
    game: GameArgument,
    edition: Edition = None,
    as_json: AsJson = False,
    sheet: Sheet = None,
    quantity: Quantity = None,
    encoding: Encoding = None,
    trust: Trust = False,
) -> None:
    """Show a game's cards and how many there are of each.

    Example: printkit manifest cards.xlsx --sheet Spells --quantity Copies
    """
    from printkit.load import load_game

    with errors_as_json(as_json):
        loaded = load_game(game, sheet=sheet or (), quantity=quantity, encoding=encoding, trust=trust)
        if errors_in(loaded.findings):
            raise InputError(*loaded.findings)
        chosen = loaded.manifest(edition)
    if as_json:
        print_json(chosen.to_json())
    else:
        show(*_describe(chosen))
    show_findings(loaded.findings)


def _describe(manifest: Manifest) -> Iterator[str]:
    yield from (f"{manifest.name}, {manifest.edition} edition", "")
    yield from _table(manifest.cards)
    yield from ("", f"Deck: {counted(manifest.total('deck'), 'card')}")
    if beside := [
        f"{pile} {total:,}" for pile in _piles(manifest.cards)[1:] if (total := manifest.total(pile))
    ]:
        yield f"Beside it: {', '.join(beside)}"
    settings = [
        f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in manifest.settings.items()
    ]
    if settings:
        yield f"Settings: {', '.join(settings)}"


def _piles(cards: Sequence[Card]) -> list[str]:
    return list(dict.fromkeys([*PILES, *(card.pile for card in cards)]))


def _table(rows: Sequence[Card]) -> Iterator[str]:
    """Padded by hand: Rich would add a fifth to the command's time, and a millisecond a row."""
    order = {pile: position for position, pile in enumerate(_piles(rows))}
    cards = sorted(rows, key=lambda card: order[card.pile])
    columns = [["Card", *(card.name for card in cards)]]
    if any(card.kind != card.id for card in cards):
        columns.append(["Kind", *(card.kind for card in cards)])
    if any(card.pile != "deck" for card in cards):
        columns.append(["Pile", *(card.pile for card in cards)])
    columns.append(["Id", *(card.id for card in cards)])
    copies = [" Copies", *(f"{card.quantity:>7,}" for card in cards)]
    for cells in zip(copies, *map(_padded, columns), strict=True):
        yield "  ".join(cells).rstrip()


def _padded(column: Sequence[str]) -> list[str]:
    cells = [" ".join(cell.split()) for cell in column]
    widths = [len(cell) + sum(east_asian_width(letter) in "WF" for letter in cell) for cell in cells]
    widest = min(max(widths), _WIDEST_COLUMN)
    return [cell + " " * (widest - width) for cell, width in zip(cells, widths, strict=True)]
