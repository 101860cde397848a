"""What Fishin' brings to its rules, whether those are in plain words or in Python."""

from collections.abc import Mapping, Sequence

from printkit.engine import Box
from printkit.rules.built_in import GameHooks

from .bot import keen
from .config import FishinConfig, worth
from .review import review, stuck


class Hooks(GameHooks):
    published_moves = ("flip", "fish", "allow", "snag", "match", "keep", "boot", "discard")
    keen = staticmethod(keen)
    review = staticmethod(review)
    worth = staticmethod(worth)
    stuck_table = staticmethod(stuck)

    @staticmethod
    def families(box: Box) -> Mapping[str, Sequence[str]]:
        return {"fish": box.derive(FishinConfig).fish}
