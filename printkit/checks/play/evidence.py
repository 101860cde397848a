"""Write the record of a game that went wrong, for `printkit replay`."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path

from printkit.checks.play.audited_game import Failure
from printkit.core.findings import Finding
from printkit.core.model import Game, Manifest, with_bases
from printkit.core.paths import relative_name, shown, write_whole
from printkit.engine.record import Record
from printkit.load import vary

WRITER = "printkit check"


def with_record(finding: Finding, game: Game, failure: Failure, folder: Path, nth: int = 1) -> Finding:
    """`nth` tells apart the findings of one run that have the same code."""
    try:
        return replace(finding, record=_write(game, failure, folder, finding.code, nth))
    except OSError as error:
        excuse = f"Its record could not be written in {shown(folder)}: {error.strerror or error}."
        return replace(finding, message=f"{finding.message} {excuse}")


def _write(game: Game, failure: Failure, folder: Path, code: str, nth: int) -> Path:
    record = _record(game, failure)
    if Path(record.game).is_absolute():
        record = replace(record, game=relative_name(Path(record.game), folder))
    stem = f"{game.slug}-{failure.edition}-{code}"
    names = (folder / f"{stem}{f'-{number}' * (number > 1)}.json" for number in count(1))
    usable = (path for path in names if _is_free_or_ours(path))
    path = next(path for number, path in enumerate(usable, 1) if number == nth)
    write_whole(path, record.to_text(written_by=WRITER, finding=code).encode())
    return path


def _is_free_or_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return not os.path.lexists(path)
    with path.open("rb") as file:
        return f'\n "written_by": "{WRITER}",'.encode() in file.read(80)


def _record(game: Game, failure: Failure) -> Record:
    """A variant is written as its base and its changes, so that mending it does not spoil the record."""
    played = game.manifest(failure.edition)
    record = Record(
        game.reference, failure.players, failure.shuffles, failure.moves, failure.edition, rolls=failure.rolls
    )
    for base in with_bases(game.base):
        if base.rules != game.rules or base.players != game.players or played.edition not in base.editions:
            break
        usual = base.manifest(played.edition).settings
        settings = {name: value for name, value in played.settings.items() if usual.get(name) != value}
        totals = vary(base, settings, {}, judge=False).manifest(played.edition).quantities()
        quantities = {kind: total for kind, total in played.quantities().items() if totals.get(kind) != total}
        again = vary(base, settings, quantities, judge=False).manifest(played.edition)
        if _in_play(again, base) != _in_play(played, game):
            break
        record = replace(record, game=base.reference, settings=settings, quantities=quantities)
    return record


def _in_play(manifest: Manifest, game: Game) -> object:
    """All that rules can learn from a manifest."""
    rows = [
        (card.kind, card.pile, card.quantity, {**card.fields, game.quantity_column: ""})
        for card in manifest.cards
    ]
    return dict(manifest.settings), rows
