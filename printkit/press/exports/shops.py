"""Print shops' products, and the size of image that each takes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.core.findings import Finding, listing, suggest, unusable
from printkit.core.model import Piece
from printkit.core.sizes import CARD_SIZES, MM_PER_INCH, Size

DPI = 300
_SAME_SIZE = 0.3


class Shop(NamedTuple):
    """`products` gives upright cards' pixels. Any other size gets `bleed` pixels on each side."""

    name: str
    bleed: float
    products: Mapping[Size, tuple[int, int]]

    def product(self, size: Size) -> tuple[int, int] | None:
        for card, pixels in self.products.items():
            if max(abs(min(size) - card.width), abs(max(size) - card.height)) <= _SAME_SIZE:
                return (pixels[1], pixels[0]) if size.width > size.height else pixels
        return None

    def pixels(self, size: Size) -> tuple[int, int]:
        """As the card lies."""
        width, height = (round(round(side / MM_PER_INCH * DPI) + 2 * self.bleed) for side in size)
        return self.product(size) or (width, height)


def _inches(width: float, height: float) -> Size:
    return Size(width * MM_PER_INCH, height * MM_PER_INCH)


_POKER, _TRADING, _BRIDGE, _MINI, _TAROT = (
    CARD_SIZES[name] for name in ("poker", "trading", "bridge", "mini", "tarot")
)
SHOPS = {
    "tgc": Shop(
        "The Game Crafter",
        37.5,
        {
            _POKER: (825, 1125),
            _TRADING: (825, 1125),
            _BRIDGE: (750, 1125),
            _MINI: (600, 825),
            _TAROT: (900, 1500),
            _inches(2.2, 3.43): (750, 1125),
            _inches(3.5, 5.5): (1125, 1725),
        },
    ),
    "mpc": Shop(
        "MakePlayingCards",
        36,
        {
            _POKER: (822, 1122),
            _TRADING: (816, 1110),
            _BRIDGE: (747, 1122),
            _MINI: (597, 822),
            _TAROT: (897, 1497),
        },
    ),
}
ANY_SHOP = Shop("", 37.5, {})


def find_shop(name: str | None) -> Shop:
    if name is not None and name.lower() not in SHOPS:
        raise unusable(
            "bad-shop", f"'{name}' is not a shop that printkit knows. {suggest(name, SHOPS)}", "--shop"
        )
    return SHOPS[name.lower()] if name else ANY_SHOP


def check_products(pieces: Sequence[Piece], shop: Shop) -> list[Finding]:
    faces = [piece.front for piece in pieces if piece.copies and shop.products]
    unknown = {face.size: None for face in faces if face.shape != "rectangle" or not shop.product(face.size)}
    if not unknown:
        return []
    message = (
        f"printkit knows no product of {shop.name} for pieces of {listing(list(unknown))}, so their images "
        "have the shop's usual bleed. Compare one with the shop's template before you order."
    )
    return [Finding("warning", "no-such-product", message, "--shop")]
