"""What Cloudfin Club brings to its rules, whether those are in plain words or in Python."""

from collections.abc import Mapping, Sequence

from printkit.engine import Box
from printkit.rules.built_in import GameHooks

from . import bot, practice, review
from .config import CloudfinConfig


class Hooks(GameHooks):
    published_moves = ("cast", "trade", "showcase", "exchange", "spot", "order", "discard", "end")
    keen = staticmethod(bot.keen)
    review = staticmethod(review.review)
    practice = staticmethod(practice.deal)

    @staticmethod
    def families(box: Box) -> Mapping[str, Sequence[str]]:
        club = box.derive(CloudfinConfig)
        return {"habitat": club.habitats, "mark": club.marks}
