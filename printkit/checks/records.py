"""Replay a record file: find its game, apply its changes, and play it through."""

import json
import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from printkit.core.encoding import read_text
from printkit.core.findings import CheckFailed, Finding, PrintkitError, counted, errors_in, listing, unusable
from printkit.core.model import Game
from printkit.core.paths import built_in_games, is_built_in, shown
from printkit.engine.faults import Fault, guarded
from printkit.engine.interface import engine_of
from printkit.engine.narration import Story
from printkit.engine.record import Record, bad_record, parse_record
from printkit.engine.replay import Replay
from printkit.engine.seats import unplayable_count
from printkit.engine.table import Box
from printkit.load import load_game, vary
from printkit.rules.loading import load_rules
from printkit.runtime.cache import digest

# Faults of the call, not of the record.
UNUSABLE = ("untrusted-rules", "missing-record")


@dataclass
class Replayed:
    """What became of one record. After an error, `story` holds the game up to it."""

    outcome: dict[str, object] = field(default_factory=dict)
    story: list[str] = field(default_factory=list)
    errors: list[Finding] = field(default_factory=list)
    record: Record | None = None
    game: Game | None = None

    def to_json(self) -> dict[str, object]:
        return {"error": " ".join(map(str, self.errors))} if self.errors else self.outcome

    @property
    def exit_status(self) -> int:
        return max((2 if error.code in UNUSABLE else 1 for error in self.errors), default=0)


class RecordPlayer:
    """Replays any number of files, loading each game once."""

    def __init__(self, *, trust: bool = False, tell: bool = False) -> None:
        self.trust, self.tell = trust, tell
        self._games: dict[str, Game] = {}

    def replay(self, path: Path) -> Replayed:
        result = Replayed()
        try:
            if not path.is_file():
                raise unusable("missing-record", "There is no such file. Name a game record: a .json file.")
            result.record = record = parse_record(read_text(path))
            result.game = self._game_of(record, path)
            _play(result.game, record, result, self.tell)
        except PrintkitError as error:
            result.errors = [
                replace(each, where=each.where or shown(path)) for each in errors_in(error.findings)
            ]
        return result

    def _game_of(self, record: Record, path: Path) -> Game:
        name = record.game if record.game in built_in_games() else str(path.parent / record.game)
        if name not in self._games:
            if name != record.game and not os.path.exists(name):  # noqa: PTH110 (Path raises if it is too long)
                raise bad_record(
                    f"\"game\" is '{record.game}', which is neither a built-in game "
                    f"({', '.join(built_in_games())}) nor a game file beside the record."
                )
            self._games[name] = load_game(name, trust=self.trust)
        game = self._games[name]
        if record.settings or record.quantities:
            game = vary(game, record.settings, record.quantities, shown(path), judge=False)
        if errors_in(game.findings):
            raise CheckFailed(*game.findings)
        if problem := unplayable_count(game, record.players):
            raise bad_record(problem)
        return game


def version_of(game: Game, edition: str | None) -> str:
    """Return a digest of all that bears on play: the rules, the settings, and the cells that they read."""
    if not game.rules:
        return ""
    manifest, engine = game.manifest(edition), engine_of(load_rules(game))
    columns = (*engine.facts.columns, "effect") if engine.facts else None
    cells = [(c.kind, c.pile, c.quantity, [*map(c.cell, columns or c.fields)]) for c in manifest.cards]
    lines = (
        line.partition("#")[0].rstrip() for path in game.rule_files for line in read_text(path).splitlines()
    )
    rules = list(filter(None, lines))
    return digest(rules, cells, sorted(manifest.settings.items()))[:12]


def retell(game: Game, record: Record) -> Replayed:
    """Tell a game that has just been played, exactly as its record would be told."""
    result = Replayed()
    try:
        _play(game, record, result, tell=True)
    except PrintkitError as error:
        result.errors = errors_in(error.findings)
    return result


def _play(game: Game, record: Record, result: Replayed, tell: bool) -> None:
    manifest = game.manifest(record.edition)
    replay, story = Replay(Box(manifest), record.players, record.shuffles, record.rolls), None
    try:
        rules = load_rules(game)
        with guarded() as limit:
            if tell:
                story = Story(replay, rules)
            else:
                replay.deal(rules)
            for move in record.moves:
                limit.restart()
                (story or replay).play(move)
            result.outcome = replay.outcome()
            if story:
                story.finish(limit)
    except Fault as fault:
        # A line of a built-in game's rules is nothing that a user could mend.
        where = "" if game.rules and is_built_in(game.rules) else fault.finding(game).where
        message = f"At {replay.moment}: {fault.message}"
        raise CheckFailed(Finding("error", fault.code, message, where)) from None
    finally:
        if story:
            result.story = [_heading(game, manifest.edition, record), *story.lines()]


def _heading(game: Game, edition: str, record: Record) -> str:
    changes = [f"{name} = {json.dumps(value)}" for name, value in record.settings.items()]
    changes += [f"{total} × {kind}" for kind, total in record.quantities.items()]
    varied = f", with {listing(changes, most=len(changes))}" * bool(changes)
    return f"{game.name}, {edition} edition, {counted(record.players, 'player')}{varied}."
