"""Whether a face that was read back lies as it should: whole, uncovered, and between its marks."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from printkit.core.shapes import Shape, contains, corners, grown_size
from printkit.core.sizes import PT_PER_MM, Size
from printkit.press.geometry import Area, bounds
from printkit.press.verify.reader import TOLERANCE, FoundFace, PageReading, close

# The sizes and shapes that each fingerprint may have.
Outlines = Mapping[bytes, set[tuple[Size, Shape]]]


def misplaced(page: PageReading, outlines: Outlines) -> Iterator[tuple[str, FoundFace]]:
    drawn = [(area, None) for area in page.paint] + [(face.shown, face) for face in page.faces]
    for face in page.faces:
        if not any(face.is_true_to(size) for size, _ in outlines[face.fingerprint]):
            yield "sheet-size", face
        inner, shape = face.trim.grown(-TOLERANCE), _shape_of(face, outlines)
        if not face.shown.holds(inner):
            yield "sheet-cut-off", face
        x, y, right, top = inner.x, inner.y, inner.right, inner.bottom
        if any(
            shape == "rectangle" or other is None or _reaches_into(other, inner, shape)
            for (ox, oy, w, h), other in drawn
            if ox < right and x < ox + w and oy < top and y < oy + h and w and h and other is not face
        ):
            yield "sheet-overlap", face


def is_marked(face: FoundFace, page: PageReading, outlines: Outlines) -> bool:
    if _shape_of(face, outlines) == "rectangle":
        return _has_cut_marks(face.trim, page.strokes)
    return _has_outline(face.trim, page.outlines)


def has_registration(page: PageReading) -> bool:
    """Whether a 5 mm square and two Ls with 20 mm arms lie 10 mm in from three corners, on bare paper."""
    inset, square, arm = (mm * PT_PER_MM for mm in (10, 5, 20))
    right, top = page.area.w - inset - arm, page.area.h - inset - arm
    corners = [Area(x, y, arm, arm) for x, y in ((inset, top), (right, top), (inset, inset))]
    marks = [Area(inset, top + arm - square, square, square), *corners[1:]]
    for place, mark in zip(corners, marks, strict=True):
        parts = [corner for area in page.paint if place.holds(area, TOLERANCE) for corner in area.corners]
        bare = place.grown(2 * PT_PER_MM)
        printed = [*(face.shown for face in page.faces), *(line.grown(TOLERANCE) for line in page.strokes)]
        if any(map(bare.overlaps, printed)) or not parts or not close(bounds(parts), mark):
            return False
    return True


def _shape_of(face: FoundFace, outlines: Outlines) -> Shape:
    """Pieces of several shapes may draw the same. Then the clip tells which this is."""
    shapes = sorted({shape for _, shape in outlines[face.fingerprint]})
    if len(shapes) == 1:
        return shapes[0]
    return next((s for s in shapes if len(corners(s, Size(1, 1), (0, 0))) == len(face.clip)), shapes[0])


def _reaches_into(other: FoundFace, inner: Area, shape: Shape) -> bool:
    """Whether a corner of the other's clip, the middle of a side or its centre lies on this piece."""
    edge = list(other.clip or other.shown.corners)
    middles = [((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in zip(edge, edge[1:] + edge[:1], strict=True)]
    (x, y), size = inner.centre, grown_size(shape, inner.size, -TOLERANCE)
    return any(contains(shape, size, a - x, b - y) for a, b in (*edge, *middles, other.shown.centre))


@lru_cache(maxsize=1024)
def _has_outline(trim: Area, outlines: frozenset[Area]) -> bool:
    return any(box.holds(trim, TOLERANCE) and trim.holds(box, 4 * TOLERANCE) for box in outlines)


@lru_cache(maxsize=1024)
def _has_cut_marks(trim: Area, strokes: frozenset[Area]) -> bool:
    """Whether each edge has a mark in line with it at both ends, or beyond them."""
    down = [(s.x, s.y, s.bottom) for s in strokes if s.w < TOLERANCE]
    across = [(s.y, s.x, s.right) for s in strokes if s.h < TOLERANCE]
    edges = [(down, x, trim.y, trim.bottom) for x in (trim.x, trim.right)]
    edges += [(across, y, trim.x, trim.right) for y in (trim.y, trim.bottom)]
    for lines, edge, start, end in edges:
        ends = [each for at, *both in lines if abs(at - edge) <= TOLERANCE for each in both]
        if not ends or min(ends) > start + TOLERANCE or max(ends) < end - TOLERANCE:
            return False
    return True
