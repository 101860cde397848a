"""What the card list and the settings make of Cloudfin Club."""

from printkit.engine import Box

WILD, SPOTTER, SHOWER = "wild", "spotter", "shower"
USUAL_MARKS = ("shell", "feather", "wave")


def kinds_of_type(box: Box, wanted: str) -> tuple[str, ...]:
    return tuple(
        kind
        for kind in box.manifest.quantities("deck")
        if kind not in (WILD, SPOTTER, SHOWER)
        and not box.cell(kind, "effect")
        and wanted == (box.cell(kind, "type").casefold() or ("support" if kind in USUAL_MARKS else "fish"))
    )


def for_templates(box: Box) -> dict[str, object]:
    return {"habitats": kinds_of_type(box, "fish"), "marks": kinds_of_type(box, "support")}


class CloudfinConfig:
    """The habitats, the marks and every number. A kind counts even when its quantity is 0."""

    def __init__(self, box: Box) -> None:
        self.habitats = kinds_of_type(box, "fish")
        self.marks = kinds_of_type(box, "support")
        self.price_of_a_wild = frozenset(self.marks)
        self.starting_hand = box.number("starting_hand")
        self.market_size = box.number("market_size")
        self.cast_draw = box.number("cast_draw")
        self.set_size = box.number("set_size")
        self.hand_limit = box.number("hand_limit")
        self.badges_to_end = box.number("badges_to_end")
        self.spotter_looks = box.number("spotter_looks")
