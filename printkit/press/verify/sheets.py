"""The last check: open finished sheets and compare what they really draw with what was asked for.

It shares no geometry with the plan, so that a mistake there cannot hide itself.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pikepdf import Matrix, Pdf

from printkit.core.findings import Finding, counted, listing
from printkit.core.model import Piece
from printkit.core.shapes import Shape
from printkit.core.sizes import PT_PER_MM, Size
from printkit.press.geometry import Area
from printkit.press.options import Options, Paper
from printkit.press.verify.fingerprint import rendered_fingerprints
from printkit.press.verify.placement import Outlines, has_registration, is_marked, misplaced
from printkit.press.verify.reader import REMEDY, UNREADABLE, FoundFace, PageReading, Reader, close
from printkit.runtime.cache import Remembered, afresh

_DEFECTS = {
    "sheet-paper": "The page is not the size of the paper, or lies the wrong way",
    "sheet-size": "A card is not at its true size",
    "sheet-cut-off": "A card is cut off, or runs off the page",
    "sheet-overlap": "Something covers part of a card",
    "sheet-marks": "A card does not lie between its cut marks",
    "sheet-registration": "A registration mark is missing, or a card lies too near it",
    "sheet-order": "Cards have changed places",
    "sheet-back": "A card does not have its own back straight behind it",
}


class Mismatch(NamedTuple):
    code: str
    page: int
    fingerprint: bytes = b""


# The fingerprints of a front and of what is behind it.
Pair = tuple[bytes, bytes | None]


def verify_sheets(
    path: Path,
    groups: Sequence[Sequence[Piece]],
    options: Options,
    paper: Paper,
    remembered: Remembered = afresh,
) -> list[Finding]:
    """One error for each kind of defect; none if the sheets are right."""
    pieces = [piece for group in groups for piece in group if piece.copies]
    layout = options.layout if any(piece.back for piece in pieces) else "fronts"
    sides = [(piece, piece.front, None if layout == "fronts" else piece.back) for piece in pieces]
    prints = rendered_fingerprints((face for _, *faces in sides for face in faces if face), remembered)
    wanted: Counter[Pair] = Counter()
    owners: dict[bytes, list[Piece]] = defaultdict(list)
    sizes: dict[bytes, set[tuple[Size, Shape]]] = defaultdict(set)
    for piece, front, back in sides:
        wanted[prints[front], prints[back] if back else None] += piece.copies
        for face in filter(None, (front, back)):
            owners[prints[face]].append(piece)
            sizes[prints[face]].add((piece.front.size, piece.front.shape))

    try:
        pages, defects = _read(path, sizes, paper)
    except UNREADABLE as error:
        message = f"The finished sheets cannot be read back ({error}). {REMEDY}"
        return [Finding("error", "sheet-unreadable", message, path.name)]

    found: Counter[Pair] = Counter()
    fronts: list[tuple[int, FoundFace]] = []
    for number, turn_over, sheet in _sheets(pages, layout, options):
        if options.cut_files and not has_registration(pages[number - 1]):
            defects.append(Mismatch("sheet-registration", number))
        for near, behind in sheet:
            if near:
                pair = (near.fingerprint, behind.fingerprint if behind else None)
                found[pair] += 1
                fronts.append((number, near))
                marked = pages[number - 1]
                if options.marks_on_backs and layout != "fronts":
                    # Its marks lie where its back does, or would.
                    marked = pages[min(number, len(pages) - 1)] if layout == "duplex" else marked
                    near = near._replace(matrix=near.matrix @ turn_over)
                if not is_marked(near, marked, sizes):
                    defects.append(Mismatch("sheet-marks", number, near.fingerprint))
                if pair not in wanted:
                    defects.append(Mismatch("sheet-back", number, near.fingerprint))
            elif behind:
                defects.append(Mismatch("sheet-back", number, behind.fingerprint))
    findings = list(_miscounts(wanted, found, owners, path))
    if layout == "duplex" and len(pages) % 2:
        message = f"Two-sided sheets need an even number of pages, and there are {len(pages)}. {REMEDY}"
        findings.append(Finding("error", "sheet-pages", message, path.name))
    if not findings and found != wanted:
        defects += (Mismatch("sheet-back", 0, front) for front, _ in wanted - found)
    if not findings and not defects:
        defects += _out_of_order(fronts, [prints[piece.front] for piece in _in_order(groups)])
    return findings + list(_report(defects, owners, path))


def _read(path: Path, sizes: Outlines, paper: Paper) -> tuple[list[PageReading], list[Mismatch]]:
    pages, defects = [], []
    whole = (0, 0, paper.size.width * PT_PER_MM, paper.size.height * PT_PER_MM)
    with Pdf.open(path, attempt_recovery=False) as pdf:
        reader = Reader(pdf, sizes, paper.scale)
        for number, page in enumerate(pdf.pages, 1):
            reading = reader.read(page.obj)
            if not close(reading.area, whole) or page.obj.get("/Rotate") or "/UserUnit" in page.obj:
                defects.append(Mismatch("sheet-paper", number))
            defects += (Mismatch(code, number, face.fingerprint) for code, face in misplaced(reading, sizes))
            pages.append(reading)
    return pages, defects


def _in_order(groups: Sequence[Sequence[Piece]]) -> Iterator[Piece]:
    """Each copy, as the sheets should read: group by group, and in a group size by size."""
    for group in groups:
        for outline in dict.fromkeys((p.front.size, p.front.shape) for p in group if p.copies):
            alike = (piece for piece in group if (piece.front.size, piece.front.shape) == outline)
            yield from (piece for piece in alike for _ in range(piece.copies))


def _out_of_order(fronts: Sequence[tuple[int, FoundFace]], wanted: Sequence[bytes]) -> list[Mismatch]:
    def place(front: tuple[int, FoundFace]) -> tuple[int, float, float]:
        page, face = front
        across, up = face.matrix.shorthand[4:]
        return page, -round(up, 1), across

    read = zip(sorted(fronts, key=place), wanted, strict=True)
    return [Mismatch("sheet-order", page, there) for (page, (there, *_)), asked in read if there != asked]


def _sheets(
    pages: Sequence[PageReading], layout: str, options: Options
) -> Iterator[tuple[int, Matrix, list[tuple[FoundFace | None, FoundFace | None]]]]:
    """Each sheet's first page, what takes a front to its back, and its faces in the pairs that are cut."""
    step = 2 if layout == "duplex" else 1
    for index in range(0, len(pages), step):
        page = pages[index]
        width, height = page.area.w, page.area.h
        sideways, head_over = Matrix(-1, 0, 0, 1, width, 0), Matrix(1, 0, 0, -1, 0, height)
        if layout == "duplex":
            about_the_side = (height >= width) == (options.flip == "long")
            right, down = (mm * PT_PER_MM for mm in options.back_offset)
            turn_over = (sideways if about_the_side else head_over) @ Matrix(1, 0, 0, 1, right, -down)
            backs = pages[index + 1].faces if index + 1 < len(pages) else []
            yield index + 1, turn_over, _pair_up(page.faces, backs, turn_over)
        elif layout == "fold":
            # Only the fold line runs the whole way down the middle.
            down_the_page = any(close(line, (width / 2, 0, 0, height)) for line in page.strokes)
            half = Area(0, 0, width / 2, height) if down_the_page else Area(0, height / 2, width, height / 2)
            fronts = [face for face in page.faces if half.overlaps(face.trim)]
            backs = [face for face in page.faces if not half.overlaps(face.trim)]
            turn_over = sideways if down_the_page else head_over
            yield index + 1, turn_over, _pair_up(fronts, backs, turn_over)
        else:
            yield index + 1, Matrix(), [(face, None) for face in page.faces]


