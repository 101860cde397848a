"""Icons: which file `{name}` stands for, and the HTML that shows it."""

import re
import unicodedata
from collections.abc import Callable

from markupsafe import escape

from printkit.core.model import Game
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.render.context import find_file

# Whatever might name an icon, in its braces.
BRACED = r"\{[^{}\n]+\}"
_SIGNS = re.compile(r"[^\w+-]")
_FILE_NAME = re.compile(r"""[^<>:"\\|?*\x00-\x1f]{1,80}""")


class Icons:
    """`report` is told of each `{name}` that is meant as an icon and has no file."""

    def __init__(self, game: Game, exists: Callable[[str], bool], report: Callable[[str], None]) -> None:
        self._game, self._exists, self._report = game, exists, report
        listed = game.look.icons
        self._listed = {_folded(name): file for name, file in listed.items()} | dict(listed)
        self._signs = set(_SIGNS.findall("".join(listed)))

    def html(self, name: str) -> str | None:
        if file := self.file(name):
            return f'<img class="icon" data-icon src="{escape(file)}" alt="{escape(name)}">'
        # In a game that lists {U/R}, {U/B} is a missing icon. In any other it is only text.
        if self._signs.issuperset(_SIGNS.findall(name)):
            self._report(f"{{{name}}}")
        return None

    def has(self, name: str) -> bool:
        return self.file(name) is not None

    def file(self, name: str) -> str | None:
        if file := self._listed.get(name) or self._listed.get(_folded(name)):
            return file.name if file.folders == self._game.folders else str(find_file(file))
        if not _FILE_NAME.fullmatch(name) or ".." in name:
            return None
        names = (
            f"icons/{spelling}{suffix}" for spelling in (name, name.lower()) for suffix in PICTURE_SUFFIXES
        )
        return next(filter(self._exists, names), None)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
