"""How a variant differs from the game that it began as, for its rulebook to list."""

from collections.abc import Iterator

from printkit.model import Game, Setting


def original_of(game: Game) -> Game:
    while game.base:
        game = game.base
    return game


def changes(game: Game) -> list[dict[str, str]]:
    """Each has a `name`, its `sort` (setting, quantity or players), and its value `before` and `after`."""
    return [
        {"sort": sort, "name": name, "before": _spelled(before), "after": _spelled(after)}
        for sort, name, before, after in _compared(original_of(game), game)
        if before != after
    ]


def _compared(old: Game, new: Game) -> Iterator[tuple[str, str, Setting | None, Setting | None]]:
    yield "players", "players", _players(old), _players(new)
    for name, value in new.manifest().settings.items():
        yield "setting", name, old.manifest().settings.get(name), value
    before, after = _quantities(old), _quantities(new)
    for kind in before | after:
        yield "quantity", kind, before.get(kind, "0"), after.get(kind, "0")


def _players(game: Game) -> str | None:
    return " to ".join(map(str, sorted({game.players[0], game.players[-1]}))) if game.players else None


def _quantities(game: Game) -> dict[str, str]:
    """One number for a kind, unless the editions that have it disagree."""
    by_kind: dict[str, dict[str, int]] = {}
    for edition, manifest in game.editions.items():
        for kind, count in manifest.quantities().items():
            if count:
                by_kind.setdefault(kind, {})[edition] = count
    return {
        kind: str(max(counts.values()))
        if len(set(counts.values())) == 1
        else ", ".join(f"{count} ({edition})" for edition, count in counts.items())
        for kind, counts in by_kind.items()
    }


def _spelled(value: Setting | None) -> str:
    return "none" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
