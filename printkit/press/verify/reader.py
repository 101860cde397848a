"""Read from a finished PDF's content streams what each page really draws, and where."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pikepdf import Dictionary, Matrix, Name, Object, Pdf, PdfError, Stream, parse_content_stream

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
_AS_IT_IS = (1, 0, 0, 1, 0, 0)
_DEEPEST_FORM = 8
# A line that clips, moves and draws one form, and leaves all else as it was.
_PLACING = re.compile(rb"q ((?:-?[\d.]+ |re |cm |[mlhWn] )+)(/\w+) Do Q\n")
_LENGTH = re.compile(rb"/Length \d+")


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
        return placed((left + _BLEED, bottom + _BLEED, right - _BLEED, top - _BLEED), self.matrix.shorthand)

    def is_true_to(self, size: Sequence[float]) -> bool:
        """Whether it has this size in mm, and is neither scaled, mirrored nor askew."""
        return _is_true_to(tuple(size), self.box, self.matrix.shorthand[:4])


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


class _Placing(NamedTuple):
    """The state in which a form or picture is drawn."""

    matrix: tuple[float, ...]
    clip: Area
    last_clip: tuple[Point, ...] = ()


class _Form(NamedTuple):
    matrix: tuple[float, ...]
    box: tuple[float, ...]
    resources: Object


class Reader:
    """Most pages place their faces alike, so what the same bytes mean is worked out once."""

    def __init__(self, pdf: Pdf, known: Container[bytes], scale: tuple[float, float] = (1, 1)) -> None:
        """Pages are read as they come from a printer with this scale along their short and long sides."""
        self._scale = scale
        self._pdf, self._fingerprints, self._known = pdf, Fingerprints(pdf), known
        self._placings: dict[tuple[bytes, Area], _Placing] = {}
        self._kinds: dict[bytes, _Form | None] = {}
        self._forms: dict[tuple[int, int], tuple[bytes, _Form | None]] = {}
        self._drawn: dict[tuple[object, ...], PageReading] = {}

    def read(self, page: Object) -> PageReading:
        area = placed(_numbers(page.MediaBox), _AS_IT_IS)
        if "/CropBox" in page:
            area = area.within(placed(_numbers(page.CropBox), _AS_IT_IS))
        whole = _as_printed(area, self._scale)
        area = whole.clip
        reading, rest = PageReading(area), page
        uses = []
        if isinstance(contents := page.get("/Contents"), Stream):
            data, at = contents.read_bytes(), 0
            while line := _PLACING.match(data, at):
                if (line[1], area) not in self._placings:
                    ((_, self._placings[line[1], area]),) = _uses(
                        self._pdf.make_stream(line[0]), whole, reading
                    )
                uses.append((line[2].decode(), self._placings[line[1], area]))
                at = line.end()
            rest = self._pdf.make_stream(data[at:])
        self._draw_all([*uses, *_uses(rest, whole, reading)], page, reading, 0)
        return reading

    def _draw_all(
        self, uses: Iterable[tuple[str, _Placing]], drawing: Object, reading: PageReading, depth: int
    ) -> None:
        xobjects = dict(drawing.get("/Resources", Dictionary()).get("/XObject", Dictionary()).items())
        for name, placing in uses:
            if (xobject := xobjects.get(name)) is not None:
                self._draw(xobject, placing, reading, depth)

    def _draw(self, xobject: Object, placing: _Placing, reading: PageReading, depth: int) -> None:
        if (number := xobject.objgen) not in self._forms:
            form = self._form(xobject)
            self._forms[number] = self._fingerprints.of(xobject, form.resources) if form else b"", form
        fingerprint, form = self._forms[number]
        if not form:
            reading.paint.append(placed(_UNIT_SQUARE, placing.matrix).within(placing.clip))
            return
        matrix, clip = _inside(form.matrix, form.box, placing)
        if fingerprint in self._known:
            reading.faces.append(FoundFace(fingerprint, matrix, form.box, clip, placing.last_clip))
        elif depth < _DEEPEST_FORM:
            # The same marks lie on most pages, so they are read once.
            key = (number, matrix.shorthand, clip)
            if key not in self._drawn:
                inner = self._drawn[key] = PageReading(clip)
                self._draw_all(
                    _uses(xobject, _Placing(matrix.shorthand, clip), inner), xobject, inner, depth + 1
                )
            reading.faces += list(self._drawn[key].faces)
            reading.paint += list(self._drawn[key].paint)
            reading.strokes |= self._drawn[key].strokes
            reading.outlines |= self._drawn[key].outlines

    def _form(self, xobject: Object) -> _Form | None:
        """None for a picture."""
        entries = _LENGTH.sub(b"", xobject.stream_dict.unparse())
        if entries not in self._kinds:
            self._kinds[entries] = None
            if xobject.get("/Subtype") == Name.Form:
                matrix = _numbers(xobject.Matrix) if "/Matrix" in xobject else _AS_IT_IS
                resources = xobject.get("/Resources", Dictionary())
                self._kinds[entries] = _Form(matrix, _numbers(xobject.BBox), resources)
        return self._kinds[entries]


def _as_printed(page: Area, scale: tuple[float, float]) -> _Placing:
    """Scale a page about its middle, and measure from the corner of what then lies on the paper."""
    across, down = scale[::-1] if page.w > page.h else scale
    lost = (max(0, side * (factor - 1) / 2) for side, factor in ((page.w, across), (page.h, down)))
    printed = page._replace(w=page.w * min(across, 1), h=page.h * min(down, 1))
    return _Placing((across, 0, 0, down, *(-length for length in lost)), printed)


def _uses(drawing: Object, start: _Placing, reading: PageReading) -> Iterator[tuple[str, _Placing]]:
    """Each form or picture that is drawn, by name. What else is drawn goes in `reading`."""
    matrix, clip = Matrix(*start.matrix), start.clip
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
        elif operator == "Do":
            yield str(instruction.operands[0]), _Placing(matrix.shorthand, clip, last_clip)


@lru_cache(maxsize=1024)
def _inside(own: tuple[float, ...], box: tuple[float, ...], placing: _Placing) -> tuple[Matrix, Area]:
    matrix = Matrix(*own) @ Matrix(*placing.matrix)
    return matrix, placed(box, matrix.shorthand).within(placing.clip)


@lru_cache(maxsize=1024)
def placed(box: tuple[float, ...], matrix: tuple[float, ...]) -> Area:
    """Where a box, given by two opposite corners, lands."""
    left, bottom, right, top = box
    return bounds(
        map(Matrix(*matrix).transform, ((left, bottom), (right, bottom), (left, top), (right, top)))
    )


@lru_cache(maxsize=64)
def _is_true_to(size: tuple[float, ...], box: tuple[float, ...], turn: tuple[float, ...]) -> bool:
    wanted = (0, 0, *(side * PT_PER_MM + 2 * _BLEED for side in size))
    return close(box, wanted) and tuple(round(n, 4) for n in turn) in _QUARTER_TURNS


def close(these: Sequence[float], those: Sequence[float]) -> bool:
    return all(abs(this - that) <= TOLERANCE for this, that in zip(these, those, strict=True))


def _numbers(array: Object) -> tuple[float, ...]:
    return tuple(map(float, array.as_list()))
