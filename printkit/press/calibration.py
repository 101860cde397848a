"""A test sheet from which a printer's scale and its drift between the two sides are read off directly.

The back has a staircase of bars for each axis, and the front a plain line behind the bar for 0. If the back
drifts one way, the line shows through the other way: just where the offset must move the back.
"""

from pathlib import Path

from printkit.core.findings import unusable
from printkit.core.sizes import Size
from printkit.press.geometry import Area, Line, Point, bounds
from printkit.press.options import PRINTABLE_MARGIN, Paper, check_flip, turns_like_a_book
from printkit.press.pdf.canvas import BLACK, GREY, Canvas, Colour
from printkit.press.pdf.document import save
from printkit.press.sheets.ruler import CENTIMETRES, INCHES

OFFSETS = tuple(step / 2 for step in range(-10, 11))
PERCENTAGES = range(90, 106)
MEASURE = 100
BANK_CARD = Size(85.6, 53.98)

# Everything lies in this area at the middle of the page, so that it fits A5 too.
_AREA = Size(132, 196)
_BAR, _BAR_WIDTH = 3.0, 0.4
_ACROSS = Area(14, 66, 0, 3.3 * len(OFFSETS))
_DOWN = Area(38, 84, 4.45 * len(OFFSETS), 0)
_RING = Area(39, 115, 14, 14)
_FAINT: Colour = (0.72, 0.72, 0.72)
_SIZE, _LEADING = 9.5, 4.5


def write_calibration(paper: Paper, flip: str, path: Path) -> None:
    check_flip(flip)
    corner = (paper.size.width - _AREA.width) / 2, (paper.size.height - _AREA.height) / 2
    if min(corner) < PRINTABLE_MARGIN:
        message = f"The calibration sheet does not fit on {paper}. Use upright A5, or larger paper."
        raise unusable("paper-too-small", message, "--paper")
    canvas = Canvas(paper.size)
    with canvas.at(*corner):
        _draw_front(canvas, paper, flip)
    canvas.end_page()
    with canvas.at(*corner):
        _draw_back(canvas, paper, flip)
    canvas.end_page()
    with canvas.finish() as pdf:
        save(pdf, path, "Printer calibration", flip)


def _draw_front(canvas: Canvas, paper: Paper, flip: str) -> None:
    canvas.text(0, 7, "Test your printer", 22, "title")
    how = f"Print this on one sheet of plain {paper} at actual size (100%), two-sided, flipping on the"
    y = canvas.paragraph(
        0, 9, _AREA.width, f"{how} {flip} edge. Use the tray that your cards will use.", _SIZE, _LEADING
    )
    y = _section(
        canvas,
        y + 3,
        "1  Is the size right?",
        "Lay a bank card in the frame at the foot of this page, against the thick line. Its right edge meets "
        "one bar: that is your printer’s scale. If it is not 100%, turn off “Fit to page” and print again. "
        "If it is still out, build with that number, like --printer-scale 98.",
    )
    _section(
        canvas,
        y + 3,
        "2  Turn the sheet over",
        "The two thick lines and the dot below are read from the other side.",
    )
    _draw_measures(canvas, paper)
    sideways = turns_like_a_book(paper.size, flip)
    across, down = _ACROSS.padded(0, 2, 0, 2), _DOWN.padded(2, 0, 2, 0)
    behind = [line.mirrored(_AREA, sideways) for line in (across, down)]
    canvas.lines([((line.x, line.y), (line.right, line.bottom)) for line in behind], _BAR_WIDTH)
    canvas.circle(_RING.mirrored(_AREA, sideways).centre, 2, fill=BLACK)
    _draw_scale_gauge(canvas, _AREA.height - BANK_CARD.height - 5)


def _draw_measures(canvas: Canvas, paper: Paper) -> None:
    """Draw a line of 100 mm each way, whose printed length in mm is the scale in per cent."""
    first, second = "AB" if paper.size.width <= paper.size.height else "BA"
    for name, x, y, turn in ((first, 0, _AREA.height, 0), (second, _AREA.width, _AREA.height, 270)):
        with canvas.at(x, y, turn):
            canvas.lines([((0, 0), (MEASURE, 0)), *(((end, -3), (end, 0)) for end in (0, MEASURE))], 0.15)
            canvas.text(MEASURE / 2, -1.2, f"Line {name}: {MEASURE} mm", 8, "bold", centred=True)


