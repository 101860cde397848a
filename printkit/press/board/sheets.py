"""A board's sheets: a key that shows how the tiles join, and then each tile with its marks."""

from collections.abc import Sequence
from pathlib import Path

from printkit.core.credits import NO_CREDITS, Credits
from printkit.core.language import ENGLISH, Language
from printkit.core.model import Face
from printkit.press.board.plan import LABEL_ROOM, MARK_ROOM, OVERLAP, Tile, Tiling
from printkit.press.geometry import Area, Line, Spot
from printkit.press.options import Options
from printkit.press.pdf.canvas import (
    BLACK,
    FOLD_DASH,
    GREY,
    RED,
    WHITE,
    Canvas,
    printable_language,
    printable_title,
)
from printkit.press.pdf.document import put_faces_under, save
from printkit.press.pdf.printer_scale import correct_for_printer
from printkit.press.sheets.label import Strip, Words, arrange, page_label
from printkit.press.sheets.marks import MARK_WIDTH, draw_outline
from printkit.press.sheets.ruler import CENTIMETRES, inches

# A seam's lines lie this far to its hidden side, so that none shows on the finished board.
_ASIDE = 0.25
_KEY_MARGIN, _TEXT_SIZE, _LEADING = 12.0, 9.5, 4.6
_STEPS = (
    "Print single-sided, at actual size (100%).",
    "Where a tile has a solid line across its picture, at the top or the left, cut just inside that line.",
    "Start with A1. Glue each next tile over its neighbours, so that its cut edge just hides their dashed "
    "line, and the halves of the round marks meet. The pictures overlap by {overlap} mm.",
    "Glue the whole to card, and cut just inside the outline.",
)


def write_board(
    tilings: Sequence[Tiling],
    options: Options,
    path: Path,
    title: str,
    credits: Credits = NO_CREDITS,
    language: Language = ENGLISH,
) -> None:
    canvas, language = Canvas(tilings[0].page), printable_language(language)
    placed: list[list[tuple[Face, Spot]]] = []
    for tiling in tilings:
        canvas.resize(tiling.page)
        placed.append([(tiling.face, _draw_key(canvas, tiling, options, title, language))])
        canvas.end_page()
        for tile in tiling.tiles() * tiling.copies:
            placed.append([(tiling.face, _draw_tile(canvas, tiling, tile, options, language))])
            canvas.end_page()
    with canvas.finish() as pdf:
        put_faces_under(pdf, placed)
        correct_for_printer(pdf, tilings[0].paper)
        save(pdf, path, title, credits=credits)


def _draw_tile(canvas: Canvas, tiling: Tiling, tile: Tile, options: Options, language: Language) -> Spot:
    page, margin = tiling.page, options.margin
    x = (page.width - tile.window.w) / 2 - tile.window.x
    y = (page.height + LABEL_ROOM - tile.window.h) / 2 - tile.window.y
    trim, window, part = Area(x, y, *tiling.face.size), tile.window.moved(x, y), tile.part.moved(x, y)
    reach = window.grown(MARK_ROOM)
    with canvas.inside(reach.corners):
        draw_outline(canvas, trim, tiling.face.shape)
    cuts: list[Line] = []
    hidden: list[Line] = []
    # A mark is centred on a seam where that leaves the board, or else where the next tile will hide it.
    xs, ys = (trim.x - 3.3, trim.right + 3.3), (trim.y - 3.3, trim.bottom + 3.3)
    marks = []
    if tile.column > 0:
        cuts.append(((part.x - _ASIDE, reach.y), (part.x - _ASIDE, reach.bottom)))
        marks += [(part.x, end) for end in ys]
    if tile.column + 1 < tiling.columns:
        hidden.append(((part.right + _ASIDE, reach.y), (part.right + _ASIDE, reach.bottom)))
        marks += [(part.right, end) for end in ys]
    if tile.row > 0:
        cuts.append(((reach.x, part.y - _ASIDE), (reach.right, part.y - _ASIDE)))
        marks += [(end, part.y) for end in xs]
    if tile.row + 1 < tiling.rows:
        hidden.append(((reach.x, part.bottom + _ASIDE), (reach.right, part.bottom + _ASIDE)))
        marks += [(end, part.bottom) for end in xs]
    canvas.cased_lines(hidden, MARK_WIDTH, FOLD_DASH)
    canvas.cased_lines(cuts, MARK_WIDTH)
    for mark in marks:
        if reach.holds(Area(*mark, 0, 0)):
            _draw_target(canvas, *mark)
    which = Words(language.say("Tile {name}", name=tile.name), "bold")
    label = [*page_label(tiling.name, options.draft, which, "", language), CENTIMETRES]
    for item, place in arrange(label, [], [Strip(margin, margin, page.width - 2 * margin, 0)]).items():
        place.draw(canvas, item)
    return Spot(trim, window)


def _draw_target(canvas: Canvas, x: float, y: float) -> None:
    canvas.circle((x, y), 2, fill=WHITE, stroke=BLACK)
    canvas.lines([((x - 2, y), (x + 2, y)), ((x, y - 2), (x, y + 2))], MARK_WIDTH)


def _draw_key(canvas: Canvas, tiling: Tiling, options: Options, title: str, language: Language) -> Spot:
    room, size = Area(0, 0, *tiling.page).grown(-max(options.margin, _KEY_MARGIN)), tiling.face.size
    heading = printable_title(tiling.name, 18, room.w - 20, "title") or language.say("Board")
    canvas.text(room.x, room.y + 6, heading, 18, "title")
    if options.draft:
        canvas.text(room.right - 19, room.y + 6, language.say("DRAFT"), 11, "bold", RED)
    facts = [printable_title(title, _TEXT_SIZE, room.w / 2), language.measures(size)]
    times = ", " + language.say("{copies} times", copies=tiling.copies) if tiling.copies > 1 else ""
    facts.append(language.count(tiling.columns * tiling.rows, "{n} tile", "{n} tiles") + times)
    y = canvas.paragraph(
        room.x, room.y + 7, room.w, " · ".join(filter(None, facts)), _TEXT_SIZE, _LEADING, GREY
    )
    for number, step in enumerate((language.say(step, overlap=f"{OVERLAP:g}") for step in _STEPS), 1):
        canvas.text(room.x, y + 1 + _LEADING, str(number), _TEXT_SIZE, "bold")
        y = canvas.paragraph(room.x + 5, y + 1, room.w - 5, step, _TEXT_SIZE, _LEADING)
    inches(language).draw(canvas, room.x, y + 5)
    top = y + 13
    scale = max(0.001, min(room.w / size.width, (room.bottom - top) / size.height, 0.9))
    small = Area(room.centre[0] - size.width * scale / 2, top, size.width * scale, size.height * scale)
    for tile in tiling.tiles():
        part = Area(*(length * scale for length in tile.part)).moved(small.x, small.y)
        canvas.cased_lines(list(zip(part.corners, part.corners[1:] + part.corners[:1], strict=True)), 0.3)
        radius = min(6, part.w / 2, part.h / 2)
        canvas.circle(part.centre, radius, fill=WHITE, stroke=BLACK)
        canvas.text(
            part.centre[0], part.centre[1] + 0.28 * radius, tile.name, 2.2 * radius, "bold", centred=True
        )
    return Spot(small, small, 0, tiling.face.shape)
