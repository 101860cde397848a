"""A game's name, which also names its kit's folder."""

from printkit.core import paths
from printkit.core.model import Game, slug, with_bases
from printkit.load.files.game_file import GameFile


def read_name(file: GameFile, base: Game | None) -> str:
    taken = kits_taken(base)
    if name := file.top.text("name"):
        accepted = file.top.values.get("accept")
        is_meant = isinstance(accepted, str | list) and "same-name" in accepted
        if not (file.built_in or is_meant) and slug(name, "game") in taken:
            message = f"A game called '{name}' would replace another game's kit. Give it a name of its own."
            file.top.report("name", "same-name", message, "warning")
        return name
    stem = file.path.name if file.path.is_dir() else file.path.stem.removesuffix(".toml")
    name = (file.path.parent.name if stem == "game" and not file.bare else stem) or "Game"
    return name if file.bare else unused_name(name, taken)


def kits_taken(base: Game | None) -> set[str]:
    """The slugs of the games whose kits a new game on this base must not replace."""
    return {*paths.built_in_games(), *(game.slug for game in with_bases(base))}


def unused_name(name: str, taken: set[str]) -> str:
    while slug(name, "game") in taken:
        name = f"My {name}"
    return name
