"""Print shops' products, the files that each takes, and what to order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.core.findings import Finding, counted, listing, suggest, unusable
from printkit.core.model import Piece
from printkit.core.sizes import CARD_SIZES, MM_PER_INCH, SAFE_MARGIN, Size
from printkit.press.exports.pdf import pdf_files

DPI = 300
_SAME_SIZE = 0.3
_EIGHTH_INCH = MM_PER_INCH / 8


class Shop(NamedTuple):
    """`products` gives upright cards' pixels. Any other size gets `bleed` pixels on each side."""

    name: str
    bleed: float
    products: Mapping[Size, tuple[int, int]]
    takes: str = "png"
    ink_limit: int | None = None
    safe_margin: float = SAFE_MARGIN

    def product(self, size: Size) -> tuple[int, int] | None:
        for card, pixels in self.products.items():
            if _is_same(size, card):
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
        safe_margin=_EIGHTH_INCH,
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
    "dtc": Shop("DriveThruCards", 37.5, {_POKER: (825, 1125)}, "pdf", 240, _EIGHTH_INCH),
}
ANY_SHOP = Shop("", 37.5, {})


def find_shop(name: str | None) -> Shop:
    if name is not None and name.lower() not in SHOPS:
        raise unusable(
            "bad-shop", f"'{name}' is not a shop that printkit knows. {suggest(name, SHOPS)}", "--shop"
        )
    return SHOPS[name.lower()] if name else ANY_SHOP


def what_to_order(pieces: Sequence[Piece], shop: Shop) -> list[str]:
    """A line for each deck and size: the product, its size, and the counts."""
    lines = [f"What to order from {shop.name or 'the shop'}:"]
    for file in pdf_files(pieces):
        size, shapes = file.pieces[0].front.size, {piece.front.shape: 0 for piece in file.pieces}
        known = next((name for name, card in CARD_SIZES.items() if _is_same(size, card)), "custom-size")
        if list(shapes) != ["rectangle"]:
            product = f"{listing(list(shapes))} piece"
        elif shop.product(size) == shop.product(_POKER) and shop.products and not _is_same(size, _POKER):
            # The shop prints these on its poker cards.
            product, size = "poker card", _POKER
        else:
            product = f"{known} card"
        inches = " × ".join(f"{round(side / MM_PER_INCH, 2):g}" for side in size)
        fronts = counted(len({piece.front for piece in file.pieces}), "front")
        backs = len({piece.back for piece in file.pieces if piece.back})
        copies = sum(piece.copies for piece in file.pieces)
        lines.append(
            f"  {file.deck + ': ' if file.deck else ''}{counted(copies, product)}, "
            f"{size} ({inches} in), with {fronts} and {counted(backs, 'back') if backs else 'no back'}"
        )
    return lines


def _is_same(size: Size, upright: Size) -> bool:
    return max(abs(min(size) - upright.width), abs(max(size) - upright.height)) <= _SAME_SIZE


def check_products(pieces: Sequence[Piece], shop: Shop) -> list[Finding]:
    faces = [piece.front for piece in pieces if piece.copies and shop.products]
    unknown = {face.size: None for face in faces if face.shape != "rectangle" or not shop.product(face.size)}
    if not unknown:
        return []
    message = (
        f"printkit knows no product of {shop.name} for pieces of {listing(list(unknown))}, so their files "
        "have the shop's usual bleed. Compare one with the shop's template before you order."
    )
    return [Finding("warning", "no-such-product", message, "--shop")]
