"""Save a game file's `source` as its card list."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from printkit.core import paths
from printkit.core.cells import ERROR_VALUE
from printkit.core.findings import Finding, InputError, counted, errors_in, listing, shortened, unusable
from printkit.core.user_files import UserFile
from printkit.load.files.extends import read_game_files
from printkit.load.files.game_file import GameFile, path_as_meant
from printkit.load.rows.card_ids import name_of
from printkit.load.sources import LIST_SUFFIXES, TABLE_SUFFIXES, fitting_suffixes, read_sheets
from printkit.load.spreadsheets import CardList, read_card_list
from printkit.load.spreadsheets.header_words import fold

_LONGEST_MESSAGE = 8
_PARSED_BY_NAME = (".json", ".jsonl", ".yaml", ".yml")
_FAILURE_KEYS = {"error", "errors", "message", "detail", "status", "statuscode"}
_LOADING = re.compile(r"(Loading|Wird geladen|Chargement( en cours)?|Cargando|Carregando) ?(\.\.\.|…)")
_FAILURE = re.compile(
    r"\b(error|too many requests|rate limit|quota|not found|unauthori[sz]ed|forbidden|denied|unavailable"
    r"|try (again )?later)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Pulled:
    path: Path
    rows: int
    changed: bool
    # Where the list that was replaced is kept.
    previous: Path | None
    findings: Sequence[Finding]

    def __str__(self) -> str:
        if not self.changed:
            return f"{paths.shown(self.path)} is up to date."
        kept = f" The list it replaces is kept as {self.previous.name}." if self.previous else ""
        return f"Saved {counted(self.rows, 'row')} as {paths.shown(self.path)}.{kept}"


def has_source(game: str | Path) -> bool:
    with suppress(InputError):
        return read_game_files(game)[-1].names("source")
    return False


def pull(game: str | Path) -> Pulled:
    """Raises InputError, and leaves the card list as it is, unless the reply is a sound list."""
    from printkit.load.sources.download import download

    file = read_game_files(game)[-1]
    source, place = file.top.text("source"), file.top.place("source")
    if not source:
        message = (
            "There is nothing to pull. In a game file, add the sheet's address beside its card list: "
            'source = "https://docs.google.com/spreadsheets/d/…".'
        )
        raise unusable("no-source", message, place)
    old = UserFile.read(_card_list_path(file))
    path = old.path
    data = download(source, path.suffix.casefold(), place)
    findings: list[Finding] = []
    try:
        new = _read(data, path, file, findings)
    except InputError as error:
        message = f"The source is not a sound card list, so {path.name} is unchanged. Mend the errors there."
        if path.suffix.casefold() in _PARSED_BY_NAME:
            message += f" If it is CSV, name the list {path.stem}.csv in the game file."
        raise InputError(*error.findings, Finding("error", "bad-source", message, place)) from None
    if old.data != data and _is_a_message(data, new, path):
        message = (
            f"The source answers '{shortened(data[:400].decode(errors='replace'))}', which is no card list. "
            f"{path.name} is unchanged. Check the address, or try again later."
        )
        raise unusable("bad-source", message, place)
    _check_format(data, path, file)
    if old.data == data:
        return Pulled(path, len(new.rows), False, None, findings)
    findings += _compare(new, old, file)
    previous = None
    if old.data is not None:
        previous = path.with_stem(f"{path.stem}.before-pull")
        UserFile.read(previous).replace(old.data)
    old.replace(data)
    return Pulled(path, len(new.rows), True, previous, findings)


def _card_list_path(file: GameFile) -> Path:
    """The file need not exist yet."""
    key = "cards" if file.names("cards") else "more_cards"
    names, folder = file.top.texts(key), file.folders[0]
    if len(names) != 1 or Path(names[0]).suffix.casefold() not in LIST_SUFFIXES:
        message = 'Name the one file to save the source as, like cards = "cards.csv".'
        raise unusable("no-cards", message, file.top.place(key))
    name = path_as_meant(names[0])
    try:
        found = paths.locate(name, [folder])
        path = found if found and found.is_relative_to(folder) else Path(os.path.realpath(folder / name))
        if not path.is_relative_to(folder):
            raise paths.OutsideFolders(name)
    except (paths.OutsideFolders, ValueError):
        message = (
            f"'{name}' lies outside the game's folder, so it is not written. Name a file in that folder."
        )
        raise unusable("outside-folder", message, file.top.place(key)) from None
    return path


def _read(data: bytes, path: Path, file: GameFile, findings: list[Finding]) -> CardList:
    sheets = read_sheets(
        data,
        f"the source of {path.name}",
        file.top.texts("sheet"),
        findings,
        file.encoding(),
        file.language(),
    )
    cards = read_card_list(sheets, file.top.text("quantity"))
    if errors_in(findings):
        raise InputError(*errors_in(findings))
    return cards


def _check_format(data: bytes, path: Path, file: GameFile) -> None:
    """printkit goes by a file's content, but a spreadsheet program goes by its name."""
    suffix, fitting = path.suffix.casefold(), fitting_suffixes(data, file.encoding(), file.language())
    # Some JSON and YAML is known only by its name, and has just been read as that.
    if suffix in fitting or (suffix in _PARSED_BY_NAME and fitting[0] in (".csv", ".tsv")):
        return
    message = (
        f"The source is a {fitting[0]} file, so it is not saved as {path.name}. Name the list "
        f"{path.stem}{fitting[0]} in the game file, or give the address of a {suffix} file."
    )
    raise unusable("bad-source", message, file.top.place("source"))


