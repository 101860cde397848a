"""Where printkit's own games, templates and art lie, and which files a game may read."""

import os
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and art/ inside the package; a checkout has them beside it.
DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent
TEMPLATES = DATA / "templates"
ART = DATA / "art"
FONTS = ART / "fonts"
GAMES = PACKAGE / "games"
PICTURE_SUFFIXES = (".svg", ".png", ".webp", ".jpg", ".jpeg", ".pdf", ".ai", ".gif", ".bmp", ".tif", ".tiff")
UNREAD_PICTURES = (".psd", ".xcf", ".kra", ".heic", ".heif", ".avif", ".eps", ".emf", ".wmf", ".afdesign")
# A place on somebody's computer, which often holds their name.
LOCAL_PATH = re.compile(
    r"(?<![\w/.:~-])(?:/(?:Users|home|Volumes|mnt|var/folders|private/var)/[^/\n]+/|~/[^/\n]+/|file:/+|\\\\[\w.-]+\\"
    r"|HD:Users:|[A-Za-z]:[\\/](?:Users[\\/]|(?<=\\)\w[\w ]+\\|(?=\w[^\n:]{0,200}\.[a-z]{2,4}\b)))[^\s<>]+"
)
# Whoever has such a link can open the file, and often change it.
SHARED_LINK = re.compile(
    r"(?:https?://|\b)(?:[\w-]+\.)*(?:(?:drive|docs|photos)\.google\.com(?!/forms)|photos\.app\.goo\.gl|1drv\.ms"
    r"|(?:dropbox|dropboxusercontent|onedrive\.live|sharepoint|icloud|app\.box|wetransfer|figma|canva|trello"
    r"|airtable|miro|(?:cdn\.)?discordapp)\.com|we\.tl|mega\.nz|notion\.so)/\S+",
    re.IGNORECASE,
)


class OutsideFolders(Exception):
    """A game named a file that it may not read."""

    def __str__(self) -> str:
        return (
            f"'{self.args[0]}' lies outside the game's folder, so it is not read. Copy it into that folder."
        )


def names_a_file(description: str) -> bool:
    """Editors describe a picture by the path, name or address of the file that it came from."""
    text = re.sub(r"\\+", r"\\", description).strip(" \"'")
    return bool(
        LOCAL_PATH.search(description)
        or LOCAL_PATH.search(text)
        or re.search(r"\w\\\w.*\\\w|^https?://\S+$", text)
        or text.lower().endswith((*PICTURE_SUFFIXES, *UNREAD_PICTURES))
    )


def built_in_games() -> list[str]:
    return sorted(path.parent.name for path in GAMES.glob("*/game.toml"))


def is_built_in(path: Path) -> bool:
    return _is_inside(path.resolve(), (GAMES, TEMPLATES, ART))


def locate(name: str, folders: Sequence[Path]) -> Path | None:
    """The file that `name` means in the first of `folders` that has it, or else among printkit's own.

    Raises OutsideFolders when the name, or a symlink on its way, leads anywhere else.
    """
    relative = name.strip().replace("\\", "/")
    # Merely resolving //host/share would make Windows call that host.
    if relative.startswith("//"):
        raise OutsideFolders(name)
    allowed = (*folders, TEMPLATES, ART)
    permitted = False
    for folder in (*folders, DATA):
        try:
            path = Path(os.path.realpath(_as_spelled_on_disk(folder, relative)))
            if not _is_inside(path, allowed):
                if folder != DATA and _is_inside(Path(os.path.normpath(folder / relative)), allowed):
                    raise OutsideFolders(name)
                continue
            permitted = True
            if path.is_file():
                return path
        except (OSError, ValueError):
            return None
    if not permitted:
        raise OutsideFolders(name)
    return None


def shown(path: Path) -> str:
    """A path as messages give it: short, and still enough to find the file."""
    if is_built_in(path):
        return path.resolve().relative_to(GAMES if path.resolve().is_relative_to(GAMES) else DATA).as_posix()
    try:
        return str(path.resolve().relative_to(Path.cwd().resolve()))
    except (OSError, ValueError):
        return str(path)


def relative_name(file: Path, folder: Path) -> str:
    """How a file in `folder` names this one, so that the two can be moved together."""
    try:
        return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
    except ValueError:  # On another Windows drive.
        return str(file)


def _as_spelled_on_disk(folder: Path, relative: str) -> Path:
    """Windows and macOS overlook letter case and how accents are stored, and a game must work everywhere."""
    if os.path.lexists(folder / relative) or ".." in relative or Path(relative).is_absolute():
        return folder / relative
    path = folder
    for part in Path(relative).parts:
        if not os.path.lexists(path / part) and path.is_dir():
            alike = [entry.name for entry in path.iterdir() if _folded(entry.name) == _folded(part)]
            part = alike[0] if len(alike) == 1 else part
        path /= part
    return path


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _is_inside(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def file_stem(name: str) -> str:
    """A slug that Windows does not take for a device, as it does "con" and "aux" with any ending."""
    return f"{name}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name) else name


def write_whole(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Replace the file in one step, or leave it as it was.

    A `durable` file keeps its permissions, and is on the disk first, so that a power cut cannot empty it.
    """
    part = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with part.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if durable and path.exists():
            part.chmod(path.stat().st_mode)
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink()
