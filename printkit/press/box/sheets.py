"""The box's sheets: each piece with its cuts, folds and glue flaps, and the legend where it has room."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from printkit.core.credits import NO_CREDITS, Credits
from printkit.core.findings import InputError
from printkit.core.language import ENGLISH, Language
from printkit.core.model import Face
from printkit.core.raster import face_image
from printkit.core.sizes import BLEED, Size
from printkit.press.box.dieline import Dieline, Flap
from printkit.press.box.legend import GLUE_TINT, LINE_WIDTH, Legend, lid_steps, tuck_steps
from printkit.press.box.plan import BoxPlan, check_box_fits, lay_out
from printkit.press.geometry import Area, Line, around, bounds
from printkit.press.options import PRINTABLE_MARGIN, Paper
from printkit.press.pdf.canvas import BLACK, FOLD_DASH, GREY, WHITE, Canvas, Colour, printable_language
from printkit.press.pdf.document import put_faces_under, save
from printkit.press.pdf.printer_scale import correct_for_printer

# How far the dashes that point at a fold reach beyond the piece.
_GUIDE = 5.0
_CLEARANCE = _GUIDE + 4
_LEGEND_MARGIN = 7.0
# Black on white shows on any ground. Half of each line is clipped away, so it is drawn twice as wide.
_INKS = ((WHITE, 4.5 * LINE_WIDTH), (BLACK, 2 * LINE_WIDTH))


class BoxSheet(NamedTuple):
    """`place` is where the dieline's extent lies on the page."""

    dieline: Dieline
    place: Area
    legend: Legend
    room: Area | None = None


def write_box(
    plan: BoxPlan,
    faces: Mapping[str, Face],
    paper: Paper,
    path: Path,
    title: str,
    credits: Credits = NO_CREDITS,
    language: Language = ENGLISH,
) -> int:
    """Returns the sheets of paper, which print single-sided."""
    if too_big := check_box_fits(plan, paper):
        raise InputError(replace(too_big, severity="error"))
    ways = lay_out(plan, paper.size)
    legend = _legend(plan, len(ways[0][0]), title, printable_language(language))
    # The first way that has room for the legend. If none has, the legend gets a sheet of its own.
    arranged = [(_arrange_all(dielines, page, legend), page) for dielines, page in ways]
    sheets, page = max(arranged, key=lambda way: any(sheet.room for sheet in way[0]))
    colours = {name: _edge_colour(faces[name]) for name in ("side", "top")}
    canvas, placed = Canvas(page), []
    for dieline, place, words, room in sheets:
        shift = place.x - dieline.extent.x, place.y - dieline.extent.y
        with canvas.at(*shift):
            _draw_dieline(canvas, dieline, colours, legend.language.say("Glue").upper())
        if room:
            words.draw(canvas, room)
        canvas.end_page()
        placed.append([(faces[name], spot.moved(*shift)) for name, spot in dieline.panels])
    if not any(sheet.room for sheet in sheets):
        legend.draw(canvas, Area(0, 0, *page).grown(-_LEGEND_MARGIN))
        canvas.end_page()
        placed.append([])
    with canvas.finish() as pdf:
        put_faces_under(pdf, placed)
        correct_for_printer(pdf, paper)
        save(pdf, path, legend.title, credits=credits)
    return len(placed)


def _legend(plan: BoxPlan, pieces: int, title: str, language: Language) -> Legend:
    if plan.has_lid:
        what, steps = "Box with a lid for {contents}", lid_steps(plan.folds, plan.booklet_folds, language)
    else:
        what, steps = "Tuck box for {contents}", tuck_steps(pieces, language)
    caption = language.say(what, contents=plan.contents(language)), language.measures(plan.inside)
    return Legend(title, caption, steps, language)


def _arrange_all(dielines: list[Dieline], page: Size, legend: Legend) -> list[BoxSheet]:
    sheets = [_arrange(dieline, page, legend) for dieline in dielines]
    if len(sheets) == 2 and not any(sheet.room for sheet in sheets):
        shared = [_arrange(one, page, half) for one, half in zip(dielines, legend.halves(), strict=True)]
        if all(sheet.room for sheet in shared):
            return shared
    return sheets


