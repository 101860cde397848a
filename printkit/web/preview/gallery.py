"""The preview's pictures. Each has an address that changes with it, and is drawn only when asked for."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from printkit.core.limits import MOST_FACES
from printkit.core.model import Face
from printkit.core.raster import encoded, face_image, page_image
from printkit.core.sizes import BLEED, MM_PER_INCH
from printkit.press.board.plan import Tiling
from printkit.press.board.sheets import write_board
from printkit.press.colour.profile import PrintCondition
from printkit.press.options import Options
from printkit.press.sheets.plan import SheetPlan
from printkit.press.sheets.write import write_sheets
from printkit.runtime.cache import Cache, digest

if TYPE_CHECKING:
    from PIL.Image import Image

_FACE_PIXELS, _PAGE_DPI = 720, 130
_ENLARGEMENT = 2
# Far more than one view holds: a page may still ask for the view before.
_MOST_REMEMBERED = 5 * MOST_FACES


class Gallery:
    """Only what was put here can be fetched: no address names a file."""

    def __init__(self, cache: Cache, scratch: Path) -> None:
        self._cache, self._scratch = cache, scratch
        self._painters: OrderedDict[str, Callable[[int], Image]] = OrderedDict()
        self._sheet_files: dict[str, str] = {}
        self._writing = threading.Lock()

    def face(self, face: Face) -> str:
        """With its bleed."""
        dpi = _FACE_PIXELS * MM_PER_INCH / (max(face.size) + 2 * BLEED)
        return self._address(face.look, lambda scale: face_image(face, dpi * scale, bleed=BLEED))

    def page(self, pdf: Path, page: int) -> str:
        """`pdf` is in the cache, and so is named for its contents."""
        return self._address(digest(pdf.name, page), lambda scale: page_image(pdf, page, _PAGE_DPI * scale))

    def sheets(self, plan: SheetPlan, title: str) -> list[str]:
        pages = [
            [(placed.face.look, placed.spot) for placed in plan.placements(page)] for page in plan.pages()
        ]
        key = digest(title, plan.paper, pages)
        return [
            self._address(
                digest(title, plan.paper, number, len(pages), page),
                partial(self._sheet, key, lambda path: write_sheets(plan, path, title), number),
            )
            for number, page in enumerate(pages)
        ]

    def tiles(self, tiling: Tiling, options: Options, title: str) -> list[str]:
        """The key, and then each tile."""
        key = digest(title, tiling.name, tiling.face.look, tiling.copies, tiling.page)
        sheet = partial(self._sheet, key, lambda path: write_board([tiling], options, path, title))
        return [self._address(digest(key, page), partial(sheet, page)) for page in range(tiling.sheets)]

    def jpeg(self, name: str, enlarged: bool, press: PrintCondition | None = None) -> bytes | None:
        if (paint := self._painters.get(name)) is None:
            return None
        image = paint(_ENLARGEMENT if enlarged else 1)
        return encoded(press.proof(image) if press else image, "JPEG", quality=92, subsampling=0)

    def _address(self, name: str, paint: Callable[[int], "Image"]) -> str:
        self._painters[name] = paint
        self._painters.move_to_end(name)
        if len(self._painters) > _MOST_REMEMBERED:
            self._painters.popitem(last=False)
        return f"pictures/{name}.jpg"

    def _sheet(self, key: str, write: Callable[[Path], object], page: int, scale: int) -> "Image":
        with self._writing:
            if key not in self._sheet_files or not self._cache.file(self._sheet_files[key]):
                write(draft := self._scratch / "sheets.pdf")
                self._sheet_files[key] = self._cache.put_file(draft.read_bytes(), ".pdf")
        return page_image(self._cache.folder / self._sheet_files[key], page, _PAGE_DPI * scale)
