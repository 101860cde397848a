"""What a user chooses about paper and sheets."""

from dataclasses import dataclass
from typing import NamedTuple

from printkit.core.findings import InputError, suggest, unusable
from printkit.core.sizes import PAPER_SIZES, Size, parse_size

LAYOUTS = ("duplex", "fronts", "fold")
FLIPS = ("long", "short")
# Most home printers reach this near to the paper's edge.
PRINTABLE_MARGIN = 6.35
LARGEST_MARGIN = 50
LARGEST_OFFSET = 10


class Paper(NamedTuple):
    """`name` is safe in a file name. Pages lie as `size` does: cards turn to fit, pages never do."""

    name: str
    size: Size

    def __str__(self) -> str:
        return f"{self.name.capitalize()} paper" if self.name[0].isalpha() else f"{self.size} paper"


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
class SheetOptions:
    """Lengths are in mm. `back_offset` is right and down as one looks at the back page."""

    layout: str = "duplex"
    flip: str = "long"
    back_offset: tuple[float, float] = (0.0, 0.0)
    full_bleed: bool = False
    cut_lines: bool = False
    margin: float = PRINTABLE_MARGIN
    draft: bool = False

    def __post_init__(self) -> None:
        if self.layout not in LAYOUTS:
            hint = suggest(self.layout, LAYOUTS)
            raise unusable("bad-layout", f"'{self.layout}' is not a layout. {hint}", "--layout")
        check_flip(self.flip)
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
