"""A tuck box: its size from the cards, and how it lies on the paper."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from printkit.core.findings import Finding, InputError, counted, unusable
from printkit.core.model import Face
from printkit.core.sizes import Size
from printkit.press.box.dieline import BoxSize, Dieline, one_piece, two_pieces
from printkit.press.geometry import SLACK
from printkit.press.options import PRINTABLE_MARGIN, Paper, papers_to_suggest

CARD_THICKNESS = 0.3
THINNEST_CARD, THICKEST_CARD = 0.05, 5
# What a sleeve adds: a poker card becomes 66 × 94 × 0.53 mm.
SLEEVE = BoxSize(2.5, 5.1, 0.23)
PLAY = 2.0
# Anything shallower or narrower cannot be folded by hand, however few or small the cards.
LEAST_DEPTH, LEAST_WIDTH = 8.0, 20.0


@dataclass(frozen=True)
class BoxPlan:
    """The box stands upright, and opens at a short end, however the cards' faces lie."""

    inside: BoxSize
    cards: int
    sleeved: bool

    @property
    def panels(self) -> Mapping[str, Size]:
        """As one sees them on the standing box. `side` is used twice, and `top` for the bottom too."""
        width, height, depth = self.inside
        wall = Size(width, height)
        return {"front": wall, "back": wall, "side": Size(depth, height), "top": Size(width, depth)}

    @property
    def contents(self) -> str:
        return counted(self.cards, "sleeved card" if self.sleeved else "card")


def plan_box(card: Size, cards: int, thickness: float | None, sleeved: bool) -> BoxPlan:
    """`thickness` is one bare card's, in mm; sleeves add their own."""
    thickness = CARD_THICKNESS if thickness is None else thickness
    if not THINNEST_CARD <= thickness <= THICKEST_CARD:
        raise unusable(
            "bad-thickness",
            f"A card cannot be {thickness:g} mm thick. Give one card's thickness, from {THINNEST_CARD} to "
            f"{THICKEST_CARD} mm: if ten cards make a pile of 3 mm, that is 0.3.",
            "--card-thickness",
        )
    extra = SLEEVE if sleeved else BoxSize(0, 0, 0)
    width = max(LEAST_WIDTH, min(card) + extra.width + PLAY)
    height = max(LEAST_WIDTH, max(card) + extra.height + PLAY)
    depth = max(LEAST_DEPTH, cards * (thickness + extra.depth) + PLAY)
    return BoxPlan(BoxSize(round(width, 2), round(height, 2), round(depth, 2)), cards, sleeved)


def check_box_fits(plan: BoxPlan, paper: Paper) -> Finding | None:
    """A warning, since the rest of a kit is of use without its box."""
    if _lay_out(plan.inside, paper.size):
        return None
    larger = next((name for name, size in papers_to_suggest(paper) if _lay_out(plan.inside, size)), None)
    remedy = f"Use --paper {larger} for the box" if larger else "Keep the cards in a bought box"
    problem = f"A tuck box for {plan.contents} ({plan.inside}) does not fit on {paper}, even in two pieces"
    return Finding("warning", "box-too-big", f"{problem}. {remedy}.")


def write_box(plan: BoxPlan, faces: Mapping[str, Face], paper: Paper, path: Path, title: str) -> int:
    """Returns the sheets of paper, which print single-sided."""
    # Planning alone, as `check` does, should not pay for the PDF libraries.
    from printkit.press.box.sheets import write_box_sheets

    if too_big := check_box_fits(plan, paper):
        raise InputError(replace(too_big, severity="error"))
    ways = _lay_out(plan.inside, paper.size)
    return write_box_sheets(ways, faces, path, title, (f"Tuck box for {plan.contents}", str(plan.inside)))


def _lay_out(box: BoxSize, paper: Size) -> list[tuple[list[Dieline], Size]]:
    """The fewest pieces that fit, with each way round that the page can lie."""
    for dielines in (one_piece(box), two_pieces(box)):
        needed = [dieline.extent.grown(PRINTABLE_MARGIN - SLACK) for dieline in dielines]
        pages = [
            page
            for page in (paper, paper.turned())
            if all(room.w <= page.width and room.h <= page.height for room in needed)
        ]
        if pages:
            return [(dielines, page) for page in pages]
    return []