def _draw_scale_gauge(canvas: Canvas, top: float) -> None:
    """On a page that was shrunk, a real card reaches further along the drawing."""
    frame = Area(0, top, *BANK_CARD)
    canvas.lines([((0, y), (frame.right, y)) for y in (frame.y, frame.bottom)], 0.2, _FAINT)
    canvas.fill(Area(-1, top, 1, frame.h), BLACK)
    canvas.text(8, top + 11, "Any bank card or ID card goes here.", _SIZE, "bold", GREY)
    finer = "For a finer reading, measure lines A and B in mm, and give both numbers, A first:"
    y = canvas.paragraph(8, top + 14, 66, finer, _SIZE, _LEADING, GREY)
    canvas.text(8, y + _LEADING, "--printer-scale 99.5,100.5", _SIZE, colour=GREY)
    CENTIMETRES.draw(canvas, 8, top + 38)
    INCHES.draw(canvas, 8, top + 45)
    for row, percent in enumerate(PERCENTAGES):
        x, y = frame.w * 100 / percent, top + (row + 0.5) * frame.h / len(PERCENTAGES)
        canvas.lines([((x, y), (101, y))], 0.15, _FAINT)
        canvas.lines([((x, y - _BAR / 2), (x, y + _BAR / 2))], _BAR_WIDTH)
        right = percent == 100
        canvas.text(102, y + 1, f"{percent}%{'  Just right' * right}", 8, "bold" if right else "regular")


def _draw_back(canvas: Canvas, paper: Paper, flip: str) -> None:
    canvas.text(0, 20, "Line up the backs", 22, "title")
    _section(
        canvas,
        24,
        "3  Hold this side towards you, against a window or a lamp",
        "Two thick lines show through from the other side. On each staircase below, find the one bar that "
        "lies on the line, and read its number. If the line runs between two bars, take either. "
        "Write the two numbers in the boxes, with any minus sign.",
    )
    canvas.text(_ACROSS.x, _ACROSS.y - 5, "First number", _SIZE, "bold", centred=True)
    canvas.text(_DOWN.centre[0], _ACROSS.y - 5, "Second number", _SIZE, "bold", centred=True)
    for step, offset in enumerate(OFFSETS):
        along = (step + 0.5) / len(OFFSETS)
        x, y = _ACROSS.x + offset, _ACROSS.y + along * _ACROSS.h
        _draw_bar(canvas, offset, ((x, y - _BAR / 2), (x, y + _BAR / 2)), (_ACROSS.x + 8, y), (4, 1))
        # Labels take turns above and below, or they would touch.
        x, y, way = _DOWN.x + along * _DOWN.w, _DOWN.y + offset, 1 if step % 2 else -1
        _draw_bar(canvas, offset, ((x - 2, y), (x + 2, y)), (x, _DOWN.y + 8 * way), (0, 1 + 2 * way))
    canvas.circle(_RING.centre, _RING.w / 2, stroke=BLACK)
    other = "short" if flip == "long" else "long"
    missed = (
        f"A dot should show in this ring. If it does not, the sheet was flipped on its {other} edge: "
        f"choose “{flip} edge” in the print dialog, and print again."
    )
    canvas.paragraph(
        _RING.right + 4, _RING.y - 0.5, _AREA.width - _RING.right - 4, missed, _SIZE, _LEADING, GREY
    )
    _draw_answer(canvas, 143, f"--paper {paper.name} --flip {flip}")


def _draw_bar(canvas: Canvas, offset: float, bar: Line, leader_end: Point, nudge: Point) -> None:
    canvas.lines([(bounds(bar).centre, leader_end)], 0.15, _FAINT)
    canvas.lines([bar], _BAR_WIDTH)
    x, y = leader_end[0] + nudge[0], leader_end[1] + nudge[1]
    canvas.text(x, y, f"{offset:g}", 8, "regular" if offset % 1 else "bold", centred=True)


def _draw_answer(canvas: Canvas, top: float, flags: str) -> None:
    y = _section(canvas, top, "4  Build your kit again with these numbers", f"Add {flags} and:") + 4
    canvas.text(0, y + 7, "--back-offset", 15, "bold")
    for x, which in ((37, "first"), (64, "second")):
        canvas.shape(Area(x, y, 22, 10).corners, stroke=BLACK)
        canvas.text(x + 11, y + 14, which, 8, colour=GREY, centred=True)
    canvas.text(61.5, y + 9, ",", 15, "bold", centred=True)
    example = "Type no space between them, like --back-offset 1.5,-2. If both are 0, you need no offset."
    canvas.paragraph(0, y + 16, _AREA.width, example, _SIZE, _LEADING, GREY)


def _section(canvas: Canvas, top: float, heading: str, words: str) -> float:
    canvas.text(0, top + 5, heading, 12, "title")
    return canvas.paragraph(0, top + 5.5, _AREA.width, words, _SIZE, _LEADING)
