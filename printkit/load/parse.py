"""Step 1, parse: read each game file and the card lists that it names."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.core.encoding import read_bytes
from printkit.core.findings import InputError, errors_in
from printkit.core.paths import shown
from printkit.load.files.extends import read_game_files
from printkit.load.files.game_file import GameFile
from printkit.load.sources import read_sheets
from printkit.load.sources.picture_folder import read_picture_folder
from printkit.load.spreadsheets import CardList, read_card_list

_NO_CARDS = CardList((), [], None)


class Parsed(NamedTuple):
    """One game file, as it stands. A list that could not be read has no rows."""

    file: GameFile
    # None if the file keeps its base's cards.
    cards: CardList | None = None
    more_cards: Sequence[CardList] = ()


def parse(game: str | Path, sheet: list[str], quantity: str | None, encoding: str | None) -> Iterator[Parsed]:
    """The game's files, from the furthest base to its own."""
    files = read_game_files(game)
    last_list = max((n for n, file in enumerate(files) if file.names("cards", "more_cards")), default=0)
    for file in files[last_list:]:
        file.override(sheet, quantity, encoding)
    path, usual = None, ""
    sharers: list[GameFile] = []
    for file in files:
        has_list = file is files[0] or file.names("cards")
        if has_list:
            path, sharers = _find_list(file), []
        cards = None
        # Without a list of its own, a variant may choose another sheet or column of the one that it inherits.
        if has_list or (file.names("sheet", "quantity", "encoding") and not file.names("more_cards")):
            sharers.insert(0, file)
            cards = _read_list(path, file, sharers) if path else _NO_CARDS
        usual = (cards.quantity_column or "") if cards else usual
        choosers = [] if has_list else [file]
        more = [
            _read_list(own, file, choosers, usual, may_be_empty=True) for own in file.own_paths("more_cards")
        ]
        yield Parsed(file, cards, more)


def _find_list(file: GameFile) -> Path | None:
    top = file.top
    path = file.picture_folder() or (file.path if file.bare else file.own_path("cards", None))
    if path is None and not (top.values.get("cards", "") != "" and errors_in(top.findings)):
        message = (
            'The game has no card list. Add cards = "cards.csv", or extends = "<another game>", at the top.'
        )
        top.report("cards", "no-cards", message)
    return path


def _read_list(
    path: Path, file: GameFile, choosers: Sequence[GameFile], usual: str = "", may_be_empty: bool = False
) -> CardList:
    """The first of `choosers` to give a sheet or a quantity column decides it."""
    sheets = next((each.top.texts("sheet") for each in choosers if each.names("sheet")), [])
    quantity = next((each.top.text("quantity") for each in choosers if each.names("quantity")), None)
    findings = file.top.findings
    try:
        if path.is_dir():
            pictures = read_picture_folder(path, file.folders[0], findings)
            return read_card_list([pictures], None)._replace(notes=())
        encoding = next(filter(None, (each.encoding() for each in (file, *choosers))), "")
        read = read_sheets(read_bytes(path), shown(path), sheets, findings, encoding, file.language())
        rows = [row for sheet in read for row in sheet.rows.values()]
        # A lone row that is no row of headers is a card, and must not be passed over.
        if may_be_empty and len(rows) == 1 and {"id", "name"} <= set(map(str.casefold, rows[0].values())):
            return _NO_CARDS
        return read_card_list(read, quantity, usual)
    except InputError as error:
        # Loading goes on, so that one run reports the game file's other faults too.
        findings.extend(error.findings)
        return _NO_CARDS
