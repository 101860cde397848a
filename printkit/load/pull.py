"""Save a game file's `source` as its card list."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from printkit.core import paths
from printkit.core.encoding import read_bytes
from printkit.core.findings import Finding, InputError, counted, errors_in, listing, unusable
from printkit.load.extends import read_game_files
from printkit.load.game_file import GameFile, path_as_meant
from printkit.load.sources import LIST_SUFFIXES, read_sheets
from printkit.load.spreadsheets import CardList, read_card_list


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
    path = _card_list_path(file)
    data = download(source, path.suffix.casefold(), place)
    findings: list[Finding] = []
    try:
        new = _read(data, path, file, findings)
    except InputError as error:
        message = f"The source is not a sound card list, so {path.name} is unchanged. Mend the errors there."
        raise InputError(*error.findings, Finding("error", "bad-source", message, place)) from None
    old = read_bytes(path) if path.exists() else None
    if old == data:
        return Pulled(path, len(new.rows), False, None, findings)
    previous = None
    if old is not None:
        _check_same_list(new, old, path, file)
        previous = path.with_stem(f"{path.stem}.before-pull")
        _save(previous, old)
    _save(path, data)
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


def _check_same_list(new: CardList, old: bytes, path: Path, file: GameFile) -> None:
    """An error page in plain text, or a sheet's wrong tab, reads as a list too."""
    try:
        columns = _read(old, path, file, []).columns
    except InputError:
        return
    if {column.casefold() for column in columns}.isdisjoint(column.casefold() for column in new.columns):
        message = (
            f"The source has none of the columns of {path.name} ({listing(columns)}), so that is unchanged. "
            f"Check the address and its tab. If they are right, rename {path.name} and pull again."
        )
        raise unusable("bad-source", message, file.top.place("source"))


def _save(path: Path, data: bytes) -> None:
    try:
        paths.write_whole(path, data)
    except OSError as error:
        message = f"The file cannot be written: {error.strerror}. Close any program that has it open."
        raise unusable("cannot-write", message, paths.shown(path)) from None
