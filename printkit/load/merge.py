"""Step 2, merge: lay a game file's keys and rows over those of the game that it extends."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from printkit.core.encoding import read_text
from printkit.core.limits import MOST_PLAYERS
from printkit.core.model import Game, Look, Manifest, is_plain_rules, slug
from printkit.core.sizes import CARD_SIZES
from printkit.load.files.game_file import GameFile
from printkit.load.files.game_names import read_name
from printkit.load.files.misplaced_keys import report_misplaced_keys
from printkit.load.files.section import PLAIN_KEYS, TABLE_KEYS, Section, as_whole
from printkit.load.keys.expectations import untouched_expectations
from printkit.load.keys.settings import merge_settings
from printkit.load.parse import Parsed
from printkit.load.rows.editions import all_rows, editions_of, manifests_of, merge_editions
from printkit.load.rows.merge_cards import merge_cards
from printkit.load.rows.more_cards import add_cards

# What a game that extends no other inherits.
_DEFAULTS = Game("", "", Path(), "", {"core": Manifest("", "core", {}, ())}, Look(CARD_SIZES["poker"]), ())


class Merged(NamedTuple):
    """The game so far: its rows have the quantities that the lists give, and the rest is still its base's."""

    game: Game
    # The kinds whose quantities this file's own lists give.
    listed: set[str]


def merge(parsed: Parsed, base: Game | None, name: str = "", *, judge: bool = True) -> Merged:
    """`name` stands in for the file's."""
    file, top, inherited = parsed.file, parsed.file.top, base or _DEFAULTS
    name = name or read_name(file, base)
    _check_keys(top, inherited)
    report_misplaced_keys(file, inherited)
    top.text("source")  # Only `pull` uses it, but a wrong type is reported here too.
    players = _read_players(top) or inherited.players
    rule_files = _merge_rules(file, inherited.rule_files)

    # A list of the file's own replaces the base's deck, and all that the base said about that deck.
    kept = _DEFAULTS if parsed.cards else inherited
    rows = merge_cards(parsed.cards, base, file) if parsed.cards else None
    editions = merge_editions(top, rows, editions_of(inherited))
    column, expectations = (parsed.cards or inherited).quantity_column, kept.expectations
    listed = {card.kind for card in rows or () if "cards" in top.values}
    for more in parsed.more_cards:
        before = editions
        editions, column, kinds = add_cards(more, before, column, top.findings)
        expectations = untouched_expectations(expectations, before, editions)
        listed |= kinds

    settings = merge_settings(top, inherited, rule_files, {card.kind for card in all_rows(editions)}, judge)
    places = {k: p for k, p in inherited.places.items() if not (parsed.cards and k.startswith("quantities."))}
    places |= {key: top.place(key) for key in PLAIN_KEYS if key in top.values} | settings.places
    game = replace(
        inherited,
        name=name,
        slug=file.path.parent.name if file.built_in else slug(name, "game"),
        file=file.path,
        reference=file.path.parent.name if file.built_in else str(file.path),
        editions=manifests_of(editions, name, settings.values),
        folders=file.folders,
        players=players,
        rule_files=rule_files,
        expectations=expectations,
        base=base,
        quantity_column=column,
        ranges=settings.ranges,
        pinned=kept.pinned,
        places=places,
    )
    return Merged(game, listed)


def _merge_rules(file: GameFile, inherited: tuple[Path, ...]) -> tuple[Path, ...]:
    """Plain rules are added to the base's plain rules. A Python file stands alone."""
    path = file.own_path("rules", inherited[-1] if inherited else None)
    if path is None:
        return ()
    earlier = [other for other in inherited if is_plain_rules(other) and is_plain_rules(path)]
    return tuple(dict.fromkeys(earlier if earlier and _has_only_comments(path) else [*earlier, path]))


def _has_only_comments(path: Path) -> bool:
    return not any(row.partition("#")[0].strip() for row in read_text(path).splitlines())


def _check_keys(top: Section, base: Game) -> None:
    for key in top.values:
        if key in PLAIN_KEYS or key in TABLE_KEYS:
            continue
        if key in base.manifest().settings:
            top.report(key, "unknown-key", f"'{key}' does nothing here. Put it below a line [settings].")
        elif any(key in manifest.quantities() for manifest in base.editions.values()):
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
