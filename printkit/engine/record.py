"""A game record: one whole game as JSON, with no dependence on a random generator."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from printkit.core.findings import CheckFailed, Finding, nearest
from printkit.core.model import Setting
from printkit.engine.playtest import Playtest, read_playtest

FORMAT = 1
REQUIRED = ("game", "players", "shuffles", "moves")


class BadRecord(CheckFailed):
    """The record is broken, or is not a game that the rules allow."""


def bad_record(message: str) -> BadRecord:
    return BadRecord(Finding("error", "bad-record", message))


@dataclass(frozen=True)
class Record:
    game: str
    players: int
    shuffles: tuple[tuple[str, ...], ...]
    moves: tuple[str, ...]
    edition: str | None = None
    settings: Mapping[str, Setting] = field(default_factory=dict)
    quantities: Mapping[str, int] = field(default_factory=dict)
    rolls: tuple[int, ...] = ()
    playtest: Playtest | None = None

    def to_text(self, **notes: str) -> str:
        """JSON with one key to a line. Readers ignore the `notes`."""
        keys = {
            "format": FORMAT,
            **notes,
            "game": self.game,
            "edition": self.edition,
            "players": self.players,
            "settings": dict(self.settings),
            "quantities": dict(self.quantities),
            "shuffles": self.shuffles,
            "rolls": self.rolls or None,
            "moves": self.moves,
            "playtest": self.playtest and self.playtest.to_json(),
        }
        lines = [f' "{key}": {json.dumps(value)}' for key, value in keys.items() if value is not None]
        return "{\n" + ",\n".join(lines) + "\n}\n"


def parse_record(text: str) -> Record:
    """Raises BadRecord, with the line or key at fault."""
    data = _parse_json(text)
    version = data.get("format", FORMAT)
    if version != FORMAT or isinstance(version, bool):
        raise bad_record(f'"format" is {_shown(version)}, but this printkit reads format {FORMAT} only.')
    for key in REQUIRED:
        if key not in data:
            hint = nearest(key, data.keys() - {*REQUIRED, "format"})
            raise bad_record(f'The record has no "{key}". {hint}'.rstrip())
    players = _typed(_whole(data["players"]), int, '"players"', "a whole number")
    shuffles = _typed(data["shuffles"], list, '"shuffles"', "a list of shuffles")
    return Record(
        game=_typed(data["game"], str, '"game"', "a game's name or file, in quotes").strip(),
        players=players,
        shuffles=tuple(
            _words(cards, f"Shuffle {n}", f"Shuffle {n}, card") for n, cards in enumerate(shuffles, 1)
        ),
        moves=tuple(" ".join(move.split()) for move in _words(data["moves"], '"moves"', "Move")),
        edition=_optional(data, "edition", str, "an edition's name, in quotes"),
        settings=_optional(data, "settings", dict, 'like {"rounds": 2}') or {},
        quantities=_optional(data, "quantities", dict, 'like {"wild": 4}') or {},
        playtest=_playtest(data.get("playtest")),
        rolls=tuple(
            _typed(_whole(each), int, f"Roll {n}", "a whole number")
            for n, each in enumerate(_optional(data, "rolls", list, "a list like [4, 2]") or (), 1)
        ),
    )


def _playtest(given: object) -> Playtest | None:
    """Other programs may keep something of their own under this key."""
    try:
        return read_playtest(given) if isinstance(given, dict) and "deal" in given else None
    except ValueError as error:
        raise bad_record(
            f'"{error}" in "playtest" is not as the table wrote it. Mend it, or take it out.'
        ) from None


def _parse_json(text: str) -> dict[str, Any]:
    if not text.strip():
        raise bad_record("The file is empty.")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise bad_record(
            f"This is not a game record: its JSON breaks off at {place} ({error.msg})."
        ) from None
    except (RecursionError, ValueError):
        raise bad_record(
            "This is not a game record: its JSON is nested too deeply, or has a huge number."
        ) from None
    if not isinstance(data, dict):
        raise bad_record('This is not a game record, which is one JSON object: {"game": …, "moves": […], …}.')
    return data


def _whole(value: object) -> object:
    """Some programs write 2 as 2.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _words(value: object, name: str, item: str) -> tuple[str, ...]:
    words = _typed(value, list, name, "a list")
    return tuple(
        _typed(word, str, f"{item} {n}", "text in quotes").strip() for n, word in enumerate(words, 1)
    )


def _optional(data: dict[str, Any], key: str, kind: type, wanted: str) -> Any:
    return None if data.get(key) is None else _typed(data[key], kind, f'"{key}"', wanted)


def _typed(value: object, kind: type, name: str, wanted: str) -> Any:
    if type(value) is not kind:
        raise bad_record(f"{name} must be {wanted}, not {_shown(value)}.")
    return value


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else text[:39] + "…"
