"""All that a sheet carries besides its cards: marks, label and rulers."""

from printkit.core.language import ENGLISH, Language
from printkit.core.sizes import BLEED
from printkit.press.geometry import Area, around
from printkit.press.pdf.canvas import Canvas, printable_language
from printkit.press.sheets import marks, registration
from printkit.press.sheets.cut_files import CutFiles
from printkit.press.sheets.grid import SHORTEST_MARK, Grid, front_spots
from printkit.press.sheets.label import Item, LabelPlace, Words, arrange, find_strips, page_label
from printkit.press.sheets.plan import SheetPlan, SheetSide
from printkit.press.sheets.ruler import CENTIMETRES, inches

_DUPLEX = {"long": "Two-sided, flip on long edge", "short": "Two-sided, flip on short edge"}


def draw_margins(
    plan: SheetPlan, title: str, cut_files: CutFiles | None = None, language: Language = ENGLISH
) -> bytes:
    """The plan's pages without their cards. Pages that differ only in number share one drawing."""
    canvas, language = Canvas(plan.paper.size), printable_language(language)
    forms: dict[tuple[Grid, int, str], tuple[str, LabelPlace | None]] = {}
    for page in plan.pages():
        kind = (page.sheet.grid, len(page.sheet.cells), page.side)
        if kind not in forms:
            name = f"Margins{len(forms)}"
            cut_file = cut_files.name_for(page.sheet) if cut_files else ""
            with canvas.form(name):
                forms[kind] = name, _draw_shared(canvas, plan, page, title, cut_file, language)
        name, slot = forms[kind]
        canvas.use(name)
        if slot:
            slot.draw(canvas, _counter(page.number, plan, page.side, language))
        canvas.end_page()
    return canvas.saved()


def _draw_shared(
    canvas: Canvas, plan: SheetPlan, page: SheetSide, title: str, cut_file: str, language: Language
) -> LabelPlace | None:
    """Draw all but the sheet's number, and return the place left for that."""
    options, grid = plan.options, page.sheet.grid
    trims = [spot.trim for spot in front_spots(grid, len(page.sheet.cells))]
    widest_counter = _counter(plan.sheets, plan, page.side, language)
    how = {
        "duplex": _DUPLEX[options.flip],
        "fronts": "Single-sided",
        "fold": "Single-sided: fold on the dashes, glue, cut",
    }[options.layout]
    label = page_label(title, options.draft, widest_counter, language.say(how), language)
    if options.is_scaled:
        scale = " × ".join(
            f"{language.number(each if each % 1 else int(each))}%" for each in options.percentages
        )
        label.append(Words(language.say("For a printer that scales to {scale}", scale=scale)))
    is_back, on_backs = page.side == "back", options.marks_on_backs
    if is_back or (on_backs and options.layout == "fold"):
        offset = options.back_offset if is_back else (0, 0)
        trims = [trim.mirrored(canvas.page, grid.sideways).moved(*offset) for trim in trims]
    if options.layout == "fold" or is_back == on_backs:
        slots = _mark(canvas, plan, grid, trims, label, cut_file, language)
    else:
        # No marks, and no words on the bleed: drift would leave them on the cards.
        slots = arrange(label, [], find_strips(around(trims), canvas.page, options.margin, BLEED))
    for item, slot in slots.items():
        slot.clear(canvas, item)
        if item is not widest_counter:
            slot.draw(canvas, item)
    return slots.get(widest_counter)


def _mark(
    canvas: Canvas,
    plan: SheetPlan,
    grid: Grid,
    trims: list[Area],
    label: list[Item],
    cut_file: str,
    language: Language,
) -> dict[Item, LabelPlace]:
    """Draw the marks, and return where the label and the rulers go among them."""
    options = plan.options
    block, area = around(trims), Area(0, 0, *canvas.page)
    has_marks = grid.shape == "rectangle" and not options.cut_files
    xs, ys = marks.cut_positions(trims) if has_marks else ([], [])
    if options.layout == "fold":
        block = around([block, block.mirrored(canvas.page, grid.sideways)])
        area = marks.front_half(canvas.page, grid.sideways)
        xs, ys = ([*xs, area.right], ys) if grid.sideways else (xs, [*ys, area.bottom])
        area = area.mirrored(canvas.page, grid.sideways) if options.marks_on_backs else area
        marks.draw_fold_line(canvas, grid.sideways)
    how = (
        language.say("Cut marks are {width} mm wide", width=language.number(marks.MARK_WIDTH))
        if grid.shape == "rectangle"
        else language.say("Cut just inside the lines")
    )
    extras: list[Item] = [
        CENTIMETRES,
        inches(language),
        Words(language.say("Cut file: {name}", name=cut_file) if cut_file else how),
    ]
    ends = registration.REACH + 1 if options.cut_files else 0
    strips = find_strips(block, canvas.page, options.margin, SHORTEST_MARK, ends)
    slots = arrange(label, extras, strips, xs, ys)
    for slot in slots.values():
        if slot.crowded:
            area = slot.strip.beside(block, area)
    if grid.shape != "rectangle":
        for trim in trims:
            marks.draw_outline(canvas, trim, grid.shape)
    elif options.cut_lines:
        marks.draw_cut_lines(canvas, trims, area)
    else:
        # A cutting machine might take long marks for its own.
        area = area if has_marks else block.grown(SHORTEST_MARK)
        marks.draw_cut_marks(canvas, trims, area, Area(0, 0, *canvas.page).grown(-options.margin))
    if options.cut_files:
        marks.draw_registration(canvas)
    return slots


def _counter(number: int, plan: SheetPlan, side: str, language: Language) -> Words:
    text = {
        "front": "Sheet {number} of {sheets}, front",
        "back": "Sheet {number} of {sheets}, back",
        "fold": "Sheet {number} of {sheets}, fronts and backs",
    }["fold" if plan.options.layout == "fold" else side]
    return Words(language.say(text, number=number, sheets=plan.sheets))
