"""Which card goes where on which sheet: geometry alone, with no PDF opened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from printkit.core.findings import InputError, unusable
from printkit.core.grouping import batched, grouped
from printkit.core.model import Face, Piece
from printkit.press.geometry import Area, Spot
from printkit.press.options import Options, Paper, papers_to_suggest
from printkit.press.sheets.grid import Grid, best_grid, front_spots


class Placement(NamedTuple):
    card_id: str
    side: str
    face: Face
    spot: Spot


class FilledSheet(NamedTuple):
    """One sheet of paper, with a piece for each filled cell."""

    grid: Grid
    cells: Sequence[Piece]


class SheetSide(NamedTuple):
    """One printed side of the sheet with this `number`, from 1."""

    sheet: FilledSheet
    number: int
    side: str


class SheetPlan(NamedTuple):
    """`options` are those in force: with no back to print, the layout is `fronts` whatever was asked."""

    paper: Paper
    options: Options
    filled: tuple[FilledSheet, ...]

    @property
    def sheets(self) -> int:
        return len(self.filled)

    @property
    def sides_in_words(self) -> str:
        return {
            "duplex": f"two-sided, flipping on the {self.options.flip} edge",
            "fronts": "single-sided",
            "fold": "single-sided; then fold on the dashed line, glue and cut",
        }[self.options.layout]

    def pages(self) -> list[SheetSide]:
        sides = ("front", "back") if self.options.layout == "duplex" else ("front",)
        return [
            SheetSide(sheet, number, side) for number, sheet in enumerate(self.filled, 1) for side in sides
        ]

    def placements(self, page: SheetSide) -> Iterator[Placement]:
        grid, cells = page.sheet
        offset = self.options.back_offset if page.side == "back" else (0, 0)
        for piece, spot in zip(cells, front_spots(grid, len(cells)), strict=True):
            if page.side == "front":
                yield Placement(piece.card.id, "front", piece.front, spot)
            if piece.back and (page.side == "back" or self.options.layout == "fold"):
                behind = spot.behind(self.paper.size, grid.sideways).moved(*offset)
                yield Placement(piece.card.id, "back", piece.back, behind)

    def placements_json(self) -> list[dict[str, object]]:
        return [
            {
                "page": number,
                "id": card_id,
                "side": side,
                "x": round(trim.x, 3),
                "y": round(trim.y, 3),
                "w": round(trim.w, 3),
                "h": round(trim.h, 3),
                "turn": turn,
                **({} if shape == "rectangle" else {"shape": shape}),
            }
            for number, page in enumerate(self.pages(), 1)
            for card_id, side, _, (trim, _, turn, shape) in self.placements(page)
        ]


def plan_sheets(groups: Sequence[Sequence[Piece]], paper: Paper, options: Options) -> SheetPlan:
    """Each group, and each size and shape within it, starts on a sheet of its own."""
    if not any(piece.back and piece.copies for group in groups for piece in group):
        options = options.single_sided()
    sheets: list[FilledSheet] = []
    for group in groups:
        copies = (piece for piece in group for _ in range(piece.copies))
        for (size, shape), cells in grouped(copies, lambda p: (p.front.size, p.front.shape)).items():
            grid = best_grid(size, paper.size, options, shape)
            if not grid:
                raise _too_big(cells[0], paper, options)
            sheets += (FilledSheet(grid, some) for some in batched(cells, grid.capacity))
            if options.layout == "duplex":
                _check_offset(grid, min(len(cells), grid.capacity), paper, options)
    return SheetPlan(paper, options, tuple(sheets))


def _check_offset(grid: Grid, count: int, paper: Paper, options: Options) -> None:
    page = Area(0, 0, *paper.size)
    backs = (spot.trim.mirrored(paper.size, grid.sideways) for spot in front_spots(grid, count))
    if not all(page.holds(back.moved(*options.back_offset)) for back in backs):
        needed = max(map(abs, options.back_offset))
        raise unusable(
            "bad-back-offset",
            f"This offset pushes backs off the edge of {paper}. "
            f"Measure it again with the calibration sheet, or make room with --margin {needed:g}.",
            "--back-offset",
        )


def _too_big(piece: Piece, paper: Paper, options: Options) -> InputError:
    size, shape = piece.front.size, piece.front.shape
    remedies = [
        f"use --paper {name}"
        for name, page in papers_to_suggest(paper)
        if best_grid(size, page, options, shape)
    ][:1]
    changes = {
        "use --layout duplex": replace(options, layout="duplex"),
        "leave out --full-bleed": replace(options, full_bleed=False),
        "leave out --marks-on-backs": replace(options, marks_on_backs=False),
        "use a smaller --margin": replace(options, margin=0),
    }
    remedies += [
        change for change, changed in changes.items() if best_grid(size, paper.size, changed, shape)
    ][:1]
    beside = " beside its back" if options.layout == "fold" else ""
    return unusable(
        "card-too-big",
        f"'{piece.card.label}' is {size}, which does not fit{beside} on {paper} "
        f"inside a margin of {options.margin:g} mm. "
        f"To print it, {' or '.join(remedies) or 'give --paper a larger size, like 500x700mm'}.",
        piece.card.where,
    )
