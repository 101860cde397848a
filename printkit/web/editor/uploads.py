"""Files that are dropped on the page: checked, and laid out as a game needs them."""

import re
import shutil
import warnings
from io import BytesIO
from pathlib import Path, PurePosixPath

from printkit.core.findings import unusable
from printkit.core.limits import MOST_LIST_BYTES, MOST_PICTURE_PIXELS
from printkit.core.model import Game, slug
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.kit.looks.fitting import places_of
from printkit.load import load_game
from printkit.load.sources import LIST_SUFFIXES, TABLE_SUFFIXES
from printkit.web.editor.folder import is_safe_name
from printkit.web.editor.listing import as_csv, rows_of

MOST_UPLOAD_BYTES, MOST_FILES = MOST_LIST_BYTES, 5_000
ART = "art"


def too_large(name: str) -> Exception:
    message = (
        f"This is over the limit of {MOST_UPLOAD_BYTES // 1_000_000} MB. Save a smaller copy, and use that."
    )
    return unusable("over-limit", message, name)


def safe_name(name: str) -> str:
    parts = (re.sub(r'[\x00-\x1f:*?"<>|]', "-", part).strip(". ") for part in re.split(r"[\\/]", name))
    safe = "/".join(filter(None, parts))
    if not is_safe_name(safe):
        raise unusable("bad-name", "Not every computer allows a file of this name. Rename it.", name)
    return safe


def require_picture(name: str, data: bytes) -> None:
    from PIL import Image

    suffix = PurePosixPath(name).suffix.casefold()
    if suffix == ".svg":
        is_picture = b"<svg" in data[:100_000].replace(b"\0", b"")
    elif suffix in (".pdf", ".ai"):
        is_picture = b"%PDF" in data[:1_024]
    else:
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
                is_picture = suffix in PICTURE_SUFFIXES and image.width * image.height <= MOST_PICTURE_PIXELS
        except (OSError, ValueError, Image.DecompressionBombError):
            is_picture = False
    if not is_picture:
        message = (
            "This is no picture that can be printed. Use a PNG, JPEG, WebP or SVG file of an ordinary size."
        )
        raise unusable("bad-picture", message, name)


def arrange(dropped: Path, folder: Path) -> Path:
    """Copy a list and its pictures into `folder` so that its cells find them, and return the list.

    Pictures that no cell names go to the cards of the same name. With no list, each is a card.
    """
    files = sorted(
        (path for path in dropped.rglob("*") if path.is_file()), key=lambda path: (len(path.parts), path)
    )
    pictures = [path for path in files if path.suffix.casefold() in PICTURE_SUFFIXES]
    lists = [
        path
        for suffixes in (TABLE_SUFFIXES, LIST_SUFFIXES)
        for path in files
        if path.suffix.casefold() in suffixes
    ]
    folder.mkdir(parents=True)
    if not lists:
        if not pictures:
            raise unusable("no-cards", "Choose a spreadsheet, some pictures, or both.")
        named = {
            _copy(path, folder, f"{ART}/{path.name}"): re.sub(r"[_-]+", " ", path.stem).title()
            for path in pictures
        }
        rows = [{"name": name, "quantity": "1", ART: file} for file, name in named.items()]
        (folder / "cards.csv").write_bytes(as_csv(rows))
        return folder / "cards.csv"
    listed = folder / _copy(lists[0], folder, lists[0].name)
    for path in pictures:
        is_beside = path.is_relative_to(lists[0].parent)
        _copy(path, folder, path.relative_to(lists[0].parent if is_beside else dropped).as_posix())
    game = load_game(listed)
    _copy_to_where_cells_say(game, pictures, folder)
    return listed if "picture" in places_of(game) else _with_pictures_by_name(game, pictures, listed)


def _copy(path: Path, folder: Path, name: str) -> str:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, folder / name)
    return name


def _copy_to_where_cells_say(game: Game, pictures: list[Path], folder: Path) -> None:
    by_name = {key.casefold(): path for path in pictures for key in (path.stem, path.name)}
    for cell in {cell.replace("\\", "/") for card in game.manifest().cards for cell in card.fields.values()}:
        name = cell if is_safe_name(cell) else cell.rpartition("/")[2]
        if (path := by_name.get(name.rpartition("/")[2].casefold())) and is_safe_name(name):
            name += path.suffix * (not name.casefold().endswith(PICTURE_SUFFIXES))
            _copy(path, folder, name) if not (folder / name).exists() else None
        for icon in re.findall(r"\{([\w-]+)\}", cell):
            if path := by_name.get(icon.casefold()):
                _copy(path, folder, f"icons/{icon}{path.suffix}")


def _with_pictures_by_name(game: Game, pictures: list[Path], listed: Path) -> Path:
    by_name = {slug(path.stem).replace("-", ""): path for path in pictures}
    cards = game.manifest().cards
    found = [
        by_name.get(slug(card.name).replace("-", "")) or by_name.get(card.id.replace("-", ""))
        for card in cards
    ]
    if not any(found):
        return listed
    header = next(
        each for each in (ART, "picture", "picture file") if each not in map(str.casefold, cards[0].fields)
    )
    cells = (_copy(path, listed.parent, f"{ART}/{path.name}") if path else "" for path in found)
    rows = [row | {header: cell} for row, cell in zip(rows_of(game, cards), cells, strict=True)]
    listed.with_suffix(".csv").write_bytes(as_csv(rows))
    return listed.with_suffix(".csv")
