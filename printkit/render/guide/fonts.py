"""The guide's fonts, each checked once."""

from io import BytesIO

from printkit.render.context import RenderContext
from printkit.render.files import Unreadable
from printkit.render.images.pictures import data_address
from printkit.runtime.cache import digest
from printkit.runtime.unexpected import raise_if_not_the_games


class GuideFonts:
    """`files` holds each font under the address that stands in for it in the style sheets."""

    def __init__(self, context: RenderContext) -> None:
        self.files: dict[str, bytes] = {}
        self._context = context

    def add(self, name: str) -> str:
        """Raises Unreadable."""
        inline, cache = name.startswith("data:"), self._context.cache
        try:
            font = data_address(name) if inline else self._context.files.read(name, {})
            stand_in = f"font:{digest(font)}"
            if not cache.get(key := self._context.key("readable", stand_in)):
                _try_reading(font)
                cache.put(key, b"yes")
        except ValueError:
            raise Unreadable(
                "missing-font", f"{'a data: address' if inline else name} cannot be loaded"
            ) from None
        self.files[stand_in] = font
        return stand_in


def _try_reading(data: bytes) -> None:
    from fontTools.ttLib import TTFont

    try:
        font = TTFont(BytesIO(data), fontNumber=0)
        font.getBestCmap()
        font.getGlyphSet()
    # fontTools meets a damaged file with errors of every kind.
    except Exception as error:
        raise_if_not_the_games(error)
        raise ValueError from error
