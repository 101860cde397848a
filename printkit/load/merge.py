"""Step 2, merge: lay a game file's keys and rows over those of the game that it extends."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from printkit.core.encoding import read_text
from printkit.core.limits import MOST_PLAYERS
from printkit.core.model import Expectation, Game, is_plain_rules
from printkit.load.editions import Editions, all_rows, merge_editions
from printkit.load.expectations import untouched_expectations
from printkit.load.game_file import GameFile
from printkit.load.game_names import read_name
from printkit.load.merge_cards import merge_cards
from printkit.load.more_cards import add_cards
from printkit.load.parse import Parsed
from printkit.load.section import PLAIN_KEYS, TABLE_KEYS, Section, as_whole
from printkit.load.settings import Settings, merge_settings


@dataclass(frozen=True)
class Merged:
    """A file's values with its base's filled in. The rows still have the quantities that the lists give."""

    file: GameFile
    base: Game | None
    name: str
    players: range | None
    rule_files: tuple[Path, ...]
    settings: Settings
    editions: Editions
    quantity_column: str | None
    # The kinds whose quantities this file's own lists give.
    listed: frozenset[str]
    # The base's [[expect]] rules and [quantities] lines that still apply.
    expectations: tuple[Expectation, ...]
    pinned: frozenset[tuple[str, str]]
    places: Mapping[str, str]


def merge(parsed: Parsed, base: Game | None, *, judge: bool = True) -> Merged:
    file, top = parsed.file, parsed.file.top
    name = read_name(file, base)
    _check_keys(top, base)
    top.text("source")  # Only `pull` uses it, but a wrong type is reported here too.
    players = _read_players(top) or (base.players if base else None)
    rule_files = _merge_rules(file, base.rule_files if base else ())
    # A list of the file's own replaces the base's deck, and all that the base said about that deck.
    kept = None if parsed.cards else base
    rows = merge_cards(parsed.cards, base, file) if parsed.cards else None
    editions = merge_editions(top, rows, base)
    column = parsed.cards.quantity_column if parsed.cards else base.quantity_column if base else None
    listed = {card.kind for card in rows or () if "cards" in top.values}
    expectations = kept.expectations if kept else ()
    for more in parsed.more_cards:
        before = editions
        editions, column, kinds = add_cards(more, before, column, top.findings)
        expectations = untouched_expectations(expectations, before, editions)
        listed |= kinds
    settings = merge_settings(top, base, rule_files, {card.kind for card in all_rows(editions)}, judge)
    inherited = base.places if base else {}
    places = {key: place for key, place in inherited.items() if kept or not key.startswith("quantities.")}
    places |= {key: top.place(key) for key in PLAIN_KEYS if key in top.values} | settings.places
    return Merged(
        file=file,
        base=base,
        name=name,
        players=players,
        rule_files=rule_files,
        settings=settings,
        editions=editions,
        quantity_column=column,
        listed=frozenset(listed),
        expectations=expectations,
        pinned=kept.pinned if kept else frozenset(),
        places=places,
    )


def _merge_rules(file: GameFile, inherited: tuple[Path, ...]) -> tuple[Path, ...]:
    """Plain rules are added to the base's plain rules. A Python file stands alone."""
    path = file.own_path("rules", inherited[-1] if inherited else None)
    if path is None:
        return ()
    earlier = [other for other in inherited if is_plain_rules(other) and is_plain_rules(path)]
    return tuple(dict.fromkeys(earlier if earlier and _has_only_comments(path) else [*earlier, path]))


def _has_only_comments(path: Path) -> bool:
    return not any(row.partition("#")[0].strip() for row in read_text(path).splitlines())


def _check_keys(top: Section, base: Game | None) -> None:
    for key in top.values:
        if key in PLAIN_KEYS or key in TABLE_KEYS:
            continue
        if base and key in base.manifest().settings:
            top.report(key, "unknown-key", f"'{key}' does nothing here. Put it below a line [settings].")
        elif base and any(key in manifest.quantities() for manifest in base.editions.values()):
            top.report(key, "unknown-key", f"'{key}' does nothing here. Put it below a line [quantities].")
        else:
            top.unknown(key, "key", PLAIN_KEYS + TABLE_KEYS)


def _read_players(top: Section) -> range | None:
    if "players" not in top.values:
        return None
    value = top.values["players"]
    match [as_whole(item) for item in (value if isinstance(value, list) else [value, value])]:
        case [int(least), int(most)] if 1 <= least <= most <= MOST_PLAYERS:
            return range(least, most + 1)
        case [int(), int()]:
            message = f"'players' is {value}. Give the least and then the most, from 1 to {MOST_PLAYERS}."
            top.report("players", "out-of-range", message)
        case _:
            top.wrong_type("players", "the least and the most, like [2, 6]")
    return None
