"""The guide's fonts, cut down to the characters that it uses."""

from io import BytesIO
from typing import NamedTuple

from printkit.core.font_subset import subset_font
from printkit.render.context import RenderContext
from printkit.render.files import Unreadable
from printkit.render.images.pictures import data_address
from printkit.runtime.cache import digest
from printkit.runtime.workers import Workers

# Always kept, so that the cached subsets outlast most edits.
_USUAL = {*map(chr, range(0x20, 0x7F)), *"\u00a0×·–—‘’“”…•"}


class _Subset(NamedTuple):
    font: bytes
    characters: str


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

    def subsets(self, text: str, workers: Workers) -> dict[str, bytes]:
        """Each font as WOFF2."""
        cache, characters = self._context.cache, "".join(sorted(_USUAL | set(text) - set("\t\n\r")))
        keys = {stand_in: self._context.key("subset", stand_in, characters) for stand_in in self.files}
        made = {stand_in: cache.get(key) or b"" for stand_in, key in keys.items()}
        lacking = [stand_in for stand_in, font in made.items() if not font]
        tasks = [_Subset(self.files[stand_in], characters) for stand_in in lacking]
        for stand_in, font in zip(
            lacking, workers.map(_cut, tasks, "Packing the guide's fonts"), strict=True
        ):
            cache.put(keys[stand_in], font)
            made[stand_in] = font
        return made


def _try_reading(data: bytes) -> None:
    from fontTools.ttLib import TTFont

    try:
        font = TTFont(BytesIO(data), fontNumber=0)
        font.getBestCmap()
        font.getGlyphSet()
    # fontTools meets a damaged file with errors of every kind.
    except Exception as error:
        raise ValueError from error


def _cut(task: _Subset) -> bytes:
    return subset_font(task.font, task.characters)
