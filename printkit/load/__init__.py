"""Game files and card lists in; a Game out. Each file goes through parse, merge, resolve and validate."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from printkit.core.findings import InputError
from printkit.core.model import Game
from printkit.load.files.game_file import GameFile
from printkit.load.files.section import Section
from printkit.load.merge import merge
from printkit.load.parse import Parsed, parse
from printkit.load.resolve import resolve
from printkit.load.spreadsheets import CardList, Row
from printkit.load.translation import in_language
from printkit.load.validate import validate

__all__ = ["in_language", "load_game", "vary"]


def load_game(
    game: str | Path,
    *,
    sheet: Sequence[str] = (),
    quantity: str | None = None,
    encoding: str | None = None,
    trust: bool = False,
    language: str | None = None,
) -> Game:
    """Load a built-in game by name, a game file, a folder, or a bare card list.

    `sheet`, `quantity` and `encoding` stand in for the game file's keys of those names. Problems that can
    be survived are in the game's `findings`; InputError is raised only when no deck can be made.
    """
    loaded = None
    for parsed in parse(game, [sheet] if isinstance(sheet, str) else list(sheet), quantity, encoding):
        loaded = validate(resolve(parsed.file, merge(parsed, loaded), trust))
    assert loaded
    return in_language(loaded, language)


def vary(
    game: Game,
    settings: Mapping[str, object],
    quantities: Mapping[str, object],
    where: str = "",
    *,
    cells: Mapping[str, Mapping[str, str]] | None = None,
    judge: bool = True,
) -> Game:
    """What a variant file with these [settings] and [quantities] makes of `game`. Problems go into findings.

    `cells` are by a card's id and then by header. With `judge` off, a setting may lie outside its range.
    """
    changes = Section({"settings": settings, "quantities": quantities}, where, [])
    file = GameFile(game.file, changes, game.folders)
    places = {card.id: card.where for each in game.editions.values() for card in each.cards}
    rows = [Row({"id": id_, **own}, 1, places[id_], False) for id_, own in (cells or {}).items()]
    more = CardList(tuple({header: None for row in rows for header in row.cells}), rows, None)
    merged = merge(Parsed(file, None, [more] * bool(rows)), game, game.name, judge=judge)
    try:
        return validate(resolve(file, merged, game.trusted))
    except InputError as error:
        return replace(game, base=game, findings=error.findings)
