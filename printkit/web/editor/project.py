"""What the editor's page is told of a game's files."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from printkit.core.findings import Finding, InputError, unusable
from printkit.core.model import GENERATED_RULEBOOK, Card, FileName, Game, is_plain_rules
from printkit.core.paths import OutsideFolders, locate, shown
from printkit.kit.looks.fitting import places_of
from printkit.kit.looks.places import printable_columns
from printkit.load import load_game
from printkit.load.files.game_file import path_as_meant
from printkit.load.files.toml_text import parse_toml
from printkit.render.cards.sides import design_for
from printkit.render.layouts.reading import is_layout, read_layout
from printkit.web.editor.folder import TEXT_SUFFIXES, GameFolder, version_of
from printkit.web.editor.grid import Grid
from printkit.web.editor.text_edits import plain_text

Json = dict[str, Any]
_SIDES = ("front", "back")


class Project:
    """The game as its files are just now. What cannot be read raises InputError when it is asked for."""

    def __init__(self, file: Path, folder: GameFolder) -> None:
        self.file, self.folder, self.name = file, folder, folder.name_of(file)

    @cached_property
    def keys(self) -> Json:
        """The game file's own."""
        return dict(parse_toml(plain_text(self.folder.text(self.name)[0]), shown(self.file), []).values)

    @cached_property
    def game(self) -> Game:
        return load_game(self.file)

    @cached_property
    def cards(self) -> list[Card]:
        """Of all editions."""
        return list({card.id: card for each in self.game.editions.values() for card in each.cards}.values())

    @cached_property
    def list_key(self) -> str:
        return "cards" if "cards" in self.keys else "more_cards"

    @cached_property
    def list_name(self) -> str:
        named = self.keys.get(self.list_key, "")
        first = named[0] if isinstance(named, list) and named else named
        return self.own(FileName(path_as_meant(str(first)), (self.folder.root,)))

    def own(self, file: FileName | None) -> str:
        with suppress(OutsideFolders):
            return self.folder.name_of(locate(file.name, file.folders)) if file and file.name else ""
        return ""

    def grid(self, version: str | None = None) -> tuple[Grid, str]:
        name = self.list_name
        if "source" in self.keys or not name.casefold().endswith((".csv", ".tsv", ".txt")):
            raise unusable("not-a-table", "Carry on in CSV first, to change the cards here.", name)
        data = self.folder.read(name, version) or b""
        reading = (str(self.keys.get(key, "")) for key in ("encoding", "language"))
        return Grid(data, name, *reading), version_of(data)

    def places(self, grid: Grid) -> list[str]:
        """Return where each row is, as its card says it."""
        where = shown(self.folder.root / self.list_name)
        return [f"{where}:{grid.first_row + at}" for at in range(len(grid.rows))]

    @property
    def picture_column(self) -> str:
        return next(iter(places_of(self.game).get("picture", ())), "")

    def to_json(self) -> Json:
        view: Json = {"file": self.document(self.name), "folder": str(self.folder.root), "faults": []}
        # So that the page draws its card again when a picture has changed.
        view["stamp"] = self.folder.stamp()
        with suppress(InputError):
            view["table"] = self._table()
        try:
            return view | self._of_the_game()
        except InputError as error:
            return view | {"faults": [each.to_json() for each in error.findings]}

    def document(self, name: str) -> Json:
        text, version = self.folder.text(name)
        return {
            "name": name,
            "where": shown(self.folder.root / name),
            "text": plain_text(text),
            "version": version,
        }

    def _table(self) -> Json:
        with suppress(InputError):
            grid, version = self.grid()
            places = self.places(grid)
            return {
                "name": self.list_name,
                "version": version,
                "headers": grid.headers,
                "rows": grid.rows,
                "places": places,
            }
        cards = self.cards
        return {
            "name": self.list_name,
            "version": None,
            "headers": list(cards[0].fields) if cards else [],
            "rows": [list(card.fields.values()) for card in cards],
            "places": [card.where for card in cards],
        }

    def _of_the_game(self) -> Json:
        game = self.game
        rules = self.folder.name_of(game.rules) if game.rules and is_plain_rules(game.rules) else ""
        book, own_book = game.look.rulebook, self.own(game.look.rulebook)
        return {
            "game": {
                "name": game.name,
                "players": game.players and [game.players[0], game.players[-1]],
                "size": list(game.look.size),
                "settings": dict(game.manifest().settings),
                "base": game.base and game.base.name,
                "quantity": game.quantity_column,
                "columns": list(self.cards[0].fields) if self.cards else [],
                "printable": list(printable_columns(game)),
                "places": places_of(game),
                "cards": [self._card(card) for card in self.cards],
                "designs": list(self._designs()),
                "pictures": self.folder.pictures(),
                "fonts": [font.family for font in game.look.fonts],
                "rules": rules and self.document(rules),
                "rulesAre": "none" if not game.rules else "plain" if game.has_plain_rules else "python",
                "rulebook": own_book and self.document(own_book),
                "rulebookIs": "none"
                if not book
                else "generated"
                if book == GENERATED_RULEBOOK
                else "written",
            }
        }

    def _card(self, card: Card) -> Json:
        design = design_for(card, self.game.look)
        files = {side: file.name if (file := getattr(design, side)) else "" for side in _SIDES}
        length = sum(map(len, card.printed_cells().values()))
        about = {
            "id": card.id,
            "name": card.label,
            "where": card.where,
            "copies": card.quantity,
            "length": length,
        }
        return about | files | {"cells": {h: cell for h, cell in card.fields.items() if len(cell) < 40}}

    def _designs(self) -> Iterator[Json]:
        """One for each side that some card has."""
        used = {
            (side, file)
            for card in self.cards
            for side in _SIDES
            if (file := getattr(design_for(card, self.game.look), side))
        }
        conditions = {
            file: design.where for design in self.game.look.designs for file in (design.front, design.back)
        }
        for side, file in sorted(
            used, key=lambda each: (each[0] != "front", bool(conditions.get(each[1])), each[1].name)
        ):
            own, where = self.own(file), conditions.get(file) or {}
            view: Json = {
                "side": side,
                "file": file.name,
                "only": ", ".join(e for own in where.values() for e in own),
            }
            if own.casefold().endswith(TEXT_SUFFIXES):
                view["document"] = self.document(own)
            if own and is_layout(own):
                try:
                    layout = read_layout(self.folder.root / own)
                    view["layout"] = {"colours": layout.colours, "layers": layout.layers}
                except InputError as error:
                    view["faults"] = list(map(Finding.to_json, error.findings))
            elif own:
                view["styles"] = [
                    self.document(name) for name in map(self.own, self.game.look.styles) if name
                ]
            yield view
