"""What a user chooses about a build."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from printkit.core.findings import InputError, suggest, unusable
from printkit.core.sizes import PAPER_SIZES, Size, parse_size

PARTS = ("cards", "rulebook", "box", "guide")
LAYOUTS = ("duplex", "fronts", "fold")
FLIPS = ("long", "short")
# Most home printers reach this near to the paper's edge.
PRINTABLE_MARGIN = 6.35
LARGEST_MARGIN = 50
LARGEST_OFFSET = 10
LEAST_SCALE, MOST_SCALE = 90, 110
_USUAL_PAPERS = ("a4", "letter")
_LEAST_MAX_DPI = 72


class Paper(NamedTuple):
    """A sheet of paper in a printer. `name` is safe in a file name.

    Pages lie as `sheet` does: cards turn to fit, pages never do. `scale` is what the printer makes of a
    length along the sheet's short side, and along its long side.
    """

    name: str
    sheet: Size
    scale: tuple[float, float] = (1.0, 1.0)

    @property
    def size(self) -> Size:
        """The part of the sheet that a page covers once it is printed, on which all is laid out."""
        _, (across, down) = self.as_it_lies(self.sheet.width > self.sheet.height)
        return Size(self.sheet.width * min(across, 1), self.sheet.height * min(down, 1))

    def as_it_lies(self, is_landscape: bool) -> tuple[Size, tuple[float, float]]:
        """Return the sheet's size, and the printer's scale across and down it."""
        upright, (short, long) = Size(*sorted(self.sheet)), self.scale
        return (upright.turned(), (long, short)) if is_landscape else (upright, (short, long))

    def __str__(self) -> str:
        return f"{self.name.capitalize()} paper" if self.name[0].isalpha() else f"{self.sheet} paper"


def parse_paper(text: str) -> Paper:
    """Read 'a4', 'Letter landscape' or '13x19in'."""
    try:
        size = parse_size(text, PAPER_SIZES)
    except ValueError as error:
        raise unusable("bad-paper", str(error), "--paper") from None
    for name, named in PAPER_SIZES.items():
        if size in (named, named.turned()):
            return Paper(name if size == named else f"{name}-landscape", size)
    return Paper(f"{round(size.width, 2):g}x{round(size.height, 2):g}mm", size)


def papers_to_suggest(paper: Paper) -> list[tuple[str, Size]]:
    """The named papers from the smallest, with those that are sold alongside this one first."""
    metric = paper.name.startswith("a")
    return sorted(PAPER_SIZES.items(), key=lambda named: (named[0].startswith("a") != metric, max(named[1])))


def nothing_to_print() -> InputError:
    return unusable("nothing-to-print", "There are no cards to print. Give a card a quantity above 0.")


def check_flip(flip: str) -> None:
    if flip not in FLIPS:
        raise unusable("bad-flip", f"'{flip}' is not a flip. {suggest(flip, FLIPS)}", "--flip")


def turns_like_a_book(page: Size, flip: str) -> bool:
    """Whether the flip swaps the page's left and right, rather than its top and bottom."""
    return (page.width <= page.height) == (flip == "long")