def _is_a_message(data: bytes, new: CardList, path: Path) -> bool:
    """Return whether the reply is a server's word of failure, which can be read as a list too."""
    if len(new.rows) > _LONGEST_MESSAGE:
        return False
    with suppress(ValueError):
        if isinstance(reply := json.loads(data), dict):
            keys = set(map(fold, reply))
            return "cards" not in keys and bool(
                keys & _FAILURE_KEYS or path.suffix.casefold() in TABLE_SUFFIXES
            )
    if len(set(new.columns) - {"quantity"}) > 1 or sum(row.quantity > 1 for row in new.rows) > 1:
        return False
    return bool(_FAILURE.search(data[:400].decode(errors="replace")))


def _compare(new: CardList, old: UserFile, file: GameFile) -> list[Finding]:
    """Return what the old list had that the new one lacks. Raises InputError if it is no later version."""
    try:
        known = _read(old.data or b"", old.path, file, [])
    except InputError:
        return []
    name, place = old.path.name, file.top.place("source")
    columns = set(map(str.casefold, new.columns))
    shared = columns.intersection(map(str.casefold, known.columns))
    has_same_cards = not set(map(name_of, known.rows)).isdisjoint(map(name_of, new.rows))
    # A sheet's wrong tab reads as a list too.
    if not shared or not (has_same_cards or 2 * len(shared) > len(known.columns)):
        lacking = "none of the cards, and few of the columns," if shared else "none of the columns"
        message = (
            f"The source has {lacking} of {name} ({listing(known.columns)}), so that is unchanged. "
            f"Check the address and its tab. If they are right, rename {name} and pull again."
        )
        raise unusable("bad-source", message, place)
    already = dict(_unfinished(known))
    if spoilt := [(header, cell) for header, cell in _unfinished(new) if header not in already]:
        message = (
            f"The source has '{spoilt[0][1]}' under '{spoilt[0][0]}', so {name} is unchanged. "
            "Mend the sheet, or try again when it has finished its sums."
        )
        raise unusable("bad-source", message, place)
    if lost := [
        f"'{c}'" for c in known.columns if c.casefold() not in columns and any(r.cells[c] for r in known.rows)
    ]:
        message = f"The source lacks {listing(lost)}, which {name} had. The earlier list is kept beside it."
        return [Finding("warning", "columns-lost", message, paths.shown(old.path))]
    return []


def _unfinished(cards: CardList) -> Iterator[tuple[str, str]]:
    cells = (pair for row in cards.rows for pair in row.cells.items())
    return (
        (header, cell) for header, cell in cells if ERROR_VALUE.fullmatch(cell) or _LOADING.fullmatch(cell)
    )
