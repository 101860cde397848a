"""From what GAME says to the game files behind it, following `extends`."""

from pathlib import Path

from printkit.core import paths
from printkit.core.encoding import decode, read_bytes
from printkit.core.findings import Finding, InputError, listing, nearest, unusable
from printkit.load.files.game_file import GameFile, path_as_meant
from printkit.load.files.section import PLAIN_KEYS, TABLE_KEYS, Section
from printkit.load.files.toml_text import parse_toml
from printkit.load.sources import LIST_SUFFIXES, TABLE_SUFFIXES
from printkit.load.sources.picture_folder import pictures_in

FORMAT = 1
_MOST_GAME_FILE_BYTES = 1_000_000
_LONGEST_CHAIN = 50
# Notepad adds .txt to a name without showing it.
_GAME_SUFFIXES = (".toml", ".toml.txt")


def read_game_files(game: str | Path) -> list[GameFile]:
    """The game's files, from the furthest base to its own. Each has a list of findings to itself."""
    findings: list[list[Finding]] = [[]]
    try:
        path = _find_game(game, Path(), "", findings[0])
        if not is_game_file(path):
            folder = path if path.is_dir() else path.parent
            return [GameFile(path, Section({}, paths.shown(path), findings[0]), (folder,), bare=True)]
        tops = {path: _read(path, findings[0])}
        while "extends" in tops[path].values:
            path = _next_in_chain(tops[path], list(tops))
            findings.append([])
            tops[path] = _read(path, findings[-1])
    except InputError as error:
        raise InputError(*(finding for own in findings for finding in own), *error.findings) from None
    files: list[GameFile] = []
    for path, top in reversed(tops.items()):
        inherited = files[-1].folders if files else ()
        files.append(GameFile(path, top, tuple(dict.fromkeys((path.parent, *inherited)))))
    return files


def _next_in_chain(top: Section, chain: list[Path]) -> Path:
    try:
        base = _find_base(top, chain[-1].parent)
        if base in chain:
            circle = " extends ".join(paths.shown(file) for file in [*chain, base])
            message = f"'extends' goes round in a circle: {circle}. Take it out of one of them."
            raise unusable("circular-extends", message, top.place("extends"))
        if len(chain) >= _LONGEST_CHAIN:
            message = f"More than {_LONGEST_CHAIN} game files extend one another. Merge some of them."
            raise unusable("over-limit", message, top.place("extends"))
    except InputError:
        # That much can be judged without the base.
        top.allow_only(PLAIN_KEYS + TABLE_KEYS)
        raise
    return base


def is_game_file(path: Path) -> bool:
    return path.name.casefold().endswith(_GAME_SUFFIXES)


def _find_base(top: Section, folder: Path) -> Path:
    name, place = top.values["extends"], top.place("extends")
    advice = "'extends' takes a built-in game's name, or the path of a game file or its folder, in quotes."
    # Merely looking for //host/share would make Windows call that host.
    if not isinstance(name, str) or not name.strip() or path_as_meant(name).startswith("//"):
        raise unusable("missing-extends", advice, place)
    path = _find_game(path_as_meant(name), folder, place, top.findings)
    if not is_game_file(path):
        message = f"'{name}' is not a game file. {advice} A card list goes in 'cards'."
        raise unusable("missing-extends", message, place)
    return path


def _find_game(game: str | Path, folder: Path, place: str, findings: list[Finding]) -> Path:
    built_in = paths.built_in_games()
    path = folder / game
    try:
        file = path / "game.toml" if path.is_dir() else path
        found = file.resolve() if game and file.is_file() else None
        neighbours = [] if found else _games_in(path if path.is_dir() else path.parent)
        # Beside a spreadsheet or a game file, pictures are its art.
        has_list = any(name.casefold().endswith(_GAME_SUFFIXES + TABLE_SUFFIXES) for name in neighbours)
        if game and not found and path.is_dir() and not has_list and pictures_in(path):
            file = found = path.resolve()
    except (OSError, ValueError, RuntimeError):
        file, found, neighbours = path, None, []
    if isinstance(game, str) and (game in built_in or (not found and game.casefold() in built_in)):
        own = paths.GAMES / game.casefold() / "game.toml"
        if found not in (None, own) and not place:
            message = f"'{game}' is the built-in game. For your own of that name, write ./{game}."
            findings.append(Finding("note", "built-in-game", message))
        return own
    if found:
        _check_link(file, found, in_folder=file != path)
        return found
    if file != path:
        hint = (
            f"Name a file in it: {listing(neighbours, last='or')}." if neighbours else "Name a game's folder."
        )
        if decks := [
            f"'{each.name}'" for each in sorted(path.iterdir()) if each.is_dir() and pictures_in(each)
        ]:
            hint += f" Each folder of pictures is a deck, so name one at a time: {listing(decks, last='or')}."
        message = f"The folder '{game}' has no game.toml. {hint}"
    else:
        hint = nearest(path.name, [*built_in, *neighbours]) or f"The built-in games are {listing(built_in)}."
        message = f"There is no built-in game, file or folder '{game}'. {hint}"
    raise unusable("missing-extends" if place else "no-such-game", message, place)


def _check_link(file: Path, target: Path, *, in_folder: bool) -> None:
    """A downloaded game.toml or cards.csv may be a link to something private."""
    leaves = target.parent != file.parent.resolve()
    if leaves and (in_folder or file.suffix.casefold() != target.suffix.casefold()):
        message = (
            f"'{file.name}' is a link to {target}, so it is not read. If you trust that, name it itself."
        )
        raise unusable("outside-folder", message, str(file))


def _games_in(folder: Path) -> list[str]:
    suffixes = (".toml", *LIST_SUFFIXES)
    names = (path.name for path in folder.iterdir() if path.suffix.casefold() in suffixes)
    return sorted(name for name in names if not name.startswith("~$"))


def _read(path: Path, findings: list[Finding]) -> Section:
    where = paths.shown(path)
    data = read_bytes(path)
    if len(data) > _MOST_GAME_FILE_BYTES:
        raise unusable("over-limit", "A game file may be 1 MB at most. Cards belong in the card list.", where)
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        message = "This was saved as a formatted document. Save it again as plain text."
        raise unusable("unreadable-file", message, where)
    top = parse_toml(decode(data, where, findings), where, findings)
    version = top.count("format")
    if version is not None and version > FORMAT:
        message = (
            f"This file has format {version}, and this printkit reads format {FORMAT}. Upgrade printkit."
        )
        raise unusable("newer-format", message, top.place("format"))
    if version == 0:
        top.report("format", "out-of-range", f"There is no format 0. Write format = {FORMAT}.")
    return top
