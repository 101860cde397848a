"""What a sweep or the tuner varies: a setting, the quantity of a kind, or a card's cell."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from printkit.core.changes import CELLS, NOT_CELLS, QUANTITIES, SETTINGS, Change, as_tables, rows_named
from printkit.core.findings import suggest, unusable
from printkit.core.model import Card, Game, Setting, slug
from printkit.load import vary

# A sweep plays every value, and the tuner only some.
MOST_VALUES = {"--sweep": 50, "--vary": 200}
_TOO_MANY = "Give at most {} values. List some across the range, like 10,20,40,80."
_WHOLE = r"[+-]?[0-9]{1,18}"


@dataclass(frozen=True)
class Parameter:
    """`key` is the name of a setting or a kind; for a cell, that of a kind or a card's id."""

    table: str
    key: str
    column: str
    current: Setting
    values: tuple[Setting, ...] = ()

    @property
    def name(self) -> str:
        return self.change(self.current).label

    def change(self, value: Setting) -> Change:
        return Change(self.table, self.key, self.column, self.current, value)


def varied(game: Game, changes: Sequence[Change]) -> Game:
    """Return the variant that makes the changes. Its problems are in its findings."""
    settings, quantities, cells = as_tables(game, changes)
    return vary(game, settings, quantities, cells=cells)


def read_parameter(text: str, game: Game, edition: str, flag: str = "--sweep") -> Parameter:
    """NAME=1..5, NAME=2,4,8 or NAME=true,false. Raises InputError."""
    wanted, _, listed = (part.strip() for part in text.partition("="))
    try:
        if not wanted or not listed.strip(", "):
            raise ValueError("This needs a name and values, like hand_limit=5..9 or hand_limit=5,7,9.")
        found = _find(wanted, game, edition)
        words = filter(None, map(str.strip, listed.split(",")))
        every = (each for word in words for each in _read_values(word, found.name, found.current))
        if len(values := dict.fromkeys(islice(every, 10_000))) > MOST_VALUES[flag]:
            raise ValueError(_TOO_MANY.format(MOST_VALUES[flag]))
    except ValueError as error:
        raise unusable("bad-sweep", str(error), flag) from None
    return replace(found, values=tuple(values))


def read_players(text: str) -> list[int]:
    """4, 2..6 or 2,4. Raises InputError."""
    try:
        every = (each for word in text.split(",") for each in _read_values(word.strip(), "players", 0))
        counts = [int(each) for each in islice(every, 100)]
    except ValueError:
        raise unusable(
            "player-count", f"'{text}' is no number of players. Write 4, 2..6 or 2,4.", "--players"
        ) from None
    return list(dict.fromkeys(counts))


def _find(wanted: str, game: Game, edition: str) -> Parameter:
    manifest = game.manifest(edition)
    kinds = {kind: 0 for each in game.editions.values() for kind in each.quantities()} | manifest.quantities()
    known = [Parameter(SETTINGS, name, "", value) for name, value in manifest.settings.items()]
    known += [Parameter(QUANTITIES, kind, "", count) for kind, count in kinds.items()]
    found = [each for each in known if wanted in (each.key, f"{each.table}.{each.key}")] or [
        each for each in known if slug(each.key, each.key) == slug(wanted, wanted) and "." not in wanted
    ]
    card, _, column = (part.strip() for part in wanted.rpartition("."))
    if not found and card and card not in (SETTINGS, QUANTITIES):
        return _cell(card, column, game, manifest.cards)
    if not found:
        hint = suggest(wanted, [each.key for each in known])
        raise ValueError(f"{game.name} has no setting or kind of card '{wanted}'. {hint}")
    if len(found) > 1:
        choices = " or ".join(f"{each.table}.{each.key}" for each in found)
        raise ValueError(f"'{wanted}' could mean more than one thing. Write {choices}.")
    return found[0]


def _cell(name: str, column: str, game: Game, cards: Sequence[Card]) -> Parameter:
    keys = {slug(card.name, ""): card.id for card in cards}
    keys |= {slug(key, key): key for key in (*(card.id for card in cards), *(card.kind for card in cards))}
    if not (key := keys.get(slug(name, name))):
        raise ValueError(f"{game.name} has no card '{name}'. {suggest(name, dict.fromkeys(keys.values()))}")
    rows = rows_named(key, cards)
    headers = {header.casefold(): header for header in rows[0].fields}
    if column.casefold() in ("quantity", (game.quantity_column or "").casefold()):
        return Parameter(
            QUANTITIES, rows[0].kind, "", sum(c.quantity for c in cards if c.kind == rows[0].kind)
        )
    if column.casefold() in NOT_CELLS:
        raise ValueError(
            f"A card's {column} says which card it is, and cannot be varied. Name another column."
        )
    if not (header := headers.get(column.casefold())):
        raise ValueError(f"The card list has no column '{column}'. {suggest(column, headers.values())}")
    filled = [cell for card in cards if (cell := card.cell(header))]
    cell = rows[0].cell(header)
    is_number = (
        re.fullmatch(_WHOLE, cell) if cell else filled and all(re.fullmatch(_WHOLE, e) for e in filled)
    )
    return Parameter(CELLS, key, header, int(cell or 0) if is_number else cell)


def _read_values(word: str, name: str, like: Setting) -> Iterator[Setting]:
    if isinstance(like, str):
        yield word.strip("\"'")
    elif isinstance(like, bool):
        for part in re.split(r"\.\.|/", word.casefold()):
            if part not in ("true", "false"):
                raise ValueError(
                    f"'{name}' is true or false, so '{word}' will not do. Write {name}=true,false."
                )
            yield part == "true"
    elif span := re.fullmatch(rf"({_WHOLE}) *\.\. *({_WHOLE})", word):
        first, last = int(span[1]), int(span[2])
        step = 1 if first <= last else -1
        yield from range(first, last + step, step)
    elif re.fullmatch(_WHOLE, word):
        yield int(word)
    elif (
        isinstance(like, float) and re.fullmatch(r"[+-]?[0-9]*\.[0-9]+", word) and math.isfinite(float(word))
    ):
        yield float(word)
    else:
        numbers = "numbers" if isinstance(like, float) else "whole numbers"
        raise ValueError(
            f"'{name}' takes {numbers}, so '{word}' will not do. Write {name}=1..5 or {name}=2,4,8."
        )
