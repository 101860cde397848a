"""The last check of boards and boxes: put together what the finished pages draw."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from pikepdf import Pdf

from printkit.core.findings import Finding
from printkit.core.model import Face
from printkit.core.sizes import PT_PER_MM
from printkit.press.geometry import Area
from printkit.press.options import Paper
from printkit.press.verify.fingerprint import rendered_fingerprints
from printkit.press.verify.reader import REMEDY, TOLERANCE, UNREADABLE, PageReading, Reader, close

_LEAST_OVERLAP = 5 * PT_PER_MM
Prints = Mapping[Face, bytes]


def verify_box(path: Path, panels: Sequence[Face], paper: Paper) -> list[Finding]:
    """`panels` has a face for each time that it should be there."""

    def faults(pages: list[PageReading], prints: Prints) -> Iterator[str]:
        found = Counter(face.fingerprint for page in pages for face in page.faces)
        if found != Counter(prints[face] for face in panels):
            yield "A panel is missing, or is there too often"
        for page in pages:
            for face in page.faces:
                inner = face.trim.grown(-TOLERANCE)
                if not any(face.is_true_to(own.size) for own in panels if prints[own] == face.fingerprint):
                    yield "A panel is not at its true size"
                if not face.shown.holds(inner):
                    yield "A panel is cut off, or runs off the page"
                if any(other.shown.overlaps(inner) for other in page.faces if other is not face):
                    yield "One panel covers part of another"

    return _verify("box", path, panels, paper, faults)


def verify_board(path: Path, copies: Mapping[Face, int], paper: Paper, margin: float) -> list[Finding]:
    """The tiles must show every part of each face, at its true size, as often as it has copies."""

    def faults(pages: list[PageReading], prints: Prints) -> Iterator[str]:
        for board, count in copies.items():
            windows: Counter[Area] = Counter()
            for page in pages:
                # The key's picture is smaller, and so is passed over.
                for face in page.faces:
                    if face.fingerprint == prints[board] and face.is_true_to(board.size):
                        window = face.shown.within(page.area.grown(-margin * PT_PER_MM))
                        windows[Area(*(round(n, 1) for n in window.moved(-face.trim.x, -face.trim.y)))] += 1
            across, down = ({(w.x, w.right) for w in windows}, {(w.y, w.bottom) for w in windows})
            width, height = (side * PT_PER_MM for side in board.size)
            if not (_cover(across, width) and _cover(down, height)) or len(windows) < len(across) * len(down):
                yield "The tiles leave out part of a board, or do not overlap"
            elif set(windows.values()) != {count}:
                yield "A tile is there too often, or too seldom"

    return _verify("board", path, list(copies), paper, faults)


def _cover(spans: set[tuple[float, float]], length: float) -> bool:
    reached = _LEAST_OVERLAP
    for start, end in sorted(spans):
        if start > reached - _LEAST_OVERLAP:
            return False
        reached = max(reached, end)
    return bool(spans) and reached >= length


def _verify(
    part: str,
    path: Path,
    faces: Sequence[Face],
    paper: Paper,
    faults: Callable[[list[PageReading], Prints], Iterator[str]],
) -> list[Finding]:
    prints = rendered_fingerprints(faces)
    try:
        with Pdf.open(path, attempt_recovery=False) as pdf:
            reader = Reader(pdf, set(prints.values()), paper.scale)
            pages = [reader.read(page.obj) for page in pdf.pages]
    except UNREADABLE as error:
        message = f"The finished {part} cannot be read back ({error}). {REMEDY}"
        return [Finding("error", f"{part}-unreadable", message, path.name)]
    found = list(faults(pages, prints))
    if not all(close(sorted(page.area.size), sorted(n * PT_PER_MM for n in paper.size)) for page in pages):
        found.append("A page is not the size of the paper")
    return [
        Finding("error", f"{part}-wrong", f"{fault}. {REMEDY}", path.name) for fault in dict.fromkeys(found)
    ]
