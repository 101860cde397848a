"""Read from a finished PDF's content streams what each page really draws, and where."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pikepdf import Dictionary, Matrix, Name, Object, Pdf, PdfError, parse_content_stream

from printkit.core.sizes import BLEED, PT_PER_MM
from printkit.press.geometry import Area, Point, bounds
from printkit.press.verify.fingerprint import Fingerprints

# What reading a damaged file can raise.
UNREADABLE = (PdfError, OSError, AttributeError, TypeError, ValueError)
REMEDY = "Build again; if this comes back, it is a fault in printkit, so please report it."

TOLERANCE = 0.05 * PT_PER_MM
_BLEED = BLEED * PT_PER_MM
_QUARTER_TURNS = ((1, 0, 0, 1), (0, -1, 1, 0), (-1, 0, 0, -1), (0, 1, -1, 0))
_PATH_POINTS = {"m", "l", "c", "v", "y"}
_FILLS = {"f", "F", "f*", "B", "B*", "b", "b*"}
_PATH_ENDS = _FILLS | {"n", "S", "s"}
_OPERATORS = " ".join({"q", "Q", "cm", "re", "W", "W*", "Do", "sh"} | _PATH_POINTS | _PATH_ENDS)
_UNIT_SQUARE = (0, 0, 1, 1)
_DEEPEST_FORM = 8


class FoundFace(NamedTuple):
    """A face on a page. Here lengths are in points from the bottom left, as in the PDF itself."""

    fingerprint: bytes
    matrix: Matrix
    box: tuple[float, ...]
    shown: Area
    # The corners of the last path that clipped it.
    clip: tuple[Point, ...] = ()

    @property
    def trim(self) -> Area:
        left, bottom, right, top = self.box
        return placed((left + _BLEED, bottom + _BLEED, right - _BLEED, top - _BLEED), self.matrix)

    def is_true_to(self, size: Sequence[float]) -> bool:
        """Whether it has this size in mm, and is neither scaled, mirrored nor askew."""
        box = (0, 0, *(side * PT_PER_MM + 2 * _BLEED for side in size))
        return (
            close(self.box, box) and tuple(round(n, 4) for n in self.matrix.shorthand[:4]) in _QUARTER_TURNS
        )


@dataclass
class PageReading:
    """`paint` is where anything that is no face fills an area, and `strokes` where it draws a line.

    `outlines` has the box of each stroked path.
    """

    area: Area
    faces: list[FoundFace] = field(default_factory=list)
    paint: list[Area] = field(default_factory=list)
    strokes: frozenset[Area] = frozenset()
    outlines: frozenset[Area] = frozenset()


class Reader:
    def __init__(self, pdf: Pdf, known: Container[bytes]) -> None:
        self._fingerprints = Fingerprints(pdf)
        self._known = known
        self._forms: dict[tuple[int, int], tuple[bytes, Matrix, tuple[float, ...]]] = {}
        self._drawn: dict[tuple[object, ...], PageReading] = {}

    def read(self, page: Object) -> PageReading:
        area = placed(_numbers(page.MediaBox), Matrix())
        if "/CropBox" in page:
            area = area.within(placed(_numbers(page.CropBox), Matrix()))
        reading = PageReading(area)
        self._walk(page, Matrix(), area, reading, 0)
        return reading

    def _walk(self, drawing: Object, matrix: Matrix, clip: Area, reading: PageReading, depth: int) -> None:
        xobjects = drawing.get("/Resources", Dictionary()).get("/XObject", Dictionary())
        saved: list[tuple[Matrix, Area]] = []
        path: list[Point] = []
        clipping = False
        last_clip: tuple[Point, ...] = ()
        for instruction in parse_content_stream(drawing, _OPERATORS):
            operator = str(instruction.operator)
            if operator == "q":
                saved.append((matrix, clip))
            elif operator == "Q" and saved:
                (matrix, clip), last_clip = saved.pop(), ()
            elif operator == "cm":
                matrix = Matrix(*map(float, instruction.operands)) @ matrix
            elif operator == "re":
                x, y, w, h = map(float, instruction.operands)
                path += map(matrix.transform, ((x, y), (x + w, y), (x, y + h), (x + w, y + h)))
            elif operator in _PATH_POINTS:
                numbers = list(map(float, instruction.operands))
                path += map(matrix.transform, zip(numbers[::2], numbers[1::2], strict=True))
            elif operator in ("W", "W*"):
                clipping = True
            elif operator in _PATH_ENDS:
                if path and operator in _FILLS:
                    reading.paint.append(bounds(path).within(clip))
                if operator == "S":
                    reading.strokes |= {bounds(ends) for ends in zip(path[::2], path[1::2], strict=False)}
                    reading.outlines |= {bounds(path)} if path else set()
                if path and clipping:
                    clip, last_clip = clip.within(bounds(path)), tuple(path)
                path, clipping = [], False
            elif operator == "sh":
                reading.paint.append(clip)
            elif operator == "Do" and (xobject := xobjects.get(str(instruction.operands[0]))) is not None:
                self._draw(xobject, matrix, clip, last_clip, reading, depth)

    def _draw(
        self,
        xobject: Object,
        matrix: Matrix,
        clip: Area,
        last_clip: tuple[Point, ...],
        reading: PageReading,
        depth: int,
    ) -> None:
        if xobject.objgen not in self._forms:
            if xobject.get("/Subtype") != Name.Form:
                reading.paint.append(placed(_UNIT_SQUARE, matrix).within(clip))
                return
            self._forms[xobject.objgen] = (
                self._fingerprints.of(xobject, xobject.get("/Resources", Dictionary())),
                Matrix(*_numbers(xobject.Matrix)) if "/Matrix" in xobject else Matrix(),
                _numbers(xobject.BBox),
            )
        fingerprint, own_matrix, box = self._forms[xobject.objgen]
        matrix = own_matrix @ matrix
        clip = placed(box, matrix).within(clip)
        if fingerprint in self._known:
            reading.faces.append(FoundFace(fingerprint, matrix, box, clip, last_clip))
        elif depth < _DEEPEST_FORM:
            # The same marks lie on most pages, so they are read once.
            key = (xobject.objgen, matrix.shorthand, clip)
            if key not in self._drawn:
                self._drawn[key] = PageReading(clip)
                self._walk(xobject, matrix, clip, self._drawn[key], depth + 1)
            reading.faces += list(self._drawn[key].faces)
            reading.paint += list(self._drawn[key].paint)
            reading.strokes |= self._drawn[key].strokes
            reading.outlines |= self._drawn[key].outlines


def placed(box: tuple[float, ...], matrix: Matrix) -> Area:
    """Where a box, given by two opposite corners, lands."""
    left, bottom, right, top = box
    return bounds(map(matrix.transform, ((left, bottom), (right, bottom), (left, top), (right, top))))


def close(these: Sequence[float], those: Sequence[float]) -> bool:
    return all(abs(this - that) <= TOLERANCE for this, that in zip(these, those, strict=True))


def _numbers(array: Object) -> tuple[float, ...]:
    return tuple(map(float, array.as_list()))
