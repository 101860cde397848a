"""Sheets of cards: planned cheaply, then written as a PDF."""

from pathlib import Path

from printkit.core.credits import NO_CREDITS, Credits
from printkit.core.language import ENGLISH, Language
from printkit.press.options import nothing_to_print
from printkit.press.sheets.cut_files import CutFiles
from printkit.press.sheets.plan import SheetPlan, plan_sheets

__all__ = ["SheetPlan", "plan_sheets", "write_sheets"]


def write_sheets(
    plan: SheetPlan,
    path: Path,
    title: str,
    cut_files: CutFiles | None = None,
    credits: Credits = NO_CREDITS,
    language: Language = ENGLISH,
) -> None:
    # Planning alone, as `check` does, should not pay for the PDF libraries.
    from printkit.press.pdf.document import put_faces_under, save
    from printkit.press.pdf.large_pictures import LargePictures
    from printkit.press.sheets.margins import draw_margins

    if not plan.sheets:
        raise nothing_to_print()
    with draw_margins(plan, title, cut_files, language) as pdf:
        faces = [[(placed.face, placed.spot) for placed in plan.placements(page)] for page in plan.pages()]
        put_faces_under(pdf, faces, large := LargePictures())
        save(pdf, path, title, plan.options.flip if plan.options.layout == "duplex" else None, large, credits)
