"""The last check of exports: follow their own lists, as a shop or a simulator will, and compare the faces."""

import csv
import json
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile
from zlib import crc32

from pikepdf import Pdf
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from printkit.core.findings import CheckFailed, Finding
from printkit.core.model import Face, Piece
from printkit.press.geometry import Area
from printkit.press.verify.fingerprint import rendered_fingerprints
from printkit.press.verify.reader import REMEDY, TOLERANCE, UNREADABLE, Reader, close
from printkit.runtime.workers import Workers

# What stands for a front and for its back, with the copies of that card.
Order = Iterable[tuple[Hashable, Hashable, int]]
# For each face that was rasterised, the checksums of its pixels.
Checksums = Iterable[tuple[Face | None, int]]


def checksum(image: Image.Image) -> int:
    return crc32(image.tobytes(), crc32(repr(image.size).encode()))


def verify_images(folder: Path, pieces: Sequence[Piece], drawn: Checksums, workers: Workers) -> None:
    """Raises CheckFailed, as do the others here."""
    with reading(folder):
        rows = _quantities(folder)
        names = list({row[side]: None for row in rows for side in ("front", "back") if row[side]})
        read = workers.map(cell_checksums, [(folder / name, 1, 1) for name in names], "Checking images")
        sums = {name: cells[0] for name, cells in zip(names, read, strict=True)}
        found = [(sums[row["front"]], sums.get(row["back"]), int(row["quantity"])) for row in rows]
    _compare(found, pieces, drawn, folder)


def verify_pages(folder: Path, pieces: Sequence[Piece]) -> None:
    prints = rendered_fingerprints(face for piece in pieces for face in (piece.front, piece.back) if face)
    with reading(folder):
        rows = _quantities(folder)
        pages = {name: dict(_pages(folder / name, prints)) for name in {row["file"] for row in rows}}
        found = [
            (
                pages[row["file"]][row["front_page"]],
                pages[row["file"]][row["back_page"]],
                int(row["quantity"]),
            )
            for row in rows
        ]
    _compare(found, pieces, prints.items(), folder)


def verify_saved_object(saved: Path, pieces: Sequence[Piece], drawn: Checksums, workers: Workers) -> None:
    with reading(saved.parent):
        cards = []
        for thing in json.loads(saved.read_bytes())["ObjectStates"]:
            for card_id in thing.get("DeckIDs") or [thing["CardID"]]:
                sheet, slot = thing["CustomDeck"][str(card_id // 100)], card_id % 100
                front, back = (
                    saved.with_name(sheet[key].rpartition("/")[2]) for key in ("FaceURL", "BackURL")
                )
                grid = sheet["NumWidth"], sheet["NumHeight"]
                behind = ((back, *grid), slot) if sheet["UniqueBack"] else ((back, 1, 1), 0)
                cards.append((((front, *grid), slot), behind))
        sheets = list({sheet: None for card in cards for sheet, _ in card})
        cells = dict(zip(sheets, workers.map(cell_checksums, sheets, "Checking image sheets"), strict=True))
        found = [(cells[front][slot], cells[back][behind], 1) for (front, slot), (back, behind) in cards]
    _compare(found, pieces, drawn, saved.parent)


def verify_room(path: Path, pieces: Sequence[Piece], drawn: Checksums) -> None:
    with reading(path), ZipFile(path) as room:
        sums = {f"package://{name}": crc32(room.read(name)) for name in room.namelist()}
        widgets = {widget["id"]: widget for widget in json.loads(room.read("widgets.json"))}
        marks = dict(drawn)
        # A board lies on the table, so its back is not there to see.
        behind = {marks[piece.front]: marks[piece.back] for piece in pieces if piece.copies}
        found = []
        for widget in widgets.values():
            if widget["type"] == "board":
                found.append((sums[widget["boardImage"]], behind[sums[widget["boardImage"]]], 1))
            elif "cardType" in widget:
                card = widgets[widget["deck"]]["cardTypes"][widget["cardType"]]
                found.append((sums[card["image"]], sums[card["back"]], 1))
    _compare(found, pieces, marks.items(), path)


def cell_checksums(sheet: tuple[Path, int, int]) -> list[int]:
    path, columns, rows = sheet
    # Image.open would refuse a large board's picture as too large to trust.
    with PngImageFile(path) as image:
        if columns * rows == 1:
            return [checksum(image)]
        width, height = image.width // columns, image.height // rows
        corners = ((column * width, row * height) for row in range(rows) for column in range(columns))
        return [checksum(image.crop((x, y, x + width, y + height))) for x, y in corners]


def _pages(path: Path, prints: Mapping[Face, bytes]) -> Iterator[tuple[str, Hashable]]:
    """By number: the face that fills each page's trim box, at its true size."""
    yield "", None
    known = {(mark, face.size) for face, mark in prints.items()}
    sizes = {size for _, size in known}
    with Pdf.open(path, attempt_recovery=False) as pdf:
        reader = Reader(pdf, {mark for mark, _ in known})
        for number, page in enumerate(pdf.pages, 1):
            left, bottom, right, top = map(float, page.obj.TrimBox.as_list())
            trim = Area(left, bottom, right - left, top - bottom)
            (face,) = reader.read(page.obj).faces
            is_true = any(face.is_true_to(size) and (face.fingerprint, size) in known for size in sizes)
            if is_true and close(face.trim, trim) and face.shown.holds(trim, TOLERANCE):
                yield str(number), face.fingerprint


def _compare(
    found: Order, pieces: Sequence[Piece], drawn: Iterable[tuple[Face | None, Hashable]], folder: Path
) -> None:
    """A face may be drawn at several sizes, and two faces may draw the same, so both count as one."""
    same: dict[Hashable, Hashable] = {}

    def root(thing: Hashable) -> Hashable:
        while thing in same:
            thing = same[thing]
        return thing

    for face, mark in drawn:
        if root(mark) != root(face):
            same[root(mark)] = root(face)
    tally: Counter[Hashable] = Counter()
    for front, back, copies in found:
        tally[root(front), root(back)] += copies
    for piece in pieces:
        tally[root(piece.front), root(piece.back)] -= piece.copies
    if any(tally.values()):
        message = f"The exported files do not hold each card as often as asked, with its own back. {REMEDY}"
        raise CheckFailed(Finding("error", "export-wrong", message, folder.name))


def _quantities(folder: Path) -> list[Mapping[str, str]]:
    with (folder / "quantities.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except (*UNREADABLE, BadZipFile, LookupError, SyntaxError) as error:
        message = f"The exported files cannot be read back ({error}). {REMEDY}"
        raise CheckFailed(Finding("error", "export-unreadable", message, folder.name)) from None
