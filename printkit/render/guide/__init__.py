"""The card guide: one HTML file that works offline."""

from printkit.render.guide.composing import Guide, compose_guide
from printkit.render.guide.writing import write_guide

__all__ = ["Guide", "compose_guide", "write_guide"]