@dataclass(frozen=True)
class Options:
    """Each field is the `printkit build` flag of that name. Lengths are in mm."""

    paper: Sequence[str] = ()
    only: Sequence[str] = ()
    layout: str = "duplex"
    flip: str = "long"
    back_offset: tuple[float, float] = (0.0, 0.0)
    full_bleed: bool = False
    cut_lines: bool = False
    margin: float = PRINTABLE_MARGIN
    ink_saver: bool = False
    max_dpi: int | None = None
    sleeved: bool = False
    card_thickness: float | None = None
    changed_since: str | Path | None = None
    card: Sequence[str] = ()
    draft: bool = False
    deep: bool = False
    cut_files: bool = False
    marks_on_backs: bool = False
    # In per cent: one number, or one for the paper's short side and one for its long side.
    printer_scale: float | Sequence[float] = 100

    def __post_init__(self) -> None:
        for name in ("paper", "only", "card"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value or ()))
        object.__setattr__(self, "back_offset", tuple(self.back_offset))
        for part in self.only:
            if part not in PARTS:
                raise unusable("bad-part", f"A kit has no part '{part}'. {suggest(part, PARTS)}", "--only")
        if self.max_dpi is not None and self.max_dpi < _LEAST_MAX_DPI:
            message = f"Give {_LEAST_MAX_DPI} or more; 300 suits most printers."
            raise unusable("bad-dpi", message, "--max-dpi")
        if self.card and self.changed_since:
            raise unusable("bad-call", "Use --card or --changed-since: each chooses what to print.", "--card")
        if (self.card or self.changed_since) and "cards" not in self.parts:
            raise unusable(
                "bad-call", "Choosing cards to print again needs the cards. Add --only cards.", "--only"
            )
        self._check_scale()
        # Read now, so that a mistake is refused before any work.
        _ = self.papers
        self._check_sheets()

    def _check_scale(self) -> None:
        given = self.percentages
        if len(given) not in (1, 2) or not all(
            isinstance(each, int | float) and LEAST_SCALE <= each <= MOST_SCALE for each in given
        ):
            raise unusable(
                "bad-printer-scale",
                f"Give one or two percentages from {LEAST_SCALE} to {MOST_SCALE}, like 98 or 99.5,100.5. "
                "The calibration sheet measures them.",
                "--printer-scale",
            )
        object.__setattr__(self, "printer_scale", given)

    def _check_sheets(self) -> None:
        if self.layout not in LAYOUTS:
            hint = suggest(self.layout, LAYOUTS)
            raise unusable("bad-layout", f"'{self.layout}' is not a layout. {hint}", "--layout")
        check_flip(self.flip)
        if self.cut_files and (self.layout == "fold" or self.cut_lines):
            other = "--cut-lines" if self.cut_lines else "--layout fold"
            message = (
                f"A cutting machine could not find its marks on sheets made with {other}. Leave one out."
            )
            raise unusable("bad-call", message, "--cut-files")
        if self.marks_on_backs and (self.layout == "fronts" or self.cut_files):
            why = (
                "--cut-files puts a machine's marks on the fronts"
                if self.cut_files
                else "--layout fronts prints no backs"
            )
            raise unusable("bad-call", f"{why}. Leave out one of the two.", "--marks-on-backs")
        if len(self.back_offset) != 2 or not all(abs(mm) <= LARGEST_OFFSET for mm in self.back_offset):
            raise unusable(
                "bad-back-offset",
                f"Give two distances in mm, each from -{LARGEST_OFFSET} to {LARGEST_OFFSET}, like 1.5,-2. "
                "The calibration sheet measures them.",
                "--back-offset",
            )
        if not 0 <= self.margin <= LARGEST_MARGIN:
            raise unusable(
                "bad-margin",
                f"A margin of {self.margin:g} mm cannot be used. Give 0 to {LARGEST_MARGIN} mm; "
                f"most home printers need {PRINTABLE_MARGIN}.",
                "--margin",
            )

    def single_sided(self) -> "Options":
        return replace(self, layout="fronts", marks_on_backs=False)

    @cached_property
    def papers(self) -> tuple[Paper, ...]:
        papers = dict.fromkeys(map(parse_paper, self.paper or _USUAL_PAPERS))
        short, long = self.percentages[0] / 100, self.percentages[-1] / 100
        return tuple(paper._replace(scale=(short, long)) for paper in papers)

    @property
    def percentages(self) -> tuple[float, ...]:
        scale = self.printer_scale
        return tuple(scale) if isinstance(scale, Sequence) else (scale,)

    @property
    def is_scaled(self) -> bool:
        return set(self.percentages) != {100}

    @property
    def parts(self) -> Sequence[str]:
        return self.only or (("cards",) if self.card else PARTS)
