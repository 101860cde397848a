"""What the card list and the settings make of Fishin'."""

import re

from printkit.engine import Box

WILD, BOOT, SNAG = "wild", "boot", "snag"


def whole_number(cell: str) -> int | None:
    return int(cell) if re.fullmatch(r"[+-]?\d{1,9}", cell) else None


def number_in_name(kind: str) -> int | None:
    digits = re.findall(r"\d{1,9}", kind)
    return int(digits[-1]) if digits else None


def worth(box: Box, kind: str) -> int:
    """The `number` column, or else the number in the kind's name."""
    number = whole_number(box.cell(kind, "number"))
    return (number_in_name(kind) or 0) if number is None else number


def fish_kinds(box: Box) -> tuple[str, ...]:
    return tuple(
        kind
        for kind in box.manifest.quantities("deck")
        if kind not in (WILD, BOOT, SNAG)
        and box.cell(kind, "type").casefold() in ("fish", "")
        and not box.cell(kind, "effect")
    )


def for_templates(box: Box) -> dict[str, object]:
    """Only the kinds that are printed."""
    kinds = [c.kind for c in box.manifest.cards if c.quantity and (c.pile == "deck" or c.kind == WILD)]
    fish = [kind for kind in fish_kinds(box) if kind in kinds]
    return {"fish": fish, "worth": {kind: worth(box, kind) for kind in dict.fromkeys(kinds)}}


class FishinConfig:
    """The fish, what each card is worth, and every number."""

    def __init__(self, box: Box) -> None:
        self.fish = fish_kinds(box)
        self.worth = {kind: worth(box, kind) for kind in (*box.manifest.quantities("deck"), WILD)}
        self.any_fish = set(self.fish)
        self.rounds = box.number("rounds")
        self.starting_hand = box.number("starting_hand")
        self.pond_size = box.number("pond_size")
        self.hand_limit = box.number("hand_limit")
        self.empty_pond_bonus = box.number("empty_pond_bonus")
        self.empty_hole_ends_round = box.switch("empty_hole_ends_round")

    def cards_that_match(self, cards: list[str]) -> set[str]:
        """The kinds that make a match with one of these. Two Wilds are no match."""
        wanted = self.any_fish.intersection(cards)
        if wanted:
            wanted.add(WILD)
        return wanted | self.any_fish if WILD in cards else wanted
