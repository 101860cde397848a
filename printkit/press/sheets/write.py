"""Sheets of cards: planned cheaply, then written as a PDF."""

from io import BytesIO
from pathlib import Path

from printkit.core.credits import NO_CREDITS, Credits
from printkit.core.language import ENGLISH, Language
from printkit.press.options import nothing_to_print
from printkit.press.sheets.cut_files import CutFiles
from printkit.press.sheets.plan import SheetPlan
from printkit.runtime.cache import Remembered, afresh


def write_sheets(
    plan: SheetPlan,
    path: Path,
    title: str,
    cut_files: CutFiles | None = None,
    credits: Credits = NO_CREDITS,
    language: Language = ENGLISH,
    remembered: Remembered = afresh,
) -> None:
    # Planning alone, as `check` does, should not pay for the PDF libraries.
    from pikepdf import Pdf

    from printkit.press.pdf.document import put_faces_under, save
    from printkit.press.pdf.large_pictures import LargePictures
    from printkit.press.pdf.printer_scale import correct_for_printer

    def margins() -> bytes:
        from printkit.press.sheets.margins import draw_margins

        return draw_margins(plan, title, cut_files, language)

    if not plan.sheets:
        raise nothing_to_print()
    grids = [(sheet.grid, len(sheet.cells)) for sheet in plan.filled]
    order = "margins", plan.paper, plan.options, grids, title, language.code, dict(language.phrases)
    # Cutting files are gathered while the margins are drawn.
    with Pdf.open(BytesIO(margins() if cut_files else remembered(order, margins))) as pdf:
        faces = [[(placed.face, placed.spot) for placed in plan.placements(page)] for page in plan.pages()]
        put_faces_under(pdf, faces, large := LargePictures())
        correct_for_printer(pdf, plan.paper)
        save(pdf, path, title, plan.options.flip if plan.options.layout == "duplex" else None, large, credits)
