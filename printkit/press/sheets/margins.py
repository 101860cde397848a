"""All that a sheet carries besides its cards: marks, label and rulers."""

from pikepdf import Pdf

from printkit.core.sizes import BLEED
from printkit.press.geometry import Rect, around
from printkit.press.pdf.canvas import Pen
from printkit.press.sheets import marks
from printkit.press.sheets.grid import Grid, front_spots
from printkit.press.sheets.label import Item, Slot, Words, arrange, find_strips, page_label
from printkit.press.sheets.plan import Page, SheetPlan
from printkit.press.sheets.ruler import CENTIMETRES, INCHES


def draw_furniture(plan: SheetPlan, title: str) -> Pdf:
    """The plan's pages without their cards. Pages that differ only in number share one drawing."""
    pen = Pen(plan.paper.size)
    stamps: dict[tuple[Grid, int, str], tuple[str, Slot | None]] = {}
    for page in plan.pages():
        kind = (page.sheet.grid, len(page.sheet.cells), page.side)
        if kind not in stamps:
            name = f"Furniture{len(stamps)}"
            with pen.stamp(name):
                stamps[kind] = name, _draw_shared(pen, plan, page, title)
        name, slot = stamps[kind]
        pen.use(name)
        if slot:
            slot.draw(pen, _counter(page.number, plan, page.side))
        pen.end_page()
    return pen.finish()


def _draw_shared(pen: Pen, plan: SheetPlan, page: Page, title: str) -> Slot | None:
    """Draw all but the sheet's number, and return the place left for that."""
    options, grid = plan.options, page.sheet.grid
    trims = [spot.trim for spot in front_spots(grid, len(page.sheet.cells))]
    widest_counter = _counter(plan.sheets, plan, page.side)
    how = {
        "duplex": f"Two-sided, flip on {options.flip} edge",
        "fronts": "Single-sided",
        "fold": "Single-sided: fold on the dashes, glue, cut",
    }[options.layout]
    label = page_label(title, options.draft, widest_counter, how)
    if page.side == "front":
        slots = _mark_front(pen, plan, grid, trims, label)
    else:
        # No marks, and no words on the bleed: drift would leave them on the cards.
        backs = around(trims).mirrored(pen.page, grid.sideways).moved(*options.back_offset)
        slots = arrange(label, [], find_strips(backs, pen.page, options.margin, BLEED))
    for item, slot in slots.items():
        slot.clear(pen, item)
        if item is not widest_counter:
            slot.draw(pen, item)
    return slots.get(widest_counter)


def _mark_front(
    pen: Pen, plan: SheetPlan, grid: Grid, trims: list[Rect], label: list[Item]
) -> dict[Item, Slot]:
    """Draw the marks, and return where the label and the rulers go among them."""
    options = plan.options
    block, area = around(trims), Rect(0, 0, *pen.page)
    xs, ys = marks.cut_positions(trims)
    if options.layout == "fold":
        block = around([block, block.mirrored(pen.page, grid.sideways)])
        area = marks.front_half(pen.page, grid.sideways)
        xs, ys = ([*xs, area.right], ys) if grid.sideways else (xs, [*ys, area.bottom])
        marks.draw_fold_line(pen, grid.sideways)
    extras: list[Item] = [CENTIMETRES, INCHES, Words(f"Cut marks are {marks.MARK_WIDTH} mm wide")]
    slots = arrange(label, extras, find_strips(block, pen.page, options.margin, marks.CORNER_ARM), xs, ys)
    for slot in slots.values():
        if slot.crowded:
            area = slot.strip.beside(block, area)
    (marks.draw_cut_lines if options.cut_lines else marks.draw_cut_marks)(pen, trims, area)
    return slots


def _counter(number: int, plan: SheetPlan, side: str) -> Words:
    holds = "fronts and backs" if plan.options.layout == "fold" else side
    return Words(f"Sheet {number} of {plan.sheets}, {holds}")
