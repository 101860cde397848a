"""Step 1, parse: read each game file and the card lists that it names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from printkit.core.findings import InputError, errors_in
from printkit.load.extends import read_game_files
from printkit.load.game_file import GameFile
from printkit.load.spreadsheets import CardList, read_card_list

_NO_CARDS = CardList((), [], None)


@dataclass(frozen=True)
class Parsed:
    """One game file, as it stands. A list that could not be read has no rows."""

    file: GameFile
    # None if the file keeps its base's cards.
    cards: CardList | None = None
    more_cards: Sequence[CardList] = ()


def parse(game: str | Path, sheet: list[str], quantity: str | None) -> Iterator[Parsed]:
    """The game's files, from the furthest base to its own."""
    files = read_game_files(game)
    last_list = max((n for n, file in enumerate(files) if file.names("cards", "more_cards")), default=0)
    for file in files[last_list:]:
        file.override(sheet=sheet, quantity=quantity)
    path = None
    sharers: list[GameFile] = []
    for file in files:
        has_list = file is files[0] or file.names("cards")
        if has_list:
            path, sharers = _find_list(file), []
        cards = None
        # Without a list of its own, a variant may choose another sheet or column of the one that it inherits.
        if has_list or (file.names("sheet", "quantity") and not file.names("more_cards")):
            sharers.insert(0, file)
            cards = _read_list(path, file, sharers) if path else _NO_CARDS
        more = [_read_list(own, file, [] if has_list else [file]) for own in file.own_paths("more_cards")]
        yield Parsed(file, cards, more)


def _find_list(file: GameFile) -> Path | None:
    path, top = file.path if file.bare else file.own_path("cards", None), file.top
    if path is None and not (top.values.get("cards", "") != "" and errors_in(top.findings)):
        message = (
            'The game has no card list. Add cards = "cards.csv", or extends = "<another game>", at the top.'
        )
        top.report("cards", "no-cards", message)
    return path


def _read_list(path: Path, file: GameFile, choosers: Sequence[GameFile]) -> CardList:
    """The first of `choosers` to give a sheet or a quantity column decides it."""
    sheets = next((each.top.texts("sheet") for each in choosers if each.names("sheet")), [])
    quantity = next((each.top.text("quantity") for each in choosers if each.names("quantity")), None)
    findings = file.top.findings
    try:
        return read_card_list(path, sheets, quantity, findings)
    except InputError as error:
        # Loading goes on, so that one run reports the game file's other faults too.
        findings.extend(error.findings)
        return _NO_CARDS
