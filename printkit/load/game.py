"""Lay each game file over the game that it extends."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.core import paths
from printkit.core.findings import InputError, unusable
from printkit.core.limits import MOST_CARDS, MOST_PLAYERS
from printkit.core.model import Game, Look, Manifest, slug, with_bases
from printkit.core.sizes import CARD_SIZES
from printkit.load.appearance import read_look
from printkit.load.cards import read_cards
from printkit.load.editions import Cards, all_rows, read_editions
from printkit.load.expectations import read_expectations, untouched_expectations
from printkit.load.game_file import GameFile
from printkit.load.quantities import apply_quantities
from printkit.load.section import PLAIN_KEYS, TABLE_KEYS, Section, as_whole
from printkit.load.settings import apply_settings
from printkit.load.supplies import apply_supplies


def assemble(lineage: Sequence[GameFile], trust: bool) -> Game:
    """The game of the last file in `lineage`."""
    file, top = lineage[-1], lineage[-1].top
    base = assemble(lineage[:-1], trust) if len(lineage) > 1 else None
    name = _read_name(file, base)
    inherited = base or Game("", "", file.path, "", {}, Look(CARD_SIZES["poker"]), ())
    _check_keys(top, inherited)
    game = replace(
        inherited,
        name=name,
        slug=file.path.parent.name if file.built_in else slug(name, "game"),
        file=file.path,
        reference=file.path.parent.name if file.built_in else str(file.path),
        folders=file.folders,
        players=_read_players(top) or inherited.players,
        rules=file.own_path("rules", inherited.rules),
        examples=file.own_path("examples", inherited.examples),
        trusted=trust,
        base=base,
        places={**inherited.places, **{key: top.place(key) for key in PLAIN_KEYS if key in top.values}},
    )
    try:
        game = apply_changes(read_editions(game, top, read_cards(game, lineage)), top)
    except InputError:
        _check_without_cards(game, file)
        raise
    rows = all_rows(game)
    return replace(
        game,
        look=read_look(file, inherited.look, rows),
        expectations=game.expectations + read_expectations(top, game, rows),
        findings=tuple(dict.fromkeys(top.findings)),
    )


def apply_changes(game: Game, top: Section, *, judge: bool = True) -> Game:
    """Apply the tables that change numbers: [settings], [ranges], [quantities] and [supplies]."""
    changed = apply_supplies(apply_quantities(apply_settings(game, top, judge), top), top)
    for manifest in changed.editions.values():
        if manifest.total() > MOST_CARDS:
            raise _too_many_cards(changed, manifest)
    return replace(changed, expectations=untouched_expectations(game, changed))


def _check_without_cards(game: Game, file: GameFile) -> None:
    """No deck can be made, but the file's other faults are still worth hearing in the same run."""
    empty = apply_settings(read_editions(game, file.top, Cards((), None)), file.top, judge=True)
    read_look(file, empty.look, ())
    read_expectations(file.top, empty, ())


def _too_many_cards(game: Game, manifest: Manifest) -> InputError:
    largest = max(manifest.cards, key=lambda card: card.quantity)
    message = (
        f"The game has {manifest.total():,} cards, and the limit is {MOST_CARDS:,}. "
        f"Lower the quantities: the largest is {largest.quantity:,}, of '{largest.name}'."
    )
    return unusable("over-limit", message, game.places.get(f"quantities.{largest.kind}", largest.where))


def _check_keys(top: Section, base: Game) -> None:
    settings = base.manifest().settings if base.editions else {}
    kinds = {card.kind for card in all_rows(base)}
    for key in top.values:
        if key in PLAIN_KEYS or key in TABLE_KEYS:
            continue
        if key in settings or key in kinds:
            table = "settings" if key in settings else "quantities"
            top.report(key, "unknown-key", f"'{key}' does nothing here. Put it below a line [{table}].")
        else:
            top.unknown(key, "key", PLAIN_KEYS + TABLE_KEYS)


def _read_name(file: GameFile, base: Game | None) -> str:
    taken = kits_taken(base)
    if name := file.top.text("name"):
        if not file.built_in and slug(name, "game") in taken:
            message = f"A game called '{name}' would replace another game's kit. Give it a name of its own."
            file.top.report("name", "same-name", message, "warning")
        return name
    stem = file.path.stem.removesuffix(".toml")
    name = (file.path.parent.name if stem == "game" and not file.bare else stem) or "Game"
    return name if file.bare else unused_name(name, taken)


def kits_taken(base: Game | None) -> set[str]:
    """The slugs of the games whose kits a new game on this base must not replace."""
    return {*paths.built_in_games(), *(game.slug for game in with_bases(base))}


def unused_name(name: str, taken: set[str]) -> str:
    while slug(name, "game") in taken:
        name = f"My {name}"
    return name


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
