"""What a laid-out page holds, as plain data in millimetres from its top left corner."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from printkit.core.sizes import SAFE_MARGIN

Colour = tuple[float, float, float, float]
# Sorts in the order of painting.
PaintOrder = tuple[tuple[float, ...], ...]


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def inset(self, by: float) -> "Bounds":
        return Bounds(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def beyond(self, outer: "Bounds") -> float:
        """How far this sticks out of `outer`; not positive when it is inside."""
        return max(
            outer.left - self.left, outer.top - self.top, self.right - outer.right, self.bottom - outer.bottom
        )

    def overlap(self, other: "Bounds") -> float:
        """The narrower side of the shared area; not positive when there is none."""
        # Called for every pair of texts, and conditions take a third of the time of min() and max().
        left, top, right, bottom = self
        other_left, other_top, other_right, other_bottom = other
        width = (right if right < other_right else other_right) - (left if left > other_left else other_left)
        height = (bottom if bottom < other_bottom else other_bottom) - (top if top > other_top else other_top)
        return width if width < height else height


@dataclass(slots=True)
class Text:
    """A run of text on one line. `rect` bounds its ink, near enough; `element` is the block that holds it."""

    text: str
    rect: Bounds
    points: float
    colour: Colour
    families: tuple[str, ...]
    element: Element
    fit: Element | None
    order: PaintOrder
    slanted: bool
    overflows: bool = False
    cut_off: bool = False
    is_icon: bool = False
    # The colours of its outline and shadows.
    edges: tuple[Colour, ...] = ()
    # Under background-clip: text.
    shows_background: bool = False

    @property
    def is_seen(self) -> bool:
        """Whether its letters leave any mark."""
        return not self.is_icon and (self.shows_background or any(c[3] for c in (self.colour, *self.edges)))


@dataclass(slots=True)
class PaintedArea:
    """A painted area. `colour` is None for a picture, a gradient or an odd shape."""

    rect: Bounds
    colour: Colour | None
    opaque: bool
    order: PaintOrder
    # For a picture that may have see-through parts: whether it hides some of an area.
    hides: Callable[[Bounds], bool] | None = None


@dataclass(slots=True)
class Layout:
    # How far inside the cut its text must stay.
    safe_margin: float = SAFE_MARGIN
    texts: list[Text] = field(default_factory=list)
    painted: list[PaintedArea] = field(default_factory=list)
    # The element that shows each picture.
    pictures: dict[object, Element] = field(default_factory=dict)
    # Pictures that take up room, seen or not.
    placed: list[object] = field(default_factory=list)
    # The font size in points of each element inside a class="fit" one.
    fit_sizes: dict[Element, float] = field(default_factory=dict)
    # Likewise each line height that is a length, and so would not follow the font size.
    fit_leading: dict[Element, float] = field(default_factory=dict)
    # The space inside the padding of each upright class="fit" element; endless below if it grows.
    fit_rooms: dict[Element, Bounds] = field(default_factory=dict)
    # The part that shows of each <img>, and of each class="bleed" element.
    shown: dict[Element, Bounds] = field(default_factory=dict)
    # The outer edge of each upright block that has a border all round.
    frames: dict[Element, Bounds] = field(default_factory=dict)

    def include(self, part: "Layout") -> None:
        """For a part that has no class="fit"."""
        self.texts += part.texts
        self.painted += part.painted
        self.placed += part.placed
        self.pictures |= part.pictures
        self.shown |= part.shown
        self.frames |= part.frames
