"""Keep from Jinja the parts of a rulebook that it cannot read: anchors, and embedded pictures."""

import re

from jinja2 import Environment
from jinja2.ext import Extension

from printkit.render.templating.author_notes import ANCHOR

# An unassigned character, which parts the { from the #.
_WEDGE = "\ufdd3"
# One picture may be longer than all that a template may write.
_DATA = re.compile(r"(?<=;base64,)[A-Za-z\d+/=]{200,}")


class Shielding(Extension):
    priority = 60

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._data: dict[str, int] = {}

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = _DATA.sub(lambda data: f"@{self._data.setdefault(data[0], len(self._data))}@", source)
        return re.sub(ANCHOR, lambda anchor: "{" + _WEDGE + anchor[0][1:], source)

    @staticmethod
    def with_anchors(text: str) -> str:
        return text.replace(_WEDGE, "")

    def with_pictures(self, html: str) -> str:
        data = {f"@{number}@": data for data, number in self._data.items()}
        return re.sub(r"(?<=;base64,)@\d+@", lambda key: data.get(key[0], key[0]), html)
