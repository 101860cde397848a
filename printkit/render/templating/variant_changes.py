"""How a variant differs from the game that it began as, for its rulebook to list."""

from collections.abc import Iterator

from printkit.core.changes import changed_cells, changed_settings, quantities_compared
from printkit.core.model import Game, Setting, with_bases
from printkit.rules.card_words import EFFECT


def original_of(game: Game) -> Game:
    return [*with_bases(game)][-1]


def changes(game: Game) -> list[dict[str, str]]:
    """Each has a `name`, its `sort` (setting, quantity, effect or players), a `before` and an `after`."""
    return [
        {
            "sort": sort,
            "name": name,
            "before": game.language.say(_spelled(before)),
            "after": game.language.say(_spelled(after)),
        }
        for sort, name, before, after in _compared(original_of(game), game)
        if before != after
    ]


def _compared(old: Game, new: Game) -> Iterator[tuple[str, str, Setting | None, Setting | None]]:
    yield "players", "players", _players(old, new), _players(new, new)
    yield from (("setting", *change) for change in changed_settings(old.manifest(), new.manifest()))
    yield from _quantities(old, new)
    yield from dict.fromkeys(_effects(old, new))


def _effects(old: Game, new: Game) -> Iterator[tuple[str, str, Setting | None, Setting | None]]:
    """No other cell is listed: it may be a note that is not for players."""
    for column, before, after in changed_cells(old, new):
        if column == EFFECT:
            was, now = (card.printed_value(EFFECT) or None for card in (before, after))
            yield "effect", after.title or after.kind, was, now


def _players(game: Game, printed: Game) -> str | None:
    to = f" {printed.language.say('to')} "
    return to.join(map(str, sorted({game.players[0], game.players[-1]}))) if game.players else None


def _quantities(old: Game, new: Game) -> Iterator[tuple[str, str, Setting, Setting]]:
    """One change for a kind, unless the editions that have it disagree."""
    totals = {
        name: quantities_compared(old.editions.get(name, old.manifest()), manifest)
        for name, manifest in new.editions.items()
    }
    for kind in {kind: None for compared in totals.values() for kind in compared}:
        counts = {name: compared.get(kind, (0, 0)) for name, compared in totals.items()}
        distinct = set(counts.values()) - {(0, 0)}
        if len(distinct) == 1:
            yield "quantity", kind, *distinct.pop()
        else:
            for edition, (was, now) in counts.items():
                name = new.language.say(edition)
                yield "quantity", kind, f"{was} ({name})", f"{now} ({name})"


def _spelled(value: Setting | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
