"""Find a template's test of a cell that a card fails only since it spells the word otherwise."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from printkit.core.encoding import read_text
from printkit.core.findings import Finding, shortened
from printkit.core.model import Card, Game, with_bases
from printkit.core.paths import is_built_in, shown
from printkit.render.templating.card_view import CardView, find_cell
from printkit.render.templating.translated_files import template_files

CELL = r"""\bcard(?:\.(?P<name>\w+)|\[["'](?P<key>[^"']+)["']\])"""
_WORD = r"""(?:"[^"\n]+"|'[^'\n]+')"""
_WORDS = rf"(?P<words>{_WORD}|[\[(]\s*{_WORD}(?:\s*,\s*{_WORD})*\s*[\])])"
_TESTS = (
    re.compile(rf"{CELL}\s*(?:[=!]=|is (?:not )?(?:eq|equalto)|(?:not )?in(?=\s*[\[(]))\s*{_WORDS}"),
    re.compile(rf"{_WORDS}\s*(?:[=!]=|(?P<within>(?:not )?in))\s*{CELL}(?![\w.]|\s*\|)"),
    re.compile(
        rf"""(?:select|reject)attr\(["'](?P<name>[^"']+)["'],\s*["'](?:eq|equalto|ne|[=!]=|in)["'],\s*{_WORDS}"""
    ),
)


def misspelt_comparisons(game: Game) -> Iterator[Finding]:
    cards = [card for each in with_bases(game) for m in each.editions.values() for card in m.cards]
    for path in (path for path in template_files(game) if not is_built_in(path)):
        text = read_text(path)
        tests = [
            (test, test["name"] or test["key"], word[1:-1])
            for pattern in _TESTS
            for test in pattern.finditer(text)
            for word in re.findall(_WORD, test["words"])
        ]
        for test, header, word in tests:
            cells = [
                (card, cell)
                for card in cards
                if (cell := find_cell(CardView(card), header)) not in (None, "")
            ]
            # A template may ask for each spelling in turn.
            asked = [other for _, its_header, other in tests if its_header == header]
            judge = _lacking if test.groupdict().get("within") else _unequal
            if message := judge(header, word, asked, cells):
                line = text.count("\n", 0, test.start()) + 1
                yield Finding("warning", "never-equal", message, f"{shown(path)}:{line}")


def _unequal(header: str, word: str, asked: list[str], cells: Sequence[tuple[Card, object]]) -> str:
    """A word that is nothing like any cell may be for cards to come, so only a near miss is named."""
    if all(cell != word for _, cell in cells):
        spellings = {str(cell).casefold(): cell for _, cell in cells}
        close = get_close_matches(word.casefold(), spellings, 1, 0.85)
        return (
            f"No card has '{word}' under '{header}'. Did you mean '{spellings[close[0]]}'?" if close else ""
        )
    # A and a may be two runes.
    alike = (each for each in cells if len(word) > 1 and _bare(str(each[1])) == _bare(word))
    return _missed(header, word, next((each for each in alike if each[1] not in asked), None))


def _lacking(header: str, word: str, asked: list[str], cells: Sequence[tuple[Card, object]]) -> str:
    alike = re.compile(rf"\b{re.escape(word)}\b", re.IGNORECASE)
    odd = (each for each in cells if (found := alike.search(str(each[1]))) and found[0] not in asked)
    return _missed(header, word, next((each for each in odd if word not in str(each[1])), None))


def _missed(header: str, word: str, odd: tuple[Card, object] | None) -> str:
    if odd is None:
        return ""
    card, cell = odd
    return (
        f"This test for '{word}' misses '{card.label}' ({card.where}), which has "
        f"'{shortened(str(cell), 30)}' under '{header}'. Spell them alike."
    )


def _bare(word: str) -> str:
    return re.sub(r"(?<=[^\W\d])(?:[\s_-]+(?=[^\W\d])|\.$)", "", word.casefold())