def _pair_up(
    fronts: Sequence[FoundFace], backs: Sequence[FoundFace], turn_over: Matrix
) -> list[tuple[FoundFace | None, FoundFace | None]]:
    """Each front with the back that lies behind it the right way up; then the backs left over."""
    pairs: list[tuple[FoundFace | None, FoundFace | None]] = []
    left = [(back.matrix.shorthand, back) for back in backs]
    for front in fronts:
        # Seen through the paper, a right back is the front's mirror image, left to right.
        expected = (Matrix(-1, 0, 0, 1, front.box[2], 0) @ front.matrix @ turn_over).shorthand
        match = next((index for index, (matrix, _) in enumerate(left) if close(matrix, expected)), None)
        pairs.append((front, None if match is None else left.pop(match)[1]))
    return pairs + [(None, back) for _, back in left]


def _miscounts(
    wanted: Counter[Pair], found: Counter[Pair], owners: Mapping[bytes, list[Piece]], path: Path
) -> Iterator[Finding]:
    asked, there = (Counter(front for front, _ in pairs.elements()) for pairs in (wanted, found))
    wrong = [front for front in asked | there if asked[front] != there[front]]
    if wrong:
        counts = [
            f"'{owners[f][0].card.label}' {counted(there[f], 'time')} and not {asked[f]:,}" for f in wrong
        ]
        cards = tuple(dict.fromkeys(piece.card.id for front in wrong for piece in owners[front]))
        message = f"The finished sheets hold {listing(counts)}. {REMEDY}"
        yield Finding("error", "sheet-count", message, path.name, cards=cards)


def _report(
    defects: Sequence[Mismatch], owners: Mapping[bytes, list[Piece]], path: Path
) -> Iterator[Finding]:
    for code, problem in _DEFECTS.items():
        these = [defect for defect in defects if defect.code == code]
        if these:
            faces = dict.fromkeys(defect.fingerprint for defect in these if defect.fingerprint)
            names = {piece.card.id: f"'{piece.card.label}'" for face in faces for piece in owners[face]}
            pages = sorted({defect.page for defect in these if defect.page})
            where = f"{path.name}, page{'s' * (len(pages) > 1)} {listing(pages)}" if pages else path.name
            which = f": {listing(list(dict.fromkeys(names.values())))}" if names else ""
            yield Finding("error", code, f"{problem}{which}. {REMEDY}", where, cards=tuple(names))
