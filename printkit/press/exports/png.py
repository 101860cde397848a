"""An image for each distinct face, at a print shop's exact pixel size."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.core.findings import suggest, unusable
from printkit.core.model import Face, Piece, slug
from printkit.core.raster import face_images, faces_by_pdf
from printkit.core.sizes import MM_PER_INCH, Size
from printkit.press.exports.order import with_copies, write_quantities
from printkit.runtime.workers import Workers

DPI = 300
_FACES_TO_A_TASK = 12
_LONGEST_NAME = 40


class Shop(NamedTuple):
    """`bleed` is in pixels on each side. A card's size is first rounded to a multiple of `step` pixels."""

    bleed: float
    step: int = 1
    portrait_only: bool = True

    def pixels(self, size: Size) -> tuple[int, int]:
        width, height = (round(side / MM_PER_INCH * DPI / self.step) * self.step for side in size)
        return round(width + 2 * self.bleed), round(height + 2 * self.bleed)


# MakePlayingCards measures in hundredths of an inch, which makes its 63 × 88 mm card 816 × 1110 pixels.
SHOPS = {"tgc": Shop(37.5), "mpc": Shop(36, step=3)}
_ANY_SHOP = Shop(37.5, portrait_only=False)


class Task(NamedTuple):
    files: dict[Face, Path]
    side: str
    shop: Shop


def export_png(pieces: Sequence[Piece], folder: Path, shop: str | None, workers: Workers) -> list[Path]:
    """fronts/, backs/ and quantities.csv. With no shop, images have ⅛ in of bleed and lie as drawn."""
    if shop is not None and shop.lower() not in SHOPS:
        raise unusable(
            "bad-shop", f"'{shop}' is not a shop that printkit knows. {suggest(shop, SHOPS)}", "--shop"
        )
    pieces = with_copies(pieces)
    fronts = _file_names("fronts", [(piece.front, piece) for piece in pieces])
    backs = _file_names("backs", [(piece.back, piece) for piece in pieces if piece.back])
    tasks = []
    for side, names in (("fronts", fronts), ("backs", backs)):
        for faces in faces_by_pdf(names).values():
            (folder / side).mkdir(parents=True, exist_ok=True)
            for start in range(0, len(faces), _FACES_TO_A_TASK):
                files = {face: folder / names[face] for face in faces[start : start + _FACES_TO_A_TASK]}
                tasks.append(Task(files, side, SHOPS[shop.lower()] if shop else _ANY_SHOP))
    workers.map(write_images, tasks, "Writing images", weigh=lambda task: len(task.files))
    rows = [(p, {"front": fronts[p.front], "back": backs[p.back] if p.back else ""}) for p in pieces]
    return [*(folder / name for name in (*fronts.values(), *backs.values())), write_quantities(rows, folder)]


def write_images(task: Task) -> None:
    shop = task.shop
    for size in dict.fromkeys(face.size for face in task.files):
        faces = [face for face in task.files if face.size == size]
        for face, image in face_images(faces, shop.pixels(size), bleed=shop.bleed / DPI * MM_PER_INCH):
            # Opposite ways, so that the back's top ends up behind the front's top.
            turn = (-90 if task.side == "fronts" else 90) * (shop.portrait_only and size.width > size.height)
            image.rotate(turn, expand=True).save(task.files[face], dpi=(DPI, DPI), compress_level=3)


def _file_names(side: str, faces: Sequence[tuple[Face, Piece]]) -> dict[Face, str]:
    """A number keeps them distinct, in the deck's order, and clear of the names that Windows reserves."""
    owners = {face: piece.card for face, piece in reversed(faces)}
    uses = Counter(face for face, _ in faces)
    digits = max(3, len(str(len(uses))))
    names = {}
    for number, (face, count) in enumerate(uses.items(), 1):
        name = "back" if side == "backs" and count > 1 else slug(owners[face].name or owners[face].id)
        names[face] = f"{side}/{number:0{digits}}-{name[:_LONGEST_NAME]}.png"
    return names
