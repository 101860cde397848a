"""All that a sheet carries besides its cards: marks, label and rulers."""

from collections.abc import Sequence
from typing import NamedTuple

from pikepdf import Pdf

from printkit.press.geometry import Rect, around
from printkit.press.grid import Grid, front_spots
from printkit.press.margins import STRIP_HEIGHT, Strip, find_strips, flow
from printkit.press.marks import (
    CORNER_ARM,
    MARK_WIDTH,
    cut_positions,
    draw_cut_lines,
    draw_cut_marks,
    draw_fold_line,
    front_half,
)
from printkit.press.pen import BLACK, RED, WHITE, Colour, Pen, Weight, printable_title, text_width
from printkit.press.plan import Page, SheetPlan
from printkit.press.ruler import CENTIMETRES, INCHES, Ruler
from printkit.sizes import BLEED

_TEXT_SIZE = 7
_BASELINE = 2.1
_TITLE_WIDTH = 58


class Words(NamedTuple):
    text: str
    weight: Weight = "regular"
    colour: Colour = BLACK

    @property
    def width(self) -> float:
        return text_width(self.text, _TEXT_SIZE, self.weight)

    def draw(self, pen: Pen, x: float, top: float) -> None:
        pen.text(x, top + _BASELINE, self.text, _TEXT_SIZE, self.weight, self.colour)


class Slot(NamedTuple):
    strip: Strip
    start: float


Item = Words | Ruler


def draw_furniture(plan: SheetPlan, title: str) -> Pdf:
    """The plan's pages without their cards. Pages that differ only in number share one drawing."""
    pen = Pen(plan.paper.size)
    pages = plan.pages()
    stamps: dict[tuple[Grid, int, str], tuple[str, Slot | None]] = {}
    for page in pages:
        kind = (page.sheet.grid, len(page.sheet.cells), page.side)
        if kind not in stamps:
            name = f"Furniture{len(stamps)}"
            with pen.stamp(name):
                stamps[kind] = name, _draw_shared(pen, plan, page, title)
        name, slot = stamps[kind]
        pen.use(name)
        if slot:
            with pen.at(slot.strip.x, slot.strip.y, slot.strip.turn):
                _counter(page.number, plan, page.side).draw(pen, slot.start, 0)
        pen.end_page()
    return pen.finish()


def _draw_shared(pen: Pen, plan: SheetPlan, page: Page, title: str) -> Slot | None:
    """Draw all but the sheet's number, and return the place left for that."""
    options, size, grid = plan.options, plan.paper.size, page.sheet.grid
    trims = [spot.trim for spot in front_spots(grid, len(page.sheet.cells))]
    mirrored = around(trims).mirrored(size, grid.sideways)
    xs: list[float] = []
    ys: list[float] = []
    if page.side == "back":
        # No marks, and no words on the bleed: drift would leave them on the cards.
        block, least_bleed = mirrored.moved(*options.back_offset), BLEED
    else:
        block, least_bleed, area = around(trims), CORNER_ARM, Rect(0, 0, *size)
        xs, ys = cut_positions(trims)
        if options.layout == "fold":
            block, area = around([block, mirrored]), front_half(size, grid.sideways)
            xs, ys = ([*xs, area.right], ys) if grid.sideways else (xs, [*ys, area.bottom])
            draw_fold_line(pen, grid.sideways)
        (draw_cut_lines if options.cut_lines else draw_cut_marks)(pen, trims, area)

    counter = _counter(plan.sheets, plan, page.side)
    strips = find_strips(block, size, options.margin, least_bleed)
    slots = _arrange(_label(plan, title, counter), _extras(page.side), strips, xs, ys)
    for item, (strip, start) in slots.items():
        with pen.at(strip.x, strip.y, strip.turn):
            pen.fill(Rect(start - 0.5, 0, item.width + 1, STRIP_HEIGHT), WHITE)
            if item is not counter:
                item.draw(pen, start, 0.1)
    return slots.get(counter)


def _counter(number: int, plan: SheetPlan, side: str) -> Words:
    holds = "fronts and backs" if plan.options.layout == "fold" else side
    return Words(f"Sheet {number} of {plan.sheets}, {holds}")


def _label(plan: SheetPlan, title: str, counter: Words) -> list[Item]:
    how = {
        "duplex": f"Two-sided, flip on {plan.options.flip} edge",
        "fronts": "Single-sided",
        "fold": "Single-sided: fold on the dashes, glue, cut",
    }[plan.options.layout]
    label = [
        Words("DRAFT" if plan.options.draft else "", "bold", RED),
        Words(printable_title(title, _TEXT_SIZE, _TITLE_WIDTH)),
        counter,
        Words("Print at actual size (100%)"),
        Words(how),
    ]
    return [words for words in label if words.text]


def _extras(side: str) -> list[Item]:
    return [CENTIMETRES, INCHES, Words(f"Cut marks are {MARK_WIDTH} mm wide")] if side == "front" else []


def _arrange(
    label: list[Item], extras: list[Item], strips: Sequence[Strip], xs: Sequence[float], ys: Sequence[float]
) -> dict[Item, Slot]:
    """The label in the best strip and the extras in the next; what overflows one goes on in the next."""
    slots: dict[Item, Slot] = {}
    waiting = label + extras
    for index, strip in enumerate(strips):
        items = label if index == 0 and len(strips) > 1 else waiting
        while items and flow([item.width for item in items], strip.length, []) is None:
            items = items[:-1]
        widths = [item.width for item in items]
        starts = flow(widths, strip.length, strip.distances(xs, ys)) or flow(widths, strip.length, []) or []
        slots |= {item: Slot(strip, start) for item, start in zip(items, starts, strict=True)}
        waiting = waiting[len(items) :]
    return slots
