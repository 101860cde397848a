"""The card guide: one HTML file that works offline."""

from printkit.render.guide.compose import Guide, compose_guide
from printkit.render.guide.write import write_guide

__all__ = ["Guide", "compose_guide", "write_guide"]
