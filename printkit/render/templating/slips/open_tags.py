"""Find a tag, quote or comment that is left open. A browser would swallow what follows, in silence."""

import re
from collections.abc import Mapping
from pathlib import Path

from printkit.core.paths import shown
from printkit.render.problems import Defect

PIECES = re.compile(
    r"""<!--(?:-?>|.*?--!?>)
      | <(style|script)\b[^<>]*(?:/>|>(?:.*?</\1\s*>|[^<]*\Z))
      | </[a-z][^\s<>]*[\s/]*>
      | <(?!style\b|script\b)[a-z](?:
            (?:[^<>="]++|=\s*+(?:"[^"<]*+"|'[^'<]*+'|(?!["'])))*+>
            # A value may hold a <, unless a stray quote shows that the value ran on.
          | (?:[^<>="']++|=\s*+(?:"[^"]*+"|'[^']*+'|(?!["'])))*+>
        )
      | (?P<open><!--|</?[a-z][\w-]*)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
JINJA = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)


def open_tag(html: str, sources: Mapping[str, str]) -> Defect | None:
    """`sources` holds the text of each template by its path. A tag that is in none came from a cell."""
    found = next((opened for _, opened in PIECES.findall(html) if opened), None)
    if found is None:
        return None
    said = f'{found} is left unfinished. Look for a missing ", > or -->'
    for path, source in sources.items():
        bare = JINJA.sub(lambda tag: "\n" * tag[0].count("\n"), source)
        for piece in PIECES.finditer(bare):
            # A cell may have run on to the tag's name.
            if piece["open"] and found.startswith(piece["open"]):
                line = bare.count("\n", 0, piece.start()) + 1
                return Defect("broken-html", said, where=f"{shown(Path(path))}:{line}")
    return Defect("broken-html", said)
