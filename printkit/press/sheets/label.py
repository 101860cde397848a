"""A page's label and rulers: find room for them beside the artwork, and set them between its cut marks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from printkit.core.language import Language
from printkit.core.sizes import BLEED, Size
from printkit.press.geometry import SLACK, Area
from printkit.press.pdf.canvas import BLACK, RED, WHITE, Canvas, Colour, Weight, printable_title, text_width
from printkit.press.sheets.ruler import Ruler

STRIP_HEIGHT = 2.8
_TEXT_SIZE = 7
_BASELINE = 2.0
_TITLE_WIDTH = 58
_CLEAR_OF_MARKS = 2.0
_BETWEEN_ITEMS = 4.0


class Words(NamedTuple):
    text: str
    weight: Weight = "regular"
    colour: Colour = BLACK

    @property
    def width(self) -> float:
        return text_width(self.text, _TEXT_SIZE, self.weight)

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        canvas.text(x, top + _BASELINE, self.text, _TEXT_SIZE, self.weight, self.colour)


Item = Words | Ruler


class Strip(NamedTuple):
    """Room for one line, from its top left corner: along the page, or up it if `turn` is 270."""

    x: float
    y: float
    length: float
    turn: int

    def beside(self, block: Area, area: Area) -> Area:
        """The part of `area` on the block's side of this strip."""
        if self.turn:
            left, right = (self.x + STRIP_HEIGHT, area.right) if self.x < block.x else (area.x, self.x)
            return area.within(Area(left, area.y, right - left, area.h))
        top, bottom = (self.y + STRIP_HEIGHT, area.bottom) if self.y < block.y else (area.y, self.y)
        return area.within(Area(area.x, top, area.w, bottom - top))


class LabelPlace(NamedTuple):
    """An item's place. It is `crowded` if cut marks would run through it."""

    strip: Strip
    start: float
    crowded: bool

    def clear(self, canvas: Canvas, item: Item) -> None:
        with canvas.at(self.strip.x, self.strip.y, self.strip.turn):
            canvas.fill(Area(self.start - 0.5, 0, item.width + 1, STRIP_HEIGHT), WHITE)

    def draw(self, canvas: Canvas, item: Item) -> None:
        with canvas.at(self.strip.x, self.strip.y, self.strip.turn):
            item.draw(canvas, self.start, 0.1)


def page_label(title: str, draft: bool, which: Words, how: str, language: Language) -> list[Item]:
    label = [
        Words(language.say("DRAFT") if draft else "", "bold", RED),
        Words(printable_title(title, _TEXT_SIZE, _TITLE_WIDTH)),
        which,
        Words(language.say("Print at actual size (100%)")),
        Words(how),
    ]
    return [words for words in label if words.text]


def find_strips(block: Area, page: Size, margin: float, least_bleed: float, ends: float = 0) -> list[Strip]:
    """Up to four strips round a block of artwork, the best first.

    The printable area comes first, even at the cost of all but `least_bleed` of the bleed. Strips stop
    `ends` short of the page's corners, if that is more than the margin.
    """
    rooms = (block.y, page.height - block.bottom, block.x, page.width - block.right)
    ranked = []
    for side, room in enumerate(rooms):
        spare = room - STRIP_HEIGHT + SLACK
        if spare - margin >= least_bleed:
            ranked.append((0 if spare - margin >= BLEED else 1, side, margin))
        elif spare >= least_bleed:
            ranked.append((2, side, max(0, spare - BLEED)))
    return [_strip(side, inset, page, max(margin, ends)) for _, side, inset in sorted(ranked)]


def arrange(
    label: list[Item],
    extras: list[Item],
    strips: Sequence[Strip],
    xs: Sequence[float] = (),
    ys: Sequence[float] = (),
) -> dict[Item, LabelPlace]:
    """The label in the best strip and the extras in the next; what overflows one goes on in the next.

    Marks run down the page at `xs` and across it at `ys`.
    """
    slots: dict[Item, LabelPlace] = {}
    waiting = label + extras
    for index, strip in enumerate(strips):
        items = label if index == 0 and len(strips) > 1 else waiting
        while (packed := _flow(items, strip.length, [])) is None:
            items = items[:-1]
        marks = sorted([strip.y - y for y in ys] if strip.turn else [x - strip.x for x in xs])
        between = _flow(items, strip.length, marks)
        for item, start in zip(items, between or packed, strict=True):
            slots[item] = LabelPlace(strip, start, crowded=between is None)
        waiting = waiting[len(items) :]
    return slots


def _flow(items: Sequence[Item], length: float, marks: Sequence[float]) -> list[float] | None:
    """Where each item starts so that none lies across a mark; None if that cannot be done."""
    widths = [item.width for item in items]
    edges = [-_CLEAR_OF_MARKS, *(mark for mark in marks if 0 <= mark <= length), length + _CLEAR_OF_MARKS]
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