def _arrange(dieline: Dieline, page: Size, legend: Legend) -> BoxSheet:
    """The legend goes below the piece, or else beside it, and the two are centred together."""
    extent = dieline.extent
    centred = Area((page.width - extent.w) / 2, (page.height - extent.h) / 2, extent.w, extent.h)
    width = min(page.width - 2 * _LEGEND_MARGIN, Legend.WIDEST)
    top = (page.height - extent.h - _CLEARANCE - legend.height(width)) / 2
    if width >= Legend.NARROWEST and top >= PRINTABLE_MARGIN:
        below = Area((page.width - width) / 2, top + extent.h + _CLEARANCE, width, legend.height(width))
        return BoxSheet(dieline, centred._replace(y=top), legend, below)
    width = min(page.width - 2 * PRINTABLE_MARGIN - BLEED - extent.w - _CLEARANCE, 1.5 * Legend.NARROWEST)
    left, top = (page.width - extent.w - _CLEARANCE - width) / 2, (page.height - legend.height(width)) / 2
    if width >= Legend.NARROWEST and top >= PRINTABLE_MARGIN:
        beside = Area(left + extent.w + _CLEARANCE, top, width, legend.height(width))
        return BoxSheet(dieline, centred._replace(x=left), legend, beside)
    return BoxSheet(dieline, centred, legend)


def _draw_dieline(canvas: Canvas, dieline: Dieline, colours: Mapping[str, Colour], glue: str) -> None:
    """Every line lies on a hidden flap or on the waste, so that none is left on the finished box."""
    pictures = [spot.trim for _, spot in dieline.panels]
    for flap in dieline.flaps:
        if flap.panel:
            canvas.shape(flap.outline, fill=colours[flap.panel])
        else:
            _mark_for_glue(canvas, flap, glue)
    hidden_folds = [flap.fold for flap in dieline.flaps if flap.fold not in dieline.creases]
    with canvas.outside(*(picture.corners for picture in pictures)):
        for colour, width in _INKS:
            canvas.lines(hidden_folds, width, colour, FOLD_DASH)
            canvas.lines(dieline.slits, width, colour)
    with canvas.outside(dieline.outline):
        canvas.cased_lines(list(_guides(dieline)), LINE_WIDTH, FOLD_DASH)
        for colour, width in _INKS:
            canvas.shape(dieline.outline, stroke=colour, width=width)


def _mark_for_glue(canvas: Canvas, flap: Flap, word: str) -> None:
    area = bounds(step for step in flap.outline if len(step) == 2)
    # A sliver of bleed is kept along the fold, in case the crease strays.
    with canvas.outside(bounds(flap.fold).grown(1.2).corners):
        canvas.shape(flap.outline, fill=GLUE_TINT)
    with canvas.at(*area.centre, 270 if area.h > area.w else 0):
        canvas.text(0, 1.5, word, 8, "bold", GREY, centred=True)


def _guides(dieline: Dieline) -> Iterator[Line]:
    """Each crease carried on beyond the walls, both ways, to past the edge of the piece."""
    walls = around(spot.trim for name, spot in dieline.panels if name != "top")
    reach = dieline.extent.grown(_GUIDE)
    for (x, y), (end_x, _) in dieline.creases:
        if x == end_x:
            yield from (((x, walls.y), (x, reach.y)), ((x, walls.bottom), (x, reach.bottom)))
        else:
            yield from (((walls.x, y), (reach.x, y)), ((walls.right, y), (reach.right, y)))


def _edge_colour(face: Face) -> Colour:
    """The colour along a panel's top edge, for the flap that carries on from it."""
    row = face_image(face, (32, 32)).crop((0, 0, 32, 1)).tobytes()
    red, green, blue = (median_low(row[channel::3]) / 255 for channel in range(3))
    return red, green, blue
