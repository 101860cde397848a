"""What a trigger can wait for, and which verbs bring it about."""

from typing import Literal

Event = Literal[
    "draw", "discard", "play", "trash", "reveal", "enter", "leave", "die",
    "gain", "lose", "roll", "out", "turn start", "turn end", "round end", "game end",
]  # fmt: skip
BY_VERB = {"draw": "draw", "discard": "discard", "play": "play"}
BY_VERB |= dict.fromkeys(("trash", "exile", "scrap", "banish"), "trash")
# A card that leaves play by one of these dies.
KILLING = ("destroy", "sacrifice")
# No bonus takes these below 0.
COSTS = ("cost", "price")
TAPPED = "tapped"
