"""Find room for words beside the cards, and set them there between the cut marks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from printkit.press.geometry import SLACK, Rect
from printkit.sizes import BLEED, Size

STRIP_HEIGHT = 2.8
_CLEAR_OF_MARKS = 2.0
_BETWEEN_ITEMS = 4.0


class Strip(NamedTuple):
    """Room for one line, from its top left corner: along the page, or up it if `turn` is 270."""

    x: float
    y: float
    length: float
    turn: int

    def distances(self, xs: Sequence[float], ys: Sequence[float]) -> list[float]:
        """How far along the strip it is crossed by lines down the page at `xs` and across it at `ys`."""
        return sorted([self.y - y for y in ys] if self.turn else [x - self.x for x in xs])


def find_strips(block: Rect, page: Size, margin: float, least_bleed: float) -> list[Strip]:
    """Up to four strips round a block of cards, the best first.

    The printable area comes first, even at the cost of all but `least_bleed` of the bleed.
    """
    rooms = (block.y, page.height - block.bottom, block.x, page.width - block.right)
    ranked = []
    for side, room in enumerate(rooms):
        # From the cards to a strip that is flush with the printable area's edge, or with the paper's.
        inside, outside = room - margin - STRIP_HEIGHT, room - STRIP_HEIGHT
        if inside >= least_bleed - SLACK:
            ranked.append((0 if inside >= BLEED else 1, side, room - inside - STRIP_HEIGHT))
        elif outside >= least_bleed - SLACK:
            ranked.append((2, side, outside - min(outside, BLEED)))
    return [_strip(side, inset, page, margin) for _, side, inset in sorted(ranked)]


def flow(widths: Sequence[float], length: float, marks: Sequence[float]) -> list[float] | None:
    """Where each item starts so that none lies across a mark; None if that cannot be done."""
    edges = [-_CLEAR_OF_MARKS, *(mark for mark in marks if 0 < mark < length), length + _CLEAR_OF_MARKS]
    starts: list[float] = []
    for before, after in pairwise(edges):
        along = before + _CLEAR_OF_MARKS
        while len(starts) < len(widths) and along + widths[len(starts)] <= after - _CLEAR_OF_MARKS:
            starts.append(along)
            along += widths[len(starts) - 1] + _BETWEEN_ITEMS
    return starts if len(starts) == len(widths) else None


def _strip(side: int, inset: float, page: Size, margin: float) -> Strip:
    across, up = page.width - 2 * margin, page.height - 2 * margin
    return (
        Strip(margin, inset, across, 0),
        Strip(margin, page.height - inset - STRIP_HEIGHT, across, 0),
        Strip(inset, page.height - margin, up, 270),
        Strip(page.width - inset - STRIP_HEIGHT, page.height - margin, up, 270),
    )[side]
