"""What a record keeps of a game that people played: who they were, how long they took, and what they said."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

LONGEST_NAME, LONGEST_NOTE, STARS = 24, 500, range(1, 6)


@dataclass(frozen=True)
class Note:
    """It was written after `move` moves. It is about the card named `card`, or else about the `moment`."""

    seat: int
    move: int
    text: str
    card: str = ""
    moment: str = ""


@dataclass(frozen=True)
class Playtest:
    """`deal` is the same in each record of one game, and `version` in all with the same cards and rules."""

    deal: str
    version: str
    # By seat. A bot's name is blank, and a seat that gave no rating has 0.
    people: Sequence[str]
    ratings: Sequence[int]
    minutes: float
    # For each move: how long a person took, or None if it was a bot's or played itself.
    seconds: Sequence[float | None]
    notes: Sequence[Note]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def read_playtest(data: Any) -> Playtest:
    """Raises ValueError, with the key at fault."""

    def checked(key: str, value: Any, *kinds: type) -> Any:
        if type(value) not in kinds or (type(value) in (int, float) and not 0 <= value < 10**9):
            raise ValueError(key)
        return value

    def items(key: str, *kinds: type) -> tuple[Any, ...]:
        return tuple(checked(key, each, *kinds) for each in checked(key, data.get(key, []), list))

    def note(given: dict[str, Any]) -> Note:
        seat, move = (checked("notes", given.get(key), int) for key in ("seat", "move"))
        return Note(
            seat, move, *(checked("notes", given.get(key, ""), str) for key in ("text", "card", "moment"))
        )

    if set(ratings := items("ratings", int)) - {0, *STARS}:
        raise ValueError("ratings")
    return Playtest(
        checked("deal", data.get("deal", ""), str),
        checked("version", data.get("version", ""), str),
        items("people", str),
        ratings,
        checked("minutes", data.get("minutes", 0), int, float),
        items("seconds", int, float, type(None)),
        tuple(map(note, items("notes", dict))),
    )
