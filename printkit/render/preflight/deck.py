"""Preflight of the deck as a whole: can its fronts be told apart, and its backs not?"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from printkit.core.findings import Finding, Severity, listing
from printkit.core.grouping import grouped
from printkit.core.model import Card, Piece
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.render.face_cache import Drawn
from printkit.render.plain_card import are_flash_cards
from printkit.render.problems import name_cards

_VISIONS = {
    "protan": "with red-blindness (protanopia)",
    "deutan": "with green-blindness (deuteranopia)",
    "tritan": "with blue-blindness (tritanopia)",
    "grey": "on a grey printer",
}
# CIEDE2000. Two cards are not seen side by side in good light, so this is far above what is just visible.
_LEAST_DIFFERENCE = 10
_MOST_COMPARED = 40


def confusable_colours(fronts: Sequence[tuple[Card, Drawn]]) -> list[Finding]:
    by_shape: dict[str, dict[tuple[str, ...], Card]] = {}
    for card, front in fronts:
        by_shape.setdefault(front.shape, {}).setdefault(front.colours, card)
    pairs: list[tuple[Card, Card]] = []
    visions: dict[str, None] = {}
    for same_shape in by_shape.values():
        for (colours, card), (other_colours, other) in combinations(
            list(same_shape.items())[:_MOST_COMPARED], 2
        ):
            differing = {(a, b) for a, b in zip(colours, other_colours, strict=True) if a != b}
            confused = [
                vision for vision in _VISIONS if all(_looks_alike(a, b, vision) for a, b in differing)
            ]
            if confused and card.kind != other.kind:
                pairs.append((card, other))
                visions |= dict.fromkeys(confused)
    if not pairs:
        return []
    named = listing([f"{a.name} ({a.where}) from {b.name} ({b.where})" for a, b in pairs], most=3)
    message = (
        f"Only colour tells {named}, and those colours look alike "
        f"{listing([_VISIONS[vision] for vision in _VISIONS if vision in visions])}. "
        "For colour-blind players and grey printers, add a symbol or a word, or make one much darker."
    )
    cards = tuple({card.id: None for pair in pairs for card in pair})
    return [Finding("warning", "colour-only", message, pairs[0][0].where, cards=cards)]


def telltale_backs(pieces: Sequence[Piece]) -> list[Finding]:
    dealt = (piece for piece in pieces if piece.card.pile == "deck")
    findings = []
    for deck in grouped(dealt, lambda piece: (piece.card.cell("deck").casefold(), piece.front.size)).values():
        if are_flash_cards([piece.card for piece in deck]):
            continue
        backs = grouped(deck, lambda piece: piece.back.look if piece.back else "")
        _, *rarer = sorted(backs.values(), key=lambda group: -sum(piece.copies for piece in group))
        if odd := list({piece.card.id: piece.card for group in rarer for piece in group}.values()):
            # In a folder of pictures, each back was put there on purpose, and there are no columns.
            is_folder = odd[0].where.lower().endswith(PICTURE_SUFFIXES)
            severity: Severity = "note" if is_folder and "" not in backs else "warning"
            message = f"One deck has {len(backs):,} different backs, which give away {name_cards(odd)}. " + (
                "If they are to be hidden in one pile, keep only one picture of a back, called back."
                if is_folder
                else "Use one back; or, if these are never shuffled together, name each card's deck in a "
                "column called deck."
            )
            cards = tuple(card.id for card in odd)
            findings.append(Finding(severity, "telltale-back", message, odd[0].where, cards=cards))
    return findings


@cache
def _looks_alike(one: str, other: str, vision: str) -> bool:
    from coloraide import Color

    def seen(colour: str) -> Color:
        true = Color("srgb", [float(part) for part in colour.split()])
        return true.filter("grayscale", 1) if vision == "grey" else true.filter(vision)

    return seen(one).delta_e(seen(other), method="2000") < _LEAST_DIFFERENCE
