"""Find a template's test of a cell that no card can pass, since the word is spelt otherwise in the list."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from printkit.core.encoding import read_text
from printkit.core.findings import Finding
from printkit.core.model import Game, with_bases
from printkit.core.paths import is_built_in, shown
from printkit.render.templating.card_view import CardView, find_cell
from printkit.render.templating.translated_files import template_files

_TEST = re.compile(r"""\bcard(?:\.(\w+)|\[["']([^"']+)["']\])\s*[=!]=\s*["']([^"']+)["']""")


def misspelt_comparisons(game: Game) -> Iterator[Finding]:
    """A word that is nothing like any cell may be for cards to come, so only a near miss is named."""
    for path in (path for path in template_files(game) if not is_built_in(path)):
        text = read_text(path)
        for test in _TEST.finditer(text):
            header, word = test[1] or test[2], test[3]
            cards = (card for each in with_bases(game) for m in each.editions.values() for card in m.cards)
            cells = [cell for card in cards if (cell := find_cell(CardView(card), header)) not in (None, "")]
            spellings = {str(cell).casefold(): cell for cell in cells}
            if word not in cells and (close := get_close_matches(word.casefold(), spellings, 1, 0.85)):
                message = f"No card has '{word}' under '{header}'. Did you mean '{spellings[close[0]]}'?"
                line = text.count("\n", 0, test.start()) + 1
                yield Finding("warning", "never-equal", message, f"{shown(path)}:{line}")
