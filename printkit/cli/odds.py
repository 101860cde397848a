"""printkit odds: how often will I draw that?"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

import typer

from printkit.cli import options as shared
from printkit.cli.console import errors_as_json, print_json, show, show_findings
from printkit.core.findings import InputError, counted, errors_in, listing, suggest, unusable
from printkit.core.model import Card, absent_values

_MOST_ROWS = 200


def odds(
    game: shared.GameArgument,
    draw: Annotated[str, typer.Option(metavar="N", help="Cards drawn. A range like 5..10 gives a table.")],
    want: Annotated[
        list[str] | None,
        typer.Option(metavar="COUNT:COLUMN=VALUE", help="At least so many such cards. Repeatable."),
    ] = None,
    alike: Annotated[
        str | None, typer.Option(metavar="COUNT:COLUMN", help="At least so many with one value there.")
    ] = None,
    among: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN=VALUE", help="Draw only from such cards. Repeatable.")
    ] = None,
    edition: shared.Edition = None,
    as_json: shared.AsJson = False,
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    encoding: shared.Encoding = None,
    trust: shared.Trust = False,
) -> None:
    """Give the exact chance that cards drawn from the shuffled deck hold what you want.

    \b
    Examples:
      printkit odds cards.csv --draw 7 --want 2:type=Land --want 1:cost=1,2
      printkit odds cloudfin --draw 4..10 --alike 3:kind --among type=fish
    """
    from printkit.balance.odds import Alike, Want, chances
    from printkit.load import load_game

    with errors_as_json(as_json):
        loaded = load_game(game, sheet=sheet or (), quantity=quantity, encoding=encoding, trust=trust)
        if errors_in(loaded.findings):
            raise InputError(*loaded.findings)
        if not want and not alike:
            message = "Say what to look for, like --want 2:type=Spell or --alike 3:kind."
            raise unusable("bad-option", message, "--want")
        rows = loaded.manifest(edition).cards
        deck = _deck(rows, among or ())
        size = sum(card.quantity for card in deck)
        draws = _draws(draw, size)
        counts = [_count(text, "--want", "2:type=Spell") for text in want or ()]
        wants = [Want(least, *_condition(rest, rows, "--want")) for least, rest in counts]
        same = None
        if alike:
            least, column = _count(alike, "--alike", "3:kind")
            same = Alike(least, _column(column, rows, "--alike"))
        results = dict(zip(draws, chances(deck, draws, wants, same), strict=True))
    if as_json:
        table = [{"draw": n, "probability": float(p), "exact": _exact(p)} for n, p in results.items()]
        print_json({**table[-1], "deck": size, "table": table})
    else:
        asked = [f"{w.least} with {w.column} {listing(w.values, last='or')}" for w in wants]
        asked += [f"{same.least} of the same {same.column}"] if same else []
        heading = f"The chance of at least {listing(asked, most=20)}, from {counted(size, 'card')}:"
        show(heading, "", *_table(results))
    show_findings(finding for finding in loaded.findings if finding.severity != "note")


def _deck(rows: Sequence[Card], among: Sequence[str]) -> list[Card]:
    conditions = [_condition(text, rows, "--among") for text in among]
    if not any(column.casefold() == "pile" for column, _ in conditions):
        conditions.append(("pile", ("deck",)))
    return [card for card in rows if all(card.matches({column: values}) for column, values in conditions)]


def _draws(text: str, size: int) -> range:
    match = re.fullmatch(r"\s*(\d{1,9})(?:\s*(?:\.\.|-)\s*(\d{1,9}))?\s*", text)
    draws = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not 0 < len(draws) <= _MOST_ROWS:
        message = f"'{text}' is not a number of cards. Write one like 5, or up to {_MOST_ROWS} like 5..10."
        raise unusable("bad-option", message, "--draw")
    if draws[-1] > size:
        message = f"There are only {size:,} cards to draw from, so {draws[-1]:,} cannot be drawn."
        raise unusable("bad-option", message, "--draw")
    return draws


def _count(text: str, flag: str, example: str) -> tuple[int, str]:
    if match := re.fullmatch(r"\s*(\d{1,9})\s*:(.+)", text, re.DOTALL):
        return int(match[1]), match[2]
    raise unusable("bad-option", f"'{text}' does not say how many. Write it like {example}.", flag)


def _column(name: str, rows: Sequence[Card], flag: str) -> str:
    known = {column.casefold(): column for column in ("id", "kind", "pile", *rows[0].fields)}
    if name.strip().casefold() not in known:
        raise unusable(
            "unknown-column", f"There is no column '{name}'. {suggest(name, known.values())}", flag
        )
    return known[name.strip().casefold()]


def _condition(text: str, rows: Sequence[Card], flag: str) -> tuple[str, tuple[str, ...]]:
    """Commas part several values, unless a card has the whole text."""
    name, equals, value = map(str.strip, text.partition("="))
    if not equals:
        raise unusable("bad-option", f"'{text}' needs a column and a value, like type=Spell.", flag)
    column = _column(name, rows, flag)
    is_whole = any(card.matches({column: (value,)}) for card in rows)
    values = (value,) if is_whole else tuple(part.strip() for part in value.split(","))
    for message in absent_values({column: values}, rows):
        raise unusable("unknown-value", message, flag)
    return column, values


def _exact(chance: Fraction) -> str | None:
    """Python refuses to spell out very long numbers."""
    return str(chance) if chance.denominator < 10**1000 else None


def _table(results: dict[int, Fraction]) -> Iterator[str]:
    yield "Drawn      Chance"
    for draw, chance in results.items():
        percent = f"{float(chance) * 100:.3f}"
        if 0 < chance < 1:
            percent = {"0.000": "<0.001", "100.000": ">99.999"}.get(percent, percent)
        rarity = f"  1 in {float(1 / chance):,.1f}" if 1e-12 < chance <= 0.5 else ""
        yield f"{draw:>5}  {percent:>8} %{rarity}"
